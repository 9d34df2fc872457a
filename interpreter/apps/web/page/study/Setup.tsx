// The form of a study. The module checks it, and each problem is shown at its field.
import { Anchor, Autocomplete, Button, Input, NativeSelect, SegmentedControl, TextInput } from '@mantine/core';
import { Plus, X } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { runSettings } from '../run/settings';
import { showManual } from '../ui/navigation';
import { MessageNotice, Notice } from '../ui/Notice';
import { brief } from '../ui/numbers';
import { IconButton, Section } from '../ui/parts';
import { useModel } from '../workspace/workspace';
import { Command } from './Command';
import {
  constraintText,
  hasCap,
  isPlain,
  namedMeasures,
  plainReplications,
  relations,
  searches,
  studyForm,
  studyInput,
  sweepText,
  type Form,
} from './form';
import type { Choices, Problem, Suggestion } from './protocol';
import type { Review } from './review';
import classes from './Study.module.css';
import { describe, studyTexts } from './texts';

const { change } = studyForm;
const mostChips = 6;
const mostMessages = 3;
const code = { input: classes.code };

const replaced = <Row,>(rows: Row[], index: number, changes: Partial<Row>) =>
  rows.map((row, place) => (place === index ? { ...row, ...changes } : row));

interface Context {
  form: Form;
  review: Review;
  /** The cause, if that option is at fault. `text` tells repeated ones apart. */
  fault: (option: string, text?: string) => string | undefined;
  /** The message for a field that must be filled in and is not, once the user has tried to run the study. */
  lack: (text: string) => string | undefined;
}

// These options have a field that shows their problems.
const optionsWithFields = new Set(
  [
    'measure',
    'replications',
    'precision',
    'max-replications',
    'confidence',
    'seed',
    'warmup',
    'sweep',
    'minimize',
    'maximize',
    'subject-to',
  ].map((name) => `--${name}`),
);

export function Setup({ review, hasTried }: { review: Review; hasTried: boolean }) {
  const t = studyTexts.use();
  const model = useModel((whole) => whole);
  const { choices, problem } = review;
  const context: Context = {
    form: studyForm.of(model),
    review,
    fault: (option, text) =>
      problem?.option === option && (text === undefined || text === problem.text.trim()) ? problem.cause : undefined,
    lack: (text) => (hasTried && text.trim() === '' ? t.required : undefined),
  };
  return (
    <div className={classes.setup}>
      <p className={classes.purpose}>
        {t.purpose}{' '}
        <Anchor component="button" inherit underline="always" onClick={() => showManual({ page: 'studies.md' })}>
          {t.learnMore}
        </Anchor>
      </p>
      <ModelProblems choices={choices} problem={problem} />
      {runSettings.of(model).asWorld && <Notice severity="note">{t.notAsWorld}</Notice>}
      <div className={classes.columns}>
        <div>
          <Measures {...context} />
          <Replications {...context} />
        </div>
        <div>
          <Sweeps {...context} />
          {context.form.sweeps.length > 0 && <Search {...context} />}
          <Command words={studyInput(model).arguments} />
        </div>
      </div>
    </div>
  );
}

function ModelProblems({ choices, problem }: { choices?: Choices; problem?: Problem }) {
  const t = studyTexts.use();
  if (choices && !choices.canRun) {
    const errors = choices.messages.filter(({ severity }) => severity === 'error' || severity === 'limit');
    return (
      <div className={classes.notices} data-problem tabIndex={-1}>
        <p className={classes.hint}>{t.mendModel}</p>
        {errors.slice(0, mostMessages).map((message, index) => (
          <MessageNotice key={index} message={message} />
        ))}
      </div>
    );
  }
  if (problem && !optionsWithFields.has(problem.option)) {
    return (
      <div data-problem tabIndex={-1}>
        <Notice severity="error">{inEnglish(problem.cause)}</Notice>
      </div>
    );
  }
  return choices?.lacksStart && <Notice severity="warning">{t.lacksStart}</Notice>;
}

const inEnglish = (cause?: string) => cause && <span lang="en">{cause}</span>;

