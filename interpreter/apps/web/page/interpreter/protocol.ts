// What the page and the module say to each other. module/json.cpp writes these shapes.

/** Each part of the page adds its requests here, with `declare module`. */
export interface Requests {
  read: {
    /** With an empty encoding, the file decides. */
    question: { bytes: Uint8Array; encoding: string };
    answer: { text: string; hasStrayBytes: boolean; hasCodePage: boolean };
  };
}

/** A model's files, and the command line that would run it, without the word `simrun`. */
export interface ModelInput {
  files: { name: string; content: string | Uint8Array }[];
  arguments: string[];
}

/** `line` counts from 1. `from` and `to` count from the start of that line, and `to` may lie on a later one. */
export interface Place {
  file: string;
  line: number;
  from: number;
  to: number;
}

/** Puts the text in that place. */
export interface Fix {
  place: Place;
  text: string;
}

export interface Message {
  severity: 'note' | 'warning' | 'error' | 'limit';
  text: string;
  help: string;
  place: Place | null;
  notes: { text: string; place: Place | null }[];
  /** As the command line prints it. */
  rendered: string;
  /** Only where there is no doubt about what was meant. */
  fix?: Fix;
}

export type Datum = number | string | null;

export interface Column {
  key: string;
  heading: string;
  type: 'text' | 'integer' | 'real' | 'stored';
  isStatistic: boolean;
  meaning: string;
}

/** One table of a report. The first `keyColumns` tell its rows apart. */
export interface Sheet {
  key: string;
  title: string;
  keyColumns: number;
  columns: Column[];
  rows: Datum[][];
}
