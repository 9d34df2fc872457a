// The Train view: the control panel of a model that has OPERATOR or WATCH.
import { Button } from '@mantine/core';
import { Gauge } from 'lucide-react';
import pipeline from '#project/examples/heat-pipeline.gps?raw';
import { openAsModel } from '../manual/examples';
import { showManual, showView, useNavigation } from '../ui/navigation';
import { MessageNotice, Notice } from '../ui/Notice';
import { Empty, View } from '../ui/parts';
import { useModel } from '../workspace/workspace';
import { Actions } from './Actions';
import { Clock, Log, Net } from './cards';
import { Controls } from './Controls';
import { Instructor } from './Instructor';
import { Notices, Outcome } from './Outcome';
import { trainTexts } from './texts';
import classes from './Train.module.css';
import { useTraining } from './training';
import { usePreview } from './usePreview';
import { Watches } from './Watches';

function NoTrainer() {
  const t = trainTexts.use();
  const openExample = () => {
    openAsModel({ name: 'heat-pipeline.gps', text: pipeline });
    showView('train');
  };
  return (
    <Empty icon={Gauge} title={t.emptyTitle} text={t.emptyText}>
      <Button onClick={openExample}>{t.openExample}</Button>
      <Button variant="default" onClick={() => showManual({ page: 'reference/trainers.md' })}>
        {t.readMore}
      </Button>
    </Empty>
  );
}

export function TrainView() {
  const model = useModel((all) => all);
  const preview = usePreview(model);
  const latest = useTraining((training) => training.session);
  const isEnlarged = useNavigation((navigation) => navigation.isEnlarged);
  // A session that is under way stays in view even if another model is opened.
  const isUnderWay = latest !== undefined && latest.phase !== 'ended';
  const session = isUnderWay || latest?.model.id === model.id ? latest : undefined;
  const layout = session?.reading?.layout ?? preview?.layout;
  const hasPanel = (preview?.layout.inputs.length ?? 0) + (preview?.layout.watchCount ?? 0) > 0;
  const errors = isUnderWay ? [] : (preview?.errors.slice(0, 3) ?? []);
  const problems = (
    <>
      {preview?.failure && (
        <Notice severity="error">
          <p lang="en">{preview.failure.message}</p>
        </Notice>
      )}
      {errors.map((message, index) => (
        <MessageNotice key={index} message={message} />
      ))}
    </>
  );
  if (!layout || (preview && !hasPanel && !isUnderWay)) {
    return (
      <View>
        {problems}
        {preview && <NoTrainer />}
      </View>
    );
  }
  return (
    <View bar={<Controls model={model} session={session} canStart={errors.length === 0} />}>
      {problems}
      <div className={classes.panel} data-enlarged={isEnlarged || undefined}>
        <div className={classes.desk}>
          <Clock session={session} />
          <Actions inputs={layout.inputs} session={session} />
        </div>
        <Instructor session={session} />
        {session?.phase === 'ended' && <Notices session={session} />}
        <Watches layout={layout} session={session} />
        <div className={classes.pair}>
          {session?.reading && <Net net={session.reading.net} />}
          <Log log={session?.log ?? []} />
        </div>
        {session && <Outcome transcript={session.transcript} model={session.model} />}
      </div>
    </View>
  );
}
