// Two runs side by side: what was different in them, and what came of it.
import { Button, Checkbox } from '@mantine/core';
import { useMemo, useState } from 'react';
import { DataTable, type TableColumn } from '../ui/DataTable';
import { showView } from '../ui/navigation';
import { Notice } from '../ui/Notice';
import { fixed } from '../ui/numbers';
import { Card } from './Card';
import { changeOf, differenceOf, pairedSheets, type Pair, type PairedSheet } from './differences';
import reportClasses from './Report.module.css';
import { ReportChoice } from './ReportChoice';
import classes from './Results.module.css';
import { titleOf, useShownReport, type Run } from './runs';
import { cellText, isFolded } from './sheetLayout';
import { useSheetTexts } from './sheetTexts';
import { runTexts } from './texts';
import { WhatDiffered } from './WhatDiffered';

export function Comparison({ first, second }: { first: Run; second: Run }) {
  const t = runTexts.use();
  const [firstReport, secondReport] = [useShownReport(first), useShownReport(second)];
  const [onlyDiffering, setOnlyDiffering] = useState(false);
  const titles: [string, string] = [titleOf(first, second), titleOf(second, second)];
  const all = useMemo(
    () => pairedSheets(firstReport?.sheets ?? [], secondReport?.sheets ?? []),
    [firstReport, secondReport],
  );
  const differing = all
    .map(({ sheet, pairs }) => ({ sheet, pairs: pairs.filter((pair) => pair.first !== pair.second) }))
    .filter(({ pairs }) => pairs.length > 0);
  if (!firstReport || !secondReport) {
    return <Notice severity="note">{t.needsReports}</Notice>;
  }
  const decimals = Math.max(firstReport.decimals, secondReport.decimals);
  return (
    <>
      <WhatDiffered runs={[first, second]} reports={[firstReport, secondReport]} titles={titles} />
      <div className={classes.choices}>
        <ReportChoice run={first} label={t.reportOf(titles[0])} />
        <ReportChoice run={second} label={t.reportOf(titles[1])} />
        <Checkbox
          size="xs"
          ml="auto"
          label={t.onlyDiffering}
          checked={onlyDiffering}
          onChange={(event) => setOnlyDiffering(event.target.checked)}
        />
      </div>
      {differing.length === 0 && <Notice severity="success">{t.sameStatistics}</Notice>}
      {(onlyDiffering ? differing : all).map((paired) => (
        <PairedCard key={paired.sheet.key} {...paired} titles={titles} decimals={decimals} />
      ))}
      {differing.length > 0 && <ByChance />}
    </>
  );
}

function ByChance() {
  const t = runTexts.use();
  const study = (
    <Button variant="default" size="compact-xs" onClick={() => showView('study')}>
      {t.openStudy}
    </Button>
  );
  return (
    <Notice severity="note" actions={study}>
      {t.byChance}
    </Notice>
  );
}

function Signed({ value, text }: { value: number | null; text: (size: number) => string }) {
  if (!value) {
    return <span className={reportClasses.faint}>{value === 0 ? '=' : '—'}</span>;
  }
  return `${value > 0 ? '+' : '−'}${text(Math.abs(value))}`;
}

function PairedCard({ sheet, pairs, titles, decimals }: PairedSheet & { titles: [string, string]; decimals: number }) {
  const t = runTexts.use();
  const texts = useSheetTexts();
  const wordsOf = (pair: Pair) => texts.column(sheet.key, pair.column);
  const side = (heading: string, which: 'first' | 'second'): TableColumn<Pair> => ({
    heading,
    isNumeric: true,
    value: (pair) => pair[which],
    show: (pair) => cellText(pair[which], pair.column, decimals),
  });
  const columns: TableColumn<Pair>[] = [
    {
      heading: texts.column('', { key: 'name' }).heading,
      value: (pair) => pair.entity,
      show: (pair) => <code className={reportClasses.word}>{pair.entity}</code>,
    },
    {
      heading: t.statistic,
      value: (pair) => wordsOf(pair).heading,
      show: (pair) => <span title={`${pair.column.heading}: ${wordsOf(pair).meaning}`}>{wordsOf(pair).heading}</span>,
    },
    side(titles[0], 'first'),
    side(titles[1], 'second'),
    {
      heading: t.difference,
      meaning: `${titles[1]} − ${titles[0]}`,
      isNumeric: true,
      value: differenceOf,
      show: (pair) => <Signed value={differenceOf(pair)} text={(size) => cellText(size, pair.column, decimals)} />,
    },
    {
      heading: t.change,
      isNumeric: true,
      value: changeOf,
      show: (pair) => <Signed value={changeOf(pair)} text={(size) => `${fixed(size, 1)}%`} />,
    },
  ];
  return (
    <Card name={sheet.key} title={texts.title(sheet)} isFolded={isFolded(sheet)}>
      <DataTable label={texts.title(sheet)} columns={columns} rows={pairs} />
    </Card>
  );
}
