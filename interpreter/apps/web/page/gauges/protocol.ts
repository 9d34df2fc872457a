// What the gauges ask of the module. module/gauges.cpp and module/graphs.cpp answer.
import type { Datum, Message, ModelInput, Sheet } from '../interpreter/protocol';

/** The stretch of model time to plot. With no end it follows the clock. */
export interface Zoom {
  length: number;
  end?: number;
}

export type TimeWindow = [from: number, to: number];

/** For each corner three 64-bit reals: a time, and the least and greatest value there. A gap has NaN for both. */
export type Graph = Uint8Array;

export interface Watched {
  expression: string;
  value: Datum;
  /** Why it has no value now. */
  failure?: string;
  graph: Graph;
  /** Part of the run went by before it was watched. */
  hasGap: boolean;
}

/** The first entities of one kind, and for each the expression that its gauge shows. */
export interface Group {
  sheet: Sheet;
  expressions: string[];
  hasMore: boolean;
}

export interface GaugesReading {
  /** By the key of the sheet. */
  groups: Partial<Record<string, Group>>;
  /** If no expression is wished for, the module chooses some. */
  watched: Watched[];
  window: TimeWindow;
  clock: number;
  /** The time of the last RESET. */
  periodStart: number;
}

declare module '../simulation/protocol' {
  interface Instruments {
    gauges: { wish: { expressions: string[]; rows: number; zoom: Zoom | undefined }; reading: GaugesReading };
  }
}

declare module '../interpreter/protocol' {
  interface Requests {
    checkWatched: { question: { model: ModelInput; text: string }; answer: Message | null };
  }
}
