// What the inspector tells of a simulation. module/inspector.cpp writes it.
import type { Datum, Place } from '../interpreter/protocol';

/** `kind` is the interpreter's word, such as "facility". */
export interface Entity {
  kind: string;
  name: string;
}

/** A block number of 0 means none. There is no `time` while it waits for something other than the clock. */
export interface Member {
  number: number;
  time: number | null;
  currentBlock: number;
  priority: number;
  nextBlock: number;
}

/** Only the first members of a long chain are given. */
export interface Chain {
  length: number;
  members: Member[];
}

export type Waiting = 'delay' | 'pending' | 'interrupt' | 'retry' | 'user' | 'match' | 'token';

export interface Situation extends Member {
  state: 'ready' | 'scheduled' | Waiting;
  /** Those on whose chains it is. */
  hosts: (Entity | null)[];
  line?: { position: number; length: number };
  /** The transaction that has the facility. */
  owner?: number;
  isUnavailable?: boolean;
  /** The holders are not known in a plain run at full speed. */
  storage?: { demand: number; free: number; capacity: number; holders: { number: number; units: number }[] };
  firing?: { name: string; time: number };
}

export interface Details {
  number: number;
  markTime: number;
  assemblySet: number;
  facilities: string[];
  /** How many it holds of each storage. */
  units: { name: string; value: number }[];
  /** Since when it has been in each queue. */
  stays: { name: string; value: number }[];
  parameters: { name: string; value: Datum }[];
  parameterCount: number;
  /** The transaction itself, the owner that it waits for, the one that that one waits for, and so on. */
  waits: [Situation, ...Situation[]];
  isDeadlock: boolean;
}

export type Blocks = Partial<Record<number, { verb: string; statement: string; place: Place }>>;

export interface Inspection {
  current: Chain;
  future: Chain;
  waiting: (Chain & { state: Waiting; host: Entity | null })[];
  chainsLeftOut: number;
  /** Null unless the model has a net or events. */
  agenda: { entries: { part: Entity; time: number }[]; hasMore: boolean } | null;
  /** Null unless that transaction exists. */
  chosen: Details | null;
  /** All that are mentioned, by number. */
  blocks: Blocks;
}

declare module '../simulation/protocol' {
  interface Instruments {
    inspector: { wish: { transaction: number; mostMembers: number }; reading: Inspection };
  }
}
