// Which of a run's reports is shown.
import { NativeSelect } from '@mantine/core';
import { brief } from '../ui/numbers';
import { chooseReport, reportsOf, useShownReport, type Run } from './runs';
import { runTexts } from './texts';
import type { Report } from './transcript';

export const timeText = (time: number) => brief(Number(time.toFixed(3)) || time, 15);
export const periodOf = (report: Report) => runTexts.get().period(timeText(report.startTime), timeText(report.endTime));

/** Nothing, unless there are several. */
export function ReportChoice({ run, label }: { run: Run; label: string }) {
  const t = runTexts.use();
  const reports = reportsOf(run);
  const shown = useShownReport(run);
  return (
    reports.length > 1 && (
      <NativeSelect
        size="xs"
        aria-label={label}
        value={shown?.number}
        data={reports.map((report) => ({
          value: String(report.number),
          label: `${t.reportNumber(report.number)}: ${periodOf(report)}`,
        }))}
        onChange={(event) => chooseReport(run, Number(event.target.value))}
      />
    )
  );
}
