// What an instructor may do besides the pace: inject a fault anywhere in the model, and go back.
import { Button, Select, TextInput } from '@mantine/core';
import { TriangleAlert, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { plainNumber, readNumber } from '../run/typedNumber';
import { fixed } from '../ui/numbers';
import { Section } from '../ui/parts';
import { trainTexts } from './texts';
import classes from './Train.module.css';
import { act, goBack, takesActions, type Session } from './training';

/** Typing a part of a name finds the others. */
const mostListed = 200;

function Injection({ targets, isEnabled }: { targets: string[] | undefined; isEnabled: boolean }) {
  const t = trainTexts.use();
  const [chosen, setChosen] = useState<string | null>(null);
  const [value, setValue] = useState('');
  const name = chosen !== null && targets?.includes(chosen) ? chosen : null;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (name !== null) {
          act({ name, value: plainNumber(value.trim()), isInjected: true });
        }
      }}
    >
      <Select
        size="sm"
        w="18em"
        maw="100%"
        aria-label={t.target}
        placeholder={t.target}
        nothingFoundMessage={t.noSuchTarget}
        searchable
        limit={mostListed}
        data={targets}
        disabled={!isEnabled}
        value={name}
        onChange={setChosen}
      />
      <TextInput
        size="sm"
        w="6.5em"
        aria-label={t.injectedValue}
        title={t.valueHint}
        placeholder={t.value}
        autoComplete="off"
        disabled={!isEnabled}
        value={value}
        onChange={(event) => setValue(event.currentTarget.value)}
      />
      <Button
        type="submit"
        variant="default"
        size="sm"
        leftSection={<TriangleAlert size="1.15em" />}
        disabled={!isEnabled || name === null}
      >
        {t.inject}
      </Button>
    </form>
  );
}

function GoingBack({ clock, isEnabled }: { clock: number; isEnabled: boolean }) {
  const t = trainTexts.use();
  const [typed, setTyped] = useState('');
  const [isWrong, setWrong] = useState(false);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const time = readNumber(typed, { least: 0, most: clock });
        setWrong(typeof time !== 'number');
        if (typeof time === 'number') {
          goBack(time);
        }
      }}
    >
      <TextInput
        size="sm"
        w="9em"
        aria-label={t.timeToGoBackTo}
        placeholder={t.time}
        autoComplete="off"
        disabled={!isEnabled}
        error={isWrong && t.timeUpTo(fixed(clock, 2))}
        value={typed}
        onChange={(event) => {
          setTyped(event.currentTarget.value);
          setWrong(false);
        }}
      />
      <Button type="submit" variant="default" size="sm" leftSection={<Undo2 size="1.15em" />} disabled={!isEnabled}>
        {t.goBack}
      </Button>
    </form>
  );
}

export function Instructor({ session }: { session: Session | undefined }) {
  const t = trainTexts.use();
  return (
    <Section title={t.instructor}>
      <div className={classes.instructor}>
        {session?.targets?.length !== 0 && <Injection targets={session?.targets} isEnabled={takesActions(session)} />}
        <GoingBack clock={session?.clock ?? 0} isEnabled={session?.reading !== undefined} />
      </div>
    </Section>
  );
}
