// In the header: Run or Stop, how long to run, the settings, and the progress.
import { Button, Tooltip } from '@mantine/core';
import { useDebouncedValue, useWindowEvent } from '@mantine/hooks';
import { Play, Settings2, Square } from 'lucide-react';
import { useEffect } from 'react';
import { stop, useSimulation } from '../simulation/simulation';
import { brief } from '../ui/numbers';
import { isRunnable, useModel } from '../workspace/workspace';
import { recordRuns } from './recordRuns';
import classes from './RunControls.module.css';
import { RunLength } from './RunLength';
import { SettingsDialog, useChangedSettings } from './SettingsDialog';
import { settingTexts } from './settingTexts';
import { amountFieldId, runKeys, startRun, useSettingsDialog } from './startRun';
import { runTexts } from './texts';

// It hears the key before the editor does, which would add a line.
function runByKey(event: KeyboardEvent): void {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey) {
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) {
      startRun();
    }
  }
}
const capturing = { capture: true };

export function RunControls() {
  useEffect(() => recordRuns(), []);
  useWindowEvent('keydown', runByKey, capturing);
  const isMoving = useSimulation((simulation) => simulation.isMoving);
  // Most runs are over in a moment, and the button should not flash for them.
  const [hasLasted] = useDebouncedValue(isMoving, 200);
  const isRunning = isMoving && hasLasted;
  return (
    <div className={classes.controls} data-running={isRunning || undefined}>
      <RunButton isRunning={isRunning} />
      <RunLength amountId={amountFieldId} />
      <SettingsButton />
      {isRunning && <Progress />}
      <SettingsDialog />
    </div>
  );
}

function RunButton({ isRunning }: { isRunning: boolean }) {
  const t = runTexts.use();
  const canRun = useModel(isRunnable);
  const Icon = isRunning ? Square : Play;
  return (
    <Tooltip label={runKeys} disabled={isRunning}>
      <Button
        className={classes.run}
        variant={isRunning ? 'default' : 'filled'}
        disabled={!isRunning && !canRun}
        aria-keyshortcuts={isRunning ? undefined : 'Control+Enter Meta+Enter'}
        leftSection={<Icon size={14} fill="currentColor" />}
        onClick={() => (isRunning ? stop() : startRun())}
      >
        <span className={classes.captions}>
          <span data-unseen={isRunning || undefined}>{t.run}</span>
          <span data-unseen={!isRunning || undefined}>{t.stop}</span>
        </span>
      </Button>
    </Tooltip>
  );
}

function SettingsButton() {
  const t = settingTexts.use();
  const changed = useChangedSettings();
  const names = changed.map((key) => t.settings[key][0]);
  return (
    <Tooltip label={changed.length > 0 ? `${t.changed}: ${names.join(', ')}` : t.title}>
      <Button
        className={classes.settings}
        variant="default"
        aria-label={changed.length > 0 ? `${t.title} (${t.changed}: ${changed.length})` : t.title}
        aria-haspopup="dialog"
        onClick={() => useSettingsDialog.setState({ isOpen: true })}
      >
        <Settings2 size={16} />
        <span className={classes.word}>{t.title}</span>
        {changed.length > 0 && <span className={classes.badge} data-count={changed.length} />}
      </Button>
    </Tooltip>
  );
}

function Progress() {
  const t = runTexts.use();
  const frame = useSimulation((simulation) => simulation.frame);
  const percent = typeof frame?.progress === 'number' ? Math.floor(frame.progress * 100) : undefined;
  return (
    <>
      <span className={classes.clock}>
        <span className={classes.word}>{t.clock}</span> <b>{brief(frame?.clock ?? 0)}</b>
        {percent !== undefined && <span className={classes.word}> · {percent}%</span>}
      </span>
      <div className={classes.progress} role="progressbar" aria-label={t.progress} aria-valuenow={percent}>
        <div style={{ width: percent === undefined ? undefined : `${percent}%` }} />
      </div>
    </>
  );
}
