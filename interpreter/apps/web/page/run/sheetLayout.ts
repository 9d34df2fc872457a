// In what order a report's tables and columns are shown: first what people most often look for.
import type { Column, Datum, Sheet } from '../interpreter/protocol';
import { fixed } from '../ui/numbers';

// prettier-ignore
const leading = [
  'deadlocks', 'facilities', 'queues', 'storages', 'tables', 'savevalues', 'matrices', 'places', 'transitions', 'events',
  'user_chains', 'switches', 'transaction_groups', 'numeric_groups',
];
const folded = ['blocks', 'names', 'current_chain', 'future_chain', 'parameters', 'clock'];

export const isFolded = (sheet: Sheet) => folded.includes(sheet.key);

/** A table that neither list knows comes between them. */
export function inOrderOfUse(sheets: Sheet[]): Sheet[] {
  const order = [...leading, undefined, ...folded];
  const rank = ({ key }: Sheet) => order.indexOf(order.includes(key) ? key : undefined);
  return sheets.toSorted((a, b) => rank(a) - rank(b));
}

const leadingColumns: Record<string, string[]> = {
  facilities: ['utilisation'],
  queues: ['average_time', 'average_nonzero_time', 'average_content', 'maximum'],
  storages: ['utilisation', 'capacity', 'average_content', 'maximum', 'entries'],
  places: ['average_time', 'average_content', 'maximum'],
  transitions: ['utilisation'],
  user_chains: ['average_time', 'average_content', 'maximum'],
};

/** These columns say nothing while every row has this value. */
const usualValues: Record<string, Datum> = { retry: 0, pending: 0, interrupted: 0, available: 1, minimum: 0 };

export interface PlacedColumn extends Column {
  /** In a row. */
  place: number;
}

export function columnsOf(sheet: Sheet, showsAll: boolean): PlacedColumn[] {
  const first = leadingColumns[sheet.key] ?? [];
  const rank = ({ key, place }: PlacedColumn) =>
    place < sheet.keyColumns ? -1 : first.includes(key) ? first.indexOf(key) : first.length;
  const isTelling = ({ key, place }: PlacedColumn) => sheet.rows.some((row) => row[place] !== usualValues[key]);
  return sheet.columns
    .map((column, place) => ({ ...column, place }))
    .filter((column) => showsAll || isTelling(column))
    .sort((a, b) => rank(a) - rank(b));
}

export function cellOf(sheet: Sheet, row: Datum[], key: string): Datum {
  return row[sheet.columns.findIndex((column) => column.key === key)] ?? null;
}

/** With the digits of the classic report. */
export function cellText(datum: Datum, column: Column, decimals: number): string {
  if (typeof datum !== 'number') {
    return datum ?? '—';
  }
  const isWhole = column.type === 'integer' || (column.type === 'stored' && Number.isInteger(datum));
  return fixed(datum, isWhole ? 0 : decimals);
}