/** One of each meaning first, so that a model's many queues do not crowd out the rest. */
function mixed(suggestions: Suggestion[]): Suggestion[] {
  const counts = new Map<string, number>();
  const ranked = suggestions.map((suggestion) => {
    const rank = counts.get(suggestion.meaning) ?? 0;
    counts.set(suggestion.meaning, rank + 1);
    return { suggestion, rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ suggestion }) => suggestion);
}

function Measures({ form, review, fault }: Context) {
  const t = studyTexts.use();
  const suggestions = review.choices?.measures ?? [];
  const unused = mixed(suggestions).filter(({ text }) => !form.measures.includes(text));
  const add = (text: string) => change({ measures: [...form.measures, text] });
  return (
    <Section title={t.measures}>
      <div className={classes.fields}>
        {form.measures.map((text, index) => (
          <Row
            key={index}
            name={t.measure(index + 1)}
            onRemove={() => change({ measures: form.measures.toSpliced(index, 1) })}
          >
            <Expression
              label={t.measure(index + 1)}
              value={text}
              suggestions={suggestions}
              error={inEnglish(fault('--measure', text.trim()))}
              onChange={(typed) => change({ measures: form.measures.with(index, typed) })}
            />
          </Row>
        ))}
        {namedMeasures(form).length === 0 && !searches(form) && <p className={classes.hint}>{t.noMeasures}</p>}
        <div className={classes.chips}>
          {unused.slice(0, mostChips).map((suggestion) => (
            <AddButton key={suggestion.text} onClick={() => add(suggestion.text)}>
              {describe(t, suggestion)}
            </AddButton>
          ))}
          <AddButton onClick={() => add('')}>{t.otherMeasure}</AddButton>
        </div>
      </div>
    </Section>
  );
}

function Replications({ form, fault, lack }: Context) {
  const t = studyTexts.use();
  const lacksMeasure = namedMeasures(form).length === 0 && !searches(form);
  const number = (
    field: 'replications' | 'precisionPercent' | 'mostReplications' | 'confidencePercent' | 'seed' | 'warmupTime',
    option: string,
    more: { placeholder?: string; unit?: string; error?: string } = {},
  ) => (
    <TextInput
      size="xs"
      inputMode="decimal"
      label={t.fields[field]}
      value={form[field]}
      placeholder={more.placeholder}
      rightSection={more.unit}
      error={more.error ?? (fault(option) && (form[field].trim() === '' ? lack('') : t.allowed[field]))}
      onChange={(event) => change({ [field]: event.currentTarget.value })}
    />
  );
  const sizeHint = form.size === 'automatic' && isPlain(form) ? t.plainSize(plainReplications) : t.sizeHints[form.size];
  return (
    <Section title={t.replications}>
      <div className={classes.fields}>
        <Choice
          label={t.size}
          names={t.sizes}
          value={form.size}
          hint={sizeHint}
          onChange={(size) => change({ size })}
        />
        <div className={classes.numbers}>
          {form.size === 'count' && number('replications', '--replications')}
          {form.size === 'precision' &&
            number('precisionPercent', '--precision', { unit: '%', error: lacksMeasure ? t.needsMeasure : undefined })}
          {hasCap(form) && number('mostReplications', '--max-replications', { placeholder: '10000' })}
          {number('confidencePercent', '--confidence', { placeholder: '95', unit: '%' })}
          {number('seed', '--seed', { placeholder: '1' })}
        </div>
        <Choice
          label={t.warmup}
          names={t.warmups}
          value={form.warmup}
          hint={t.warmupHints[form.warmup]}
          onChange={(warmup) => change({ warmup })}
        />
        {form.warmup === 'time' && <div className={classes.numbers}>{number('warmupTime', '--warmup')}</div>}
      </div>
    </Section>
  );
}

