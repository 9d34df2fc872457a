// How a model is to be run, and the command line that says so.
import * as z from 'zod/mini';
import type { ModelInput } from '../interpreter/protocol';
import { keptWithModel, type Model } from '../workspace/workspace';

export const runSettings = keptWithModel('run', z.object({ asWorld: z.catch(z.boolean(), false) }));

/** `purpose` decides which settings apply: a check reads the text as it is written, and a study has its own seed. */
export function inputOf(model: Model, purpose: 'check' | 'run' | 'study', more: string[] = []): ModelInput {
  const settings = runSettings.of(model);
  return {
    files: model.files.map(({ name, text }) => ({ name, content: text })),
    arguments: [model.files[0].name, ...(settings.asWorld && purpose !== 'study' ? ['--as-world'] : []), ...more],
  };
}
