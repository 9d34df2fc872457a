// The requests that drive a simulation. module/simulating.cpp answers them.
import type { ModelInput, Place } from '../interpreter/protocol';
import type { Entry, Records } from '../run/transcript';

/** Each view adds its instrument here, with `declare module`: `name: { wish: ...; reading: ... }`. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Instruments {}

export type Wishes = { [Name in keyof Instruments]?: Instruments[Name]['wish'] };
export type Readings = { [Name in keyof Instruments]?: Instruments[Name]['reading'] };

export type { Entry };

/** `id` is above 0. A condition pauses whenever it has become true. */
export type Breakpoint = { id: number } & (
  { kind: 'line'; file: string; line: number } | { kind: 'time'; time: number } | { kind: 'condition'; text: string }
);

/** Nothing moves on an `idle` line. A condition is `wrong` as written, or has `failed` and then counts as false. */
export interface BreakpointFault {
  id: number;
  kind: 'idle' | 'wrong' | 'failed';
  text: string;
}

/** A transaction tries a block. Or a part of a net is `due`, evaluates its `check` or looks for `tokens`. */
export type NextMove = { place: Place | null } & (
  | { kind: 'transaction'; transaction: number; block: number; statement: string }
  | { kind: 'due' | 'check' | 'tokens'; name: string }
);

export interface Frame {
  /** It is `refused` if the model has an error, `stopped` by a run-time error and `interrupted` by the user. */
  status: 'running' | 'waiting' | 'paused' | 'done' | 'stopped' | 'limit' | 'interrupted' | 'refused';
  /** There is more to run, even if the user has stopped it. */
  canGoOn: boolean;
  /** It has paused only because it has got where it was to go. */
  isAtGoal: boolean;
  /** The simulation has gone back, so it and its instruments have been rebuilt and replayed. */
  isReplayed: boolean;
  clock: number;
  terminationCount: number;
  /** Attempts to enter a block, and actions of nets, since the beginning. */
  moves: number;
  /** The share of the present run that is done, if that is known. */
  progress: number | null;
  /** Null if nothing can move at this time. */
  next: NextMove | null;
  secondsToWait: number;
  /** The ids of the breakpoints at which it has paused. */
  hits: number[];
  faults: BreakpointFault[];
  /** What is new since the last frame. After a replay it is all the output, from the beginning. */
  output: Entry[];
  readings: Readings;
}

/** Where a simulation is to go. `rest` is the nearest moment at which a command can be typed. */
export type Aim =
  | { kind: 'end' | 'nextClock' | 'rest' | 'pause' | 'stop' | 'lastMove' | 'lastClock' | 'beginning' | 'here' }
  | { kind: 'moves'; count: number }
  | { kind: 'command'; text: string };

export interface WrittenFiles {
  files: { name: string; content: Uint8Array }[];
  hasLostData: boolean;
  output: Entry[];
}

declare module '../interpreter/protocol' {
  interface Requests {
    begin: { question: { model: ModelInput; date: string; isInteractive: boolean }; answer: null };
    /** Works for about so many seconds, towards the last aim. A replay gives no frame until it is complete. */
    advance: {
      question: { aim: Aim | undefined; seconds: number; wishes: Wishes; breakpoints: Breakpoint[] };
      answer: Frame | { replayed: number };
    };
    checkBreakpoints: { question: { model: ModelInput; breakpoints: Breakpoint[] }; answer: BreakpointFault[] };
    /** If a typed START takes the place of an implied one: all that a new simulation must perform. */
    commandsToBeginAnew: { question: { typed: string }; answer: string[] | null };
    records: { question: null; answer: Records };
    writtenFiles: { question: null; answer: WrittenFiles };
  }
}
