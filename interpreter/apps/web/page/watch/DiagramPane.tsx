// The diagram of the current model with its controls, or the reason why there is none.
import { Anchor, Breadcrumbs, Button, Loader } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { CircleAlert, Expand, LocateFixed, Scan, Workflow, ZoomIn, ZoomOut } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { differs, useOwnSimulation } from '../simulation/store';
import { showEditor, useNavigation } from '../ui/navigation';
import { MessageNotice } from '../ui/Notice';
import { Empty, IconButton } from '../ui/parts';
import { useModel } from '../workspace/workspace';
import { Diagram } from './Diagram';
import diagramClasses from './Diagram.module.css';
import { maxLayoutSeconds, useDrawing, type Outcome } from './drawing';
import { scaleToFit } from './packing';
import type { Level } from './protocol';
import { arrange } from './scene';
import { watchTexts } from './texts';
import { openInstance, useWatch, zoomStep, zoomTo } from './watch';
import classes from './WatchView.module.css';

const noFigures: Outcome = { kind: 'diagram', layouts: [] };

export function DiagramPane() {
  const current = useModel((model) => model);
  const simulated = useOwnSimulation(({ model }) => model);
  const isMoving = useOwnSimulation((simulation) => simulation.isMoving);
  // An edit does not take the picture away from a run that is going on.
  const { latest, lastGood } = useDrawing(isMoving && simulated ? simulated : current);
  // To the interpreter an empty file is an error, but here it is only a beginning.
  const isBlank = latest?.model.files[0].text.trim() === '';
  const outcome = isBlank ? noFigures : latest?.outcome;
  const error = outcome?.kind === 'errors' ? outcome.messages.find((each) => each.severity === 'error') : undefined;
  if (isBlank || !lastGood?.layouts.length || !(outcome?.kind === 'diagram' || error)) {
    return (
      <div className={classes.diagram}>
        <NoDiagram outcome={outcome} />
      </div>
    );
  }
  const isLive = !error && simulated !== undefined && !differs(lastGood.model, simulated);
  return (
    <Levels layouts={lastGood.layouts} isLive={isLive} isStale={Boolean(error)} name={current.files[0].name}>
      {error && <MessageNotice message={error} />}
    </Levels>
  );
}

function NoDiagram({ outcome }: { outcome: Outcome | undefined }) {
  const t = watchTexts.use();
  const toEditor = <Button onClick={showEditor}>{t.toEditor}</Button>;
  switch (outcome?.kind) {
    case undefined:
      return <Loader className={classes.loader} size="sm" role="status" aria-label={t.drawing} />;
    case 'diagram':
      return (
        <Empty icon={Workflow} title={t.nothingToDraw} text={t.purpose}>
          {toEditor}
        </Empty>
      );
    case 'errors': {
      const error = outcome.messages.find(({ severity }) => severity === 'error') ?? outcome.messages.at(-1);
      return (
        <Empty icon={CircleAlert} title={t.hasErrors} text={t.mendErrors}>
          <div className={classes.reason}>{error && <MessageNotice message={error} />}</div>
        </Empty>
      );
    }
    case 'tooLarge':
      return <Empty icon={Expand} title={t.tooLarge} text={`${t.maxShapes(outcome.maxShapes)} ${t.stillRuns}`} />;
    case 'tooSlow':
      return <Empty icon={Expand} title={t.tooLarge} text={`${t.maxSeconds(maxLayoutSeconds)} ${t.stillRuns}`} />;
    case 'failed':
      return <Empty icon={CircleAlert} title={t.failed} text={<span lang="en">{outcome.reason}</span>} />;
  }
}

/** The level that is open, in each layout. If an edit has removed its instance, it is the model's own. */
function versionsOf(layouts: Level[][], instance: string): Level[] {
  return layouts.flatMap((levels) => levels.find(({ name }) => name === instance) ?? levels.slice(0, 1));
}

interface LevelsProps {
  layouts: Level[][];
  name: string;
  isLive: boolean;
  isStale: boolean;
  /** A notice, which lies over the diagram. */
  children: ReactNode;
}

