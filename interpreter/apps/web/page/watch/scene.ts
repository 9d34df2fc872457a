// One level of a diagram, arranged for a view: where its figures stand, where discs rest, and which way they travel.
import { pack, scaleToFit, type Size } from './packing';
import type { Arc, Figure, Level, Point, Segment } from './protocol';

export const discRadius = 11;
const discPitch = 2 * discRadius + 1;
const maxSeats = 4;
const seatsInPlace = 3;

/** A figure at its place in the scene. */
export interface Station extends Figure {
  /** How many discs can rest in it, or in a row to its left. */
  seats: number;
  leaving: Road[];
}

export interface Road {
  arc: Arc;
  /** Of the arc's own coordinates. */
  offset: Point;
  from: Station;
  to: Station;
}

/** A segment at its place in the scene. */
export interface Piece extends Size {
  corner: Point;
  /** Of its arcs' own coordinates. */
  offset: Point;
  stations: Station[];
  roads: Road[];
}

export interface Scene extends Size {
  instance: number;
  /** The scale at which it is shown until the user zooms. */
  scale: number;
  pieces: Piece[];
  stations: Station[];
  /** Never a connector. */
  byPart: Map<number, Station>;
}

export const isConnector = ({ kind }: Figure) => kind === 'exit' || kind === 'entry';
const seatsOutside = ({ kind }: Figure) => kind === 'block' || kind === 'instance' || kind === 'pile';
const leftOf = (figure: Figure) => figure.centre.x - figure.width / 2;
const shifted = (point: Point, by: Point) => ({ x: point.x + by.x, y: point.y + by.y });
export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

function seatsOf(figure: Figure, segment: Segment): number {
  if (!seatsOutside(figure)) {
    return figure.kind === 'place' ? seatsInPlace : 0;
  }
  let room = maxSeats * discPitch;
  for (const { centre, height, reservedWidth } of segment.figures) {
    if (centre.x < figure.centre.x && Math.abs(centre.y - figure.centre.y) < height / 2 + discRadius) {
      room = Math.min(room, leftOf(figure) - centre.x - reservedWidth / 2);
    }
  }
  return Math.max(2, Math.floor(room / discPitch));
}

/** With room for the discs of its leftmost blocks. */
function frameOf({ bounds, figures }: Segment) {
  const left = Math.min(
    bounds.left,
    ...figures.filter(seatsOutside).map((each) => leftOf(each) - maxSeats * discPitch),
  );
  return { left, top: bounds.top, width: bounds.right - left, height: bounds.bottom - bounds.top + discRadius };
}

function indexByPart(stations: Station[]): Map<number, Station> {
  const byPart = new Map<number, Station>();
  // A pile takes only what no other figure stands for.
  const piles = stations.filter(({ kind }) => kind === 'pile');
  for (const station of [...piles, ...stations.filter((each) => each.kind !== 'pile' && !isConnector(each))]) {
    for (let part = station.firstPart; part < station.endPart; part++) {
      byPart.set(part, station);
    }
  }
  return byPart;
}

function pieceOf(segment: Segment, corner: Point): Piece {
  const { left, top, width, height } = frameOf(segment);
  const offset = shifted(corner, { x: -left, y: -top });
  const stations = segment.figures.map((figure): Station => ({
    ...figure,
    centre: shifted(figure.centre, offset),
    seats: seatsOf(figure, segment),
    leaving: [],
  }));
  const roads = segment.arcs.flatMap((arc) => {
    const [from, to] = [stations[arc.from], stations[arc.to]];
    return from && to ? [{ arc, offset, from, to }] : [];
  });
  roads.forEach((road) => road.from.leaving.push(road));
  return { corner, offset, width, height, stations, roads };
}

/** Below `readable` a diagram scrolls. At `ample` nothing is worth giving up to make it larger. */
const scales = {
  desk: { readable: 0.72, ample: 0.95, largest: 1.5 },
  projector: { readable: 0.8, ample: 1.3, largest: 2.6 },
};

/** `versions` are the layouts of one level, the preferred one first. */
export function arrange(versions: [Level, ...Level[]], view: Size, isEnlarged: boolean): Scene {
  const { readable, ample, largest } = isEnlarged ? scales.projector : scales.desk;
  const { level, packing, fit } = versions
    .map((level) => {
      const packing = pack(level.segments.map(frameOf), view, readable);
      return { level, packing, fit: scaleToFit(packing, view) };
    })
    // Connectors make a flow harder to follow, so they must gain much.
    .reduce((chosen, other) => (chosen.fit < ample && other.fit > 1.15 * chosen.fit ? other : chosen));
  const fillingWidth = Math.min(ample, view.width / packing.width);
  const scale = fit >= readable ? Math.min(fit, largest) : Math.max(readable, fillingWidth);
  const pieces = level.segments.map((segment, index) => pieceOf(segment, packing.corners[index] ?? { x: 0, y: 0 }));
  const stations = pieces.flatMap((piece) => piece.stations);
  const { width, height } = packing;
  return { instance: level.instance, width, height, scale, pieces, stations, byPart: indexByPart(stations) };
}

/** Where one of `taken` discs rests, from the centre of its station. */
export function seatOffset(station: Station, index: number, taken: number): Point {
  const tokens = station.lines.find(({ style }) => style === 'tokens');
  return tokens
    ? { x: ((taken - 1) / 2 - index) * discPitch, y: tokens.y - 4 }
    : { x: -station.width / 2 - (index + 0.5) * discPitch - 1, y: 0 };
}

export const seatOf = (station: Station, index: number, taken: number) =>
  shifted(station.centre, seatOffset(station, index, taken));

/** Where a transaction that is passing through pauses: at the way out, clear of the text. */
export const doorOf = ({ centre, height }: Station): Point => ({ x: centre.x, y: centre.y + height / 2 + 7 });

/** A stretch of a journey. A `leap` is one that no arc shows. */
export interface Leg {
  points: Point[];
  isLeap: boolean;
}

const along = ({ arc, offset }: Road): Leg => ({
  points: arc.track.map((each) => shifted(each, offset)),
  isLeap: false,
});

/** A bow, which does not run along the column as a straight line would. */
function leap(start: Point, end: Point): Leg {
  const steps = 24;
  const length = distance(start, end) || 1;
  const bulge = (Math.min(100, length / 2.5) / length) * (end.y < start.y ? -1 : 1);
  const points = Array.from({ length: steps + 1 }, (_, step) => {
    const share = step / steps;
    const aside = 4 * share * (1 - share) * bulge;
    const [dx, dy] = [end.x - start.x, end.y - start.y];
    return { x: start.x + share * dx + aside * dy, y: start.y + share * dy - aside * dx };
  });
  return { points, isLeap: true };
}

export function journey(scene: Scene, from: Station, to: Station): Leg[] {
  const direct = from.leaving.find((road) => road.to === to);
  if (direct) {
    return [along(direct)];
  }
  const out = from.leaving.find((road) => road.to.kind === 'exit' && road.to.firstPart === to.firstPart);
  const onward =
    out && scene.stations.find(({ kind, firstPart }) => kind === 'entry' && firstPart === to.firstPart)?.leaving[0];
  if (out && onward) {
    return [along(out), leap(out.to.centre, onward.from.centre), along(onward)];
  }
  return from === to ? [] : [leap(doorOf(from), { x: to.centre.x, y: to.centre.y - to.height / 2 })];
}
