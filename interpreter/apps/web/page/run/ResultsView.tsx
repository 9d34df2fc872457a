// The results of the current model's runs: one of them, or two side by side.
import { Button, Kbd } from '@mantine/core';
import { Play, Table2 } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { CopyText, Empty, Section, View } from '../ui/parts';
import { isRunnable, useModel } from '../workspace/workspace';
import { Comparison } from './Comparison';
import { Console } from './Console';
import { Notices } from './Notices';
import { Outcome } from './Outcome';
import classes from './Results.module.css';
import { ResultsBar } from './ResultsBar';
import { useRuns, useShownRun, type Run } from './runs';
import { ShownReport } from './ShownReport';
import { runKeys, startRun } from './startRun';
import { runTexts } from './texts';
import { itemsOf } from './transcript';
import { WrittenFiles } from './WrittenFiles';

export function ResultsView() {
  const run = useShownRun();
  const compared = useRuns(({ runs, comparedId }) => runs.find((other) => other.id === comparedId && other !== run));
  if (!run) {
    return (
      <View>
        <Invitation />
      </View>
    );
  }
  return (
    <View bar={<ResultsBar run={run} compared={compared} />}>
      {compared ? <Comparison first={compared} second={run} /> : <OneRun run={run} />}
    </View>
  );
}

function Invitation() {
  const t = runTexts.use();
  const canRun = useModel(isRunnable);
  return (
    <Empty icon={Table2} title={t.emptyTitle} text={t.emptyText}>
      <div className={classes.choices}>
        <Button size="sm" disabled={!canRun} leftSection={<Play size={14} fill="currentColor" />} onClick={startRun}>
          {t.runModel}
        </Button>
        <Kbd>{runKeys}</Kbd>
      </div>
    </Empty>
  );
}

function OneRun({ run }: { run: Run }) {
  return (
    <>
      <div className={classes.notices}>
        <Outcome run={run} />
        <Notices run={run} />
      </div>
      <Output run={run} />
      <WrittenFiles run={run} />
      <ShownReport run={run} />
    </>
  );
}

function Output({ run }: { run: Run }) {
  const t = runTexts.use();
  const lines = itemsOf(run.transcript.items, 'line');
  const commands = itemsOf(run.transcript.items, 'command').length;
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (commands > 0) {
      holder.current?.scrollIntoView({ block: 'nearest' });
    }
  }, [commands, run.transcript]);
  if (lines.length + commands === 0) {
    return null;
  }
  const copy = lines.length > 0 && <CopyText text={lines.map((line) => line.text).join('\n')} />;
  return (
    <div ref={holder}>
      <Section title={t.output} actions={copy} flush>
        <Console run={run} />
      </Section>
    </div>
  );
}
