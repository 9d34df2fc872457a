// The margin that shows each block's counts. After a change they fade, and stay with the lines that are as they were.
import { ChangeSet, type ChangeDesc, type Text } from '@codemirror/state';
import { EditorView, gutter, GutterMarker } from '@codemirror/view';
import { difference, fieldWithChanges } from './ranges';
import { editorTexts } from './texts';

interface Counts {
  /** The file as it was run, and that as a document. */
  text: string;
  doc: Text;
  /** Since then. */
  changes: ChangeDesc;
  byLine: Map<number, CountMarker>;
  widest: CountMarker;
}

class CountMarker extends GutterMarker {
  readonly entries: number;
  readonly current: number;

  constructor(entries: number, current: number) {
    super();
    this.entries = entries;
    this.current = current;
  }

  override eq(other: CountMarker): boolean {
    return other.entries === this.entries && other.current === this.current;
  }

  override toDOM(): Node {
    const part = (className: string, textContent: string) =>
      Object.assign(document.createElement('span'), { className, textContent });
    const marker = part('cm-count', '');
    marker.title = editorTexts.get().counts(this.entries, this.current);
    marker.toggleAttribute('data-unreached', this.entries === 0);
    marker.append(
      part('cm-entries', String(this.entries)),
      part('cm-current', this.current ? String(this.current) : ''),
    );
    return marker;
  }
}

const [countsField, setCounts] = fieldWithChanges<Counts>();

function markersOf(bytes: Uint8Array): Pick<Counts, 'byLine' | 'widest'> {
  const rows = new Float64Array(bytes.slice().buffer);
  const byLine = new Map<number, CountMarker>();
  let [mostEntries, mostCurrent] = [0, 0];
  for (let row = 0; row < rows.length; row += 3) {
    const [line = 0, entries = 0, current = 0] = rows.subarray(row, row + 3);
    byLine.set(line, new CountMarker(entries, current));
    [mostEntries, mostCurrent] = [Math.max(mostEntries, entries), Math.max(mostCurrent, current)];
  }
  return { byLine, widest: new CountMarker(mostEntries, mostCurrent) };
}

/** `text` is the file as it was run. */
export function showCounts(view: EditorView, text: string, rows: Uint8Array): void {
  const { state } = view;
  const shown = state.field(countsField);
  const begin = (doc: Text) => ({ text, doc, changes: ChangeSet.of(difference(doc, state.doc), doc.length).desc });
  const basis = shown?.text === text ? shown : begin(state.toText(text));
  view.dispatch({ effects: setCounts.of(rows.length > 0 ? { ...basis, ...markersOf(rows) } : null) });
}

export function hideCounts(view: EditorView): void {
  view.dispatch({ effects: setCounts.of(null) });
}

const margin = gutter({
  class: 'cm-counts',
  lineMarker({ state }, { from }) {
    const counts = state.field(countsField);
    const asRun = counts?.doc.lineAt(counts.changes.invertedDesc.mapPos(from, 1));
    return (asRun?.text === state.doc.lineAt(from).text && counts?.byLine.get(asRun.number)) || null;
  },
  lineMarkerChange: ({ state, startState }) => state.field(countsField) !== startState.field(countsField),
  // The margin is as wide as the largest count, wherever the text is scrolled to.
  initialSpacer: ({ state }) => state.field(countsField)?.widest ?? new CountMarker(0, 0),
  updateSpacer: (spacer, { state }) => state.field(countsField)?.widest ?? spacer,
});

export const lineCounts = [
  countsField,
  margin,
  EditorView.editorAttributes.compute([countsField], (state) => {
    const counts = state.field(countsField);
    return {
      'data-counts': !counts ? 'none' : counts.doc.eq(state.doc) ? 'fresh' : 'stale',
      style: `--current-digits: ${String(counts?.widest.current ?? 0).length}`,
    };
  }),
];
