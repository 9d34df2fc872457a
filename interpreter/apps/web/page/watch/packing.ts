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

/** In order, as words are set in lines. A short segment goes below the last one if the row is tall enough. */
function packInRows(sizes: Size[], maxWidth: number): Packing {
  const corners: Point[] = [];
  let row = { top: margin, bottom: margin - gap };
  let column = { left: margin, right: margin - gap, bottom: Infinity };
  let right = 0;
  for (const { width, height } of sizes) {
    const fitsFrom = (left: number) => left === margin || left + width + margin <= maxWidth;
    if (column.bottom + gap + height > row.bottom || !fitsFrom(column.left)) {
      let left = column.right + gap;
      if (!fitsFrom(left)) {
        row = { top: row.bottom + gap, bottom: row.bottom };
        left = margin;
      }
      column = { left, right: left, bottom: row.top - gap };
    }
    corners.push({ x: column.left, y: column.bottom + gap });
    column.right = Math.max(column.right, column.left + width);
    column.bottom += gap + height;
    row.bottom = Math.max(row.bottom, column.bottom);
    right = Math.max(right, column.right);
  }
  return { corners, width: right + margin, height: row.bottom + margin };
}

export const scaleToFit = (size: Size, view: Size) => Math.min(view.width / size.width, view.height / size.height);

/** If no packing fits at the `readable` scale, it fills the view's width at that scale, and the rest lies below. */
export function pack(sizes: Size[], view: Size, readable: number): Packing {
  let best = packInRows(sizes, view.width / readable);
  for (let width = best.width; scaleToFit(best, view) >= readable && width > 100; width *= 0.9) {
    const narrower = packInRows(sizes, width);
    if (scaleToFit(narrower, view) > scaleToFit(best, view)) {
      best = narrower;
    }
  }
  return best;
}
