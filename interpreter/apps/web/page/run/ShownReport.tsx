// The chosen report of a run, in the chosen form.
import { Checkbox, SegmentedControl } from '@mantine/core';
import type { ComponentType } from 'react';
import { Notice } from '../ui/Notice';
import { CopyText, Section } from '../ui/parts';
import reportClasses from './Report.module.css';
import { periodOf, ReportChoice } from './ReportChoice';
import { ReportTables } from './ReportTables';
import classes from './Results.module.css';
import { reportsOf, useRuns, useShownReport, type ReportForm, type Run } from './runs';
import { runTexts } from './texts';
import type { Report } from './transcript';

/** A new way to look at a report is a row here, with a name in ReportForm and in the texts. */
const forms: Record<ReportForm, ComponentType<{ report: Report; run: Run }>> = {
  tables: ReportTables,
  text: ClassicText,
};

export function ShownReport({ run }: { run: Run }) {
  const t = runTexts.use();
  const report = useShownReport(run);
  const form = useRuns((all) => all.form);
  const showsAllColumns = useRuns((all) => all.showsAllColumns);
  if (!report) {
    return null;
  }
  const Form = forms[form];
  return (
    <>
      <div className={classes.choices}>
        <SegmentedControl
          size="xs"
          aria-label={t.form}
          data={(Object.keys(forms) as ReportForm[]).map((value) => ({ value, label: t.forms[value] }))}
          value={form}
          onChange={(chosen) => useRuns.setState({ form: chosen })}
        />
        <ReportChoice run={run} label={t.report} />
        {reportsOf(run).length === 1 && <span className={classes.period}>{periodOf(report)}</span>}
        {form === 'tables' && (
          <Checkbox
            size="xs"
            ml="auto"
            label={t.allColumns}
            checked={showsAllColumns}
            onChange={(event) => useRuns.setState({ showsAllColumns: event.target.checked })}
          />
        )}
      </div>
      {report.rowsLeftOut > 0 && <Notice severity="limit">{t.rowsLeftOut(report.rowsLeftOut, report.mostRows)}</Notice>}
      <Form report={report} run={run} />
    </>
  );
}

function ClassicText({ report }: { report: Report }) {
  const t = runTexts.use();
  return (
    <Section title={t.reportNumber(report.number)} actions={<CopyText text={report.text} />} flush>
      <pre className={reportClasses.text} lang="en" tabIndex={0}>
        {report.text.replace(/^\n+/, '').trimEnd()}
      </pre>
    </Section>
  );
}
