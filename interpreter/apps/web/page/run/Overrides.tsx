// The values that replace those of the model's definitions.
import { Autocomplete, Button, TextInput } from '@mantine/core';
import { Plus, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Interpreter } from '../interpreter/interpreter';
import type { Choices } from '../study/protocol';
import { IconButton } from '../ui/parts';
import { currentModel } from '../workspace/workspace';
import { inputOf, runSettings, type RunSettings } from './settings';
import classes from './SettingsDialog.module.css';
import { settingTexts } from './settingTexts';
import { faultInWords } from './settingWords';

type Override = RunSettings['overrides'][number];

/** They are only suggestions, so a model that cannot be read simply has none. */
function useDefinitions() {
  const [definitions, setDefinitions] = useState<Choices['definitions']>([]);
  useEffect(() => {
    const interpreter = new Interpreter();
    interpreter.ask('studyChoices', inputOf(currentModel(), 'check')).then(
      (choices) => setDefinitions(choices.definitions),
      () => setDefinitions([]),
    );
    return () => interpreter.restart();
  }, []);
  return definitions;
}

export function Overrides() {
  const t = settingTexts.use();
  const { overrides } = runSettings.use();
  const definitions = useDefinitions();
  const unused = definitions
    .map(({ name }) => name)
    .filter((name) => overrides.every((override) => override.name !== name));
  const splice = (place: number, ...put: Override[]) =>
    runSettings.change({ overrides: overrides.toSpliced(place, 1, ...put) });
  return (
    <>
      <Button
        variant="default"
        leftSection={<Plus size={14} />}
        onClick={() => splice(overrides.length, { name: '', value: '' })}
      >
        {t.addValue}
      </Button>
      {overrides.map(({ name, value }, place) => (
        <div key={place} className={classes.override}>
          <Autocomplete
            size="xs"
            flex={1}
            aria-label={`${t.name} ${place + 1}`}
            placeholder={t.name}
            spellCheck={false}
            data={unused}
            limit={100}
            value={name}
            onChange={(typed) => splice(place, { name: typed, value })}
          />
          =
          <TextInput
            size="xs"
            flex={1}
            inputMode="decimal"
            aria-label={`${t.value} ${place + 1}`}
            placeholder={String(definitions.find((each) => each.name === name)?.value ?? t.value)}
            error={value.trim() !== '' && faultInWords(value, {}, t)}
            value={value}
            onChange={(event) => splice(place, { name, value: event.target.value })}
          />
          <IconButton icon={X} label={t.removeValue} onClick={() => splice(place)} />
        </div>
      ))}
    </>
  );
}
