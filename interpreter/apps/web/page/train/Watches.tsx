// A dial and a trend for each WATCH.
import { useMemo } from 'react';
import { shownValue } from '../gauges/shownValue';
import { Trend, ZoomButtons } from '../gauges/Trend';
import { brief } from '../ui/numbers';
import { Section } from '../ui/parts';
import type { Layout, WatchReading } from './protocol';
import { trainTexts } from './texts';
import classes from './Train.module.css';
import { setZoom, useTraining, type Session } from './training';

/** The first of 1, 2, 5, 10, 20 and so on that is no less, so that a dial's scale seldom changes. */
function roundedUp(value: number): number {
  if (value <= 0) {
    return 0;
  }
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((digit) => digit * power >= value) ?? 10);
}

/** Its scale covers all the values so far. */
function Dial({ value, trend, colour }: Partial<WatchReading> & { colour: number }) {
  const low = -roundedUp(-(trend?.least ?? 0));
  const high = roundedUp(trend?.greatest ?? 0) || Number(low === 0);
  const shareOf = (level: number) => (level - low) / (high - low);
  const shares = [shareOf(0), shareOf(typeof value === 'number' ? value : 0)];
  const [from, to] = [Math.min(...shares), Math.max(...shares)];
  const arc = { d: 'M6 50a44 44 0 0 1 88 0', pathLength: 1 };
  return (
    <div className={classes.dial}>
      <svg viewBox="0 0 100 52" aria-hidden>
        <path {...arc} />
        <path
          {...arc}
          strokeDasharray={`0 ${from} ${to - from} 2`}
          style={{ stroke: `var(--series-${(colour % 8) + 1})` }}
        />
      </svg>
      <span className={classes.reading} title={shownValue(value)}>
        {typeof value === 'number' && !Number.isInteger(value) && Math.abs(value) >= 100
          ? value.toFixed(1)
          : shownValue(value)}
      </span>
      <div className={classes.scale} aria-hidden>
        <span>{trend && brief(low)}</span>
        <span>{trend && brief(high)}</span>
      </div>
    </div>
  );
}

export function Watches({ layout, session }: { layout: Layout; session: Session | undefined }) {
  const t = trainTexts.use();
  const zoom = useTraining((training) => training.zoom);
  const { reading, log, clock = 0 } = session ?? {};
  const actionTimes = useMemo(() => log?.filter((entry) => 'name' in entry).map((entry) => entry.time), [log]);
  if (layout.watchCount === 0) {
    return null;
  }
  return (
    <Section
      title={t.instruments}
      flush
      actions={reading && <ZoomButtons window={reading.window} clock={clock} zoom={zoom} onZoom={setZoom} />}
    >
      <div className={classes.watches}>
        {layout.watches.map((name, index) => {
          const watch = reading?.watches[index];
          return (
            <div key={index} role="group" aria-label={name} className={classes.watch}>
              <div>
                <div className={classes.watchName} title={name}>
                  {name}
                </div>
                <Dial {...watch} colour={index} />
              </div>
              {reading && watch?.trend && (
                <Trend
                  name={name}
                  graph={watch.trend.graph}
                  window={reading.window}
                  colour={index}
                  marks={actionTimes}
                  onZoom={setZoom}
                />
              )}
            </div>
          );
        })}
      </div>
      {layout.watchCount > layout.watches.length && (
        <p className={classes.footnote}>{t.firstOf(layout.watches.length, layout.watchCount)}</p>
      )}
    </Section>
  );
}
