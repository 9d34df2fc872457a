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
}

/** A file of an operator's lines, as the command line's --record writes it. */
export interface RecordFile {
  name: string;
  content: string | Uint8Array;
}

export type LogEntry = { time: number } & ({ name: string; value: Datum } | { refusal: string });

export interface PanelWish {
  /** How many times faster than the model's own pace. */
  speedFactor: number;
  zoom?: Zoom;
  /** Only at the beginning: this is replayed, and no action is taken. */
  record?: RecordFile;
  /** These three are given once, and act once. */
  actions?: Action[];
  halts?: boolean;
  forgetsLag?: boolean;
}

export interface WatchReading {
  value: Datum;
  trend?: { least: number; greatest: number; graph: Graph };
}

export interface PanelReading {
  layout: Layout;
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
