// The views beside the editor. A new one is a row here, with a name in ViewName and in the texts.
import { BookOpen, Bug, FlaskConical, Gauge, Table2, Workflow, type LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import { DebugView } from '../debug/DebugView';
import { ManualView } from '../manual/ManualView';
import { ResultsView } from '../run/ResultsView';
import { StudyView } from '../study/StudyView';
import { TrainView } from '../train/TrainView';
import type { ViewName } from '../ui/navigation';
import { WatchView } from '../watch/WatchView';
import { needingModel } from '../workspace/needingModel';

export const views: Record<ViewName, { icon: LucideIcon; content: ComponentType }> = {
  results: { icon: Table2, content: ResultsView },
  watch: { icon: Workflow, content: needingModel(WatchView) },
  debug: { icon: Bug, content: needingModel(DebugView) },
  study: { icon: FlaskConical, content: needingModel(StudyView) },
  train: { icon: Gauge, content: needingModel(TrainView) },
  manual: { icon: BookOpen, content: ManualView },
};
