// Moves the discs of a scene from one reading of the traffic to the next.
import classes from './Diagram.module.css';
import { addSvg, Disc } from './disc';
import { occupancyOf, type Occupancy } from './occupancy';
import type { Move, Point, Traffic } from './protocol';
import { distance, doorOf, journey, type Scene, type Station } from './scene';
import type { WatchTexts } from './texts';

/** The way of one disc through the moves of one reading. */
interface Trip {
  points: Point[];
  end?: Station;
}

export class Animation {
  readonly #layer: SVGGElement;
  readonly #scene: Scene;
  readonly #texts: WatchTexts;
  readonly #discs = new Map<number, Disc>();
  readonly #restless = new Set<Disc>();
  #request = 0;

  constructor(layer: SVGGElement, scene: Scene, texts: WatchTexts) {
    this.#layer = layer;
    this.#scene = scene;
    this.#texts = texts;
  }

  /** Whatever the moves are, each disc ends where the reading has it. A `duration` of 0 puts it there at once. */
  show(traffic: Traffic, moves: Move[], duration: number): void {
    const now = performance.now();
    const trips = this.#tripsOf(moves, duration);
    const occupancy = occupancyOf(this.#scene, traffic, true);
    const staying = this.#seatAll(occupancy, trips, now, duration);
    for (const [number, disc] of this.#discs) {
      const trip = trips.get(number);
      if (!staying.has(number) && (trip || !disc.isLeaving)) {
        disc.isLeaving = true;
        disc.travel(
          trip?.end ? [...trip.points, vanishingPoint(trip.end, occupancy.get(trip.end))] : [],
          now,
          duration,
        );
        this.#restless.add(disc);
      }
    }
    this.#draw(now);
  }

  clear(): void {
    cancelAnimationFrame(this.#request);
    this.#discs.clear();
    this.#restless.clear();
    this.#layer.replaceChildren();
  }

  #discOf(number: number, start: Point, grows: boolean): Disc {
    const disc = this.#discs.get(number) ?? new Disc(this.#layer, number, start, grows);
    this.#discs.set(number, disc);
    return disc;
  }

  #tripsOf(moves: Move[], duration: number): Map<number, Trip> {
    const trips = new Map<number, Trip>();
    for (const move of moves) {
      const [from, to] = [this.#scene.byPart.get(move.from), this.#scene.byPart.get(move.to)];
      if (to && (from !== to || move.from === move.to)) {
        const disc = this.#discOf(move.number, (from ?? to).centre, true);
        disc.describe('moving', this.#texts.transaction(move.number));
        const trip = trips.get(move.number) ?? { points: [] };
        for (const { points, isLeap } of from ? journey(this.#scene, from, to) : []) {
          // From a block's door it does not step back to where the arc starts.
          const isAtDoor = from && distance(disc.destination, doorOf(from)) < 1 && trip.points.length === 0;
          trip.points.push(...(isAtDoor ? points.filter((point) => distance(point, disc.destination) > 8) : points));
          if (isLeap && duration > 0) {
            this.#leaveTrail(points, duration);
          }
        }
        if (to.kind === 'transition' && duration > 0) {
          this.#flash(to, duration);
        }
        trips.set(move.number, { ...trip, end: to });
      }
    }
    return trips;
  }

  /** Gives the numbers of those that have a seat. */
  #seatAll(occupancy: Map<Station, Occupancy>, trips: Map<number, Trip>, now: number, duration: number): Set<number> {
    const t = this.#texts;
    const seated = new Set<number>();
    for (const [station, { discs }] of occupancy) {
      for (const { number, doing, at } of discs) {
        const isNew = !this.#discs.has(number);
        const disc = this.#discOf(number, at, duration > 0);
        const name = station.kind === 'place' ? t.token(number) : t.transaction(number);
        disc.isLeaving = false;
        disc.describe(doing, `${name}, ${t.doing[doing]}: ${station.statement}`);
        if (isNew || trips.has(number) || distance(disc.destination, at) > 0) {
          disc.travel([...(trips.get(number)?.points ?? []), at], now, duration);
        }
        this.#restless.add(disc);
        seated.add(number);
      }
    }
    return seated;
  }

  #leaveTrail(points: Point[], duration: number): void {
    this.#showBriefly({ class: classes.trail, d: `M${points.map(({ x, y }) => `${x} ${y}`).join(' ')}` }, 2 * duration);
  }

  /** A firing that takes no time would not be seen otherwise. */
  #flash({ outline, centre }: Station, duration: number): void {
    this.#showBriefly({ class: classes.flash, d: outline, transform: `translate(${centre.x} ${centre.y})` }, duration);
  }

  #showBriefly(attributes: Record<string, string | undefined>, duration: number): void {
    const path = addSvg(this.#layer, 'path', attributes);
    this.#layer.prepend(path);
    path.animate({ opacity: [0.8, 0.8, 0] }, duration).onfinish = () => path.remove();
  }

  #draw(now: number): void {
    cancelAnimationFrame(this.#request);
    for (const disc of this.#restless) {
      if (!disc.draw(now)) {
        this.#restless.delete(disc);
      }
    }
    for (const [number, disc] of this.#discs) {
      if (disc.isGone) {
        disc.remove();
        this.#discs.delete(number);
      }
    }
    if (this.#restless.size > 0) {
      this.#request = requestAnimationFrame((time) => this.#draw(time));
    }
  }
}

/** One that gets no seat joins the heap, or else it has been destroyed. */
function vanishingPoint({ centre }: Station, held: Occupancy | undefined): Point {
  const offset = held?.heap?.at ?? { x: 0, y: 0 };
  return { x: centre.x + offset.x, y: centre.y + offset.y };
}
