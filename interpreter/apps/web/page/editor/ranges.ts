// Positions in the editor's text.
import { StateEffect, StateField, type ChangeDesc, type Text } from '@codemirror/state';
import type { Place } from '../interpreter/protocol';

/** The place may be from an older text, so it is kept within this one. */
export function rangeOf(doc: Text, place: Place): { from: number; to: number } {
  const line = doc.line(Math.min(place.line, doc.lines));
  return { from: Math.min(line.from + place.from, line.to), to: Math.min(line.from + place.to, doc.length) };
}

/** One change that makes the first text the second, and leaves alone all that they start and end with. */
export function difference(older: Text, newer: Text): { from: number; to: number; insert: Text } {
  const [before, after] = [older.toString(), newer.toString()];
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  let end = 0;
  while (start < shorter && before[start] === after[start]) {
    start++;
  }
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) {
    end++;
  }
  return { from: start, to: before.length - end, insert: newer.slice(start, after.length - end) };
}

/** A field for what is known of an older text, which adds up the changes since then; and the effect that sets it. */
export function fieldWithChanges<Value extends { changes: ChangeDesc }>() {
  const set = StateEffect.define<Value | null>();
  const field = StateField.define<Value | null>({
    create: () => null,
    update(value, { effects, changes }) {
      const effect = effects.find((each) => each.is(set));
      if (effect) {
        return effect.value;
      }
      return value && !changes.empty ? { ...value, changes: value.changes.composeDesc(changes.desc) } : value;
    },
  });
  return [field, set] as const;
}
