// What the user has put in the form of a study, and the command line that says the same.
// Numbers stay as they were typed: the module checks them, as it does for the command line.
import * as z from 'zod/mini';
import type { ModelInput } from '../interpreter/protocol';
import { inputOf } from '../run/settings';
import { plainNumber } from '../run/typedNumber';
import { keptWithModel, type Model } from '../workspace/workspace';

export const relations = ['<=', '<', '>=', '>'] as const;

const typed = (blank = '') => z.catch(z.string(), blank);

const schema = z.object({
  measures: z.catch(z.array(z.string()), []),
  size: z.catch(z.enum(['automatic', 'count', 'precision']), 'automatic'),
  replications: typed('30'),
  precisionPercent: typed('5'),
  mostReplications: typed(),
  confidencePercent: typed(),
  seed: typed(),
  warmup: z.catch(z.enum(['none', 'automatic', 'time']), 'none'),
  warmupTime: typed('100'),
  sweeps: z.catch(z.array(z.object({ name: typed(), values: typed() })), []),
  goal: z.catch(z.enum(['none', 'minimize', 'maximize']), 'none'),
  objective: typed(),
  constraints: z.catch(
    z.array(z.object({ measure: typed(), relation: z.catch(z.enum(relations), '<='), bound: typed() })),
    [],
  ),
});

export type Form = z.infer<typeof schema>;
export const studyForm = keptWithModel('study', schema);

/** With nothing to measure or to sweep, only a count makes a command line a study. */
export const plainReplications = 100;

export const sweepText = ({ name, values }: Form['sweeps'][number]) => `${name.trim()}=${values.trim()}`;
export const constraintText = ({ measure, relation, bound }: Form['constraints'][number]) =>
  `${measure.trim()} ${relation} ${plainNumber(bound).trim()}`;

export const searches = (form: Form) => form.goal !== 'none' && form.sweeps.length > 0;
export const hasCap = (form: Form) => form.size === 'precision' || (searches(form) && form.size === 'automatic');
export const namedMeasures = (form: Form) => form.measures.map((text) => text.trim()).filter(Boolean);
export const isPlain = (form: Form) => namedMeasures(form).length === 0 && form.sweeps.length === 0;

const percent = (text: string) => `${plainNumber(text.replace(/%\s*$/, ''))}%`;
const whole = (text: string) => plainNumber(text, { isWhole: true });

function argumentsOf(form: Form): string[] {
  const words: string[] = [];
  const add = (option: string, value: string, applies = true) => applies && words.push(option, value.trim());
  const isGiven = (text: string) => text.trim() !== '';

  namedMeasures(form).forEach((text) => add('--measure', text));
  add('--replications', whole(form.replications), form.size === 'count');
  add('--replications', String(plainReplications), form.size === 'automatic' && isPlain(form));
  add('--precision', percent(form.precisionPercent), form.size === 'precision');
  add('--max-replications', whole(form.mostReplications), hasCap(form) && isGiven(form.mostReplications));
  add('--confidence', percent(form.confidencePercent), isGiven(form.confidencePercent));
  add('--seed', whole(form.seed), isGiven(form.seed));
  add('--warmup', form.warmup === 'time' ? plainNumber(form.warmupTime) : 'auto', form.warmup !== 'none');
  form.sweeps.forEach((sweep) => add('--sweep', sweepText(sweep)));
  if (searches(form)) {
    add(`--${form.goal}`, form.objective);
    form.constraints.forEach((each) => add('--subject-to', constraintText(each), isGiven(each.measure + each.bound)));
  }
  return words;
}

export const studyInput = (model: Model): ModelInput => inputOf(model, 'study', argumentsOf(studyForm.of(model)));
