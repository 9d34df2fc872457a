// The debugger in the editor: a gutter for breakpoints, and a mark on the line that is to move next.
import { RangeSet, StateEffect, StateField, type EditorState, type Extension, Transaction } from '@codemirror/state';
import { Decoration, EditorView, gutter, GutterMarker, keymap, lineNumbers, ViewPlugin } from '@codemirror/view';
import { addBreakpoint, breakpointsOf, changeBreakpoints, removeBreakpoint } from '../simulation/breakpoints';
import { differs, useSimulation } from '../simulation/store';
import { currentModel, useWorkspace } from '../workspace/workspace';
import classes from './editorMarks.module.css';
import { debugTexts } from './texts';

/** Lines count from 1. */
interface Marks {
  breakpoints: { id: number; line: number; isActive: boolean }[];
  nextLine: number | undefined;
}

const setMarks = StateEffect.define<Marks>();

/** Where an edit has taken the line. Nowhere if all its text is gone. */
function lineAfter(edit: Transaction, number: number): number | undefined {
  const line = edit.startState.doc.line(number);
  const start = edit.changes.mapPos(line.to - line.text.trimStart().length, 1);
  const isGone = line.text.trim() !== '' && edit.changes.mapPos(line.to, -1) <= start;
  return isGone ? undefined : edit.newDoc.lineAt(start).number;
}

function followEdit({ breakpoints }: Marks, edit: Transaction): Marks {
  const byLine = new Map<number, Marks['breakpoints'][number]>();
  for (const breakpoint of breakpoints) {
    const line = lineAfter(edit, breakpoint.line);
    if (line !== undefined) {
      byLine.set(line, { ...breakpoint, line });
    }
  }
  return { breakpoints: [...byLine.values()], nextLine: undefined };
}

const marksField = StateField.define<Marks>({
  create: () => ({ breakpoints: [], nextLine: undefined }),
  update: (marks, transaction) =>
    transaction.effects.find((effect) => effect.is(setMarks))?.value ??
    (transaction.docChanged ? followEdit(marks, transaction) : marks),
});

class Mark extends GutterMarker {
  override readonly elementClass: string;

  constructor(className = '') {
    super();
    this.elementClass = className;
  }
}

const [activeMark, idleMark, nextMark] = [new Mark(classes.active), new Mark(classes.idle), new Mark(classes.next)];
const nextLineMark = Decoration.line({ class: classes.nextLine ?? '', attributes: { 'aria-current': 'step' } });

function gutterMarks({ state }: EditorView): RangeSet<GutterMarker> {
  const { breakpoints, nextLine } = state.field(marksField);
  const at = (line: number, mark: Mark) => mark.range(state.doc.line(line).from);
  const marks = breakpoints.map(({ line, isActive }) => at(line, isActive ? activeMark : idleMark));
  return RangeSet.of(nextLine ? [...marks, at(nextLine, nextMark)] : marks, true);
}

const nextLineHighlight = EditorView.decorations.compute([marksField], (state) => {
  const { nextLine } = state.field(marksField);
  return nextLine ? Decoration.set(nextLineMark.range(state.doc.line(nextLine).from)) : Decoration.none;
});

/** As the workspace and the simulation have them. */
function presentMarks(fileName: string, lines: number): Marks {
  const model = currentModel();
  const { frame, model: simulated, isMoving, movesPerSecond } = useSimulation.getState();
  const ownFrame = simulated?.id === model.id && !differs(model, simulated) ? frame : undefined;
  const next = isMoving && movesPerSecond === Infinity ? undefined : ownFrame?.next?.place;
  return {
    breakpoints: breakpointsOf(model).flatMap(({ id, isOn, ...each }) =>
      each.kind === 'line' && each.file === fileName && each.line <= lines
        ? [{ id, line: each.line, isActive: isOn && !ownFrame?.faults.some((fault) => fault.id === id) }]
        : [],
    ),
    nextLine: next?.file === fileName && next.line <= lines ? next.line : undefined,
  };
}

function showMarks(view: EditorView, fileName: string): void {
  const { doc } = view.state;
  const [before, marks] = [view.state.field(marksField), presentMarks(fileName, doc.lines)];
  if (JSON.stringify(before) !== JSON.stringify(marks)) {
    const arrival = marks.nextLine !== before.nextLine && !useSimulation.getState().isMoving && marks.nextLine;
    const scroll = arrival ? [EditorView.scrollIntoView(doc.line(arrival).from, { yMargin: 60 })] : [];
    view.dispatch({ effects: [setMarks.of(marks), ...scroll] });
  }
}

function markFollower(modelId: string, fileName: string): Extension {
  return ViewPlugin.define((view) => {
    let isAlive = true;
    // A store may change in the middle of the editor's own update.
    const follow = () => queueMicrotask(() => isAlive && currentModel().id === modelId && showMarks(view, fileName));
    const endings = [useWorkspace.subscribe(follow), useSimulation.subscribe(follow)];
    follow();
    return {
      destroy() {
        isAlive = false;
        endings.forEach((end) => end());
      },
    };
  });
}

function keepMovedLines(before: EditorState, after: EditorState): void {
  const lines = new Map(after.field(marksField).breakpoints.map(({ id, line }) => [id, line]));
  const moved = before.field(marksField).breakpoints.filter(({ id, line }) => lines.get(id) !== line);
  if (moved.length > 0) {
    changeBreakpoints((all) =>
      all.flatMap((each) => {
        const line = lines.get(each.id);
        return !moved.some(({ id }) => id === each.id) ? [each] : line === undefined ? [] : [{ ...each, line }];
      }),
    );
  }
}

function toggleAt({ state }: EditorView, file: string, position: number): true {
  const line = state.doc.lineAt(position).number;
  const existing = state.field(marksField).breakpoints.find((each) => each.line === line);
  if (existing) {
    removeBreakpoint(existing.id);
  } else {
    addBreakpoint({ kind: 'line', file, line });
  }
  return true;
}

/** For the editor of one file. */
export function debuggerMarks(modelId: string, fileName: string): Extension {
  return [
    marksField,
    nextLineHighlight,
    markFollower(modelId, fileName),
    EditorView.updateListener.of(({ transactions, startState, state }) => {
      // The tab that made an edit has moved the breakpoints too.
      if (transactions.some((each) => each.docChanged && !each.annotation(Transaction.remote))) {
        keepMovedLines(startState, state);
      }
    }),
    keymap.of([{ key: 'F9', run: (view) => toggleAt(view, fileName, view.state.selection.main.head) }]),
    gutter({
      class: classes.gutter ?? '',
      renderEmptyElements: true,
      markers: gutterMarks,
      domEventHandlers: {
        click: (view, line) => toggleAt(view, fileName, line.from),
        mouseover(_view, _line, event) {
          (event.currentTarget as HTMLElement).title = debugTexts.get().gutterHint;
          return false;
        },
      },
    }),
    lineNumbers({ domEventHandlers: { click: (view, line) => toggleAt(view, fileName, line.from) } }),
  ];
}
