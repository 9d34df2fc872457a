// What the page knows of the one simulation.
import { create } from 'zustand';
import type { Message } from '../interpreter/protocol';
import { inputOf } from '../run/settings';
import { useModel, type Model } from '../workspace/workspace';
import type { Frame } from './protocol';

export interface Simulation {
  /** Counts the simulations that have begun. */
  serial: number;
  /** Counts the beginnings and the replays. After either, a view must not build on earlier frames. */
  jumps: number;
  /** As it was at the beginning. It need not be the current model. */
  model?: Model;
  frame?: Frame;
  /** The messages that say why it was refused or has stopped. */
  errors: Message[];
  /** It is going on by itself. */
  isMoving: boolean;
  /** The moves a second that the user has chosen for playing and stepping. */
  speed: number;
  /** Of the present movement. Infinity is full speed. */
  movesPerSecond: number;
  /** While a long replay lasts, the share that is done. */
  replayed?: number;
  /** A Refusal, a Crash or Unanswered has ended it. `describeFailure` puts that into words. */
  failure?: Error;
}

export const useSimulation = create<Simulation>(() => ({
  serial: 0,
  jumps: 0,
  errors: [],
  isMoving: false,
  speed: 4,
  movesPerSecond: Infinity,
}));

/** Whether the text or the settings of the model differ from those that were run. */
export function differs(model: Model, simulated: Model): boolean {
  const [now, then] = [inputOf(model, 'run'), inputOf(simulated, 'run')];
  return (
    JSON.stringify(now.arguments) !== JSON.stringify(then.arguments) ||
    then.files.some(({ name, content }) => now.files.find((file) => file.name === name)?.content !== content)
  );
}

/** As `useSimulation`, but it gives nothing while the simulation is another model's. */
export function useOwnSimulation<Part>(choose: (simulation: Simulation) => Part): Part | undefined {
  const id = useModel((model) => model.id);
  return useSimulation((simulation) => (simulation.model?.id === id ? choose(simulation) : undefined));
}

/** The current model has changed since its simulation began. */
export function useIsStale(): boolean {
  const simulated = useOwnSimulation(({ model }) => model);
  return useModel((model) => simulated !== undefined && differs(model, simulated));
}
