// The live cards of the Watch view: a gauge for each entity, and the watched expressions with their plots.
import { useThrottledValue } from '@mantine/hooks';
import { memo, useMemo } from 'react';
import { create } from 'zustand';
import { useReading } from '../simulation/simulation';
import { useNavigation } from '../ui/navigation';
import { GaugeGroup, type Kind } from './GaugeGroup';
import classes from './Gauges.module.css';
import { Plots } from './Plots';
import type { GaugesReading, Zoom } from './protocol';
import { gaugeSettings } from './watched';

/** How many gauges of a kind are shown at first, and at most. Any other entity can be watched by its SNA. */
const rowCounts = { first: 8, most: 128 };
// Nobody can read numbers that change faster.
const millisecondsBetweenDrawings = 100;

const useShown = create<{ rows: number; zoom: Zoom | undefined }>(() => ({ rows: rowCounts.first, zoom: undefined }));
const showMore = () => useShown.setState(({ rows }) => ({ rows: rows * 4 }));
const setZoom = (zoom: Zoom | undefined) => useShown.setState({ zoom });

const Cards = memo(function Cards({ reading }: { reading: GaugesReading | undefined }) {
  const { rows, zoom } = useShown();
  const isEnlarged = useNavigation((navigation) => navigation.isEnlarged);
  const groups = (...kinds: Kind[]) => (
    <div className={classes.groups}>
      {reading &&
        kinds.map((kind) => (
          <GaugeGroup
            key={kind}
            kind={kind}
            groups={reading.groups}
            onMore={rows < rowCounts.most ? showMore : undefined}
          />
        ))}
    </div>
  );
  return (
    <div className={classes.gauges} data-enlarged={isEnlarged || undefined}>
      <div className={classes.cards}>
        {groups('queues', 'facilities', 'storages', 'user_chains')}
        <div className={classes.plots}>
          <Plots reading={reading} zoom={zoom} onZoom={setZoom} />
          {groups('tables')}
        </div>
        {groups('savevalues', 'switches', 'places', 'transitions')}
      </div>
    </div>
  );
});

export function Gauges() {
  const { watched } = gaugeSettings.use();
  const { rows, zoom } = useShown();
  const wish = useMemo(
    () => ({ expressions: watched.map((each) => each.expression), rows, zoom }),
    [watched, rows, zoom],
  );
  return <Cards reading={useThrottledValue(useReading('gauges', wish), millisecondsBetweenDrawings)} />;
}
