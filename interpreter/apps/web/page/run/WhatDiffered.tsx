// The settings, typed commands and lines of text in which two runs differed.
import { useMemo } from 'react';
import { DataTable } from '../ui/DataTable';
import { Notice } from '../ui/Notice';
import { Card } from './Card';
import { linesNotIn, linesOf, type Line } from './differences';
import { periodOf } from './ReportChoice';
import classes from './Results.module.css';
import type { Run } from './runs';
import { runSettings } from './settings';
import { settingTexts } from './settingTexts';
import { differingSettings, valueInWords } from './settingWords';
import { runTexts } from './texts';
import { itemsOf, type Report } from './transcript';

type Two<Thing> = [Thing, Thing];

const commandsOf = (run: Run) =>
  itemsOf(run.transcript.items, 'command')
    .map(({ text }) => text)
    .join('; ') || '—';

export function WhatDiffered({ runs, reports, titles }: { runs: Two<Run>; reports: Two<Report>; titles: Two<string> }) {
  const t = runTexts.use();
  const words = settingTexts.use();
  const [{ model: first }, { model: second }] = runs;
  const { removed, added, isReordered } = useMemo(() => {
    const [before, after] = [linesOf(first), linesOf(second)];
    return {
      removed: linesNotIn(before, after),
      added: linesNotIn(after, before),
      isReordered: before.some((line, place) => line.text !== after[place]?.text),
    };
  }, [first, second]);
  const rows = [
    ...differingSettings(runSettings.of(first), words, runSettings.of(second)).map((key) => [
      words.settings[key][0],
      ...runs.map((run) => valueInWords(runSettings.of(run.model), key, words)),
    ]),
    [t.typedCommands, ...runs.map(commandsOf)],
    [t.report, ...reports.map(periodOf)],
  ].filter(([, one, other]) => one !== other);
  const hasOtherLines = removed.length + added.length > 0;
  if (rows.length === 0 && !hasOtherLines && !isReordered) {
    return <Notice severity="note">{t.nothingDiffers}</Notice>;
  }
  const columns = [t.setting, ...titles].map((heading, place) => ({
    heading,
    value: (row: string[]) => row[place] ?? null,
    show: (row: string[]) => <span className={classes.wrapped}>{row[place]}</span>,
  }));
  return (
    <Card name="differences" title={t.differences}>
      {rows.length > 0 && <DataTable label={t.differences} columns={columns} rows={rows} />}
      <Lines title={t.onlyIn(titles[0])} lines={removed} />
      <Lines title={t.onlyIn(titles[1])} lines={added} />
      {isReordered && !hasOtherLines && <div className={classes.lines}>{t.reordered}</div>}
    </Card>
  );
}

function Lines({ title, lines }: { title: string; lines: Line[] }) {
  const most = 8;
  return (
    lines.length > 0 && (
      <div className={classes.lines}>
        <h3>{title}</h3>
        {lines.slice(0, most).map(({ file, number, text }) => (
          <pre key={`${file}:${number}`} title={file}>
            <span>{number}</span>
            {text.trim().slice(0, 200)}
          </pre>
        ))}
        {lines.length > most && <pre>… +{lines.length - most}</pre>}
      </div>
    )
  );
}
