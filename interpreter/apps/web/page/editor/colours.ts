// Colours, as the interpreter's parser reads the text. Until it answers, the old ones move along with the changes.
import { ChangeSet, EditorState, RangeSetBuilder, type ChangeDesc } from '@codemirror/state';
import { Decoration, EditorView, ViewPlugin, type DecorationSet, type ViewUpdate } from '@codemirror/view';
import { Interpreter } from '../interpreter/interpreter';
import { inputOf } from '../run/settings';
import { currentFile, currentModel, useWorkspace } from '../workspace/workspace';
import { fieldWithChanges } from './ranges';
import { coalesced, mostCharacters } from './services';

interface Colours {
  tokens: Uint32Array;
  marks: Decoration[];
  commentSigns: string;
  /** Since the text that the tokens are of. */
  changes: ChangeDesc;
}

export const colourist = new Interpreter();
const [coloursField, setColours] = fieldWithChanges<Colours>();

/** The index in `tokens` of the first token that ends at this position or later. */
function firstEndingFrom(tokens: Uint32Array, position: number): number {
  let [low, high] = [0, tokens.length / 3];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = (tokens[3 * middle + 1] ?? 0) < position ? [middle + 1, high] : [low, middle];
  }
  return 3 * low;
}

function visibleColours(view: EditorView): DecorationSet {
  const colours = view.state.field(coloursField);
  if (!colours) {
    return Decoration.none;
  }
  const { tokens, marks, changes } = colours;
  const builder = new RangeSetBuilder<Decoration>();
  let next = 0;
  for (const range of view.visibleRanges) {
    const end = changes.invertedDesc.mapPos(range.to, 1);
    next = Math.max(next, firstEndingFrom(tokens, changes.invertedDesc.mapPos(range.from, -1)));
    for (; (tokens[next] ?? Infinity) <= end; next += 3) {
      const [oldFrom = 0, oldTo = 0, role = 0] = tokens.subarray(next, next + 3);
      // A letter typed at the end of a word takes its colour at once.
      const [from, to, mark] = [changes.mapPos(oldFrom, 1), changes.mapPos(oldTo, 1), marks[role]];
      if (from < to && mark) {
        builder.add(from, to, mark);
      }
    }
  }
  return builder.finish();
}

/** All that decides the colours besides the text. Null for a file that is not GPSS. */
const presentArguments = () => (currentFile().kind ? null : inputOf(currentModel(), 'check').arguments);

class Colourer {
  decorations: DecorationSet;
  readonly #view: EditorView;
  readonly #ask = coalesced(() => this.#colour());
  readonly #endFollowing = useWorkspace.subscribe(() => this.#noticeSettings());
  #arguments = '';
  #changes: ChangeDesc;
  #isDestroyed = false;

  constructor(view: EditorView) {
    this.#view = view;
    this.#changes = ChangeSet.empty(view.state.doc.length).desc;
    this.decorations = visibleColours(view);
    this.#noticeSettings();
  }

  update(update: ViewUpdate): void {
    if (update.docChanged) {
      this.#changes = this.#changes.composeDesc(update.changes.desc);
      this.#ask();
    }
    if (update.viewportChanged || update.state.field(coloursField) !== update.startState.field(coloursField)) {
      this.decorations = visibleColours(update.view);
    }
  }

  destroy(): void {
    this.#isDestroyed = true;
    this.#endFollowing();
  }

  #noticeSettings(): void {
    const present = JSON.stringify(presentArguments());
    if (present !== this.#arguments) {
      this.#arguments = present;
      this.#ask();
    }
  }

  async #colour(): Promise<void> {
    const { doc } = this.#view.state;
    const words = presentArguments();
    this.#changes = ChangeSet.empty(doc.length).desc;
    const answer =
      words && doc.length <= mostCharacters
        ? await colourist.ask('colours', { text: doc.toString(), arguments: words }).catch(() => null)
        : null;
    if (!this.#isDestroyed) {
      const colours = answer && {
        tokens: new Uint32Array(answer.tokens.slice().buffer),
        marks: answer.roles.map((role) => Decoration.mark({ attributes: { 'data-role': role } })),
        commentSigns: answer.commentSigns,
        changes: this.#changes,
      };
      this.#view.dispatch({ effects: setColours.of(colours) });
    }
  }
}

/** For CodeMirror's command that toggles comments: the sign that all selected lines have, or else the usual one. */
function commentSign(state: EditorState): string | undefined {
  const signs = Array.from(state.field(coloursField)?.commentSigns ?? '');
  const { from, to } = state.selection.main;
  const last = state.doc.lineAt(Math.max(from, to - 1));
  const lines = state.sliceDoc(state.doc.lineAt(from).from, last.to).split('\n');
  const starts = new Set(lines.flatMap((line) => line.trim()[0] ?? []));
  return signs.find((sign) => starts.size === 1 && starts.has(sign)) ?? signs[0];
}

export const colours = [
  coloursField,
  ViewPlugin.fromClass(Colourer, { decorations: (colourer) => colourer.decorations }),
  // It is asked for other data at every key, so the work is left to a getter.
  EditorState.languageData.of((state) => [
    {
      get commentTokens() {
        return { line: commentSign(state) };
      },
    },
  ]),
];
