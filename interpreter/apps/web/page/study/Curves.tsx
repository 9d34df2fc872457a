// A measure against the first factor of a sweep, with error bars, and a line for each value of the other factors.
import { useMemo } from 'react';
import uPlot from 'uplot';
import { Chart, seriesColour, type ChartOptions } from '../ui/Chart';
import type { Estimate, Findings, Plan } from './protocol';
import classes from './Study.module.css';
import { percent, studyTexts } from './texts';

/** As many as there are colours. */
const mostLines = 8;

/** By the values of the other factors, and then by that of the factor on the axis. */
function linesOf(plan: Plan, findings: Findings, measure: number, axis: number) {
  const lines = new Map<string, Map<number | undefined, Estimate | undefined>>();
  for (const { values, estimates } of findings.scenarios) {
    const name = plan.factors
      .flatMap((factor, place) => (place === axis ? [] : `${factor.name}=${String(values[place])}`))
      .join(' ');
    lines.set(
      name,
      (lines.get(name) ?? new Map<number | undefined, Estimate | undefined>()).set(values[axis], estimates[measure]),
    );
  }
  return lines;
}

// After the means, the data have a row of low ends and one of high ends for each line. uPlot does not draw those.
function endsOf(plot: uPlot, line: number) {
  const count = plot.series.length - 1;
  return { lows: plot.data[1 + count + line] ?? [], highs: plot.data[1 + 2 * count + line] ?? [] };
}

const shownLines = (plot: uPlot) => plot.series.slice(1).flatMap((series, line) => (series.show ? line : []));

function rangeWithEnds(plot: uPlot, least: number | null, most: number | null): uPlot.Range.MinMax {
  const ends = shownLines(plot).flatMap((line) => Object.values(endsOf(plot, line)).flatMap((row) => Array.from(row)));
  const numbers = [least, most, ...ends].filter((value) => typeof value === 'number');
  return numbers.length > 0 ? uPlot.rangeNum(Math.min(...numbers), Math.max(...numbers), 0.1, true) : [0, 1];
}

function drawErrorBars(plot: uPlot) {
  const { ctx, bbox } = plot;
  const cap = 4 * uPlot.pxRatio;
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  ctx.lineWidth = 1.5 * uPlot.pxRatio;
  for (const line of shownLines(plot)) {
    const { lows, highs } = endsOf(plot, line);
    ctx.beginPath();
    ctx.strokeStyle = seriesColour(line)();
    Array.from(plot.data[0]).forEach((value, place) => {
      const [low, high] = [lows[place], highs[place]];
      if (typeof low === 'number' && typeof high === 'number') {
        const x = plot.valToPos(value, 'x', true);
        const [bottom, top] = [plot.valToPos(low, 'y', true), plot.valToPos(high, 'y', true)];
        ctx.rect(x, top, 0, bottom - top);
        ctx.rect(x - cap, top, 2 * cap, 0);
        ctx.rect(x - cap, bottom, 2 * cap, 0);
      }
    });
    ctx.stroke();
  }
  ctx.restore();
}

function optionsFor(factor: Plan['factors'][number], labels: string[]): ChartOptions {
  const values = factor.values.toSorted((a, b) => a - b);
  const [first, last] = [values[0] as number, values.at(-1) as number];
  const margin = (last - first) / 25;
  const areWhole = values.every(Number.isInteger);
  return {
    scales: {
      x: { range: (_plot, min, max) => (min === first && max === last ? [min - margin, max + margin] : [min, max]) },
      y: { range: rangeWithEnds },
    },
    axes: [
      {
        label: factor.name,
        space: 44,
        ...(areWhole && {
          incrs: [...Array(16).keys()].flatMap((power) => [1, 2, 5].map((step) => step * 10 ** power)),
        }),
      },
    ],
    series: [
      { label: factor.name },
      ...labels.map((label, line) => ({
        label,
        stroke: seriesColour(line),
        width: 2,
        points: { size: 6, fill: seriesColour(line), show: values.length <= 60 },
      })),
    ],
    legend: { show: labels.length > 1, live: false, markers: { fill: (_plot, series) => seriesColour(series - 1)() } },
    hooks: { draw: [drawErrorBars] },
  };
}

export function Curves({ plan, findings, measure }: { plan: Plan; findings: Findings; measure: number }) {
  const t = studyTexts.use();
  const name = findings.measures[measure] ?? '';
  const axis = plan.factors.findIndex(({ values }) => values.length > 1);
  const factor = plan.factors[axis];
  const lines = useMemo(() => linesOf(plan, findings, measure, axis), [plan, findings, measure, axis]);
  // As one text, so that new findings do not make a new chart.
  const labels = [...lines.keys()]
    .slice(0, mostLines)
    .map((label) => label || name)
    .join('\n');
  const options = useMemo(() => factor && optionsFor(factor, labels.split('\n')), [factor, labels]);
  const data = useMemo((): uPlot.AlignedData => {
    const xs = factor?.values.toSorted((a, b) => a - b) ?? [];
    const rows = (figure: 'mean' | 'low' | 'high') =>
      [...lines.values()].slice(0, mostLines).map((line) =>
        xs.map((x) => {
          const value = line.get(x)?.[figure];
          return value !== undefined && Number.isFinite(value) ? value : null;
        }),
      );
    return [xs, ...rows('mean'), ...rows('low'), ...rows('high')];
  }, [factor, lines]);
  if (!factor || !options) {
    return null;
  }
  return (
    <div className={classes.curves}>
      <Chart label={t.curve(name, factor.name)} options={options} data={data} height={230} />
      <p className={classes.hint}>
        {t.errorBars(percent(plan.confidence))} {lines.size > mostLines && t.someLines(mostLines, lines.size)}
      </p>
    </div>
  );
}
