// One transaction or token on the screen. It moves many times a second, so it is drawn without React.
import classes from './Diagram.module.css';
import type { Doing, Point } from './protocol';
import { discRadius, distance } from './scene';

export function addSvg<Name extends keyof SVGElementTagNameMap>(
  parent: Element,
  name: Name,
  attributes: Record<string, string | number | undefined>,
): SVGElementTagNameMap[Name] {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, String(value)));
  return parent.appendChild(element);
}

/** One that has fallen this far behind skips ahead. */
const maxWaypoints = 400;
const fadingTime = 180;
const slowGlide = 300;

export class Disc {
  /** It fades away when it has arrived. */
  isLeaving = false;
  readonly #element: SVGGElement;
  readonly #title: SVGTitleElement;
  #at: Point;
  #route: Point[] = [];
  #glide = { start: 0, duration: 0, length: 0, covered: 0, isEased: false };
  #doing: Doing = 'moving';
  #size = 1;
  #sizedAt = 0;

  constructor(layer: Element, number: number, at: Point, grows: boolean) {
    const digits = number < 10_000 ? String(number) : `…${String(number).slice(-2)}`;
    this.#element = addSvg(layer, 'g', { class: classes.disc, role: 'button', tabindex: -1, 'data-number': number });
    this.#title = addSvg(this.#element, 'title', {});
    addSvg(this.#element, 'circle', { r: discRadius - 0.5 });
    addSvg(this.#element, 'text', { 'data-digits': digits.length }).textContent = digits;
    this.#at = at;
    this.#size = grows ? 0 : 1;
  }

  get destination(): Point {
    return this.#route.at(-1) ?? this.#at;
  }

  get isGone(): boolean {
    return this.isLeaving && this.#size === 0 && this.#route.length === 0;
  }

  /** It looks so once it has arrived. */
  describe(doing: Doing, name: string): void {
    this.#doing = doing;
    if (this.#title.textContent !== name) {
      this.#title.textContent = name;
    }
  }

  /** It finishes the way that it is on, and then this one, all within the duration. */
  travel(points: Point[], now: number, duration: number): void {
    const isEased = this.#route.length === 0 && duration >= slowGlide;
    this.#route = [...this.#route, ...points].slice(-maxWaypoints);
    const length = this.#route.reduce(
      (sum, point, index) => sum + distance(point, this.#route[index - 1] ?? this.#at),
      0,
    );
    this.#glide = { start: now, duration, length, covered: 0, isEased };
  }

  /** Gives true if it has more to do. */
  draw(now: number): boolean {
    this.#advance(now);
    const wantedSize = this.isLeaving && this.#route.length === 0 ? 0 : 1;
    const change = this.#glide.duration === 0 ? 1 : Math.min(Math.max(now - this.#sizedAt, 0), 34) / fadingTime;
    this.#size += Math.min(change, Math.max(-change, wantedSize - this.#size));
    this.#sizedAt = now;
    this.#element.setAttribute('transform', `translate(${this.#at.x} ${this.#at.y}) scale(${this.#size})`);
    // A step to the next seat is not a move of the model.
    const doing = this.#route.length > 1 ? 'moving' : this.#doing;
    if (this.#element.dataset.doing !== doing) {
      this.#element.dataset.doing = doing;
    }
    return this.#route.length > 0 || this.#size !== wantedSize;
  }

  remove(): void {
    this.#element.remove();
  }

  #advance(now: number): void {
    const glide = this.#glide;
    const time = glide.duration === 0 ? 1 : Math.max(0, (now - glide.start) / glide.duration);
    const goal = time >= 1 ? Infinity : glide.length * (glide.isEased ? (1 - Math.cos(Math.PI * time)) / 2 : time);
    for (let next = this.#route[0]; next && glide.covered < goal; next = this.#route[0]) {
      const whole = distance(this.#at, next);
      const share = (goal - glide.covered) / whole;
      if (share < 1) {
        this.#at = { x: this.#at.x + share * (next.x - this.#at.x), y: this.#at.y + share * (next.y - this.#at.y) };
        glide.covered = goal;
      } else {
        this.#at = next;
        glide.covered += whole;
        this.#route.shift();
      }
    }
  }
}
