// How a run ended, in the user's language.
import { Button } from '@mantine/core';
import { Refusal } from '../interpreter/interpreter';
import { command, describeFailure, resume, useSimulation } from '../simulation/simulation';
import { Notice } from '../ui/Notice';
import { timeText } from './ReportChoice';
import classes from './Results.module.css';
import { reportsOf, type Run } from './runs';
import { runSettings } from './settings';
import { settingTexts } from './settingTexts';
import { differingSettings, valueInWords } from './settingWords';
import { useSettingsDialog } from './startRun';
import { runTexts } from './texts';

const severities = {
  running: 'note',
  waiting: 'note',
  paused: 'note',
  interrupted: 'note',
  done: 'success',
  stopped: 'error',
  refused: 'error',
  limit: 'limit',
} as const;

export function Outcome({ run }: { run: Run }) {
  return <div role="status">{run.failure ? <Failure failure={run.failure} /> : <Ending run={run} />}</div>;
}

function Failure({ failure }: { failure: Error }) {
  const { outcomes } = runTexts.use();
  const { title } = settingTexts.use();
  const isRefusal = failure instanceof Refusal;
  const settings = (
    <Button variant="default" size="compact-xs" onClick={() => useSettingsDialog.setState({ isOpen: true })}>
      {title}
    </Button>
  );
  return (
    <Notice severity="error" actions={isRefusal && settings}>
      <strong>{isRefusal ? outcomes.refusal : outcomes.crash}</strong>
      <p lang={isRefusal ? 'en' : undefined}>{describeFailure(failure)}</p>
    </Notice>
  );
}

function Ending({ run }: { run: Run }) {
  const t = runTexts.use();
  const { status } = run;
  const isLive = useSimulation(({ serial }) => serial === run.id);
  const isRunning = status === 'running' || status === 'waiting';
  const isAnimated = useSimulation(({ movesPerSecond }) => movesPerSecond !== Infinity) && isLive && isRunning;
  const hasReport = reportsOf(run).length > 0;
  const lacksReport = !hasReport && (status === 'done' || status === 'paused');
  const isCutShort = status === 'stopped' || status === 'limit' || status === 'interrupted';
  const report = (
    <Button variant="default" size="compact-xs" onClick={() => command('REPORT')}>
      {t.makeReport}
    </Button>
  );
  const finish = (
    <Button variant="default" size="compact-xs" onClick={resume}>
      {t.finish}
    </Button>
  );
  return (
    <Notice severity={severities[status]} actions={isAnimated ? finish : lacksReport && isLive && report}>
      <strong>
        {isRunning
          ? t.outcomes.running
          : status === 'refused'
            ? t.outcomes.refused
            : t.outcomes[status](timeText(run.clock))}
      </strong>
      {isAnimated && <p>{t.isAnimated}</p>}
      {isCutShort && hasReport && <p>{t.soFar}</p>}
      {lacksReport && status === 'done' && <p>{t.noReport}</p>}
      <UsedSettings run={run} />
    </Notice>
  );
}

function UsedSettings({ run }: { run: Run }) {
  const t = settingTexts.use();
  const settings = runSettings.of(run.model);
  return differingSettings(settings, t).map((key) => (
    <span key={key} className={classes.chip}>
      {key !== 'length' && t.settings[key][0]}
      {typeof settings[key] !== 'boolean' && `${key === 'length' ? '' : ': '}${valueInWords(settings, key, t)}`}
    </span>
  ));
}
