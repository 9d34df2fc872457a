// The list of a model's breakpoints, and the form that adds one.
import { Button, Checkbox, NativeSelect, TextInput } from '@mantine/core';
import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  addBreakpoint,
  changeBreakpoints,
  removeBreakpoint,
  useBreakpoints,
  type KeptBreakpoint,
  type NewBreakpoint,
} from '../simulation/breakpoints';
import type { BreakpointFault } from '../simulation/protocol';
import { checkBreakpoints, useIsStale, useOwnSimulation } from '../simulation/simulation';
import { IconButton, Section } from '../ui/parts';
import { uiTexts } from '../ui/texts';
import { currentFile, useModel } from '../workspace/workspace';
import classes from './DebugView.module.css';
import { CodeLink } from './Sentence';
import { debugTexts } from './texts';

type Kind = KeptBreakpoint['kind'];

export function Breakpoints() {
  const t = debugTexts.use();
  const breakpoints = useBreakpoints();
  const removeAll = breakpoints.length > 1 && (
    <Button variant="subtle" size="compact-xs" onClick={() => changeBreakpoints(() => [])}>
      {t.removeAll}
    </Button>
  );
  return (
    <Section title={t.breakpoints} actions={removeAll}>
      {breakpoints.length === 0 ? (
        <p className={classes.hint}>{t.breakpointsHint}</p>
      ) : (
        <ul className={classes.breakpoints}>
          {breakpoints.map((breakpoint) => (
            <Item key={breakpoint.id} breakpoint={breakpoint} />
          ))}
        </ul>
      )}
      <Form />
    </Section>
  );
}

function Fault({ fault }: { fault: BreakpointFault }) {
  const t = debugTexts.use();
  return (
    <>
      {fault.kind !== 'wrong' && t[fault.kind]} <span lang="en">{fault.text}</span>
    </>
  );
}

function Item({ breakpoint }: { breakpoint: KeptBreakpoint }) {
  const { id, isOn } = breakpoint;
  const t = debugTexts.use();
  const ui = uiTexts.use();
  const isStale = useIsStale();
  const isHit = useOwnSimulation(({ frame }) => frame?.hits.includes(id));
  const fault = useOwnSimulation(({ frame }) => frame?.faults.find((each) => each.id === id));
  const files = useModel((model) => model.files);
  const describe = () => {
    if (breakpoint.kind !== 'line') {
      const text = breakpoint.kind === 'time' ? String(breakpoint.time) : breakpoint.text;
      return { label: t.inputs[breakpoint.kind], text, place: null };
    }
    const { file, line } = breakpoint;
    const text = files.find(({ name }) => name === file)?.text.split('\n', line)[line - 1] ?? '';
    const label = file === files[0].name ? ui.line(line) : `${file}, ${ui.line(line)}`;
    return { label, text: text.trim() || '–', place: { file, line, from: 0, to: 0 } };
  };
  const { label, text, place } = describe();
  const name = place ? label : `${label} ${text}`;
  const toggle = () =>
    changeBreakpoints((all) => all.map((each) => (each.id === id ? { ...each, isOn: !isOn } : each)));
  return (
    <li data-hit={isHit || undefined}>
      <Checkbox size="xs" aria-label={name} checked={isOn} onChange={toggle} />
      <span className={classes.where}>{label}</span>
      <CodeLink text={text} place={place} />
      <IconButton icon={X} label={t.remove(name)} onClick={() => removeBreakpoint(id)} />
      {fault && isOn && !isStale && (
        <p className={classes.fault}>
          <Fault fault={fault} />
        </p>
      )}
    </li>
  );
}

/** Nothing if the text is not what that kind needs. */
function breakpointFrom(kind: Kind, text: string): NewBreakpoint | undefined {
  if (kind === 'condition') {
    return text ? { kind, text } : undefined;
  }
  const number = text ? Number(text.replace(',', '.')) : NaN;
  if (kind === 'time') {
    return Number.isFinite(number) && number >= 0 ? { kind, time: number } : undefined;
  }
  return Number.isSafeInteger(number) && number > 0 ? { kind, file: currentFile().name, line: number } : undefined;
}

const examples = { condition: 'Q$Line > 5', time: '480', line: '12' };

function Form() {
  const t = debugTexts.use();
  const [kind, setKind] = useState<Kind>('condition');
  const [text, setText] = useState('');
  const [error, setError] = useState<ReactNode>();

  async function submit() {
    const breakpoint = breakpointFrom(kind, text.trim());
    if (!breakpoint) {
      setError(t.needs[kind]);
      return;
    }
    // If it cannot be checked now, the simulation will show its fault in the list.
    const [fault] = await checkBreakpoints([{ ...breakpoint, id: 1 }]).catch(() => []);
    setError(fault && <Fault fault={fault} />);
    if (!fault) {
      addBreakpoint(breakpoint);
      setText('');
    }
  }

  return (
    <form
      className={classes.form}
      onSubmit={(event) => {
        event.preventDefault();
        void submit();
      }}
    >
      <NativeSelect
        size="xs"
        aria-label={t.breakpointKind}
        data={Object.entries(t.breakpointKinds).map(([value, label]) => ({ value, label }))}
        value={kind}
        onChange={(event) => {
          setKind(event.currentTarget.value as Kind);
          setError(undefined);
        }}
      />
      <TextInput
        size="xs"
        aria-label={t.inputs[kind]}
        placeholder={examples[kind]}
        spellCheck={false}
        autoCapitalize="off"
        value={text}
        error={error}
        errorProps={{ role: 'alert' }}
        onChange={(event) => {
          setText(event.currentTarget.value);
          setError(undefined);
        }}
      />
      <Button variant="default" type="submit">
        {t.add}
      </Button>
    </form>
  );
}
