// An input for each thing that the operator may do.
import { Button, TextInput } from '@mantine/core';
import { CirclePlus, PencilLine, Zap } from 'lucide-react';
import { useState } from 'react';
import { plainNumber } from '../run/typedNumber';
import { IconButton, Section } from '../ui/parts';
import type { Layout } from './protocol';
import { trainTexts } from './texts';
import classes from './Train.module.css';
import { act, takesActions, type Session } from './training';

// An event often takes a value. A token seldom needs one, so its field is folded away.
function ActionInput({ name, isEvent, isEnabled }: Layout['inputs'][number] & { isEnabled: boolean }) {
  const t = trainTexts.use();
  const [value, setValue] = useState(isEvent ? '' : undefined);
  const Icon = isEvent ? Zap : CirclePlus;
  return (
    <form
      className={classes.action}
      onSubmit={(event) => {
        event.preventDefault();
        act({ name, value: plainNumber(value?.trim() ?? '') });
      }}
    >
      <Button
        type="submit"
        variant="default"
        size="sm"
        className={classes.actionButton}
        title={isEvent ? t.runsEvent : t.addsToken}
        leftSection={<Icon size="1.15em" />}
        disabled={!isEnabled}
      >
        {name}
      </Button>
      {value === undefined ? (
        <IconButton type="button" icon={PencilLine} label={t.giveValue(name)} onClick={() => setValue('')} />
      ) : (
        <TextInput
          size="sm"
          w="6.5em"
          aria-label={t.valueFor(name)}
          title={t.valueHint}
          placeholder={t.value}
          autoFocus={!isEvent}
          autoComplete="off"
          value={value}
          onChange={(event) => setValue(event.currentTarget.value)}
        />
      )}
    </form>
  );
}

export function Actions({ inputs, session }: { inputs: Layout['inputs']; session: Session | undefined }) {
  const t = trainTexts.use();
  if (inputs.length === 0) {
    return null;
  }
  const isLive = takesActions(session);
  const waiting = session?.reading?.waiting ?? 0;
  const note = isLive
    ? waiting > 0 && t.waiting(waiting)
    : session?.replayed && session.phase !== 'ended'
      ? t.recordActs
      : t.startToAct;
  return (
    <Section title={t.actions} actions={<span className={classes.note}>{note}</span>}>
      <div className={classes.actions}>
        {inputs.map((input) => (
          <ActionInput key={`${input.name} ${input.isEvent}`} {...input} isEnabled={isLive} />
        ))}
      </div>
    </Section>
  );
}
