// What the user should know before reading a run's figures.
import { Button } from '@mantine/core';
import { useState } from 'react';
import { MessageNotice, Notice } from '../ui/Notice';
import { addModel, useModel, type Model } from '../workspace/workspace';
import { firstCommandOf } from './Console';
import classes from './Results.module.css';
import { RunLength } from './RunLength';
import type { Run } from './runs';
import { runSettings } from './settings';
import { settingTexts } from './settingTexts';
import { differingSettings } from './settingWords';
import { startRun } from './startRun';
import { runTexts } from './texts';
import { itemsOf } from './transcript';

export function Notices({ run }: { run: Run }) {
  const t = runTexts.use();
  const { items, omissions } = run.transcript;
  const lacksStart = itemsOf(items, 'message').some((item) => item.isAboutImpliedStart);
  const leftOut = (['line', 'report', 'message'] as const).flatMap((kind) => {
    return omissions[kind] ? `${t.leftOut[kind](omissions[kind].count)}. ` : [];
  });
  return (
    <>
      <Messages key={run.id} run={run} />
      {lacksStart && <NoStart />}
      <Changes run={run} />
      {leftOut.length > 0 && (
        <Notice severity="limit">
          {leftOut}
          {t.firstAndLast}
        </Notice>
      )}
    </>
  );
}

function NoStart() {
  const t = runTexts.use();
  return (
    <Notice severity="note">
      <p>{t.noStart}</p>
      <div className={classes.choices}>
        <RunLength />
      </div>
    </Notice>
  );
}

/** A file that was added since cannot have been used, and a saved report never is. */
const hasTextOf = (now: Model, then: Model) =>
  then.files.every(({ name, text, kind }, place) => {
    const file = place === 0 ? now.files[0] : now.files.find((other) => other.name === name);
    return kind === 'report' || file?.text === text;
  });

function Changes({ run }: { run: Run }) {
  const t = runTexts.use();
  const hasSameText = useModel((model) => hasTextOf(model, run.model));
  const settings = differingSettings(runSettings.use(), settingTexts.use(), runSettings.of(run.model));
  if (hasSameText && settings.length === 0) {
    return null;
  }
  const actions = (
    <>
      {!hasSameText && run.status !== 'refused' && (
        <Button variant="default" size="compact-xs" onClick={() => addModel(run.model.files)}>
          {t.openText}
        </Button>
      )}
      <Button variant="default" size="compact-xs" onClick={startRun}>
        {t.runAgain}
      </Button>
    </>
  );
  return (
    <Notice severity="note" actions={actions}>
      {hasSameText ? t.settingsChanged : t.textChanged}
    </Notice>
  );
}

const gravity = ['error', 'limit', 'warning', 'note'];

function Messages({ run }: { run: Run }) {
  const t = runTexts.use();
  const [showsAll, setShowsAll] = useState(false);
  const end = firstCommandOf(run.transcript);
  const messages = itemsOf(run.transcript.items, 'message')
    .filter((item) => item.order < end && !item.isAboutImpliedStart)
    .sort((a, b) => gravity.indexOf(a.message.severity) - gravity.indexOf(b.message.severity));
  // Only the gravest, if a report below them is to stay in sight.
  const few = run.status === 'refused' ? 20 : 1;
  const shown = showsAll || messages.length <= few + 1 ? messages : messages.slice(0, few);
  return (
    <>
      {shown.map((item) => (
        <MessageNotice key={item.order} message={item.message} />
      ))}
      {shown.length < messages.length && (
        <Button variant="subtle" size="compact-xs" onClick={() => setShowsAll(true)}>
          {t.allMessages(messages.length)}
        </Button>
      )}
    </>
  );
}
