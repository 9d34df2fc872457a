// What the Train view asks of the module. module/panel.cpp answers.
import type { Graph, TimeWindow, Zoom } from '../gauges/protocol';
import type { Datum, Message, ModelInput } from '../interpreter/protocol';

/** What a model's OPERATOR and WATCH statements put on its panel. */
export interface Layout {
  inputs: { name: string; isEvent: boolean }[];
  /** The names of the first of them. */
  watches: string[];
  watchCount: number;
}

/** The value is as in an operator's line, and may be empty. */
export interface Action {
  name: string;
  value: string;
  /** By the instructor, who may name any place or event. */
  isInjected?: boolean;
}

/** A file of an operator's lines, as the command line's --record writes it. */
export interface RecordFile {
  name: string;
  content: string | Uint8Array;
}

export interface Beginning {
  /** It takes actions, and writes a record. */
  isLive: boolean;
  /** What is replayed. A live session has one only if it goes back, and keeps what came before that time. */
  record?: RecordFile;
  /** It gets to this time at once, even if it is paused. */
  backTo?: number;
}

export type LogEntry = { time: number } & ({ name: string; value: Datum; isInjected: boolean } | { refusal: string });

export interface PanelWish {
  /** How many times faster than the model's own pace. */
  speedFactor: number;
  isPaused: boolean;
  zoom?: Zoom;
  /** These three are given once, and act once. */
  beginning?: Beginning;
  actions?: Action[];
  halts?: boolean;
}

export interface WatchReading {
  value: Datum;
  trend?: { least: number; greatest: number; graph: Graph };
}

export interface PanelReading {
  layout: Layout;
  /** The places and events of the model. Only the first reading has them. */
  targets: string[] | null;
  watches: WatchReading[];
  window: TimeWindow;
  net: { places: { name: string; tokens: number }[]; transitions: { name: string; isBusy: boolean }[] };
  /** Physical seconds for each unit of model time. */
  scale: number;
  /** Units of model time in a second, at a speed factor of 1. */
  timePerSecond: number;
  /** Actions that have not had their turn. */
  waiting: number;
  /** These two hold what is new since the last reading. */
  log: LogEntry[];
  record: string;
}

declare module '../simulation/protocol' {
  interface Instruments {
    panel: { wish: PanelWish; reading: PanelReading };
  }
}

declare module '../interpreter/protocol' {
  interface Requests {
    panelLayout: { question: { model: ModelInput }; answer: { layout: Layout; messages: Message[] } };
  }
}
