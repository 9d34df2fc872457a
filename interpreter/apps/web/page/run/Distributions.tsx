// For each TABLE or QTABLE of a report: its histogram, and the classes behind it.
import { Button } from '@mantine/core';
import { useMemo, useState } from 'react';
import type { Datum, Sheet } from '../interpreter/protocol';
import { uiTexts } from '../ui/texts';
import { Histogram, type FrequencyClass } from './Histogram';
import classes from './Report.module.css';
import { cellOf } from './sheetLayout';
import { SheetTable } from './SheetTable';
import { useSheetTexts } from './sheetTexts';
import { runTexts } from './texts';

/** Splits the sheet by its first column, the table's name, which the parts then lack. */
function byTable(sheet: Sheet): [string, Sheet][] {
  const parts = new Map<string, Sheet>();
  for (const [name, ...cells] of sheet.rows) {
    const part = parts.get(String(name)) ?? { ...sheet, keyColumns: 1, columns: sheet.columns.slice(1), rows: [] };
    part.rows.push(cells);
    parts.set(String(name), part);
  }
  return [...parts];
}

function classIn(sheet: Sheet, row: Datum[]): FrequencyClass {
  const number = (key: string) => cellOf(sheet, row, key) as number | null;
  return { above: number('above'), upTo: number('up_to'), frequency: number('frequency') ?? 0 };
}

export function Distributions({ sheet, decimals }: { sheet: Sheet; decimals: number }) {
  const t = uiTexts.use();
  const tables = useMemo(() => byTable(sheet), [sheet]);
  const [shown, setShown] = useState(12);
  return (
    <>
      <div className={classes.distributions}>
        {tables.slice(0, shown).map(([name, part]) => (
          <Distribution key={name} name={name} sheet={part} decimals={decimals} />
        ))}
      </div>
      {tables.length > shown && (
        <Button variant="subtle" m={6} onClick={() => setShown(shown * 4)}>
          {t.showMore(shown, tables.length)}
        </Button>
      )}
    </>
  );
}

function Distribution({ name, sheet, decimals }: { name: string; sheet: Sheet; decimals: number }) {
  const t = runTexts.use();
  const title = useSheetTexts().title(sheet);
  const [showsClasses, setShowsClasses] = useState(false);
  return (
    <div className={classes.distribution}>
      <div className={classes.caption}>
        <h3>{name}</h3>
        <Button
          variant="subtle"
          size="compact-xs"
          aria-label={`${t.frequencies}: ${name}`}
          aria-expanded={showsClasses}
          onClick={() => setShowsClasses(!showsClasses)}
        >
          {t.frequencies}
        </Button>
      </div>
      <Histogram label={t.histogram(name)} classes={sheet.rows.map((row) => classIn(sheet, row))} />
      {showsClasses && <SheetTable label={`${title}: ${name}`} sheet={sheet} decimals={decimals} showsAll />}
    </div>
  );
}
