// What the Run button and its shortcut do.
import { create } from 'zustand';
import { run } from '../simulation/simulation';
import { showView, useNavigation } from '../ui/navigation';
import { currentModel, isRunnable } from '../workspace/workspace';
import { numberRules, runSettings, type NumberSetting } from './settings';
import { settingTexts } from './settingTexts';
import { faultOf } from './settingWords';

export const useSettingsDialog = create(() => ({ isOpen: false }));

/** The field in the header for the count or the end time. */
export const amountFieldId = 'run-amount';

export const runKeys = `${navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl'}+Enter`;

/** A number that cannot be read is shown to the user instead. */
export function startRun(): void {
  const model = currentModel();
  if (!isRunnable(model)) {
    return;
  }
  const keys = Object.keys(numberRules) as NumberSetting[];
  const faulty = keys.find((key) => faultOf(runSettings.of(model), key, settingTexts.get()));
  const isInHeader = faulty === 'count' || faulty === 'until';
  useSettingsDialog.setState({ isOpen: faulty !== undefined && !isInHeader });
  if (isInHeader) {
    document.getElementById(amountFieldId)?.focus();
  } else if (!faulty) {
    const { view } = useNavigation.getState();
    showView(view === 'watch' || view === 'debug' ? view : 'results');
    run();
  }
}
