// The figures and arcs of a scene. A frame renders again only the figures whose counts have changed.
import { memo } from 'react';
import { uiTexts } from '../ui/texts';
import classes from './Diagram.module.css';
import type { Occupancy } from './occupancy';
import type { Doing } from './protocol';
import { discRadius, isConnector, type Piece, type Scene, type Station } from './scene';
import { watchTexts, type WatchTexts } from './texts';

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const short = (count: number, digits: number) => (count < 10 ** digits ? String(count) : compact.format(count));

export const shift = ({ offset }: Piece) => `translate(${offset.x} ${offset.y})`;

/** Around a piece, for a wide heap. */
const overhang = 24;

/** Each piece is a picture of its own, so that the browser paints only those that have changed and are in view. */
export function Figures({ scene, occupancy }: { scene: Scene; occupancy?: Map<Station, Occupancy> }) {
  const percent = (length: number, whole: number) => `${(100 * length) / whole}%`;
  return scene.pieces.map((piece, index) => {
    const [left, width] = [piece.corner.x - overhang, piece.width + overhang];
    const style = {
      left: percent(left, scene.width),
      top: percent(piece.corner.y, scene.height),
      width: percent(width, scene.width),
      height: percent(piece.height, scene.height),
    };
    return (
      <div key={index} className={classes.piece} style={style}>
        <svg viewBox={`${left} ${piece.corner.y} ${width} ${piece.height}`} role="none">
          <Arcs piece={piece} />
          {piece.stations.map((station, key) => (
            <StationFigure
              key={key}
              station={station}
              address={`${index}.${key}`}
              {...propsOf(occupancy?.get(station))}
            />
          ))}
        </svg>
      </div>
    );
  });
}

/** The station whose figure has this `data-address`. */
export function stationAt(scene: Scene, address = ''): Station | undefined {
  const [piece = NaN, station = NaN] = address.split('.').map(Number);
  return scene.pieces[piece]?.stations[station];
}

const Arcs = memo(function Arcs({ piece }: { piece: Piece }) {
  const arcs = piece.roads.map(({ arc }) => arc);
  const ways = (isDashed: boolean) => arcs.map((arc) => (arc.isDashed === isDashed ? arc.way : '')).join('');
  return (
    <g transform={shift(piece)} aria-hidden>
      <path className={classes.way} d={ways(false)} />
      <path className={classes.way} d={ways(true)} data-dashed />
      <path className={classes.head} d={arcs.map(({ head }) => head).join('')} />
      {arcs
        .filter(({ label }) => label)
        .map(({ label, labelAnchor }, index) => (
          <text key={index} className={classes.count} textAnchor="middle" {...labelAnchor}>
            {label}
          </text>
        ))}
    </g>
  );
});

const propsOf = (held: Occupancy | undefined): Omit<StationProps, 'station' | 'address'> => ({
  entries: held?.entries,
  current: held?.current ?? 0,
  doing: held?.isFiring ? 'delayed' : held?.doing,
  heap: held?.heap?.count,
  heapX: held?.heap?.at.x,
  heapY: held?.heap?.at.y,
  hasDiscs: Boolean(held?.discs.length),
});

/** Only plain values, so that `memo` can tell when nothing has changed. Before a run it has no `entries`. */
interface StationProps {
  address: string;
  station: Station;
  entries?: number;
  current: number;
  doing?: Doing;
  heap?: number;
  heapX?: number;
  heapY?: number;
  hasDiscs: boolean;
}

const StationFigure = memo(function StationFigure(props: StationProps) {
  const { station, entries, heap, heapX = 0, heapY = 0 } = props;
  const t = watchTexts.use();
  const ui = uiTexts.use();
  const statement = isConnector(station) ? t.leadsTo(station.statement) : station.statement;
  const counts = entries === undefined ? '' : `. ${spokenCounts(props, t)}`;
  return (
    <g
      className={classes.figure}
      transform={`translate(${station.centre.x} ${station.centre.y})`}
      role="button"
      tabIndex={props.address === '0.0' ? 0 : -1}
      data-address={props.address}
      data-kind={station.kind}
      data-doing={props.doing}
      data-outside={station.isOutside || undefined}
    >
      <title>{`${statement}, ${ui.line(station.place.line)}${counts}`}</title>
      <Body station={station} isLive={entries !== undefined} />
      {entries !== undefined && <Counts station={station} entries={entries} current={props.current} />}
      {heap && <Heap text={(props.hasDiscs ? '+' : '') + short(heap, 4)} x={heapX} y={heapY} station={station} />}
    </g>
  );
});

const isBox = ({ kind }: Station) => kind === 'instance' || kind === 'pile';

function spokenCounts({ station, entries = 0, current, doing }: StationProps, t: WatchTexts) {
  if (station.kind === 'transition') {
    return `${t.firings}: ${entries}${doing ? `, ${t.firing}` : ''}`;
  }
  return `${isBox(station) ? '' : `${t.entries}: ${entries}. `}${t.current}: ${current}`;
}

/** During a run, counts and discs take the place of a block's number and a place's first tokens. */
const Body = memo(function Body({ station, isLive }: { station: Station; isLive: boolean }) {
  const lines = station.lines.filter(({ style }) => !isLive || (style !== 'count' && style !== 'tokens'));
  return (
    <>
      <path d={station.outline} />
      {lines.map(({ text, style, x, y, anchor }, index) => (
        <text key={index} className={classes[style]} x={x} y={y} textAnchor={anchor}>
          {text}
        </text>
      ))}
    </>
  );
});

function Counts({ station, entries, current }: { station: Station; entries: number; current: number }) {
  const line = station.lines.find(({ style }) => style === 'count');
  const isBlock = station.kind === 'block';
  return (
    <text className={classes.count} x={line?.x} y={line?.y} textAnchor={line?.anchor}>
      {!isBox(station) && `↓${short(entries, isBlock ? 7 : 5)}`}
      {(isBlock || isBox(station)) && current > 0 && (
        <tspan className={classes.current} dx={isBlock ? 7 : 0}>
          ●{short(current, 4)}
        </tspan>
      )}
    </text>
  );
}

/** Beside a block it grows to the left, away from the discs. */
function Heap({ text, x, y, station }: { text: string; x: number; y: number; station: Station }) {
  const width = Math.max(2 * discRadius, 7.2 * text.length + 8);
  const isAlone = station.kind === 'place' && x === 0;
  return (
    <g className={classes.heap} transform={`translate(${isAlone ? 0 : x + discRadius - width / 2} ${y})`}>
      <rect x={-width / 2} y={-discRadius + 1} width={width} height={2 * discRadius - 2} rx={5} />
      <text>{text}</text>
    </g>
  );
}
