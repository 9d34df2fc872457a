// The one simulation that Run, Watch, Debug and typed commands share. The page asks for one slice at a time.
import { useEffect } from 'react';
import { create } from 'zustand';
import { Abandoned, Interpreter } from '../interpreter/interpreter';
import { inputOf } from '../run/settings';
import { currentModel, type Model } from '../workspace/workspace';
import type { Frame, Instruments, Readings, Wishes } from './protocol';

interface Simulation {
  /** Counts the simulations that have begun. */
  serial: number;
  /** As it was at the beginning. */
  model?: Model;
  frame?: Frame;
  /** It is going on by itself. */
  isMoving: boolean;
  /** Of the animation. Infinity is full speed. */
  movesPerSecond: number;
  /** A Refusal or a Crash has ended it. */
  failure?: Error;
}

export const useSimulation = create<Simulation>(() => ({ serial: 0, isMoving: false, movesPerSecond: Infinity }));

const interpreter = new Interpreter();
const wishes: Wishes = {};
const listeners = new Set<(frame: Frame) => void>();

/** Hears of every frame, which React need not draw. Gives the function that ends this. */
export function onFrame(listener: (frame: Frame) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function show(frame: Frame): Frame {
  useSimulation.setState({ frame });
  listeners.forEach((listener) => listener(frame));
  return frame;
}

function fail(failure: unknown): void {
  if (!(failure instanceof Abandoned)) {
    useSimulation.setState({ failure: failure as Error, isMoving: false });
  }
}

async function goOn(first: Promise<Frame>): Promise<void> {
  useSimulation.setState({ isMoving: true });
  let frame = show(await first);
  while (useSimulation.getState().isMoving && (frame.status === 'running' || frame.status === 'waiting')) {
    frame = show(await interpreter.ask('advance', { seconds: 0.1, wishes }));
  }
  useSimulation.setState({ isMoving: false });
}

/** Runs the current model from its beginning, at full speed. */
export function run(): void {
  const model = currentModel();
  interpreter.restart();
  useSimulation.setState(({ serial }) => ({ serial: serial + 1, model, frame: undefined, failure: undefined }));
  goOn(interpreter.ask('begin', { model: inputOf(model, 'run'), date: new Date().toLocaleString(), wishes })).catch(
    fail,
  );
}

export function stop(): void {
  useSimulation.setState({ isMoving: false });
  interpreter.ask('stop', { wishes }).then(show, fail);
}

/** Performs a typed command in the current model's simulation. If there is none, one begins. */
export function command(text: string): void {
  goOn(interpreter.ask('command', { text, wishes })).catch(fail);
}

export const writtenFiles = () => interpreter.ask('writtenFiles', null);

/** An instrument's latest reading. It works while the component is shown. The wish must be the same object each time. */
export function useReading<Name extends keyof Instruments>(name: Name, wish: Wishes[Name]): Readings[Name] | undefined {
  useEffect(() => {
    wishes[name] = wish;
    const { frame, isMoving } = useSimulation.getState();
    if (frame && !isMoving) {
      interpreter.ask('look', { wishes }).then(show, fail);
    }
    return () => {
      Reflect.deleteProperty(wishes, name);
    };
  }, [name, wish]);
  return useSimulation(({ frame }) => frame?.readings[name]);
}
