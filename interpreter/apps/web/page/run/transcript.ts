// The page's copy of what a simulation has put out. module/transcript.cpp decides what is kept of a flood.
import type { Message, Sheet } from '../interpreter/protocol';

export interface Report {
  /** Among the reports of its run, from 1. */
  number: number;
  /** The classic report. */
  text: string;
  startTime: number;
  endTime: number;
  decimals: number;
  /** Each sheet keeps its first `mostRows`. */
  rowsLeftOut: number;
  mostRows: number;
  sheets: Sheet[];
}

/** `number` counts those of its kind, and `order` those of all kinds. */
export type Item = { number: number; order: number } & (
  | { kind: 'line'; text: string }
  | { kind: 'command'; text: string }
  | { kind: 'message'; message: Message; isAboutImpliedStart: boolean }
  | ({ kind: 'report' } & Report)
);

/** The `count` items of a kind that follow number `after` are not kept. */
export interface Omission {
  kind: 'omission';
  of: Item['kind'];
  after: number;
  count: number;
}

export type Entry = Item | Omission;

export interface Transcript {
  items: Item[];
  omissions: Partial<Record<Item['kind'], Omission>>;
}

/** In the formats of the command line. */
export interface Records {
  csv: string;
  json: string;
}

export const emptyTranscript: Transcript = { items: [], omissions: {} };

export function extended(transcript: Transcript, entries: Entry[]): Transcript {
  if (entries.length === 0) {
    return transcript;
  }
  const omissions = { ...transcript.omissions };
  const added: Item[] = [];
  for (const entry of entries) {
    if (entry.kind === 'omission') {
      omissions[entry.of] = entry;
    } else {
      added.push(entry);
    }
  }
  const isKept = ({ kind, number }: Item) => {
    const { after = 0, count = 0 } = omissions[kind] ?? {};
    return number <= after || number > after + count;
  };
  return { items: transcript.items.filter(isKept).concat(added), omissions };
}

export const itemsOf = <Kind extends Item['kind']>(items: Item[], kind: Kind) =>
  items.filter((item): item is Extract<Item, { kind: Kind }> => item.kind === kind);
