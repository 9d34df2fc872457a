// How long to run, chosen without editing the model.
import { NativeSelect, TextInput, Tooltip } from '@mantine/core';
import { useId } from 'react';
import classes from './RunControls.module.css';
import { runSettings, type RunSettings } from './settings';
import { settingTexts } from './settingTexts';
import { faultOf } from './settingWords';
import { startRun } from './startRun';

export function RunLength({ amountId }: { amountId?: string }) {
  const t = settingTexts.use();
  const settings = runSettings.use();
  const id = useId();
  const { length } = settings;
  const [label, meaning] = t.settings.length;
  return (
    <div className={classes.length}>
      <label htmlFor={id}>{label}</label>
      <Tooltip label={meaning} events={{ hover: true, focus: false, touch: false }}>
        <NativeSelect
          id={id}
          size="xs"
          aria-description={meaning}
          value={length}
          data={Object.entries(t.lengths).map(([value, name]) => ({ value, label: name }))}
          onChange={(event) => runSettings.change({ length: event.target.value as RunSettings['length'] })}
        />
      </Tooltip>
      {length !== 'written' && <Amount setting={length} id={amountId} />}
    </div>
  );
}

function Amount({ setting, id }: { setting: 'count' | 'until'; id?: string }) {
  const t = settingTexts.use();
  const settings = runSettings.use();
  const [label, meaning] = t.settings[setting];
  const fault = faultOf(settings, setting, t);
  return (
    <Tooltip label={fault} opened={fault !== undefined} position="bottom" withArrow withinPortal={false}>
      <TextInput
        id={id}
        title={meaning}
        size="xs"
        w={96}
        inputMode="decimal"
        aria-label={label}
        aria-description={fault ?? meaning}
        error={fault !== undefined}
        value={settings[setting]}
        onChange={(event) => runSettings.change({ [setting]: event.target.value })}
        onKeyDown={(event) => event.key === 'Enter' && startRun()}
      />
    </Tooltip>
  );
}
