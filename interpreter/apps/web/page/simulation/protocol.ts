// The requests that drive a simulation. module/simulating.cpp answers them.
import type { Message, ModelInput, Sheet } from '../interpreter/protocol';

/** Each view adds its instrument here, with `declare module`: `name: { wish: ...; reading: ... }`. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Instruments {}

export type Wishes = { [Name in keyof Instruments]?: Instruments[Name]['wish'] };
export type Readings = { [Name in keyof Instruments]?: Instruments[Name]['reading'] };

export interface Report {
  /** The classic report. */
  text: string;
  startTime: number;
  endTime: number;
  sheets: Sheet[];
}

export type Entry =
  { kind: 'line'; text: string } | { kind: 'message'; message: Message } | ({ kind: 'report' } & Report);

export interface Frame {
  /** It is `refused` if the model has an error, `stopped` by a run-time error and `interrupted` by the user. */
  status: 'running' | 'waiting' | 'paused' | 'done' | 'stopped' | 'limit' | 'interrupted' | 'refused';
  clock: number;
  terminationCount: number;
  secondsToWait: number;
  /** What is new since the last frame. */
  output: Entry[];
  readings: Readings;
}

export interface WrittenFiles {
  files: { name: string; content: Uint8Array }[];
  hasLostData: boolean;
  output: Entry[];
}

declare module '../interpreter/protocol' {
  interface Requests {
    begin: { question: { model: ModelInput; date: string; wishes: Wishes }; answer: Frame };
    look: { question: { wishes: Wishes }; answer: Frame };
    advance: { question: { seconds: number; wishes: Wishes }; answer: Frame };
    command: { question: { text: string; wishes: Wishes }; answer: Frame };
    stop: { question: { wishes: Wishes }; answer: Frame };
    writtenFiles: { question: null; answer: WrittenFiles };
  }
}
