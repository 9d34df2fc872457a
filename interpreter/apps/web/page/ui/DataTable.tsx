// A table that sorts by any column, and shows a long one a page at a time.
import { Button, Tooltip } from '@mantine/core';
import { useResizeObserver } from '@mantine/hooks';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Datum } from '../interpreter/protocol';
import classes from './DataTable.module.css';
import { uiTexts } from './texts';

export interface TableColumn<Row> {
  heading: ReactNode;
  /** Shown on hover and on focus. */
  meaning?: string;
  isNumeric?: boolean;
  /** What it sorts by, and what it shows unless it has `show`. */
  value: (row: Row) => Datum;
  show?: (row: Row) => ReactNode;
}

const pageRows = 100;
const collator = new Intl.Collator(undefined, { numeric: true });

// Numbers come first, then texts, then empty cells.
function compare(a: Datum, b: Datum): number {
  const rank = (datum: Datum) => (typeof datum === 'string' ? 1 : datum === null || Number.isNaN(datum) ? 2 : 0);
  if (rank(a) !== rank(b) || rank(a) === 2) {
    return rank(a) - rank(b);
  }
  return typeof a === 'string' ? collator.compare(a, String(b)) : Number(a) - Number(b);
}

export function DataTable<Row>(props: {
  label: string;
  columns: TableColumn<Row>[];
  rows: Row[];
  isMarked?: (row: Row) => boolean;
}) {
  const { columns, rows } = props;
  const t = uiTexts.use();
  const [order, setOrder] = useState<{ column: number; sign: 1 | -1 }>();
  const [shown, setShown] = useState(pageRows);
  const [scroller, frame] = useResizeObserver<HTMLDivElement>();
  const [table, content] = useResizeObserver<HTMLTableElement>();
  const [scrolled, setScrolled] = useState(0);
  const sorted = useMemo(() => {
    const column = order && columns[order.column];
    return column ? rows.toSorted((a, b) => order.sign * compare(column.value(a), column.value(b))) : rows;
  }, [rows, columns, order]);

  // Ascending, descending, and then as it came.
  const cycle = (column: number) =>
    setOrder(order?.column !== column ? { column, sign: 1 } : order.sign === 1 ? { column, sign: -1 } : undefined);

  return (
    <div
      ref={scroller}
      className={classes.scroller}
      data-has-more={content.width - frame.width - scrolled > 14 || undefined}
      onScroll={(event) => setScrolled(event.currentTarget.scrollLeft)}
    >
      <table ref={table} className={classes.table} aria-label={props.label}>
        <thead>
          <tr>
            {columns.map((column, index) => {
              const sign = order?.column === index ? order.sign : 0;
              const Arrow = sign > 0 ? ArrowUp : ArrowDown;
              return (
                <th
                  key={index}
                  scope="col"
                  data-numeric={column.isNumeric || undefined}
                  aria-sort={sign === 0 ? undefined : sign > 0 ? 'ascending' : 'descending'}
                >
                  <Tooltip label={column.meaning} disabled={!column.meaning} openDelay={150}>
                    <button type="button" aria-description={column.meaning} onClick={() => cycle(index)}>
                      {column.heading}
                      {sign !== 0 && <Arrow size={13} />}
                    </button>
                  </Tooltip>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {sorted.slice(0, shown).map((row, place) => (
            <tr key={place} data-marked={props.isMarked?.(row) || undefined}>
              {columns.map((column, index) => (
                <td key={index} data-numeric={column.isNumeric || undefined}>
                  {column.show ? column.show(row) : column.value(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <Button variant="subtle" m={6} onClick={() => setShown(shown * 4)}>
          {t.showMore(shown, rows.length)}
        </Button>
      )}
    </div>
  );
}
