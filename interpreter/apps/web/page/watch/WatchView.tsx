// The Watch view: transactions moving through the diagram, beside the gauges.
import { SegmentedControl, Tooltip, VisuallyHidden } from '@mantine/core';
import { ChartColumn, Columns2, Workflow } from 'lucide-react';
import { Gauges } from '../gauges/Gauges';
import { describeFailure, useIsStale, useOwnSimulation } from '../simulation/simulation';
import { Transport } from '../simulation/Transport';
import { useNavigation } from '../ui/navigation';
import { MessageNotice, Notice } from '../ui/Notice';
import { Bar } from '../ui/parts';
import { DiagramPane } from './DiagramPane';
import { watchTexts } from './texts';
import { useWatch } from './watch';
import classes from './WatchView.module.css';

export function WatchView() {
  const t = watchTexts.use();
  const shows = useWatch((watch) => watch.shows);
  const isEnlarged = useNavigation((navigation) => navigation.isEnlarged);
  return (
    <div className={classes.watch} data-enlarged={isEnlarged || undefined}>
      <Bar>
        <Transport />
      </Bar>
      <Trouble />
      <div className={classes.panes} data-shows={shows}>
        {shows !== 'gauges' && <DiagramPane />}
        {shows !== 'diagram' && (
          <div className={classes.gauges} role="group" aria-label={t.shows.gauges} tabIndex={0}>
            <Gauges />
          </div>
        )}
        <PaneChoice />
      </div>
    </div>
  );
}

/** Why everything has come to a stop. An error in the text is shown with the diagram. */
function Trouble() {
  const t = watchTexts.use();
  const isAtBreakpoint = useOwnSimulation(({ frame, isMoving }) => !isMoving && Boolean(frame?.hits.length));
  const isStale = useIsStale();
  const failure = useOwnSimulation((simulation) => simulation.failure);
  const error = useOwnSimulation(({ frame, errors }) =>
    frame?.status === 'stopped' || frame?.status === 'limit' ? errors.at(-1) : undefined,
  );
  return (
    <div className={classes.trouble} role="status">
      {failure ? (
        <Notice severity="error">{describeFailure(failure)}</Notice>
      ) : (
        error && !isStale && <MessageNotice message={error} />
      )}
      {isAtBreakpoint && <Notice severity="note">{t.atBreakpoint}</Notice>}
    </div>
  );
}

const paneIcons = [
  ['diagram', Workflow],
  ['both', Columns2],
  ['gauges', ChartColumn],
] as const;

function PaneChoice() {
  const t = watchTexts.use();
  const shows = useWatch((watch) => watch.shows);
  return (
    <SegmentedControl
      className={classes.choice}
      size="xs"
      aria-label={t.show}
      value={shows}
      onChange={(value) => useWatch.setState({ shows: value })}
      data={paneIcons.map(([value, Icon]) => ({
        value,
        label: (
          <Tooltip label={t.shows[value]}>
            <span className={classes.choiceIcon}>
              <Icon size={16} />
              <VisuallyHidden>{t.shows[value]}</VisuallyHidden>
            </span>
          </Tooltip>
        ),
      }))}
    />
  );
}
