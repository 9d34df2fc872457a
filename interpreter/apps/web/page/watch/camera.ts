// Zooms and pans a scene. Panning is the browser's own scrolling, so the wheel, a finger and the arrow keys all do it.
import { useEffect, useLayoutEffect, useRef, type RefObject } from 'react';
import type { Point } from './protocol';
import { distance, type Scene } from './scene';
import { useWatch, zoomTo } from './watch';

const dragThreshold = 5;

const pointOf = ({ clientX, clientY }: { clientX: number; clientY: number }) => ({ x: clientX, y: clientY });

function centreOf(view: HTMLElement): Point {
  const { left, top } = view.getBoundingClientRect();
  return { x: left + view.clientWidth / 2, y: top + view.clientHeight / 2 };
}

/** A scene that is smaller than the view stands in its middle. */
function marginOf(view: HTMLElement, scene: Scene, scale: number): Point {
  return {
    x: Math.max(0, view.clientWidth - scene.width * scale) / 2,
    y: Math.max(0, view.clientHeight - scene.height * scale) / 2,
  };
}

/** Scrolls only if the point is near an edge or beyond it. */
export function bringIntoView(view: HTMLElement, { x, y }: Point, behavior: ScrollBehavior): void {
  const centred = (position: number, scrolled: number, room: number) =>
    Math.abs(position - scrolled - room / 2) > 0.36 * room ? position - room / 2 : undefined;
  const left = centred(x, view.scrollLeft, view.clientWidth);
  const top = centred(y, view.scrollTop, view.clientHeight);
  if (left !== undefined || top !== undefined) {
    view.scrollTo({ left, top, behavior });
  }
}

function listenForDrags(view: HTMLElement, signal: AbortSignal): void {
  let drag: { start: Point; scrolled: Point } | undefined;
  const press = (event: PointerEvent) => {
    // The view's own area includes its scroll bars.
    const isOnBar = event.target === view && (event.offsetX > view.clientWidth || event.offsetY > view.clientHeight);
    const drags = event.pointerType === 'mouse' && event.button === 0 && !isOnBar;
    drag = drags ? { start: pointOf(event), scrolled: { x: view.scrollLeft, y: view.scrollTop } } : undefined;
  };
  const move = (event: PointerEvent) => {
    if (!drag || event.buttons !== 1) {
      return;
    }
    // Once the view has the pointer, the figure under it gets no click.
    if (view.hasPointerCapture(event.pointerId) || distance(drag.start, pointOf(event)) > dragThreshold) {
      view.setPointerCapture(event.pointerId);
      view.scrollTo(drag.scrolled.x + drag.start.x - event.clientX, drag.scrolled.y + drag.start.y - event.clientY);
      if (
        useWatch.getState().follows &&
        (view.scrollHeight > view.clientHeight || view.scrollWidth > view.clientWidth)
      ) {
        useWatch.setState({ follows: false });
      }
    }
  };
  view.addEventListener('pointerdown', press, { signal });
  view.addEventListener('pointermove', move, { signal });
}

function listenForZooms(view: HTMLElement, zoom: (factor: number, around: Point) => void, signal: AbortSignal): void {
  // A pinch on a touchpad comes as the wheel with Ctrl.
  const turn = (event: WheelEvent) => {
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      zoom(Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 120), pointOf(event));
    }
  };
  let spread = 0;
  const touch = (event: TouchEvent) => {
    const [a, b] = Array.from(event.touches, pointOf);
    if (a && b && event.cancelable) {
      event.preventDefault();
      if (event.type === 'touchmove' && spread > 0) {
        zoom(distance(a, b) / spread, { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
      }
      spread = distance(a, b);
    }
  };
  view.addEventListener('wheel', turn, { signal, passive: false });
  view.addEventListener('touchstart', touch, { signal, passive: false });
  view.addEventListener('touchmove', touch, { signal, passive: false });
}

/** While the scale changes, what is under the pointer, or else in the middle, stays where it is. */
export function useCamera(viewRef: RefObject<HTMLElement | null>, scene: Scene, scale: number): void {
  const shown = useRef({ scene, scale, scrolled: { x: 0, y: 0 } });
  /** The instance whose beginning it has shown. */
  const begun = useRef<number>(undefined);
  const pivot = useRef<Point>(undefined);

  useEffect(() => {
    const view = viewRef.current;
    const listening = new AbortController();
    if (view) {
      const zoom = (factor: number, around: Point) => {
        pivot.current = around;
        zoomTo((useWatch.getState().zoom ?? shown.current.scale) * factor);
      };
      // By the time of a layout effect, a scene that has shrunk has lost its scroll position.
      const noteScroll = () => (shown.current.scrolled = { x: view.scrollLeft, y: view.scrollTop });
      listenForDrags(view, listening.signal);
      listenForZooms(view, zoom, listening.signal);
      view.addEventListener('scroll', noteScroll, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [viewRef]);

  useLayoutEffect(() => {
    const view = viewRef.current;
    const before = shown.current;
    if (view && before.scene === scene && before.scale !== scale) {
      const { left, top } = view.getBoundingClientRect();
      const { x, y } = pivot.current ?? centreOf(view);
      const [old, fresh] = [marginOf(view, scene, before.scale), marginOf(view, scene, scale)];
      view.scrollTo(
        ((before.scrolled.x + x - left - old.x) * scale) / before.scale + fresh.x - (x - left),
        ((before.scrolled.y + y - top - old.y) * scale) / before.scale + fresh.y - (y - top),
      );
    }
    const first = scene.stations[0];
    if (view && first && begun.current !== scene.instance) {
      begun.current = scene.instance;
      view.scrollTo(0, 0);
      bringIntoView(view, { x: first.centre.x * scale, y: 0 }, 'instant');
    }
    pivot.current = undefined;
    shown.current = { scene, scale, scrolled: { x: view?.scrollLeft ?? 0, y: view?.scrollTop ?? 0 } };
  }, [viewRef, scene, scale]);
}
