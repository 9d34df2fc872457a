// A chart by uPlot, in the page's colours. It fits its width, and zooms where the user drags across it.
import { Button, useComputedColorScheme } from '@mantine/core';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import classes from './Chart.module.css';
import { brief } from './numbers';
import { uiTexts } from './texts';

export type ChartOptions = Omit<uPlot.Options, 'width' | 'height'>;

/** A canvas cannot use the variables of theme.css by name. */
export const colourOf = (variable: string) => getComputedStyle(document.documentElement).getPropertyValue(variable);

/** With an opacity below 1 it suits a fill. uPlot calls it at each drawing, so it follows the theme. */
export function seriesColour(index: number, opacity = 1): () => string {
  return () => `color-mix(in srgb, ${colourOf(`--series-${(index % 8) + 1}`)} ${opacity * 100}%, transparent)`;
}

function inTheme(options: ChartOptions, fontSize: number): ChartOptions {
  const font = `${fontSize}px "Inter Variable", sans-serif`;
  const axis = (own?: uPlot.Axis): uPlot.Axis => ({
    stroke: () => colourOf('--dim'),
    font,
    labelFont: font,
    labelSize: 1.5 * fontSize,
    grid: { stroke: () => colourOf('--border'), width: 1 },
    ticks: { show: false },
    values: (_plot, ticks) => ticks.map((tick) => brief(tick, 10)),
    ...own,
  });
  // As wide as the longest number.
  const size = (_plot: uPlot, labels: string[] | null) =>
    14 + 0.62 * fontSize * Math.max(3, ...(labels ?? []).map((label) => label.length));
  const value = (_plot: uPlot, number: number | null) => (number === null ? '' : brief(number, 6));
  return {
    padding: [10, 18, 0, 0],
    ...options,
    scales: { ...options.scales, x: { time: false, ...options.scales?.x } },
    axes: [
      axis({ size: 14 + fontSize, space: 6.5 * fontSize, ...options.axes?.[0] }),
      axis({ size, space: 2.2 * fontSize, ...options.axes?.[1] }),
    ],
    series: options.series.map((series) => ({ value, ...series })),
  };
}

function drawMarks(plot: uPlot, marks: number[]): void {
  const { ctx: context, bbox: box } = plot;
  context.save();
  context.strokeStyle = colourOf('--dim');
  context.lineWidth = devicePixelRatio;
  context.setLineDash([3 * devicePixelRatio]);
  context.beginPath();
  for (const x of marks.map((mark) => plot.valToPos(mark, 'x', true))) {
    if (x >= box.left && x <= box.left + box.width) {
      context.moveTo(x, box.top);
      context.lineTo(x, box.top + box.height);
    }
  }
  context.stroke();
  context.restore();
}

/** New `data` is drawn in place and keeps the zoom. New `options` make a new chart, so memoise them. */
export function Chart(props: {
  /** What it shows, for a screen reader. */
  label: string;
  options: ChartOptions;
  data: uPlot.AlignedData;
  height?: number;
  /** The range of x that the user has chosen, or undefined for all. */
  onZoom?: (range: [number, number] | undefined) => void;
  /** The range of x to show, for an owner that keeps the zoom itself, and has its own button to undo it. */
  range?: [number, number];
  /** Values of x at which a dashed line stands. */
  marks?: number[];
}) {
  const { options, data, marks, height = 180 } = props;
  const t = uiTexts.use();
  const scheme = useComputedColorScheme();
  const holder = useRef<HTMLDivElement>(null);
  const chart = useRef<uPlot>(null);
  const shownMarks = useRef<number[]>([]);
  const [ownRange, setOwnRange] = useState<[number, number]>();
  const [from, to] = props.range ?? ownRange ?? [];
  const zoom = (chosen?: [number, number]) => {
    setOwnRange(chosen);
    props.onZoom?.(chosen);
  };
  const zoomToSelection = useEffectEvent((plot: uPlot) => {
    const { left, width } = plot.select;
    if (width > 0) {
      zoom([plot.posToVal(left, 'x'), plot.posToVal(left + width, 'x')]);
      plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    }
  });

  useEffect(() => {
    const element = holder.current as HTMLElement;
    const cursor = { y: false, ...options.cursor, drag: { setScale: false, dist: 6, ...options.cursor?.drag } };
    const themed = inTheme(options, parseFloat(getComputedStyle(element).fontSize));
    const made = new uPlot({ ...themed, cursor, width: element.clientWidth, height }, undefined, element);
    const sizes = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height }));
    sizes.observe(element);
    (made.hooks.draw ??= []).push(() => drawMarks(made, shownMarks.current));
    (made.hooks.setSelect ??= []).push(() => zoomToSelection(made));
    chart.current = made;
    return () => {
      sizes.disconnect();
      made.destroy();
    };
  }, [options, height, scheme]);

  useEffect(() => {
    shownMarks.current = marks ?? [];
    const plot = chart.current;
    plot?.batch(() => {
      plot.setData(data);
      if (from !== undefined && to !== undefined) {
        plot.setScale('x', { min: from, max: to });
      }
    });
  }, [options, height, scheme, data, from, to, marks]);

  return (
    <div className={classes.chart}>
      <div
        ref={holder}
        style={{ height: options.legend?.show === false ? height : undefined }}
        role="img"
        aria-label={props.label}
        onDoubleClick={() => zoom()}
      />
      {ownRange && !props.range && (
        <Button className={classes.reset} variant="default" size="compact-xs" onClick={() => zoom()}>
          {t.resetZoom}
        </Button>
      )}
    </div>
  );
}
