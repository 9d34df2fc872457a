// The controls that take the simulation forwards and backwards. Watch and Debug put them in their bar.
import { Button, Progress, Slider, Tooltip } from '@mantine/core';
import { useHotkeys, type HotkeyItem } from '@mantine/hooks';
import {
  ChevronFirst,
  ChevronLast,
  FastForward,
  Pause,
  Play,
  RotateCcw,
  StepBack,
  StepForward,
  type LucideIcon,
} from 'lucide-react';
import { Notice } from '../ui/Notice';
import { fixed } from '../ui/numbers';
import { IconButton } from '../ui/parts';
import {
  pause,
  play,
  restart,
  resume,
  setSpeed,
  step,
  stepBack,
  stepToLastClock,
  stepToNextClock,
  useIsStale,
  useOwnSimulation,
  useSimulation,
} from './simulation';
import { simulationTexts } from './texts';
import classes from './Transport.module.css';

const speeds = [1, 2, 4, 8, 15, 30, 120, 600, 3000, 30_000, Infinity];

export function Transport() {
  const t = simulationTexts.use();
  const isStale = useIsStale();
  const replayed = useOwnSimulation(({ replayed }) => replayed);
  return (
    <>
      <Buttons />
      {replayed === undefined ? (
        <Speed />
      ) : (
        <div className={classes.speed}>
          <Progress aria-label={t.replaying} value={100 * replayed} size="sm" transitionDuration={0} />
          <span>{t.replaying}</span>
        </div>
      )}
      <Readouts />
      {isStale && (
        <div className={classes.stale}>
          <Notice
            severity="warning"
            actions={
              <Button variant="default" size="compact-xs" onClick={restart}>
                {t.restartChanged}
              </Button>
            }
          >
            <p>{t.stale}</p>
          </Notice>
        </div>
      )}
    </>
  );
}

interface Control {
  icon: LucideIcon;
  label: string;
  key: string;
  act: () => void;
  isUseless?: boolean;
}

function Buttons() {
  const t = simulationTexts.use();
  const isMoving = useOwnSimulation(({ isMoving }) => isMoving);
  const hasPast = useOwnSimulation(({ frame, failure }) => !failure && Boolean(frame?.moves));
  const hasEnded = useOwnSimulation(({ frame }) => frame?.canGoOn === false && frame.status !== 'refused');
  const controls: Control[] = [
    { icon: RotateCcw, label: t.restart, key: 'R', act: restart },
    { icon: ChevronFirst, label: t.lastClock, key: 'J', act: stepToLastClock, isUseless: !hasPast },
    { icon: StepBack, label: t.back, key: 'B', act: stepBack, isUseless: !hasPast },
    isMoving
      ? { icon: Pause, label: t.pause, key: 'K', act: pause }
      : { icon: Play, label: t.play, key: 'K', act: () => play() },
    { icon: StepForward, label: t.step, key: 'N', act: step, isUseless: hasEnded },
    { icon: ChevronLast, label: t.nextClock, key: 'L', act: stepToNextClock, isUseless: hasEnded },
    { icon: FastForward, label: t.resume, key: 'G', act: resume, isUseless: hasEnded },
  ];
  // They work wherever no text is being typed, and by the key's place, so in a Cyrillic layout too.
  useHotkeys(
    controls.map(({ key, act, isUseless }): HotkeyItem => [
      key,
      isUseless ? () => undefined : act,
      { usePhysicalKeys: true },
    ]),
  );
  return (
    <div role="group" aria-label={t.controls} className={classes.buttons}>
      {controls.map(({ icon, label, key, act, isUseless }) => (
        // One that is of no use keeps the focus, which a disabled button would lose.
        <IconButton
          key={key}
          icon={icon}
          label={label}
          keys={key}
          aria-disabled={isUseless}
          onClick={isUseless ? undefined : act}
          {...(key === 'K' && { variant: 'filled', color: 'brand', w: 40, mx: 3 })}
        />
      ))}
    </div>
  );
}

function Speed() {
  const t = simulationTexts.use();
  const speed = useSimulation((simulation) => simulation.speed);
  const text = speed === Infinity ? t.fullSpeed : speed === 1 ? t.onePerSecond : t.perSecond(String(speed));
  return (
    <div className={classes.speed}>
      <Slider
        size="sm"
        max={speeds.length - 1}
        value={speeds.findIndex((each) => each >= speed)}
        onChange={(index) => setSpeed(speeds[index] ?? Infinity)}
        label={null}
        thumbLabel={t.speed}
        thumbValueText={text}
      />
      <span aria-hidden>{text}</span>
    </div>
  );
}

function Readouts() {
  const t = simulationTexts.use();
  const clock = useOwnSimulation(({ frame }) => frame?.clock);
  const count = useOwnSimulation(({ frame }) => frame?.terminationCount);
  return (
    <div className={classes.readouts}>
      <span role="group" aria-label={t.clock}>
        {t.clock} <b className={classes.clock}>{fixed(clock ?? 0)}</b>
      </span>
      <Tooltip label={t.countMeaning}>
        <span role="group" aria-label={t.count}>
          {t.count} <b>{count ?? '–'}</b>
        </span>
      </Tooltip>
    </div>
  );
}
