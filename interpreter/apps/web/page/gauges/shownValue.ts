import type { Datum } from '../interpreter/protocol';
import { fixed } from '../ui/numbers';

/** A value that changes before the eyes. A fraction keeps its number of decimals, so that the digits stay in place. */
export function shownValue(value: Datum | undefined): string {
  if (typeof value !== 'number') {
    return value ?? '—';
  }
  if (Number.isSafeInteger(value)) {
    return String(value);
  }
  return Math.abs(value) < 0.001 ? value.toExponential(2) : fixed(value);
}
