// The Study view: a form that says what to find out, and the findings.
import { Button, Progress, SegmentedControl } from '@mantine/core';
import { FlaskConical, Play, Square } from 'lucide-react';
import { create } from 'zustand';
import { Empty, View } from '../ui/parts';
import { useModel } from '../workspace/workspace';
import { Downloads } from './Downloads';
import { Results } from './Results';
import { reviewNow, useReview } from './review';
import { Setup } from './Setup';
import { beginStudy, stopStudy, useStudy, type Study } from './study';
import classes from './Study.module.css';
import { studyTexts } from './texts';

type Side = 'setup' | 'results';

// A field that is still empty is not called a mistake until the user has tried to run the study.
const useScreen = create<{ side: Side; hasTried: boolean }>(() => ({ side: 'setup', hasTried: false }));

async function tryToBegin() {
  const { plan } = await reviewNow();
  useScreen.setState({ side: plan ? 'results' : 'setup', hasTried: !plan });
  if (plan) {
    beginStudy();
  } else {
    requestAnimationFrame(() => {
      document.querySelector<HTMLElement>(`.${classes.setup} :is([aria-invalid='true'], [data-problem])`)?.focus();
    });
  }
}

function scrollToTop(first: HTMLElement | null) {
  first?.parentElement?.scrollTo(0, 0);
}

export function StudyView() {
  const t = studyTexts.use();
  const { side, hasTried } = useScreen();
  const review = useReview();
  const modelId = useModel((model) => model.id);
  const latest = useStudy((all) => all.study);
  const study = latest?.modelId === modelId ? latest : undefined;
  const isRunning = latest?.status === 'running';
  const bar = (
    <>
      <Button
        className={classes.begin}
        variant={isRunning ? 'default' : 'filled'}
        leftSection={isRunning ? <Square size={14} /> : <Play size={14} />}
        onClick={isRunning ? stopStudy : () => void tryToBegin()}
      >
        {isRunning ? t.stop : t.begin}
      </Button>
      <SegmentedControl<Side>
        size="xs"
        aria-label={t.sides}
        value={side}
        onChange={(chosen) => useScreen.setState({ side: chosen })}
        data={[
          { value: 'setup', label: t.setup },
          { value: 'results', label: t.results },
        ]}
      />
      {isRunning ? (
        <StudyProgress study={latest} />
      ) : (
        study?.findings && side === 'results' && <Downloads study={study} findings={study.findings} />
      )}
    </>
  );
  return (
    <View bar={bar}>
      <div key={side} ref={scrollToTop} hidden />
      {side === 'setup' ? (
        <Setup review={review} hasTried={hasTried} />
      ) : study ? (
        <Results study={study} />
      ) : (
        <Empty icon={FlaskConical} title={t.noResults} text={t.purpose}>
          <Button variant="default" onClick={() => useScreen.setState({ side: 'setup' })}>
            {t.toSetup}
          </Button>
        </Empty>
      )}
    </View>
  );
}

function StudyProgress({ study }: { study: Study }) {
  const t = studyTexts.use();
  const { stage, done, expected } = study.progress;
  const isPilots = stage === 'pilots';
  const text = isPilots ? t.choosingWarmup : t.progress(done, expected, !study.plan?.hasFixedSize);
  return (
    <div className={classes.progress}>
      <span>{text}</span>
      <Progress size={5} aria-label={t.progressName} value={expected && Math.round((1000 * done) / expected) / 10} />
    </div>
  );
}
