// The editor's requests and its instrument. module/editing.cpp and module/line_counts.cpp answer them.
import type { Message, ModelInput, Place } from '../interpreter/protocol';

/** A cursor. `line` counts from 1 and `column` from 0. */
interface AtCursor {
  model: ModelInput;
  file: string;
  line: number;
  column: number;
}

/** An entry of the reference. Its texts are Markdown. */
export interface Entry {
  summary: string;
  text: string;
  page: string;
  heading: string;
}

export interface Choice {
  text: string;
  role: string;
  summary: string;
}

/** The statement or call whose operands are being typed. */
export interface Form {
  word: string;
  isCall: boolean;
  operatorWords: string[];
  operands: string[];
  active: number | 'operator' | null;
  /** These three are of the active operand, and may be empty. */
  letter: string;
  meaning: string;
  ifOmitted: string;
  entry: Entry | null;
}

export interface Definition {
  place: Place;
  what: string;
  line: string;
  isFirstUse: boolean;
}

export interface Meaning {
  place: Place;
  entry: Entry | null;
  definition: Definition | null;
}

declare module '../interpreter/protocol' {
  interface Requests {
    /** `sources` are the files that were read as GPSS. */
    check: { question: { model: ModelInput }; answer: { messages: Message[]; sources: string[] } };
    /** Each token is three 32-bit numbers: from, to, and its place in `roles`. */
    colours: {
      question: { text: string; arguments: string[] };
      answer: { tokens: Uint8Array; roles: string[]; commentSigns: string };
    };
    completions: { question: AtCursor; answer: { word: Place; choices: Choice[] } | null };
    form: { question: AtCursor; answer: Form | null };
    meaning: { question: AtCursor; answer: Meaning | null };
  }
}

declare module '../simulation/protocol' {
  interface Instruments {
    /** Each row is three 64-bit reals: the line, its entries, and the transactions that are in it now. */
    lineCounts: { wish: { file: string }; reading: { file: string; rows: Uint8Array } };
  }
}
