// The findings of a study: its verdict and warnings, and then tables and curves.
import { Button, Loader } from '@mantine/core';
import { useEffect, useMemo, useState } from 'react';
import type { ModelInput } from '../interpreter/protocol';
import { describeFailure } from '../simulation/failures';
import { Notice } from '../ui/Notice';
import { CopyText, Section } from '../ui/parts';
import { useModel } from '../workspace/workspace';
import { Command } from './Command';
import { Comparisons, SingleScenario } from './Estimates';
import { studyInput } from './form';
import { Conditions, Stops, VerdictCard, Warnings } from './Notices';
import type { Findings } from './protocol';
import { documentOf, type Study } from './study';
import classes from './Study.module.css';
import { studyTexts } from './texts';

/** More would make the page slow. The download has it all. */
const mostTextShown = 200_000;

const areSame = (a: ModelInput, b: ModelInput) =>
  a.arguments.join('\0') === b.arguments.join('\0') &&
  a.files.length === b.files.length &&
  a.files.every((file, index) => typeof file.content !== 'string' || file.content === b.files[index]?.content);

export function Results({ study }: { study: Study }) {
  const t = studyTexts.use();
  const { plan, findings, status, failure } = study;
  const isCurrent = useModel((model) => areSame(studyInput(model), study.input));
  const isRunning = status === 'running';
  const hasValues = findings?.scenarios.some(({ completed }) => completed > 0);
  // Progress comes far more often than findings do.
  const estimates = useMemo(
    () =>
      plan &&
      findings &&
      (plan.factors.length > 0 ? (
        <Comparisons plan={plan} findings={findings} />
      ) : (
        <SingleScenario plan={plan} findings={findings} />
      )),
    [plan, findings],
  );
  return (
    <div className={classes.results}>
      <div role="status" className={classes.notices}>
        {!isCurrent && <Notice severity="note">{t.outdated}</Notice>}
        {failure && (
          <Notice severity="error">
            <p>{t.failed}</p>
            <p>{describeFailure(failure)}</p>
          </Notice>
        )}
        {status === 'stopped' && <Notice severity="warning">{hasValues ? t.cutShort : t.stoppedEarly}</Notice>}
        {plan && findings && !isRunning && <VerdictCard plan={plan} findings={findings} />}
        {plan && findings && hasValues && <Conditions plan={plan} findings={findings} isRunning={isRunning} />}
      </div>
      {isRunning && !hasValues && (
        <p className={classes.waiting}>
          <Loader size="xs" /> {t.waiting}
        </p>
      )}
      {findings && !isRunning && <Warnings findings={findings} />}
      {findings && !isRunning && findings.stops.length > 0 && <Stops findings={findings} />}
      {hasValues && estimates}
      {findings && hasValues && !isRunning && <ClassicText findings={findings} />}
      {!isRunning && <Command words={study.input.arguments} />}
    </div>
  );
}

function ClassicText({ findings }: { findings: Findings }) {
  const t = studyTexts.use();
  const [isOpen, setOpen] = useState(false);
  const [text, setText] = useState('');
  useEffect(() => {
    if (isOpen) {
      documentOf(findings, 'text').then(setText, (error: unknown) => setText((error as Error).message));
    }
  }, [isOpen, findings]);
  const actions = (
    <>
      {isOpen && <CopyText text={text} />}
      <Button variant="default" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? t.hide : t.show}
      </Button>
    </>
  );
  return (
    <Section title={t.classicText} actions={actions} flush>
      {isOpen && (
        <pre className={classes.text} lang="en" tabIndex={0}>
          {text.length > mostTextShown ? `${text.slice(0, mostTextShown)}…` : text}
        </pre>
      )}
    </Section>
  );
}
