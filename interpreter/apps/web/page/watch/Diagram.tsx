// A scene in a view that zooms and pans, with the traffic of the simulation on it.
import { useReducedMotion, useThrottledValue } from '@mantine/hooks';
import { useEffect, useId, useMemo, useRef, type KeyboardEvent, type RefObject } from 'react';
import { inspect } from '../debug/inspect';
import { onFrame, useReading, useSimulation } from '../simulation/simulation';
import { reveal } from '../ui/navigation';
import { Animation } from './animation';
import { bringIntoView, useCamera } from './camera';
import classes from './Diagram.module.css';
import { Figures, stationAt } from './Figures';
import { Flow } from './Flow';
import { occupancyOf } from './occupancy';
import type { Traffic } from './protocol';
import type { Scene } from './scene';
import { watchTexts, type WatchTexts } from './texts';
import { useWatch, zoomStep, zoomTo } from './watch';

/** In moves a second. */
const fastestWithDiscs = 120;
const fastestFollowed = 10;
/** Counts that changed more often could not be read. */
const rushingCountsTime = 200;

const withMoves = { moves: true };
const withCounts = { moves: false };

/** A move ends just before the next begins. Quick moves overlap, or nobody could see them. */
function glideTime(): number {
  const { isMoving, movesPerSecond } = useSimulation.getState();
  return isMoving ? Math.max(220, 850 / movesPerSecond) : 350;
}

interface Props {
  scene: Scene;
  scale: number;
  /** The simulation is of the text that was drawn. */
  isLive: boolean;
  isStale: boolean;
  onOpen: (instance: number) => void;
}

export function Diagram({ scene, scale, isLive, isStale, onOpen }: Props) {
  const t = watchTexts.use();
  const summaryId = useId();
  const viewRef = useRef<HTMLDivElement>(null);
  useCamera(viewRef, scene, scale);
  const isRushing = useSimulation(({ isMoving, movesPerSecond }) => isMoving && movesPerSecond > fastestWithDiscs);
  const reading = useReading('traffic', isRushing ? withCounts : withMoves);
  const occasionalReading = useThrottledValue(isRushing ? reading : undefined, rushingCountsTime);
  const traffic = isLive ? (isRushing && occasionalReading) || reading : undefined;
  const occupancy = useMemo(() => traffic && occupancyOf(scene, traffic, !isRushing), [scene, traffic, isRushing]);

  const activate = (target: EventTarget) => {
    const { number, address } = (target as Element).closest<SVGElement>('[role=button]')?.dataset ?? {};
    const station = stationAt(scene, address);
    if (number) {
      inspect(Number(number));
    } else if (station?.opens) {
      viewRef.current?.focus();
      onOpen(station.opens);
    } else if (station) {
      reveal(station.place);
    }
  };
  return (
    <div
      ref={viewRef}
      className={classes.view}
      role="group"
      aria-label={t.diagram}
      aria-describedby={summaryId}
      tabIndex={0}
      data-stale={isStale || undefined}
      onClick={(event) => activate(event.target)}
      onKeyDown={(event) => handleKey(event, scale, activate)}
    >
      <p id={summaryId} hidden>
        {summaryOf(scene, traffic, t)}
      </p>
      <div
        className={classes.scene}
        style={{ width: Math.floor(scene.width * scale), height: Math.floor(scene.height * scale) }}
      >
        <Figures scene={scene} occupancy={occupancy} />
        <svg viewBox={`0 0 ${scene.width} ${scene.height}`} role="none" className={classes.moving}>
          {isLive && (isRushing ? <Flow scene={scene} /> : <Discs scene={scene} viewRef={viewRef} />)}
        </svg>
      </div>
    </div>
  );
}

function summaryOf({ stations }: Scene, traffic: Traffic | undefined, t: WatchTexts): string {
  const sizes = (['block', 'place', 'transition', 'instance'] as const).map(
    (kind) => [t.kinds[kind], stations.filter((station) => station.kind === kind).length] as const,
  );
  const present = traffic?.crowds.reduce((sum, { count }) => sum + count, 0) ?? 0;
  const facts = [...sizes, [t.inModel, present] as const].filter(([, count]) => count > 0);
  return [...facts.map(([name, count]) => `${name}: ${count}.`), t.keys].join(' ');
}

/** On the view itself the arrow keys scroll. On a figure they lead through the figures, and then the discs. */
function handleKey(event: KeyboardEvent<HTMLElement>, scale: number, activate: (target: EventTarget) => void): void {
  const goBy = (step: number) => () => {
    const buttons = Array.from(event.currentTarget.querySelectorAll<SVGElement>('[role=button]'));
    buttons.at((buttons.indexOf(event.target as SVGElement) + step) % buttons.length)?.focus();
  };
  const actions: Partial<Record<string, () => void>> = {
    '+': () => zoomTo(scale * zoomStep),
    '=': () => zoomTo(scale * zoomStep),
    '-': () => zoomTo(scale / zoomStep),
    '0': () => useWatch.setState({ zoom: undefined }),
    ...(event.target !== event.currentTarget && {
      ArrowDown: goBy(1),
      ArrowRight: goBy(1),
      ArrowUp: goBy(-1),
      ArrowLeft: goBy(-1),
      Enter: () => activate(event.target),
      ' ': () => activate(event.target),
    }),
  };
  const action = actions[event.key];
  if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action();
  }
}

function follow(view: HTMLElement, scene: Scene, traffic: Traffic, behavior: ScrollBehavior): void {
  const { follows, zoom: scale = scene.scale } = useWatch.getState();
  const { isMoving, movesPerSecond } = useSimulation.getState();
  const centre = scene.byPart.get(traffic.moves.at(-1)?.to ?? -1)?.centre;
  if (follows && centre && (!isMoving || movesPerSecond <= fastestFollowed)) {
    bringIntoView(view, { x: centre.x * scale, y: centre.y * scale }, behavior);
  }
}

function Discs({ scene, viewRef }: { scene: Scene; viewRef: RefObject<HTMLElement | null> }) {
  const layerRef = useRef<SVGGElement>(null);
  const isStill = useReducedMotion(false, { getInitialValueInEffect: false });
  const serial = useSimulation((simulation) => simulation.serial);
  const t = watchTexts.use();
  useEffect(() => {
    const [layer, view] = [layerRef.current, viewRef.current];
    if (!layer || !view) {
      return;
    }
    const animation = new Animation(layer, scene, t);
    const present = useSimulation.getState().frame?.readings.traffic;
    if (present) {
      animation.show(present, [], 0);
    }
    const stopListening = onFrame(({ isReplayed, readings: { traffic } }) => {
      if (traffic) {
        // The moves of a replay have been seen already.
        animation.show(traffic, isReplayed ? [] : traffic.moves, isStill ? 0 : glideTime());
        follow(view, scene, traffic, isStill ? 'instant' : 'smooth');
      }
    });
    return () => {
      stopListening();
      animation.clear();
    };
  }, [scene, viewRef, isStill, serial, t]);
  return <g ref={layerRef} />;
}
