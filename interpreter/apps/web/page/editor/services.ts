// How the editor asks the interpreter about the current model, without ever making the user wait.
import type { Text } from '@codemirror/state';
import { Interpreter } from '../interpreter/interpreter';
import type { Requests } from '../interpreter/protocol';
import { inputOf } from '../run/settings';
import { currentFile, currentModel, type Model } from '../workspace/workspace';

/** Translates the model. Colours have a worker of their own, so that they need not wait for this one. */
export const translator = new Interpreter();

/** Every question carries all of a model's files. With more characters than this, typing would lag. */
export const mostCharacters = 3_000_000;

export const isTooLarge = (model: Model) =>
  model.files.reduce((sum, { text }) => sum + text.length, 0) > mostCharacters;

/** Gives null if there is no answer. If the interpreter has failed, the check of the model says so. */
export async function askAt<Name extends 'completions' | 'form' | 'meaning'>(
  name: Name,
  doc: Text,
  position: number,
): Promise<Requests[Name]['answer'] | null> {
  const model = currentModel();
  if (currentFile().kind || isTooLarge(model)) {
    return null;
  }
  const line = doc.lineAt(position);
  const cursor = { file: currentFile().name, line: line.number, column: position - line.from };
  return translator.ask(name, { model: inputOf(model, 'check'), ...cursor }).catch(() => null);
}

/** Each call leads to a run of the job that starts after it. Calls that come during a run share the next one. */
export function coalesced(job: () => Promise<void>): () => void {
  let last = Promise.resolve();
  let isWaiting = false;
  const start = () => {
    isWaiting = false;
    return job();
  };
  return () => {
    if (!isWaiting) {
      isWaiting = true;
      last = last.then(start).catch(reportError);
    }
  };
}
