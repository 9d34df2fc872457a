// The classes of a table as bars, between their bounds.
import { useElementSize } from '@mantine/hooks';
import { brief } from '../ui/numbers';
import classes from './Histogram.module.css';

/** The lowest class has no `above`, and the highest no `upTo`. */
export interface FrequencyClass {
  above: number | null;
  upTo: number | null;
  frequency: number;
}

const bound = (value: number | null, open: string) => (value === null ? open : brief(value, 6));
const rangeOf = ({ above, upTo }: FrequencyClass) => `${bound(above, '−∞')} … ${bound(upTo, '∞')}`;

/** Joins neighbours until there are few enough. An open class stays apart, since it is wider than any other. */
function joined(all: FrequencyClass[], most: number): FrequencyClass[] {
  const group = Math.ceil(all.length / most);
  const bars: FrequencyClass[] = [];
  let room = 0;
  for (const each of all) {
    const last = bars.at(-1);
    if (last && room-- > 0 && last.above !== null && each.upTo !== null) {
      Object.assign(last, { upTo: each.upTo, frequency: last.frequency + each.frequency });
    } else {
      bars.push({ ...each });
      room = group - 1;
    }
  }
  return bars;
}

/** `label` says what it shows, for a screen reader. */
export function Histogram(props: { label: string; classes: FrequencyClass[]; height?: number }) {
  const { ref, width } = useElementSize();
  const bars = joined(props.classes, Math.max(20, width / 4));
  const tallest = Math.max(1, ...bars.map((bar) => bar.frequency));
  const barWidth = Math.max(1, width) / bars.length;
  const characterWidth = 7;
  const longestBound = Math.max(...bars.map((bar) => bound(bar.upTo, '').length));
  const boundEvery = Math.ceil(((longestBound + 2) * characterWidth) / barWidth);
  const showsAll = barWidth > String(tallest).length * characterWidth + 4;
  const peak = bars.findIndex((bar) => bar.frequency === tallest);
  return (
    <div ref={ref} role="img" aria-label={props.label} className={classes.bars} style={{ height: props.height ?? 130 }}>
      {bars.map((bar, place) => (
        <div key={place} className={classes.slot} title={`${rangeOf(bar)}: ${bar.frequency}`}>
          <div
            className={classes.bar}
            data-open={bar.above === null || bar.upTo === null || undefined}
            style={{ height: bar.frequency > 0 ? `max(1px, ${(100 * bar.frequency) / tallest}%)` : 0 }}
          >
            {bar.frequency > 0 && (showsAll || place === peak) && <span>{bar.frequency}</span>}
          </div>
          {place === 0 && <span className={classes.lower}>{bound(bar.above, boundEvery > 1 ? '' : '−∞')}</span>}
          {(place + 1) % boundEvery === 0 && <span className={classes.upper}>{bound(bar.upTo, '∞')}</span>}
        </div>
      ))}
    </div>
  );
}
