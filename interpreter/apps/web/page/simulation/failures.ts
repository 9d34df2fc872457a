// The ways in which a simulation can be lost, as the user is told of them.
import { Crash } from '../interpreter/interpreter';
import { simulationTexts } from './texts';

/** The worker did not answer Stop, so it was ended. */
export class Unanswered extends Error {}

/** In the user's language, except for the reason of a refusal. */
export function describeFailure(failure: Error): string {
  const t = simulationTexts.get();
  if (failure instanceof Unanswered) {
    return t.unanswered;
  }
  if (!(failure instanceof Crash)) {
    return failure.message;
  }
  // Firefox has a name of its own for a stack that has run out.
  const isTooDeep = failure.cause instanceof Error && ['RangeError', 'InternalError'].includes(failure.cause.name);
  return isTooDeep ? t.tooDeep : t.crashed(failure.message);
}
