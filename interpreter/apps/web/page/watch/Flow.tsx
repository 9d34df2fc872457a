// At a speed too high to follow one transaction, dots stream along the arcs that are in use. More traffic, larger dots.
import { memo, useEffect, useState } from 'react';
import { onFrame } from '../simulation/simulation';
import classes from './Diagram.module.css';
import { shift } from './Figures';
import type { Scene, Station } from './scene';

const samplingTime = 500;

/** By piece, the arcs in use as one SVG path for each size of dot. */
type Streams = Map<number, string>[];

/** No count is kept for an arc, but it has carried no more than has entered the figure at either end. */
function streamsBetween({ pieces }: Scene, before: number[], after: number[]): Streams {
  const entries = after.map((count, part) => count - (before[part] ?? 0));
  const greatest = (counts: number[]) => counts.reduce((most, count) => Math.max(most, count), 0);
  const entered = ({ firstPart, endPart }: Station) => greatest(entries.slice(firstPart, endPart));
  const most = greatest(entries);
  return pieces.map(({ roads }) => {
    const paths = new Map<number, string>();
    for (const { from, to, arc } of roads) {
      const flow = Math.min(entered(from), entered(to));
      if (flow > 0) {
        const size = 4 + Math.round(3 * Math.sqrt(flow / most));
        paths.set(size, (paths.get(size) ?? '') + arc.way);
      }
    }
    return paths;
  });
}

export const Flow = memo(function Flow({ scene }: { scene: Scene }) {
  const [streams, setStreams] = useState<Streams>([]);
  useEffect(() => {
    let sample = { time: -Infinity, entries: [] as number[] };
    return onFrame(({ readings: { traffic } }) => {
      const time = performance.now();
      if (traffic && time - sample.time >= samplingTime) {
        setStreams(streamsBetween(scene, sample.entries, traffic.entries));
        sample = { time, entries: traffic.entries };
      }
    });
  }, [scene]);
  return (
    <g className={classes.flow} aria-hidden>
      {scene.pieces.map((piece, index) => (
        <g key={index} transform={shift(piece)}>
          {[...(streams[index] ?? [])].map(([size, path]) => (
            <path key={size} d={path} strokeWidth={size} />
          ))}
        </g>
      ))}
    </g>
  );
});
