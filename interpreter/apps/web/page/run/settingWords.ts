// A run's settings in the user's words: which differ, what they are, and what is wrong with a typed number.
import { assignmentsOf, defaultSettings, numberRules, type NumberSetting, type RunSettings } from './settings';
import type { SettingTexts } from './settingTexts';
import { plainNumber, readNumber, type NumberRule } from './typedNumber';

export type Setting = keyof RunSettings;

export const generatorNames = { gpss: 'GPSS World', xoshiro: 'xoshiro' };

/** What an empty field stands for. */
export const usualNumbers: Partial<Record<NumberSetting, string>> = {
  warmup: '0',
  seed: '1',
  generateStream: '1',
  advanceStream: '1',
  transferStream: '1',
  tieStream: '1',
  tolerance: '1e-6',
};

export const isNumberSetting = (key: Setting): key is NumberSetting => key in numberRules;

export function valueInWords(settings: RunSettings, key: Setting, t: SettingTexts): string {
  const { length } = settings;
  if (isNumberSetting(key)) {
    return plainNumber(settings[key].trim() || (usualNumbers[key] ?? ''), numberRules[key]) || t.byDefault;
  }
  switch (key) {
    case 'length':
      return length === 'written' ? t.lengths.written : `${t.lengths[length]} ${valueInWords(settings, length, t)}`;
    case 'generator':
      return generatorNames[settings.generator];
    case 'overrides':
      return assignmentsOf(settings).join(', ') || t.lengths.written;
    default:
      return settings[key] ? t.on : t.off;
  }
}

/** The count and the end time are told as part of the length. */
export const differingSettings = (settings: RunSettings, t: SettingTexts, other = defaultSettings) =>
  (Object.keys(settings) as Setting[])
    .filter((key) => key !== 'count' && key !== 'until')
    .filter((key) => valueInWords(settings, key, t) !== valueInWords(other, key, t));

export function faultInWords(typed: string, rule: NumberRule, { faults }: SettingTexts): string | undefined {
  const fault = readNumber(typed, rule);
  if (fault !== 'tooSmall' && fault !== 'tooLarge') {
    return typeof fault === 'number' ? undefined : faults[fault];
  }
  const { least = -Number.MAX_VALUE, most } = rule;
  if (most !== undefined) {
    return faults.between(least, most);
  }
  return fault === 'tooLarge' ? faults.tooLarge : rule.isPositive ? faults.positive : faults.atLeast(least);
}

/** A number in the dialog may be left empty, but a count or an end time that is chosen may not. */
export function faultOf(settings: RunSettings, key: NumberSetting, t: SettingTexts): string | undefined {
  const isUsed = key === 'count' || key === 'until' ? settings.length === key : settings[key].trim() !== '';
  return isUsed ? faultInWords(settings[key], numberRules[key], t) : undefined;
}
