// What a session leaves: its messages, what the model has printed, and the report.
import { Button } from '@mantine/core';
import { Download } from 'lucide-react';
import { memo } from 'react';
import type { Entry } from '../simulation/protocol';
import { describeFailure } from '../simulation/failures';
import { download, stemOf } from '../ui/download';
import { MessageNotice, Notice } from '../ui/Notice';
import { CopyText, Section } from '../ui/parts';
import type { Model } from '../workspace/workspace';
import { trainTexts } from './texts';
import classes from './Train.module.css';
import type { Session } from './training';

/** Why a session has ended badly, or has left something undone. */
export function Notices({ session }: { session: Session }) {
  const t = trainTexts.use();
  const late = session.wasStopped ? 0 : (session.reading?.waiting ?? 0);
  const messages = session.output.flatMap((entry) => (entry.kind === 'message' ? [entry.message] : []));
  return (
    <>
      {session.failure && (
        <Notice severity="error">
          <p>
            {t.failed}: {describeFailure(session.failure)}
          </p>
        </Notice>
      )}
      {messages
        .filter(({ severity }) => severity === 'error' || severity === 'limit')
        .slice(0, 3)
        .map((message, index) => (
          <MessageNotice key={index} message={message} />
        ))}
      {late > 0 && <Notice severity="warning">{t.tooLate(late)}</Notice>}
    </>
  );
}

export const Outcome = memo(function Outcome({ output, model }: { output: Entry[]; model: Model }) {
  const t = trainTexts.use();
  const text = output
    .map((entry) => (entry.kind === 'message' ? '' : entry.kind === 'line' ? `${entry.text}\n` : entry.text))
    .join('');
  if (text === '') {
    return null;
  }
  const save = () => download(`${stemOf(model.files[0].name)}-report.txt`, text, 'text/plain');
  return (
    <Section
      title={t.report}
      actions={
        <>
          <CopyText text={text} />
          <Button variant="default" leftSection={<Download size={15} />} onClick={save}>
            {t.saveReport}
          </Button>
        </>
      }
    >
      <pre className={classes.report} lang="en" tabIndex={0}>
        {text}
      </pre>
    </Section>
  );
});
