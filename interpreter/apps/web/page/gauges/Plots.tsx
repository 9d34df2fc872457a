// The card of the watched expressions: their values, their plots, and the input that adds one.
import { Button, TextInput } from '@mantine/core';
import { ChartLine, Pin, Plus, X } from 'lucide-react';
import { useMemo, useState } from 'react';
import { replayToHere } from '../simulation/simulation';
import { IconButton, Section } from '../ui/parts';
import { currentModel } from '../workspace/workspace';
import classes from './Gauges.module.css';
import type { GaugesReading, Zoom } from './protocol';
import { shownValue } from './shownValue';
import { gaugeTexts } from './texts';
import { Trend, ZoomButtons } from './Trend';
import { errorIn, gaugeSettings, mostWatched, unwatch, watch, type Choice } from './watched';

function ExpressionInput({ isFull }: { isFull: boolean }) {
  const t = gaugeTexts.use();
  const [text, setText] = useState('');
  const [error, setError] = useState<string>();
  const add = async () => {
    const expression = text.trim();
    const message = await errorIn(expression, currentModel());
    setError(message ? [message.text, message.help].filter(Boolean).join('; ') : undefined);
    if (!message) {
      watch(expression);
      setText((now) => (now === text ? '' : now));
    }
  };
  return (
    <form
      className={classes.form}
      onSubmit={(event) => {
        event.preventDefault();
        add().catch((failure: unknown) => setError((failure as Error).message));
      }}
    >
      <TextInput
        size="xs"
        classNames={{ input: classes.input }}
        aria-label={t.expression}
        placeholder={isFull ? t.tooMany(mostWatched) : t.placeholder}
        disabled={isFull}
        spellCheck={false}
        autoCapitalize="off"
        autoComplete="off"
        maxLength={500}
        value={text}
        error={error && <span lang="en">{error}</span>}
        onChange={(event) => {
          setText(event.currentTarget.value);
          setError(undefined);
        }}
        rightSection={<IconButton type="submit" size={24} icon={Plus} label={t.add} disabled={text.trim() === ''} />}
      />
    </form>
  );
}

function ChoiceButtons({ expression, isPlotted }: Choice) {
  const t = gaugeTexts.use();
  return (
    <>
      <IconButton
        size={24}
        icon={ChartLine}
        label={isPlotted ? t.hidePlot : t.showPlot}
        onClick={() => watch(expression, !isPlotted)}
      />
      <IconButton size={24} icon={X} label={t.remove} onClick={() => unwatch(expression)} />
    </>
  );
}

export function Plots(props: {
  reading: GaugesReading | undefined;
  zoom: Zoom | undefined;
  onZoom: (zoom: Zoom | undefined) => void;
}) {
  const { reading, zoom, onZoom } = props;
  const t = gaugeTexts.use();
  const { watched } = gaugeSettings.use();
  const isAutomatic = watched.length === 0;
  const choices = isAutomatic
    ? (reading?.watched ?? []).map(({ expression }) => ({ expression, isPlotted: true }))
    : watched;
  const periodStart = reading?.periodStart ?? 0;
  const resets = useMemo(() => (periodStart > 0 ? [periodStart] : []), [periodStart]);
  return (
    <Section
      title={t.plots}
      flush
      actions={
        reading &&
        choices.length > 0 && <ZoomButtons window={reading.window} clock={reading.clock} zoom={zoom} onZoom={onZoom} />
      }
    >
      {choices.map((choice, index) => {
        const { expression } = choice;
        const now = reading?.watched.find((each) => each.expression === expression);
        return (
          <div key={expression} role="group" aria-label={expression} className={classes.watched}>
            <div className={classes.head}>
              <span className={classes.name} title={expression}>
                {expression}
              </span>
              <span className={classes.value}>{shownValue(now?.value)}</span>
              <span className={classes.buttons}>
                {isAutomatic ? (
                  <IconButton size={24} icon={Pin} label={t.keep} onClick={() => watch(expression)} />
                ) : (
                  <ChoiceButtons {...choice} />
                )}
              </span>
            </div>
            {now?.failure && (
              <p className={classes.failure} lang="en">
                {now.failure}
              </p>
            )}
            {reading && now && choice.isPlotted && typeof now.value !== 'string' && (
              <Trend
                name={expression}
                graph={now.graph}
                window={reading.window}
                colour={index}
                marks={resets}
                onZoom={onZoom}
              />
            )}
          </div>
        );
      })}
      {reading?.watched.some((each) => each.hasGap) && (
        <div className={classes.gap}>
          {t.hasGap}
          <Button variant="default" size="compact-xs" onClick={replayToHere}>
            {t.fillGap}
          </Button>
        </div>
      )}
      <ExpressionInput isFull={watched.length >= mostWatched} />
      {isAutomatic && <p className={classes.hint}>{reading ? t.howToChoose : t.beforeRun}</p>}
    </Section>
  );
}
