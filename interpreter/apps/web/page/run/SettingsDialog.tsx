// The settings of the current model's runs. A change applies from the next run on.
import { Button, Modal, NativeSelect, Switch, TextInput } from '@mantine/core';
import { RotateCcw } from 'lucide-react';
import { useId } from 'react';
import { IconButton } from '../ui/parts';
import { uiTexts } from '../ui/texts';
import { useModel } from '../workspace/workspace';
import { Overrides } from './Overrides';
import { defaultSettings, runSettings, type RunSettings } from './settings';
import classes from './SettingsDialog.module.css';
import { settingTexts, type SettingTexts } from './settingTexts';
import {
  differingSettings,
  faultOf,
  generatorNames,
  isNumberSetting,
  usualNumbers,
  type Setting,
} from './settingWords';
import { useSettingsDialog } from './startRun';

type DialogSetting = Exclude<Setting, 'length' | 'count' | 'until'>;

const groups: Record<keyof SettingTexts['groups'], DialogSetting[]> = {
  world: ['asWorld', 'starMultiplies', 'stopsOnStreamError'],
  run: ['warmup', 'overrides'],
  report: ['sixDecimals', 'showsMatrices', 'hidesChains'],
  random: ['seed', 'generator', 'generateStream', 'advanceStream', 'transferStream', 'tieStream'],
  limits: ['tolerance', 'keepsPace', 'maxInstant', 'maxTransactions'],
};

const reset = (keys: Setting[]) =>
  runSettings.change(Object.fromEntries(keys.map((key) => [key, defaultSettings[key]])));

/** The settings of the dialog that are not at their defaults. */
export const useChangedSettings = () =>
  differingSettings(runSettings.use(), settingTexts.use()).filter((key) => key !== 'length');

export function SettingsDialog() {
  const t = settingTexts.use();
  const { close: closeLabel } = uiTexts.use();
  const name = useModel((model) => model.files[0].name);
  const isOpen = useSettingsDialog((dialog) => dialog.isOpen);
  const changed = useChangedSettings();
  const close = () => useSettingsDialog.setState({ isOpen: false });
  return (
    <Modal.Root opened={isOpen} onClose={close} size={720}>
      <Modal.Overlay />
      <Modal.Content>
        <Modal.Header role="presentation" className={classes.header}>
          <Modal.Title fw={600}>{t.titleOf(name)}</Modal.Title>
          <Modal.CloseButton aria-label={closeLabel} />
        </Modal.Header>
        <div className={classes.groups}>
          {Object.entries(groups).map(([group, keys]) => (
            <fieldset key={group}>
              <legend>{t.groups[group as keyof typeof groups]}</legend>
              {keys.map((key) => (
                <Row key={key} setting={key} isChanged={changed.includes(key)} />
              ))}
            </fieldset>
          ))}
        </div>
        <div className={classes.footer}>
          <Button variant="default" disabled={changed.length === 0} onClick={() => reset(changed)}>
            {t.resetAll}
          </Button>
          <Button onClick={close}>{t.done}</Button>
        </div>
      </Modal.Content>
    </Modal.Root>
  );
}

function Row({ setting, isChanged }: { setting: DialogSetting; isChanged: boolean }) {
  const t = settingTexts.use();
  const settings = runSettings.use();
  const id = useId();
  const [label, meaning] = t.settings[setting];
  const fault = isNumberSetting(setting) ? faultOf(settings, setting, t) : undefined;
  return (
    <div className={classes.row} data-changed={isChanged || undefined}>
      <div className={classes.words}>
        <label htmlFor={setting === 'overrides' ? undefined : id}>{label}</label>
        <p>{meaning}</p>
        {fault && <p role="alert">{fault}</p>}
      </div>
      {isChanged && <IconButton icon={RotateCcw} label={t.reset(label)} onClick={() => reset([setting])} />}
      <Control setting={setting} id={id} description={fault ?? meaning} isFaulty={fault !== undefined} />
    </div>
  );
}

function Control(props: { setting: DialogSetting; id: string; description: string; isFaulty: boolean }) {
  const { setting } = props;
  const t = settingTexts.use();
  const settings = runSettings.use();
  const named = { id: props.id, 'aria-description': props.description };
  if (isNumberSetting(setting)) {
    return (
      <TextInput
        {...named}
        size="xs"
        w={128}
        inputMode="decimal"
        placeholder={usualNumbers[setting] ?? t.byDefault}
        error={props.isFaulty}
        data-autofocus={props.isFaulty || undefined}
        value={settings[setting]}
        onChange={(event) => runSettings.change({ [setting]: event.target.value })}
      />
    );
  }
  switch (setting) {
    case 'overrides':
      return <Overrides />;
    case 'generator':
      return (
        <NativeSelect
          {...named}
          size="xs"
          w={128}
          data={Object.entries(generatorNames).map(([value, label]) => ({ value, label }))}
          value={settings.generator}
          onChange={(event) => runSettings.change({ generator: event.target.value as RunSettings['generator'] })}
        />
      );
    default:
      return (
        <Switch
          {...named}
          styles={{ track: { pointerEvents: 'none' } }}
          checked={settings[setting]}
          onChange={(event) => runSettings.change({ [setting]: event.target.checked })}
        />
      );
  }
}