function Levels({ layouts, name, isLive, isStale, children }: LevelsProps) {
  const { instance, zoom } = useWatch();
  const isEnlarged = useNavigation((navigation) => navigation.isEnlarged);
  const { ref, width, height } = useElementSize();
  const scene = useMemo(() => {
    const [first, ...others] = versionsOf(layouts, instance);
    // A scroll bar may take some of the width.
    return first && width > 0 ? arrange([first, ...others], { width: width - 12, height }, isEnlarged) : undefined;
  }, [layouts, instance, width, height, isEnlarged]);
  const levels = layouts[0] ?? [];
  const scale = zoom ?? scene?.scale ?? 1;
  const open = (index: number) => openInstance(levels.find((level) => level.instance === index)?.name ?? '');
  return (
    <>
      <div className={classes.diagram}>
        {levels.length > 1 && <Trail levels={levels} instance={instance} name={name} />}
        <div ref={ref} className={classes.stage}>
          {scene && <Diagram scene={scene} scale={scale} isLive={isLive} isStale={isStale} onOpen={open} />}
          <div className={classes.notices}>{children}</div>
        </div>
      </div>
      <div className={classes.footer}>
        <Legend />
        <Controls
          scale={scale}
          scaleOfAll={scene ? scaleToFit(scene, { width, height }) : 1}
          ownScale={scene?.scale ?? 1}
        />
      </div>
    </>
  );
}

function Trail({ levels, instance, name }: { levels: Level[]; instance: string; name: string }) {
  const t = watchTexts.use();
  const pathTo = (level: Level | undefined): Level[] =>
    level?.instance ? [...pathTo(levels.find((each) => each.instance === level.parent)), level] : levels.slice(0, 1);
  const path = pathTo(levels.find((level) => level.name === instance));
  return (
    <nav className={classes.trail} aria-label={t.instances}>
      <Breadcrumbs separatorMargin={6}>
        {path.map((level) =>
          level === path.at(-1) ? (
            <strong key={level.instance} aria-current="location">
              {level.label || name}
            </strong>
          ) : (
            <Anchor key={level.instance} component="button" inherit onClick={() => openInstance(level.name)}>
              {level.label || name}
            </Anchor>
          ),
        )}
      </Breadcrumbs>
      {path.length === 1 && <span>{t.howToOpen}</span>}
    </nav>
  );
}

function Legend() {
  const t = watchTexts.use();
  return (
    <ul className={classes.legend} aria-label={t.legend}>
      {(['moving', 'delayed', 'waiting', 'preempted'] as const).map((doing) => (
        <li key={doing}>
          <svg className={diagramClasses.key} data-doing={doing} viewBox="-8 -8 16 16" aria-hidden>
            <circle r={6.5} />
          </svg>
          {t.doing[doing]}
        </li>
      ))}
      <li>
        <code>↓</code> {t.entries.toLowerCase()}
      </li>
      <li>
        <code>●</code> {t.current.toLowerCase()}
      </li>
    </ul>
  );
}

/** A diagram that is too large for the view begins at a scale that can be read. Fitting goes between that and all of it. */
function Controls({ scale, scaleOfAll, ownScale }: { scale: number; scaleOfAll: number; ownScale: number }) {
  const t = watchTexts.use();
  const follows = useWatch((watch) => watch.follows);
  const fit = () => useWatch.setState({ zoom: scaleOfAll < ownScale && scale !== scaleOfAll ? scaleOfAll : undefined });
  return (
    <div className={classes.controls}>
      <IconButton
        icon={LocateFixed}
        label={t.follow}
        aria-pressed={follows}
        variant={follows ? 'light' : 'subtle'}
        color={follows ? 'brand' : 'gray'}
        onClick={() => useWatch.setState({ follows: !follows })}
      />
      <IconButton icon={ZoomOut} label={t.zoomOut} keys="−" onClick={() => zoomTo(scale / zoomStep)} />
      <IconButton icon={ZoomIn} label={t.zoomIn} keys="+" onClick={() => zoomTo(scale * zoomStep)} />
      <IconButton icon={Scan} label={t.fit} onClick={fit} />
    </div>
  );
}
