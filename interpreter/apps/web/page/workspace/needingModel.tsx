// A view that runs the current model has nothing to offer while a report is in its place.
import { FileText } from 'lucide-react';
import type { ComponentType } from 'react';
import { Empty } from '../ui/parts';
import { fileTexts } from './texts';
import { isRunnable, useModel } from './workspace';

export function needingModel(View: ComponentType): ComponentType {
  return function ViewOfModel() {
    const t = fileTexts.use();
    return useModel(isRunnable) ? <View /> : <Empty icon={FileText} title={t.notModel.title} text={t.notModel.text} />;
  };
}