function Sweeps({ form, review, fault, lack }: Context) {
  const t = studyTexts.use();
  const { choices, plan } = review;
  const definitions = choices?.definitions ?? [];
  const unused = definitions.filter(({ name }) => !form.sweeps.some((sweep) => sweep.name === name));
  const add = (name: string) => change({ sweeps: [...form.sweeps, { name, values: '' }] });
  const hasNone = choices?.canRun && definitions.length === 0;
  return (
    <Section
      title={t.sweeps}
      actions={plan && plan.scenarios > 1 && <span className={classes.count}>{t.scenarios(plan.scenarios)}</span>}
    >
      <div className={classes.fields}>
        {form.sweeps.map((sweep, index) => {
          const edit = (changes: Partial<typeof sweep>) => change({ sweeps: replaced(form.sweeps, index, changes) });
          const values = plan?.factors[index]?.values;
          const present = definitions.find(({ name }) => name === sweep.name)?.value;
          return (
            <Row key={index} name={sweep.name} onRemove={() => change({ sweeps: form.sweeps.toSpliced(index, 1) })}>
              <NativeSelect
                size="xs"
                className={classes.name}
                classNames={code}
                aria-label={t.factor(index + 1)}
                data={[sweep.name, ...unused.map(({ name }) => name)]}
                value={sweep.name}
                onChange={(event) => edit({ name: event.currentTarget.value })}
              />
              <TextInput
                size="xs"
                className={classes.wide}
                classNames={code}
                inputWrapperOrder={['input', 'description', 'error']}
                spellCheck={false}
                ref={focusIfNew}
                aria-label={t.valuesOf(sweep.name)}
                placeholder="1..5"
                description={
                  values ? listed(values) : typeof present === 'number' && t.presentValue(brief(present, 10))
                }
                value={sweep.values}
                error={sweep.values.trim() === '' ? lack('') : inEnglish(fault('--sweep', sweepText(sweep)))}
                onChange={(event) => edit({ values: event.currentTarget.value })}
              />
            </Row>
          );
        })}
        <p className={classes.hint}>
          {form.sweeps.length > 0 ? t.valuesHint : hasNone ? t.nothingToSweep : t.sweepHint}
        </p>
        {hasNone && form.sweeps.length === 0 && (
          <pre className={classes.sample}>{'Service  EQU      4\n         ADVANCE  Service'}</pre>
        )}
        {unused.length > 0 && (
          <div className={classes.chips}>
            {unused.slice(0, mostChips).map(({ name, isCapacity }) => (
              <AddButton key={name} onClick={() => add(name)}>
                {isCapacity ? t.capacityOf(name) : name}
              </AddButton>
            ))}
            {unused.length > mostChips && (
              <AddButton onClick={() => add(unused[mostChips]?.name ?? '')}>{t.otherFactor}</AddButton>
            )}
          </div>
        )}
      </div>
    </Section>
  );
}

/** As the module has read them, so that a decimal comma does not go unseen. */
function listed(values: number[]): string {
  return (values.length > 10 ? [...values.slice(0, 6), '…', ...values.slice(-1)] : values).join(' · ');
}

function Search({ form, review, fault, lack }: Context) {
  const t = studyTexts.use();
  const suggestions = review.choices?.measures ?? [];
  const add = () => change({ constraints: [...form.constraints, { measure: '', relation: '<=', bound: '' }] });
  return (
    <Section title={t.search}>
      <div className={classes.fields}>
        <Choice
          label={t.goal}
          names={t.goals}
          value={form.goal}
          hint={t.goalHint}
          onChange={(goal) => change({ goal })}
        />
        {form.goal !== 'none' && (
          <>
            <Expression
              label={t.objective}
              isLabelled
              value={form.objective}
              suggestions={suggestions}
              error={form.objective.trim() === '' ? lack('') : inEnglish(fault(`--${form.goal}`))}
              onChange={(objective) => change({ objective })}
            />
            {form.constraints.map((constraint, index) => {
              const edit = (changes: Partial<typeof constraint>) =>
                change({ constraints: replaced(form.constraints, index, changes) });
              const isWrong = fault('--subject-to', constraintText(constraint).trim());
              const { measure, bound } = constraint;
              return (
                <Row
                  key={index}
                  name={t.constraint(index + 1)}
                  onRemove={() => change({ constraints: form.constraints.toSpliced(index, 1) })}
                >
                  <Expression
                    label={t.constraint(index + 1)}
                    value={measure}
                    suggestions={suggestions}
                    error={measure.trim() === '' ? bound && lack('') : inEnglish(fault('--subject-to', measure.trim()))}
                    onChange={(typed) => edit({ measure: typed })}
                  />
                  <NativeSelect
                    size="xs"
                    classNames={code}
                    aria-label={t.relation(index + 1)}
                    data={relations}
                    value={constraint.relation}
                    onChange={(event) => edit({ relation: event.currentTarget.value as typeof constraint.relation })}
                  />
                  <TextInput
                    size="xs"
                    className={classes.bound}
                    aria-label={t.bound(index + 1)}
                    placeholder={t.number}
                    value={bound}
                    error={isWrong && (bound.trim() === '' ? lack('') : t.allowed.bound)}
                    onChange={(event) => edit({ bound: event.currentTarget.value })}
                  />
                </Row>
              );
            })}
            <div className={classes.chips}>
              <AddButton onClick={add}>{t.addConstraint}</AddButton>
            </div>
          </>
        )}
      </div>
    </Section>
  );
}

