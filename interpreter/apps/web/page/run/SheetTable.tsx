// One table of a report, with translated headings over the classic ones.
import { useMemo } from 'react';
import type { Column, Datum, Sheet } from '../interpreter/protocol';
import { DataTable, type TableColumn } from '../ui/DataTable';
import classes from './Report.module.css';
import { cellText, columnsOf } from './sheetLayout';
import { useSheetTexts } from './sheetTexts';

export function SheetTable(props: { sheet: Sheet; decimals: number; showsAll: boolean; label?: string }) {
  const { sheet, decimals, showsAll } = props;
  const texts = useSheetTexts();
  const shown = useMemo(() => columnsOf(sheet, showsAll), [sheet, showsAll]);
  const columns = shown.map((column): TableColumn<Datum[]> => {
    const { heading, meaning } = texts.column(sheet.key, column);
    return {
      heading: (
        <span>
          {heading} <small className={classes.classic}>{column.heading}</small>
        </span>
      ),
      meaning,
      isNumeric: column.type !== 'text' && column.place > 0,
      value: (row) => row[column.place] ?? null,
      show: (row) => <Cell datum={row[column.place] ?? null} column={column} decimals={decimals} />,
    };
  });
  return <DataTable label={props.label ?? texts.title(sheet)} columns={columns} rows={sheet.rows} />;
}

function Cell({ datum, column, decimals }: { datum: Datum; column: Column; decimals: number }) {
  const text = cellText(datum, column, decimals);
  if (typeof datum === 'string') {
    return <code className={classes.word}>{text}</code>;
  }
  if (column.key === 'utilisation') {
    return (
      <span className={classes.share}>
        <span className={classes.track}>
          <span style={{ width: `${Math.min(1, Number(datum)) * 100}%` }} />
        </span>
        {text}
      </span>
    );
  }
  return datum ? text : <span className={classes.faint}>{text}</span>;
}

/** What each column means. Unlike a heading's tooltip, it can be had by touch. */
export function ColumnMeanings({ sheets }: { sheets: Sheet[] }) {
  const texts = useSheetTexts();
  return (
    <dl className={classes.meanings}>
      {sheets.flatMap((sheet) =>
        columnsOf(sheet, true)
          .filter((column) => column.key !== 'name' || sheet === sheets[0])
          .map((column) => {
            const { heading, meaning } = texts.column(sheet.key, column);
            return (
              <div key={sheet.key + column.key}>
                <dt>
                  {heading} <small className={classes.classic}>{column.heading}</small>
                </dt>
                <dd>{meaning}</dd>
              </div>
            );
          }),
      )}
    </dl>
  );
}
