// A chart by uPlot, in the page's colours. It fits its width, and zooms where the user drags across it.
import { Button, useComputedColorScheme } from '@mantine/core';
import { useEffect, useRef, useState } from 'react';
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

function inTheme(options: ChartOptions): ChartOptions {
  const font = '12px "Inter Variable", sans-serif';
  const axis = (own?: uPlot.Axis): uPlot.Axis => ({
    stroke: () => colourOf('--dim'),
    font,
    labelFont: font,
    labelSize: 18,
    grid: { stroke: () => colourOf('--border'), width: 1 },
    ticks: { show: false },
    values: (_plot, ticks) => ticks.map((tick) => brief(tick, 10)),
    ...own,
  });
  // As wide as the longest number.
  const size = (_plot: uPlot, labels: string[] | null) => 22 + 7 * Math.max(2, ...(labels ?? []).map((l) => l.length));
  const value = (_plot: uPlot, number: number | null) => (number === null ? '' : brief(number, 6));
  return {
    padding: [10, 18, 0, 0],
    ...options,
    scales: { ...options.scales, x: { time: false, ...options.scales?.x } },
    axes: [axis({ size: 26, space: 70, ...options.axes?.[0] }), axis({ size, ...options.axes?.[1] })],
    series: options.series.map((series) => ({ value, ...series })),
  };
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
}) {
  const { options, data, height = 180 } = props;
  const t = uiTexts.use();
  const scheme = useComputedColorScheme();
  const holder = useRef<HTMLDivElement>(null);
  const [plot, setPlot] = useState<uPlot>();
  const [range, setRange] = useState<[number, number]>();
  const zoom = (chosen?: [number, number]) => {
    setRange(chosen);
    props.onZoom?.(chosen);
  };

  useEffect(() => {
    const element = holder.current as HTMLElement;
    const cursor = { y: false, ...options.cursor, drag: { setScale: false, dist: 6, ...options.cursor?.drag } };
    const made = new uPlot({ ...inTheme(options), cursor, width: element.clientWidth, height }, undefined, element);
    const sizes = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height }));
    sizes.observe(element);
    setPlot(made);
    return () => {
      sizes.disconnect();
      made.destroy();
    };
  }, [options, height, scheme]);

  useEffect(() => {
    plot?.batch(() => {
      plot.setData(data);
      if (range) {
        plot.setScale('x', { min: range[0], max: range[1] });
      }
    });
  }, [plot, data, range]);

  useEffect(() => {
    const onSelect = (selected: uPlot) => {
      const { left, width } = selected.select;
      if (width > 0) {
        zoom([selected.posToVal(left, 'x'), selected.posToVal(left + width, 'x')]);
        selected.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
      }
    };
    Object.assign(plot?.hooks ?? {}, { setSelect: [onSelect] });
  });

  return (
    <div className={classes.chart}>
      <div ref={holder} role="img" aria-label={props.label} onDoubleClick={() => zoom()} />
      {range && (
        <Button className={classes.reset} variant="default" size="compact-xs" onClick={() => zoom()}>
          {t.resetZoom}
        </Button>
      )}
    </div>
  );
}
