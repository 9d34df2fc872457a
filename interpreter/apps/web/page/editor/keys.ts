// The editor's keys. Tab lines up the fields of a statement, but does not trap the keyboard.
import { defaultKeymap, historyKeymap, indentLess, indentMore, insertNewlineKeepIndent } from '@codemirror/commands';
import { nextDiagnostic, previousDiagnostic } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { countColumn, type EditorState } from '@codemirror/state';
import { EditorView, keymap, type Command } from '@codemirror/view';
import { acceptWithTab } from './completion';

/** The next column at which a word follows a wide gap, in the nearest line above that has one. */
function nextColumn(state: EditorState, lineNumber: number, column: number): number {
  const { doc, tabSize } = state;
  for (let above = lineNumber - 1; above > Math.max(0, lineNumber - 20); above--) {
    const text = doc.line(above).text.slice(0, 200);
    const columns = Array.from(text.matchAll(/(?:\t| {2})(?=\S)/g), (gap) =>
      countColumn(text, tabSize, gap.index + gap[0].length),
    );
    const next = columns.find((each) => each > column);
    if (next !== undefined) {
      return next;
    }
  }
  return column + tabSize - (column % tabSize);
}

const toNextColumn: Command = (view) => {
  const { state } = view;
  const { head, empty } = state.selection.main;
  if (!empty || state.readOnly) {
    return indentMore(view);
  }
  const line = state.doc.lineAt(head);
  const column = countColumn(line.text, state.tabSize, head - line.from);
  const spaces = ' '.repeat(nextColumn(state, line.number, column) - column);
  view.dispatch(state.replaceSelection(spaces), { scrollIntoView: true, userEvent: 'input' });
  return true;
};

const oneDay = 86_400_000;

export const keys = [
  keymap.of([
    { key: 'Tab', run: (view) => acceptWithTab(view) || toNextColumn(view), shift: indentLess },
    { key: 'Enter', run: insertNewlineKeepIndent },
    { key: 'F8', run: nextDiagnostic, shift: previousDiagnostic },
    // That one runs the model.
    ...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'),
    ...historyKeymap,
    ...searchKeymap,
  ]),
  // Whoever tabs into the editor can tab on, until another key is pressed there. After that, Escape frees Tab again.
  EditorView.domEventObservers({
    focus: (_, view) => view.setTabFocusMode(oneDay),
    mouseup: (_, view) => view.setTabFocusMode(false),
  }),
];
