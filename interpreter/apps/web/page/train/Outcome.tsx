// What a session leaves: its messages, what the model has printed, and the report.
import { Button } from '@mantine/core';
import { Download } from 'lucide-react';
import { memo } from 'react';
import { ReportTables } from '../run/ReportTables';
import { runTexts } from '../run/texts';
import { itemsOf, type Transcript } from '../run/transcript';
import { describeFailure } from '../simulation/failures';
import { download, stemOf } from '../ui/download';
import { MessageNotice, Notice } from '../ui/Notice';
import { CopyText, Section } from '../ui/parts';
import type { Model } from '../workspace/workspace';
import { trainTexts } from './texts';
import classes from './Train.module.css';
import type { Session } from './training';

const reportId = 'training-report';

function goToReport(): void {
  const heading = document.getElementById(reportId);
  heading?.scrollIntoView();
  heading?.focus();
}

/** How a session has ended. */
export function Notices({ session }: { session: Session }) {
  const t = trainTexts.use();
  const { items } = session.transcript;
  const late = session.wasStopped ? 0 : (session.reading?.waiting ?? 0);
  const errors = itemsOf(items, 'message').filter(({ message }) => ['error', 'limit'].includes(message.severity));
  const toReport = (
    <Button variant="default" size="compact-xs" onClick={goToReport}>
      {t.toReport}
    </Button>
  );
  return (
    <>
      {session.failure && (
        <Notice severity="error">
          {t.failed}: {describeFailure(session.failure)}
        </Notice>
      )}
      {errors.slice(0, 3).map(({ order, message }) => (
        <MessageNotice key={order} message={message} />
      ))}
      {late > 0 && <Notice severity="warning">{t.tooLate(late)}</Notice>}
      {itemsOf(items, 'report').length > 0 && (
        <Notice severity={errors.length > 0 ? 'note' : 'success'} actions={toReport}>
          {t.hasReport}
        </Notice>
      )}
    </>
  );
}

/** The tables are those of the last report. The text has them all. */
export const Outcome = memo(function Outcome({ transcript, model }: { transcript: Transcript; model: Model }) {
  const t = trainTexts.use();
  const { output } = runTexts.use();
  const lines = itemsOf(transcript.items, 'line');
  const reports = itemsOf(transcript.items, 'report');
  const last = reports.at(-1);
  const text = reports.map((report) => report.text).join('');
  const save = () => download(`${stemOf(model.files[0].name)}-report.txt`, text, 'text/plain');
  return (
    <>
      {lines.length > 0 && (
        <Section title={output}>
          <pre className={classes.printed} tabIndex={0}>
            {lines.map((line) => line.text).join('\n')}
          </pre>
        </Section>
      )}
      {last && (
        <>
          <div id={reportId} tabIndex={-1} className={classes.outcome}>
            <h2>{t.report}</h2>
            <CopyText text={text} />
            <Button variant="default" leftSection={<Download size={15} />} onClick={save}>
              {t.saveReport}
            </Button>
          </div>
          {itemsOf(transcript.items, 'message')
            .filter(({ message }) => message.severity === 'warning')
            .slice(0, 5)
            .map(({ order, message }) => (
              <MessageNotice key={order} message={message} />
            ))}
          <ReportTables report={last} />
        </>
      )}
    </>
  );
});
