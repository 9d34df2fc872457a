// Sets the segments of a diagram side by side, so that the whole is as large as a view allows.
import type { Point } from './protocol';

export interface Size {
  width: number;
  height: number;
}

export interface Packing extends Size {
  /** The top left corner of each segment. */
  corners: Point[];
}

const gap = 24;
const margin = 16;

/** How far down a stretch of the width is filled, from `left` to the next ledge. */
interface Ledge {
  left: number;
  bottom: number;
}

/** The highest place on the skyline that has room, and of those the leftmost. */
function highestPlace(skyline: Ledge[], width: number, maxWidth: number): Point {
  return skyline
    .filter(({ left }) => left === margin || left + width + margin <= maxWidth)
    .map(({ left }) => {
      const beneath = skyline.filter((ledge) => ledge.left >= left && ledge.left < left + width + gap);
      return { x: left, y: Math.max(...beneath.map(({ bottom }) => bottom)) };
    })
    .reduce((best, place) => (place.y < best.y ? place : best));
}

/** In order, each as high as it can go. */
function packWithin(sizes: Size[], maxWidth: number): Packing {
  const packing: Packing = { corners: [], width: 0, height: 0 };
  let skyline: Ledge[] = [{ left: margin, bottom: margin }];
  for (const { width, height } of sizes) {
    const { x, y } = highestPlace(skyline, width, maxWidth);
    const right = x + width + gap;
    skyline = [
      ...skyline.filter(({ left }) => left < x),
      { left: x, bottom: y + height + gap },
      { left: right, bottom: skyline.findLast(({ left }) => left <= right)?.bottom ?? margin },
      ...skyline.filter(({ left }) => left > right),
    ];
    packing.corners.push({ x, y });
    packing.width = Math.max(packing.width, x + width + margin);
    packing.height = Math.max(packing.height, y + height + margin);
  }
  return packing;
}

export const scaleToFit = (size: Size, view: Size) => Math.min(view.width / size.width, view.height / size.height);

/** If no packing fits at the `readable` scale, it fills the view's width at that scale, and the rest lies below. */
export function pack(sizes: Size[], view: Size, readable: number): Packing {
  let best = packWithin(sizes, view.width / readable);
  for (let width = best.width; scaleToFit(best, view) >= readable && width > 100; width *= 0.9) {
    const narrower = packWithin(sizes, width);
    // One that is wider keeps the order of the text better.
    if (scaleToFit(narrower, view) > 1.02 * scaleToFit(best, view)) {
      best = narrower;
    }
  }
  return best;
}
