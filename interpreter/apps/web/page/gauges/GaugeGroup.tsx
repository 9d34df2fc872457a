// The card for one kind of entity, with a gauge for each. A click on a gauge plots it.
import { Button } from '@mantine/core';
import { ChartLine } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Datum, Sheet } from '../interpreter/protocol';
import { Histogram } from '../run/Histogram';
import { useSheetTexts } from '../run/sheetTexts';
import { fixed } from '../ui/numbers';
import { Section } from '../ui/parts';
import classes from './Gauges.module.css';
import type { GaugesReading } from './protocol';
import { Level, Marks, State } from './readouts';
import { shownValue } from './shownValue';
import { gaugeTexts } from './texts';
import { gaugeSettings, isSameExpression, mostWatched, unwatch, watch } from './watched';

/** A row of a sheet, by the keys of its columns. */
type Row = Partial<Record<string, Datum>>;
type Texts = ReturnType<typeof gaugeTexts.get>;

interface Face {
  value: ReactNode;
  picture?: ReactNode;
  /** The keys of the columns that stand below. */
  figures?: string[];
}

const rowsOf = ({ columns, rows }: Sheet): Row[] =>
  rows.map((cells) => Object.fromEntries(columns.map((column, index) => [column.key, cells[index]])));

const waiting = (now: Datum | undefined, row: Row, ...figures: string[]): Face => ({
  value: now,
  picture: <Marks count={Number(now)} most={Number(row['maximum'])} />,
  figures,
});

function facilityFace(row: Row, t: Texts): Face {
  const [isBusy, isOff] = [Boolean(row['owner']), !row['available']];
  return {
    value: <State isOn={isBusy} isOff={isOff} text={isOff ? t.unavailable : isBusy ? t.busy : t.free} />,
    picture: <Level share={Number(row['utilisation'])} isThin />,
    figures: ['utilisation', 'owner', 'delay'],
  };
}

function storageFace(row: Row, t: Texts): Face {
  const capacity = Number(row['capacity']);
  const used = capacity - Number(row['remaining']);
  return {
    value: (
      <>
        {!row['available'] && <State isOff text={t.unavailable} />} {used} <small>/ {capacity}</small>
      </>
    ),
    picture: <Level share={used / capacity} parts={capacity} />,
    figures: ['utilisation', 'delay'],
  };
}

function tableFace(row: Row, t: Texts, allClasses: Row[]): Face {
  const own = allClasses
    .filter((each) => each['name'] === row['name'])
    .map((each) => ({
      above: each['above'] as number | null,
      upTo: each['up_to'] as number | null,
      frequency: Number(each['frequency']),
    }));
  return {
    value: null,
    picture: <Histogram label={t.histogramOf(String(row['name']))} classes={own} height={72} />,
    figures: ['mean', 'deviation'],
  };
}

const faces = {
  queues: (row) => waiting(row['content'], row, 'average_content', 'maximum'),
  user_chains: (row) => waiting(row['size'], row, 'average_content', 'maximum'),
  places: (row) => waiting(row['content'], row),
  facilities: facilityFace,
  storages: storageFace,
  tables: tableFace,
  savevalues: (row) => ({ value: shownValue(row['value']) }),
  switches: (row, t) => ({ value: <State isOn={Boolean(row['value'])} text={row['value'] ? t.set : t.reset} /> }),
  transitions: (row, t) => ({ value: <State isOn={Boolean(row['busy'])} text={row['busy'] ? t.firing : t.idle} /> }),
} satisfies Record<string, (row: Row, t: Texts, allClasses: Row[]) => Face>;

export type Kind = keyof typeof faces;

function PlotToggle({ expression }: { expression: string }) {
  const t = gaugeTexts.use();
  const { watched } = gaugeSettings.use();
  const choice = watched.find((each) => isSameExpression(each.expression, expression));
  const isFull = !choice && watched.length >= mostWatched;
  return (
    <button
      type="button"
      className={classes.toggle}
      title={isFull ? t.tooMany(mostWatched) : t.plot(expression)}
      aria-label={t.plot(expression)}
      aria-pressed={choice?.isPlotted ?? false}
      disabled={isFull}
      onClick={() => (choice?.isPlotted ? unwatch(expression) : watch(expression))}
    >
      <ChartLine size="1.1em" />
    </button>
  );
}

export function GaugeGroup(props: { kind: Kind; groups: GaugesReading['groups']; onMore: (() => void) | undefined }) {
  const { kind, groups, onMore } = props;
  const t = gaugeTexts.use();
  const sheetTexts = useSheetTexts();
  const group = groups[kind];
  if (!group) {
    return null;
  }
  const classSheet = kind === 'tables' ? groups['table_classes']?.sheet : undefined;
  const allClasses = classSheet ? rowsOf(classSheet) : [];
  const isReal = (key: string) => group.sheet.columns.some((column) => column.key === key && column.type === 'real');
  return (
    <Section title={sheetTexts.title(group.sheet)} flush>
      <div className={classes.list}>
        {rowsOf(group.sheet).map((row, index) => {
          const name = String(row['name']);
          const { value, picture, figures }: Face = faces[kind](row, t, allClasses);
          return (
            <div key={index} role="group" aria-label={name} className={classes.gauge} data-kind={kind}>
              <div className={classes.head}>
                <span className={classes.name}>{name}</span>
                <PlotToggle expression={group.expressions[index] ?? ''} />
                <span className={classes.value}>{value}</span>
              </div>
              {picture}
              {figures && figures.length > 0 && (
                <dl className={classes.figures}>
                  {figures.map((key) => (
                    <div key={key}>
                      <dt>{sheetTexts.column(kind, { key }).heading}</dt>
                      <dd>{isReal(key) ? fixed(Number(row[key])) : key === 'owner' ? row[key] || '—' : row[key]}</dd>
                    </div>
                  ))}
                </dl>
              )}
            </div>
          );
        })}
      </div>
      {group.hasMore &&
        (onMore ? (
          <Button variant="subtle" m={6} onClick={onMore}>
            {t.showMore}
          </Button>
        ) : (
          <p className={classes.hint}>{t.othersByExpression}</p>
        ))}
    </Section>
  );
}
