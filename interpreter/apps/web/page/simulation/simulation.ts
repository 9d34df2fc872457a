// The one simulation that Run, Watch, Debug and typed commands share: all that the user can do to it.
import { useEffect } from 'react';
import { inputOf } from '../run/settings';
import { currentModel, useWorkspace } from '../workspace/workspace';
import { breakpointsOf } from './breakpoints';
import {
  begin,
  enqueue,
  fail,
  interpreter,
  isBehind,
  listeners,
  look,
  playOn,
  pursue,
  takeOver,
  wishes,
} from './driver';
import { Unanswered } from './failures';
import type { Aim, Breakpoint, Frame, Instruments, Readings, Wishes } from './protocol';
import { differs, useOwnSimulation, useSimulation } from './store';

export { describeFailure } from './failures';
export { useIsStale, useOwnSimulation, useSimulation } from './store';

/** How long Stop waits for a slice that cannot be cut, such as a long loop in PLUS, and then for the report. */
const [secondsForSlice, secondsForReport] = [4, 20];

const state = useSimulation.getState;
const exists = () => state().model !== undefined && !state().failure;
/** There is a simulation of the current model that can be worked with. */
const isAtHand = () => exists() && state().model?.id === currentModel().id && state().frame?.status !== 'refused';
const isUpToDate = (simulated = state().model) => isAtHand() && simulated && !differs(currentModel(), simulated);
const hasEnded = () => state().frame?.canGoOn === false;
const go = (aim: Aim) => takeOver((signal) => pursue(aim, signal));

function moveAt(movesPerSecond: number): void {
  useSimulation.setState({ movesPerSecond, isMoving: true });
  void takeOver(playOn);
}

/** Runs the current model from its beginning, at full speed. */
export function run(): void {
  begin({ isInteractive: breakpointsOf(currentModel()).some(({ isOn }) => isOn) });
  moveAt(Infinity);
}

/** Goes on at this speed, or else at the chosen one. If there is nothing to go on with, it begins anew. */
export function play(movesPerSecond = state().speed): void {
  if (!isAtHand() || hasEnded()) {
    restart();
  }
  moveAt(movesPerSecond);
}

/** Goes on at full speed. */
export const resume = () => play(Infinity);

export function pause(): void {
  if (exists()) {
    void go({ kind: 'pause' });
  }
}

export function setSpeed(speed: number): void {
  useSimulation.setState({ speed, movesPerSecond: speed });
  if (isAtHand() && state().isMoving && state().replayed === undefined) {
    moveAt(speed);
  }
}

function stepTo(aim: Aim): void {
  useSimulation.setState(({ speed }) => ({ movesPerSecond: speed }));
  if (!isAtHand()) {
    restart();
  } else if (state().replayed === undefined && !isBehind()) {
    // Steps that follow each other quickly are all taken, but one ends playing.
    const schedule = state().isMoving ? takeOver : enqueue;
    void schedule((signal) => pursue(aim, signal));
  }
}

export const step = () => stepTo({ kind: 'moves', count: 1 });
export const stepToNextClock = () => stepTo({ kind: 'nextClock' });
export const stepBack = () => stepTo({ kind: 'lastMove' });
export const stepToLastClock = () => stepTo({ kind: 'lastClock' });
/** Comes here again from the beginning, so that the instruments see what they have missed. */
export const replayToHere = () => stepTo({ kind: 'here' });

/** Pauses before the first move. Commands that were typed before it stay, unless the model has changed. */
export function restart(): void {
  if (isUpToDate() && state().frame?.moves) {
    void go({ kind: 'beginning' });
  } else {
    begin();
    void enqueue((signal) => pursue({ kind: 'moves', count: 0 }, signal));
  }
}

/** Ends the run where it is, with a report. */
export function stop(): void {
  if (!exists()) {
    return;
  }
  const { serial } = state();
  const giveUpAfter = (seconds: number) =>
    setTimeout(() => state().serial === serial && fail(new Unanswered()), seconds * 1000);
  let timer = giveUpAfter(secondsForSlice);
  void takeOver(async (signal) => {
    clearTimeout(timer);
    timer = giveUpAfter(secondsForReport);
    if (state().frame?.status !== 'interrupted' || state().isMoving) {
      await pursue({ kind: 'stop' }, signal);
    }
  }).then(() => clearTimeout(timer));
}

/** The model's definitions are performed, and nothing moves. */
function beginForCommands(): void {
  begin({ more: ['--interactive'] });
  void enqueue((signal) => pursue({ kind: 'rest' }, signal));
}

function perform(text: string, signal: AbortSignal) {
  useSimulation.setState({ movesPerSecond: Infinity });
  return pursue({ kind: 'command', text }, signal);
}

/** Performs a typed command in the current model's simulation, which pauses for it. If there is none, one begins. */
export function command(typed: string): void {
  if (!isAtHand() || (state().frame?.moves === 0 && !isUpToDate())) {
    beginForCommands();
  }
  const schedule = state().isMoving && state().replayed === undefined ? takeOver : enqueue;
  void schedule(async (signal) => {
    const commands = await interpreter.ask('commandsToBeginAnew', { typed });
    if (commands) {
      beginForCommands();
      commands.forEach((text) => void enqueue((fresh) => perform(text, fresh)));
    } else {
      await perform(typed, signal);
    }
  });
}

/** What would be wrong with these breakpoints in the current model. */
export const checkBreakpoints = (breakpoints: Breakpoint[]) =>
  interpreter.ask('checkBreakpoints', { model: inputOf(currentModel(), 'run'), breakpoints });

export const records = () => interpreter.ask('records', null);
export const writtenFiles = () => interpreter.ask('writtenFiles', null);

/** Hears of every frame, which React need not draw. Gives the function that ends this. */
export function onFrame(listener: (frame: Frame) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** An instrument's latest reading. It works while the component is shown. The wish must be the same object each time. */
export function useReading<Name extends keyof Instruments>(name: Name, wish: Wishes[Name]): Readings[Name] | undefined {
  useEffect(() => {
    wishes[name] = wish;
    if (exists()) {
      look();
    }
    return () => {
      Reflect.deleteProperty(wishes, name);
    };
  }, [name, wish]);
  return useOwnSimulation(({ frame }) => frame?.readings[name]);
}

// Nobody sees the animation of a model that has been left. A run at full speed goes on to its report.
useWorkspace.subscribe(({ modelId }, before) => {
  if (modelId !== before.modelId && state().isMoving && state().movesPerSecond !== Infinity) {
    pause();
  }
});