/** A row that the user has just added takes the keyboard. Its button may be gone by then. */
function focusIfNew(field: HTMLInputElement | null) {
  if (field?.value === '' && document.activeElement?.matches(`body, .${classes.chips} button`)) {
    field.focus();
  }
}

function Expression(props: {
  label: string;
  isLabelled?: boolean;
  value: string;
  suggestions: Suggestion[];
  error: ReactNode;
  onChange: (text: string) => void;
}) {
  const t = studyTexts.use();
  const meanings = new Map(props.suggestions.map((each) => [each.text, describe(t, each)]));
  const matches = (search: string) =>
    [...meanings]
      .filter(
        ([text, meaning]) =>
          text !== search && `${text} ${meaning}`.toLowerCase().includes(search.trim().toLowerCase()),
      )
      .slice(0, 100)
      .map(([text]) => ({ value: text, label: text }));
  return (
    <Autocomplete
      size="xs"
      className={props.isLabelled ? undefined : classes.wide}
      classNames={code}
      inputWrapperOrder={['label', 'input', 'description', 'error']}
      spellCheck={false}
      ref={focusIfNew}
      {...(props.isLabelled ? { label: props.label } : { 'aria-label': props.label })}
      placeholder={t.expression}
      description={meanings.get(props.value.trim())}
      data={[...meanings.keys()]}
      filter={({ search }) => matches(search)}
      renderOption={({ option }) => (
        <span className={classes.option}>
          <code>{option.value}</code> <span>{meanings.get(option.value)}</span>
        </span>
      )}
      value={props.value}
      error={props.error}
      onChange={props.onChange}
    />
  );
}

function Choice<Value extends string>(props: {
  label: string;
  names: Record<Value, string>;
  value: Value;
  hint: string;
  onChange: (value: Value) => void;
}) {
  const id = useId();
  const data = Object.entries<string>(props.names).map(([value, label]) => ({ value, label }));
  return (
    <div className={classes.choice}>
      <Input.Label size="xs" labelElement="div" id={`${id}-label`}>
        {props.label}
      </Input.Label>
      <SegmentedControl
        size="xs"
        aria-labelledby={`${id}-label`}
        aria-describedby={`${id}-hint`}
        data={data}
        value={props.value}
        onChange={(value) => props.onChange(value as Value)}
      />
      <p id={`${id}-hint`} className={classes.hint}>
        {props.hint}
      </p>
    </div>
  );
}

function Row({ name, onRemove, children }: { name: string; onRemove: () => void; children: ReactNode }) {
  const t = studyTexts.use();
  return (
    <div className={classes.row}>
      {children}
      <IconButton icon={X} label={t.remove(name)} onClick={onRemove} />
    </div>
  );
}

function AddButton({ onClick, children }: { onClick: () => void; children: string }) {
  return (
    <Button
      variant="default"
      size="compact-xs"
      className={classes.chip}
      leftSection={<Plus size={13} />}
      onClick={onClick}
    >
      {children}
    </Button>
  );
}
