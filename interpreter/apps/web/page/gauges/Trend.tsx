// A value over model time. Where many changes fall together, a band spans their least and greatest.
import { ChevronLeft, ChevronRight, MoveHorizontal, ZoomIn, ZoomOut } from 'lucide-react';
import { useMemo, useState } from 'react';
import type uPlot from 'uplot';
import { Chart, seriesColour, type ChartOptions } from '../ui/Chart';
import { useNavigation } from '../ui/navigation';
import { brief } from '../ui/numbers';
import { IconButton } from '../ui/parts';
import { uiTexts } from '../ui/texts';
import type { Graph, TimeWindow, Zoom } from './protocol';
import { gaugeTexts } from './texts';
import classes from './Trend.module.css';

type Levels = (number | null)[];
type Corners = [times: number[], greatest: Levels, least: Levels];

function cornersOf(graph: Graph): Corners {
  // The copy is aligned for reals.
  const reals = new Float64Array(graph.slice().buffer);
  const column = (offset: number) =>
    Array.from({ length: reals.length / 3 }, (_, row) => Number(reals[3 * row + offset]));
  const levels = (offset: number) => column(offset).map((level) => (Number.isNaN(level) ? null : level));
  return [column(0), levels(2), levels(1)];
}

/** The value at the last corner up to that time. */
function levelAt([times, greatest, least]: Corners, time: number): string {
  const corner = times.findLastIndex((each) => each <= time);
  const [low, high] = [least[corner] ?? null, greatest[corner] ?? null];
  if (low === null || high === null) {
    return '—';
  }
  return low === high ? brief(low, 6) : `${brief(low, 6)} … ${brief(high, 6)}`;
}

const tickSteps = Array.from({ length: 28 }, (_, power) =>
  [1, 2, 5].map((digit) => Number(`${digit}e${power - 12}`)),
).flat();
const wholeSteps = tickSteps.filter(Number.isInteger);
const isWhole = (plot: uPlot) => (plot.data[1] as Levels | undefined)?.every((level) => Number.isInteger(level ?? 0));

// It includes 0, unless that would flatten the changes.
function levelRange(_plot: uPlot, least: number | null, greatest: number | null): uPlot.Range.MinMax {
  const [low, high] = [least ?? 0, greatest ?? 0];
  const margin = (high - low) * 0.08;
  if (high > low && (low > high * 0.6 || high < low * 0.6)) {
    return [low - margin, high + margin];
  }
  return low === 0 && high === 0 ? [0, 1.08] : [Math.min(0, low) * 1.08, Math.max(0, high) * 1.08];
}

function trendOptions(colour: number, width: number, onPoint: (time: number | undefined) => void): ChartOptions {
  const line = { stroke: seriesColour(colour), width, points: { show: false }, pxAlign: 0 };
  return {
    padding: [8, 14, 0, 0],
    legend: { show: false },
    cursor: { points: { show: false } },
    scales: { y: { range: levelRange } },
    axes: [{}, { incrs: (plot) => (isWhole(plot) ? wholeSteps : tickSteps) }],
    series: [{}, line, { ...line, fill: seriesColour(colour, 0.12) }],
    bands: [{ series: [1, 2], fill: seriesColour(colour, 0.8) }],
    hooks: {
      setCursor: [
        (plot) => {
          const { left = -1 } = plot.cursor;
          onPoint(left < 0 ? undefined : plot.posToVal(left, 'x'));
        },
      ],
    },
  };
}

export function Trend(props: {
  name: string;
  graph: Graph;
  window: TimeWindow;
  colour: number;
  /** Times at which something was done. */
  marks?: number[];
  onZoom: (zoom: Zoom | undefined) => void;
}) {
  const { graph, colour, onZoom } = props;
  const [from, to] = props.window;
  const t = gaugeTexts.use();
  const isEnlarged = useNavigation((navigation) => navigation.isEnlarged);
  const [pointed, setPointed] = useState<number>();
  const options = useMemo(() => trendOptions(colour, isEnlarged ? 2.25 : 1.5, setPointed), [colour, isEnlarged]);
  const corners = useMemo(() => cornersOf(graph), [graph]);
  return (
    <div className={classes.trend} data-enlarged={isEnlarged || undefined}>
      <Chart
        label={t.plotOf(props.name, brief(from, 6), brief(to, 6))}
        options={options}
        data={corners}
        height={isEnlarged ? 170 : 116}
        range={[from, to > from ? to : from + 1]}
        marks={props.marks}
        onZoom={(range) => onZoom(range && { length: range[1] - range[0], end: range[1] })}
      />
      {pointed !== undefined && (
        <div className={classes.readout}>
          {t.atTime(brief(pointed, 6))}: <b>{levelAt(corners, pointed)}</b>
        </div>
      )}
    </div>
  );
}

/** For all the trends of a view, which show the same stretch of time. */
export function ZoomButtons(props: {
  window: TimeWindow;
  clock: number;
  zoom: Zoom | undefined;
  onZoom: (zoom: Zoom | undefined) => void;
}) {
  const { clock, zoom, onZoom } = props;
  const [from, to] = props.window;
  const t = gaugeTexts.use();
  const { resetZoom } = uiTexts.use();
  const shown = to - from;
  const show = (length: number, end: number) =>
    onZoom(length >= clock ? undefined : { length, ...(end < clock && { end }) });
  // One that follows the clock goes on doing so. Any other keeps its middle.
  const scale = (factor: number) => show(shown * factor, to < clock ? to + (shown * (factor - 1)) / 2 : clock);
  const buttons = [
    { icon: ChevronLeft, label: t.earlier, isUseful: from > 0, act: () => show(shown, to - shown / 2) },
    { icon: ChevronRight, label: t.later, isUseful: to < clock, act: () => show(shown, to + shown / 2) },
    { icon: ZoomOut, label: t.zoomOut, isUseful: zoom !== undefined, act: () => scale(2) },
    { icon: ZoomIn, label: t.zoomIn, isUseful: shown > clock * 1e-12, act: () => scale(0.5) },
    { icon: MoveHorizontal, label: resetZoom, isUseful: zoom !== undefined, act: () => onZoom(undefined) },
  ];
  return (
    <div className={classes.zoom}>
      {buttons.map(({ icon, label, isUseful, act }) => (
        // One that is of no use keeps the focus, which a disabled button would lose.
        <IconButton
          key={label}
          size={24}
          icon={icon}
          label={label}
          aria-disabled={!isUseful}
          onClick={isUseful ? act : undefined}
        />
      ))}
    </div>
  );
}
