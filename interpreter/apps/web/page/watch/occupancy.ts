// What each figure of a scene holds, by one reading of the traffic.
import type { Crowd, Doing, Point, Traffic } from './protocol';
import { doorOf, seatOf, seatOffset, type Scene, type Station } from './scene';

export interface Occupancy {
  entries: number;
  current: number;
  isFiring: boolean;
  /** Of the last that it holds. */
  doing?: Doing;
  discs: { number: number; doing: Doing; at: Point }[];
  /** Those that have no disc. Its place is from the figure's centre. */
  heap?: { count: number; at: Point };
}

function seat(station: Station, crowds: Crowd[], showsDiscs: boolean): Pick<Occupancy, 'discs' | 'heap'> {
  const known = showsDiscs ? crowds.flatMap(({ discs }) => discs) : [];
  const passing = station.kind === 'block' && known[0]?.doing === 'moving' ? known.splice(0, 1) : [];
  const resting = crowds.reduce((sum, { count }) => sum + count, 0) - passing.length;
  const seated = known.slice(0, resting <= station.seats ? station.seats : station.seats - 1);
  const others = resting - seated.length;
  const taken = seated.length + Math.min(others, 1);
  return {
    discs: [
      ...passing.map((disc) => ({ ...disc, at: doorOf(station) })),
      ...seated.map((disc, index) => ({ ...disc, at: seatOf(station, index, taken) })),
    ],
    heap: others > 0 ? { count: others, at: seatOffset(station, seated.length, taken) } : undefined,
  };
}

/** Without `showsDiscs`, all that a figure holds is one heap. */
export function occupancyOf(scene: Scene, traffic: Traffic, showsDiscs: boolean): Map<Station, Occupancy> {
  const all = new Map<Station, Occupancy>();
  for (const [part, station] of scene.byPart) {
    const held = all.get(station) ?? { entries: 0, current: 0, isFiring: false, discs: [] };
    held.entries = Math.max(held.entries, traffic.entries[part] ?? 0);
    held.current += traffic.current[part] ?? 0;
    all.set(station, held);
  }
  for (const part of traffic.firing) {
    const station = scene.byPart.get(part);
    const held = station?.kind === 'transition' && all.get(station);
    if (held) {
      held.isFiring = true;
    }
  }
  const crowdsAt = new Map<Station | undefined, Crowd[]>();
  for (const crowd of traffic.crowds) {
    const station = scene.byPart.get(crowd.part);
    const crowds = crowdsAt.get(station) ?? [];
    crowds.push(crowd);
    crowdsAt.set(station, crowds);
  }
  for (const [station, held] of all) {
    const crowds = crowdsAt.get(station);
    if (crowds) {
      Object.assign(held, { doing: crowds.at(-1)?.doing }, seat(station, crowds, showsDiscs));
    }
  }
  return all;
}
