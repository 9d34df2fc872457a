// How a model is to be run, and the command line that says so.
import * as z from 'zod/mini';
import type { ModelInput } from '../interpreter/protocol';
import { keptWithModel, type Model } from '../workspace/workspace';
import { plainNumber, type NumberRule } from './typedNumber';

const off = z.catch(z.boolean(), false);
// A number is kept as it was typed. An empty one leaves the choice to the interpreter.
const typed = z.catch(z.string(), '');

const schema = z.object({
  length: z.catch(z.enum(['written', 'count', 'until']), 'written'),
  count: z.catch(z.string(), '1000'),
  until: z.catch(z.string(), '1000'),
  asWorld: off,
  starMultiplies: off,
  sixDecimals: off,
  showsMatrices: off,
  hidesChains: off,
  generator: z.catch(z.enum(['gpss', 'xoshiro']), 'gpss'),
  seed: typed,
  warmup: typed,
  overrides: z.catch(z.array(z.object({ name: typed, value: typed })), []),
  generateStream: typed,
  advanceStream: typed,
  transferStream: typed,
  tieStream: typed,
  tolerance: typed,
  keepsPace: off,
  stopsOnStreamError: off,
  maxInstant: typed,
  maxTransactions: typed,
});

export type RunSettings = z.infer<typeof schema>;
export const runSettings = keptWithModel('run', schema);
export const defaultSettings: RunSettings = schema.parse({});

const count = { isWhole: true, least: 1 };
const natural = { isWhole: true, least: 0 };

export const numberRules = {
  count,
  until: { isPositive: true },
  seed: natural,
  warmup: { least: 0 },
  generateStream: count,
  advanceStream: count,
  transferStream: count,
  tieStream: natural,
  tolerance: { least: 1e-9, most: 0.1 },
  maxInstant: count,
  maxTransactions: count,
} satisfies Partial<Record<keyof RunSettings, NumberRule>>;

export type NumberSetting = keyof typeof numberRules;
export type SwitchSetting = {
  [Key in keyof RunSettings]: RunSettings[Key] extends boolean ? Key : never;
}[keyof RunSettings];

/** The rows that are not blank, as NAME=VALUE. */
export const assignmentsOf = ({ overrides }: RunSettings) =>
  overrides
    .filter(({ name, value }) => (name + value).trim() !== '')
    .map(({ name, value }) => `${name.trim()}=${plainNumber(value)}`);

type Purpose = 'check' | 'run' | 'study' | 'train';
type Option = [flag: string, value?: string];

function optionsOf(settings: RunSettings, purpose: Purpose): Option[] {
  const when = (isWanted: boolean, ...option: Option) => (isWanted ? [option] : []);
  const number = (flag: string, key: NumberSetting, isWanted = settings[key].trim() !== '') =>
    when(isWanted, flag, plainNumber(settings[key], numberRules[key]));
  const reading = [
    ...when(settings.starMultiplies, '--star-multiplies'),
    ...when(settings.asWorld && purpose !== 'study', '--as-world'),
  ];
  const running = [
    ...number('--start', 'count', settings.length === 'count'),
    ...number('--until', 'until', settings.length === 'until'),
    ...assignmentsOf(settings).map((assignment): Option => ['--set', assignment]),
    ...when(settings.sixDecimals, '--six-decimals'),
    ...when(settings.showsMatrices, '--show', 'matrices'),
    ...number('--generate-stream', 'generateStream'),
    ...number('--advance-stream', 'advanceStream'),
    ...number('--transfer-stream', 'transferStream'),
    ...number('--tie-stream', 'tieStream'),
    ...number('--tolerance', 'tolerance'),
    ...when(settings.stopsOnStreamError, '--stop-on-stream-error'),
    ...number('--max-instant', 'maxInstant'),
    ...number('--max-transactions', 'maxTransactions'),
  ];
  const single = [
    ...when(settings.hidesChains, '--hide', 'cec,fec'),
    ...when(settings.generator !== defaultSettings.generator, '--rng', settings.generator),
    ...number('--seed', 'seed'),
    ...number('--warmup', 'warmup'),
    ...when(!settings.keepsPace && purpose === 'run', '--pace', '0'),
  ];
  const all = [...reading, ...running, ...single];
  return { check: reading, study: [...reading, ...running], run: all, train: all }[purpose];
}

/** Options that cannot be given together have the same subject. */
const subjectOf = (flag: string) => (flag === '--until' ? '--start' : flag);

/**
 * `purpose` decides which settings apply: a check reads the text as it is written, and a study has its own seed,
 * generator and warm-up. An option in `more` takes the place of the setting on the same subject.
 */
export function inputOf(model: Model, purpose: Purpose, more: string[] = []): ModelInput {
  const options = optionsOf(runSettings.of(model), purpose).filter(
    ([flag]) => flag === '--set' || !more.map(subjectOf).includes(subjectOf(flag)),
  );
  return {
    files: model.files.map(({ name, text }) => ({ name, content: text })),
    arguments: [model.files[0].name, ...(options.flat() as string[]), ...more],
  };
}
