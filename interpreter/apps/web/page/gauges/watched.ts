// The expressions that the user has chosen to watch in a model.
import * as z from 'zod/mini';
import { Interpreter } from '../interpreter/interpreter';
import { inputOf } from '../run/settings';
import { currentModel, keptWithModel, type Model } from '../workspace/workspace';

/** Each is evaluated at every instant of the run. */
export const mostWatched = 12;

const choice = z.object({ expression: z.string(), isPlotted: z.catch(z.boolean(), true) });
export type Choice = z.infer<typeof choice>;

export const gaugeSettings = keptWithModel(
  'gauges',
  z.object({ watched: z.catch(z.array(choice).check(z.maxLength(mostWatched)), []) }),
);

export const isSameExpression = (a: string, b: string) => a.toUpperCase() === b.toUpperCase();

function change(update: (watched: Choice[]) => Choice[]): void {
  gaugeSettings.change({ watched: update(gaugeSettings.of(currentModel()).watched) });
}

/** One that is watched already keeps its place. */
export function watch(expression: string, isPlotted = true): void {
  const isIt = (each: Choice) => isSameExpression(each.expression, expression);
  change((watched) =>
    watched.some(isIt)
      ? watched.map((each) => (isIt(each) ? { ...each, isPlotted } : each))
      : [...watched, { expression, isPlotted }].slice(0, mostWatched),
  );
}

export function unwatch(expression: string): void {
  change((watched) => watched.filter((each) => !isSameExpression(each.expression, expression)));
}

// The simulation's own worker may be busy, or may be ended at any moment.
const checker = new Interpreter();

export const errorIn = (text: string, model: Model) =>
  checker.ask('checkWatched', { model: inputOf(model, 'check'), text });
