// The errors and warnings of the current model, found as the user types: their marks in the text, and their fixes.
import { isolateHistory } from '@codemirror/commands';
import { linter, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import type { Text } from '@codemirror/state';
import { ViewPlugin, type EditorView } from '@codemirror/view';
import { create } from 'zustand';
import type { Fix, Message } from '../interpreter/protocol';
import { inputOf } from '../run/settings';
import { currentFile, currentModel, showFile, type Model } from '../workspace/workspace';
import { rangeOf } from './ranges';
import { coalesced, isTooLarge, translator } from './services';
import { editorTexts } from './texts';

interface Problems {
  /** As it was checked. */
  model?: Model;
  messages: Message[];
  /** The model's own file and those that it includes. */
  sources: string[];
  /** Why there has been no check. */
  obstacle?: 'size' | Error;
}

const none: Problems = { messages: [], sources: [] };

export const useProblems = create(() => none);

async function problemsOf(model: Model): Promise<Problems> {
  if (model.files[0].kind) {
    return none;
  }
  if (isTooLarge(model)) {
    return { ...none, obstacle: 'size' };
  }
  const question = { model: inputOf(model, 'check') };
  return translator.ask('check', question).catch((error: unknown) => ({ ...none, obstacle: error as Error }));
}

export const checkModel = coalesced(async () => {
  const model = currentModel();
  if (model !== useProblems.getState().model) {
    useProblems.setState({ ...(await problemsOf(model)), model }, true);
  }
});

/** Whether the places in that file's messages are still right. */
function isUpToDate(name: string): boolean {
  const textIn = (model?: Model) => model?.files.find((file) => file.name === name)?.text;
  const { model } = useProblems.getState();
  return model?.id === currentModel().id && textIn(model) !== undefined && textIn(model) === textIn(currentModel());
}

export function applyFix(view: EditorView, fix: Fix): void {
  if (isUpToDate(fix.place.file)) {
    showFile(fix.place.file);
    const range = rangeOf(view.state.doc, fix.place);
    view.dispatch({
      changes: { ...range, insert: fix.text },
      selection: { anchor: range.from + fix.text.length },
      scrollIntoView: true,
      annotations: isolateHistory.of('full'),
    });
    view.focus();
  }
  checkModel();
}

export function describeFix({ place, text }: Fix, t = editorTexts.get()): string {
  const shown = text.length > 40 ? `${text.slice(0, 40)}…` : text.trim();
  if (shown === '') {
    return text === '' ? t.remove : t.fix;
  }
  return place.from === place.to ? t.insert(shown) : t.replaceWith(shown);
}

function diagnosticOf(message: Message, doc: Text): Diagnostic[] {
  const { place, fix } = message;
  if (place?.file !== currentFile().name) {
    return [];
  }
  return [
    {
      ...rangeOf(doc, place),
      severity: ({ note: 'info', warning: 'warning', error: 'error', limit: 'error' } as const)[message.severity],
      message: [message.text, message.help].filter(Boolean).join('\n'),
      actions: fix ? [{ name: describeFix(fix), apply: (view) => applyFix(view, fix) }] : [],
    },
  ];
}

const marker = ViewPlugin.define((view) => {
  const mark = () => {
    if (isUpToDate(currentFile().name)) {
      const diagnostics = useProblems.getState().messages.flatMap((message) => diagnosticOf(message, view.state.doc));
      view.dispatch(setDiagnostics(view.state, diagnostics));
    }
  };
  queueMicrotask(mark);
  return { destroy: useProblems.subscribe(mark) };
});

export const problemMarks = [linter(null), marker];
