// A diagram as module/drawing.cpp gives it, and its traffic as module/traffic.cpp does. Both know a block, place or
// transition as a "part", by its index in the model's text.
import type { Message, ModelInput, Place } from '../interpreter/protocol';

export interface Point {
  x: number;
  y: number;
}

/** Its x and y are from the centre of its figure. */
export interface Line extends Point {
  text: string;
  style: '' | 'verb' | 'letter' | 'count' | 'tokens';
  anchor: 'start' | 'middle' | 'end';
}

export interface Figure {
  /** An arc to another segment ends at an `exit`, and goes on from an `entry`. Both have the part that it leads to. */
  kind: 'block' | 'place' | 'transition' | 'instance' | 'pile' | 'exit' | 'entry';
  /** It is not in the instance that is shown, but joined to it. */
  isOutside: boolean;
  firstPart: number;
  endPart: number;
  /** The instance whose level it leads to. */
  opens: number | null;
  statement: string;
  place: Place;
  centre: Point;
  width: number;
  height: number;
  reservedWidth: number;
  /** An SVG path around the centre. */
  outline: string;
  lines: Line[];
}

export interface Arc {
  /** Among the figures of its segment. */
  from: number;
  to: number;
  way: string;
  head: string;
  track: Point[];
  isDashed: boolean;
  label: string;
  labelAnchor: Point;
}

export interface Segment {
  bounds: { left: number; top: number; right: number; bottom: number };
  figures: Figure[];
  arcs: Arc[];
}

/** The model itself, which is instance 0, or the inside of an instance. */
export interface Level {
  instance: number;
  parent: number;
  name: string;
  label: string;
  segments: Segment[];
}

export type Drawing =
  /** The first layout is that of the printed diagram. Any others have shorter columns. An empty model has none. */
  | { kind: 'diagram'; layouts: Level[][] }
  | { kind: 'errors'; messages: Message[] }
  | { kind: 'tooLarge'; maxShapes: number };

/** It is `unknown` in a model with too many transactions to look at. */
export type Doing = 'moving' | 'delayed' | 'preempted' | 'waiting' | 'unknown';

/** Those that are in one part. `discs` has the first few, and `doing` is that of the last. */
export interface Crowd {
  part: number;
  count: number;
  doing: Doing;
  discs: { number: number; doing: Doing }[];
}

/** `from` is -1 for one that is new. */
export interface Move {
  number: number;
  from: number;
  to: number;
}

export interface Traffic {
  /** By part. A transition's entries are its firings. */
  entries: number[];
  current: number[];
  firing: number[];
  crowds: Crowd[];
  /** Since the last reading. None if there were too many to follow. */
  moves: Move[];
}

declare module '../interpreter/protocol' {
  interface Requests {
    draw: { question: ModelInput; answer: Drawing };
  }
}

declare module '../simulation/protocol' {
  interface Instruments {
    traffic: { wish: { moves: boolean }; reading: Traffic };
  }
}
