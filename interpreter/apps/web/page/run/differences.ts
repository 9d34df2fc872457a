// What differs between two reports, and between two texts.
import type { Column, Datum, Sheet } from '../interpreter/protocol';
import type { Model } from '../workspace/workspace';
import { columnsOf, inOrderOfUse } from './sheetLayout';

/** One statistic of one entity. A report that lacks the entity has null. */
export interface Pair {
  entity: string;
  column: Column;
  first: Datum;
  second: Datum;
}

export interface PairedSheet {
  sheet: Sheet;
  pairs: Pair[];
}

function rowsByEntity(sheet?: Sheet): Map<string, Datum[]> {
  // A block's number alone would pair unlike blocks once the text has changed.
  const naming = sheet?.columns.flatMap(({ key }, place) => (place < sheet.keyColumns || key === 'type' ? place : []));
  return new Map(sheet?.rows.map((row) => [(naming ?? []).map((place) => row[place]).join(' '), row]));
}

function pairsOf(sheet: Sheet, first?: Sheet, second?: Sheet): Pair[] {
  const [firstRows, secondRows] = [rowsByEntity(first), rowsByEntity(second)];
  const both = { ...sheet, rows: [...firstRows.values(), ...secondRows.values()] };
  const statistics = columnsOf(both, false).filter((column) => column.isStatistic);
  return [...new Set([...firstRows.keys(), ...secondRows.keys()])].flatMap((entity) =>
    statistics.map((column) => ({
      entity,
      column,
      first: firstRows.get(entity)?.[column.place] ?? null,
      second: secondRows.get(entity)?.[column.place] ?? null,
    })),
  );
}

export function pairedSheets(first: Sheet[], second: Sheet[]): PairedSheet[] {
  const sheets = new Map([...first, ...second].map((sheet) => [sheet.key, sheet]));
  return inOrderOfUse([...sheets.values()])
    .filter((sheet) => sheet.columns.some((column) => column.isStatistic))
    .map((sheet) => {
      const inSide = (side: Sheet[]) => side.find(({ key }) => key === sheet.key);
      return { sheet, pairs: pairsOf(sheet, inSide(first), inSide(second)) };
    });
}

export const differenceOf = ({ first, second }: Pair) =>
  typeof first === 'number' && typeof second === 'number' ? second - first : null;

/** In percent of the first. */
export function changeOf(pair: Pair): number | null {
  const difference = differenceOf(pair);
  return difference === null || pair.first === 0 ? null : (100 * difference) / Math.abs(Number(pair.first));
}

export interface Line {
  file: string;
  number: number;
  text: string;
}

export const linesOf = (model: Model): Line[] =>
  model.files
    .filter(({ kind }) => kind !== 'report')
    .flatMap(({ name, text }) => text.split('\n').map((line, place) => ({ file: name, number: place + 1, text: line })))
    .filter(({ text }) => text.trim() !== '');

/** Those that `others` lacks, or has fewer times. */
export function linesNotIn(lines: Line[], others: Line[]): Line[] {
  const counts = new Map<string, number>();
  others.forEach(({ text }) => counts.set(text, (counts.get(text) ?? 0) + 1));
  return lines.filter(({ text }) => {
    const count = counts.get(text) ?? 0;
    counts.set(text, count - 1);
    return count <= 0;
  });
}
