// At a speed too high to follow one transaction, dots stream along the arcs that are in use. More traffic, larger dots.
import { useEffect, useState } from 'react';
import { onFrame } from '../simulation/simulation';
import classes from './Diagram.module.css';
import { shift } from './Figures';
import type { Scene, Station } from './scene';

const samplingTime = 500;

/** By road. No count is kept for an arc, but it has carried no more than entered the figure at either end. */
function flowsBetween(scene: Scene, before: number[], after: number[]): number[] {
  const entered = ({ firstPart, endPart }: Station) =>
    after.slice(firstPart, endPart).reduce((most, count, i) => Math.max(most, count - (before[firstPart + i] ?? 0)), 0);
  return scene.roads.map(({ from, to }) => Math.min(entered(from), entered(to)));
}

export function Flow({ scene }: { scene: Scene }) {
  const [flows, setFlows] = useState<number[]>([]);
  useEffect(() => {
    let sample = { time: -Infinity, entries: [] as number[] };
    return onFrame(({ readings: { traffic } }) => {
      const time = performance.now();
      if (traffic && time - sample.time >= samplingTime) {
        setFlows(flowsBetween(scene, sample.entries, traffic.entries));
        sample = { time, entries: traffic.entries };
      }
    });
  }, [scene]);
  const most = Math.max(1, ...flows);
  return (
    <g className={classes.flow} aria-hidden>
      {scene.roads.map((road, index) => {
        const flow = flows[index] ?? 0;
        const width = 3 + Math.round(4 * Math.sqrt(flow / most));
        return flow > 0 && <path key={index} transform={shift(road)} d={road.arc.way} strokeWidth={width} />;
      })}
    </g>
  );
}
