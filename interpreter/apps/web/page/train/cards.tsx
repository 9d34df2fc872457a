// The panel's smaller cards: the clock, the state of the net, and the log.
import { Undo2 } from 'lucide-react';
import { memo } from 'react';
import { State } from '../gauges/readouts';
import { shownValue } from '../gauges/shownValue';
import { useSheetTexts } from '../run/sheetTexts';
import { brief, fixed } from '../ui/numbers';
import { IconButton, Section } from '../ui/parts';
import type { LogEntry, PanelReading } from './protocol';
import { trainTexts } from './texts';
import classes from './Train.module.css';
import { goBack, useTraining, type Session } from './training';

function hoursMinutesSeconds(seconds: number): string {
  const whole = Math.floor(seconds);
  const twoDigits = (part: number) => String(Math.floor(part)).padStart(2, '0');
  return [whole / 3600, (whole / 60) % 60, whole % 60].map(twoDigits).join(':');
}

export function Clock({ session }: { session: Session | undefined }) {
  const t = trainTexts.use();
  const speedFactor = useTraining((training) => training.speedFactor);
  const { clock = 0, reading, phase = 'ready', replayed } = session ?? {};
  const state = t.phases[phase === 'running' && replayed ? 'replaying' : phase];
  return (
    <Section
      title={t.modelTime}
      actions={
        <span role="status" className={classes.note}>
          <State isOn={phase === 'running'} text={state} />
        </span>
      }
    >
      <div className={classes.clock}>
        <span role="timer" aria-label={t.modelTime}>
          {fixed(clock, 2)}
        </span>
        {reading && reading.scale !== 1 && (
          <small title={t.physicalTime}>{hoursMinutesSeconds(clock * reading.scale)}</small>
        )}
      </div>
      <div className={classes.pace}>{reading ? t.pace(brief(reading.timePerSecond * speedFactor)) : t.keepsPace}</div>
    </Section>
  );
}

export function Net({ net }: { net: PanelReading['net'] }) {
  const t = trainTexts.use();
  const { title } = useSheetTexts();
  const lamps = {
    places: net.places.map(({ name, tokens }) => ({ name, isOn: tokens > 0, text: String(tokens) })),
    transitions: net.transitions.map(({ name, isBusy }) => ({ name, isOn: isBusy, text: isBusy ? '▶' : '' })),
  };
  if (net.places.length + net.transitions.length === 0) {
    return null;
  }
  return (
    <Section title={t.net}>
      {Object.entries(lamps).map(
        ([key, all]) =>
          all.length > 0 && (
            <div key={key} className={classes.lamps} data-kind={key}>
              <h3>{title({ key })}</h3>
              <ul aria-label={title({ key })}>
                {all.map(({ name, isOn, text }) => (
                  <li key={name} data-on={isOn || undefined}>
                    {name} <b {...(text === '▶' && { role: 'img', 'aria-label': t.firing })}>{text}</b>
                  </li>
                ))}
              </ul>
            </div>
          ),
      )}
    </Section>
  );
}

/** The latest comes first. */
export const Log = memo(function Log({ log }: { log: LogEntry[] }) {
  const t = trainTexts.use();
  return (
    <Section title={t.log} flush>
      <div role="log" aria-label={t.log} tabIndex={0} className={classes.log}>
        {log.length === 0 && <p className={classes.footnote}>{t.emptyLog}</p>}
        {log
          .map((entry, index) => (
            <div key={index} className={classes.entry}>
              <span>{fixed(entry.time, 2)}</span>{' '}
              {'refusal' in entry ? (
                <span className={classes.refusal}>
                  {t.refused}: <span lang="en">{entry.refusal}</span>
                </span>
              ) : (
                <>
                  <span>
                    {entry.isInjected && `${t.injected}: `}
                    <code>
                      {entry.value === 0
                        ? entry.name
                        : `${entry.name} = ${typeof entry.value === 'number' ? entry.value : shownValue(entry.value)}`}
                    </code>
                  </span>
                  <IconButton
                    icon={Undo2}
                    size={24}
                    label={t.backToBefore(entry.name)}
                    onClick={() => goBack(entry.time)}
                  />
                </>
              )}
            </div>
          ))
          .reverse()}
      </div>
    </Section>
  );
});
