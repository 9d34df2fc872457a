// The one CodeMirror view. It shows the workspace's current file, and keeps each other file's history and position.
import { history } from '@codemirror/commands';
import { bracketMatching, indentUnit } from '@codemirror/language';
import { highlightSelectionMatches, search } from '@codemirror/search';
import { Compartment, EditorState, Transaction, type Extension, type StateEffect } from '@codemirror/state';
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
} from '@codemirror/view';
import { debuggerMarks } from '../debug/editorMarks';
import type { Place } from '../interpreter/protocol';
import { currentFile, currentModel, editFile, showFile, useWorkspace } from '../workspace/workspace';
import './codemirror.css';
import { colours } from './colours';
import { completion } from './completion';
import { lineCounts } from './counts';
import { formFollower } from './form';
import { meanings } from './hover';
import { keys } from './keys';
import { usePreferences } from './preferences';
import { problemMarks } from './problems';
import { difference, rangeOf } from './ranges';
import { editorTexts } from './texts';

export const view = new EditorView();

/** The element that says how to leave the editor by keyboard. */
export const keysHintId = 'editor-keys';

const keyOf = (modelId: string, fileName: string) => JSON.stringify([modelId, fileName]);
const setAside = new Map<string, { state: EditorState; scroll?: StateEffect<unknown> }>();
const settings = new Compartment();

/** `text` is the workspace's string for the view's document. */
let shown: { key: string; text?: string } = { key: '' };
/** Of the view, while it is not on the page. */
let lastScroll: StateEffect<unknown> | undefined;

/** What may change while a file is open, other than its text. */
function presentSettings(): Extension {
  const t = editorTexts.get();
  return [
    EditorState.readOnly.of(currentFile().kind === 'report'),
    usePreferences.getState().wrapsLines ? EditorView.lineWrapping : [],
    EditorState.phrases.of(t.phrases),
    EditorView.contentAttributes.of({ 'aria-label': t.modelText, tabindex: '0' }),
    currentFile().kind ? [] : EditorView.contentAttributes.of({ 'aria-describedby': keysHintId }),
  ];
}

function newState(modelId: string, fileName: string, doc: string): EditorState {
  const writer = EditorView.updateListener.of(({ transactions, state }) => {
    if (transactions.some((each) => each.docChanged && !each.annotation(Transaction.remote))) {
      shown.text = state.doc.toString();
      editFile(modelId, fileName, shown.text);
    }
  });
  const margins = [debuggerMarks(modelId, fileName), lineCounts];
  const marks = [
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    bracketMatching(),
    highlightSelectionMatches({ wholeWords: true, minSelectionLength: 2 }),
  ];
  return EditorState.create({
    doc,
    extensions: [
      [writer, history(), drawSelection(), search({ top: true }), settings.of(presentSettings()), margins, marks],
      [colours, problemMarks, completion, formFollower, meanings, keys],
      [EditorState.tabSize.of(8), indentUnit.of('    ')],
      // So that a new line brings the labels back into sight, and the list of problems does not open over the cursor.
      EditorView.cursorScrollMargin.of({ x: 100, y: 90 }),
    ],
  });
}

export function followSettings(): void {
  view.dispatch({ effects: settings.reconfigure(presentSettings()) });
}

const presentScroll = () => (view.dom.isConnected ? view.scrollSnapshot() : lastScroll);

function switchTo(modelId: string, fileName: string, text: string): void {
  const key = keyOf(modelId, fileName);
  setAside.set(shown.key, { state: view.state, scroll: presentScroll() });
  const kept = setAside.get(key);
  shown = { key, text: kept ? undefined : text };
  view.setState(kept?.state ?? newState(modelId, fileName, text));
  lastScroll = kept?.scroll ?? EditorView.scrollIntoView(0);
  view.dispatch({ effects: [lastScroll, settings.reconfigure(presentSettings())] });
}

function forgetClosedFiles(): void {
  const { models } = useWorkspace.getState();
  const open = new Set(models.flatMap(({ id, files }) => files.map(({ name }) => keyOf(id, name))));
  Array.from(setAside.keys()).forEach((key) => open.has(key) || setAside.delete(key));
}

function followWorkspace(): void {
  const [{ id }, { name, text }] = [currentModel(), currentFile()];
  if (keyOf(id, name) !== shown.key) {
    switchTo(id, name, text);
    forgetClosedFiles();
  }
  // Another tab has changed it, or it has been read in another encoding.
  if (text !== shown.text) {
    shown.text = text;
    const changes = difference(view.state.doc, view.state.toText(text));
    view.dispatch({ changes, annotations: Transaction.remote.of(true) });
  }
}

/** Puts the view on the page, and gives the function that takes it off. */
export function attach(parent: HTMLElement | null): () => void {
  parent?.append(view.dom);
  view.dispatch({ effects: lastScroll ?? [] });
  followWorkspace();
  const endFollowing = useWorkspace.subscribe(followWorkspace);
  return () => {
    endFollowing();
    lastScroll = presentScroll();
    view.dom.remove();
  };
}

export function select(place: Place): void {
  if (currentModel().files.some(({ name }) => name === place.file)) {
    showFile(place.file);
    const { from, to } = rangeOf(view.state.doc, place);
    const y = from > view.viewport.from && from < view.viewport.to ? 'nearest' : 'center';
    view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y, yMargin: 120, xMargin: 200 }),
    });
    view.focus();
    view.setTabFocusMode(false);
  }
}
