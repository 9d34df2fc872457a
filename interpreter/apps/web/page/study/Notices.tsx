// What a study says in words: its verdict, the conditions that it rests on, and why it may be unreliable.
import { Button } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Notice } from '../ui/Notice';
import { brief } from '../ui/numbers';
import { Section } from '../ui/parts';
import type { Findings, Plan, Standing, Warning } from './protocol';
import { commandOf, useShell } from './shell';
import classes from './Study.module.css';
import { percent, studyTexts, type StudyTexts } from './texts';

const mostNames = 12;
const mostAtFirst = 3;

function namesOf(findings: Findings, scenarios: number[]): string {
  const names = scenarios.slice(0, mostNames).map((scenario) => findings.scenarios[scenario]?.name);
  return names.join(', ') + (scenarios.length > mostNames ? ', …' : '');
}

export function VerdictCard({ plan, findings }: { plan: Plan; findings: Findings }) {
  const t = studyTexts.use();
  const { verdict } = findings;
  if (!verdict || !plan.goal) {
    return null;
  }
  const { measure, maximises, constraints } = plan.goal;
  const leader = findings.scenarios[verdict.leaders[0] ?? -1];
  const leaders = namesOf(findings, verdict.leaders);
  const [headline, reason] = !leader
    ? [t.noneQualifies, '']
    : verdict.isClear
      ? [t.best(leaders), verdict.isConfident ? t.withConfidence(percent(plan.confidence)) : t.tooFewToBeSure]
      : [verdict.leaders.length > 1 ? t.leaders(leaders) : t.mayQualify(leaders), t.moreMayTell];
  const those = (standing: Standing) => {
    const scenarios = [...verdict.standings.keys()].filter((scenario) => verdict.standings[scenario] === standing);
    return scenarios.length > 0 && <p key={standing}>{`${t.standings[standing]}: ${namesOf(findings, scenarios)}.`}</p>;
  };
  return (
    <Notice severity={verdict.isClear && verdict.isConfident ? 'success' : 'warning'}>
      <p className={classes.headline}>{headline}</p>
      <p>
        {t.aim(maximises, findings.measures[measure] ?? '', constraints.join(', '))} {reason}
      </p>
      {(['borderline', 'infeasible', 'unmeasured', 'stopped'] as const).map(those)}
    </Notice>
  );
}

export function Conditions({ plan, findings, isRunning }: { plan: Plan; findings: Findings; isRunning: boolean }) {
  const t = studyTexts.use();
  const { scenarios, caveat, warmup } = findings;
  const counts = scenarios.map(({ completed }) => completed);
  const exact = [...scenarios.keys()].filter((scenario) => scenarios[scenario]?.isExact);
  const sentences = [
    t.made(Math.min(...counts), Math.max(...counts), scenarios.length > 1),
    t.basis(percent(plan.confidence), plan.seed),
    plan.choosesWarmup ? t.chosenWarmup(brief(warmup, 6)) : warmup > 0 && t.givenWarmup(brief(warmup, 10)),
    exact.length === scenarios.length ? t.allExact : exact.length > 0 && t.someExact(namesOf(findings, exact)),
    caveat && t.mayMiss(brief(100 * caveat.share, 2), caveat.hasConstants),
  ];
  return <p className={classes.conditions}>{isRunning ? t.soFar : sentences.filter(Boolean).join(' ')}</p>;
}

function wording(t: StudyTexts, { kind, subject, amount, message }: Warning): ReactNode {
  if (kind === 'unusedEntity' || kind === 'cutShort') {
    return <span lang="en">{message}</span>;
  }
  return t.warnings[kind](subject, brief(amount, 10));
}

export function Warnings({ findings }: { findings: Findings }) {
  const t = studyTexts.use();
  // The same warning for many scenarios is said once.
  const groups = new Map<string, Warning[]>();
  for (const warning of findings.warnings.filter(({ kind }) => kind !== 'cutShort')) {
    const key = warning.scenario === null ? warning.message : [warning.kind, warning.subject, warning.amount].join();
    groups
      .set(key, groups.get(key) ?? [])
      .get(key)
      ?.push(warning);
  }
  const warnings = [...groups].map(([key, group]) => {
    const names = namesOf(
      findings,
      group.flatMap(({ scenario }) => scenario ?? []),
    );
    return (
      <Notice key={key} severity="warning">
        {names && <strong>{names}: </strong>}
        {wording(t, group[0] as Warning)}
      </Notice>
    );
  });
  const fromRuns = findings.runWarnings.map((text) => (
    <Notice key={text} severity="warning">
      <pre className={classes.message} lang="en">
        {text.trimEnd()}
      </pre>
    </Notice>
  ));
  const note = (text: string) => (
    <Notice key={text} severity="note">
      {text}
    </Notice>
  );
  return (
    <Folded
      items={[
        ...warnings,
        ...(findings.measuresLeftOut > 0 ? [note(t.measuresLeftOut(findings.measuresLeftOut))] : []),
        ...(findings.writesFiles ? [note(t.writesFiles)] : []),
        ...fromRuns,
      ]}
      shown={mostAtFirst}
    />
  );
}

export function Stops({ findings }: { findings: Findings }) {
  const t = studyTexts.use();
  const { shell } = useShell();
  const items = findings.stops.map((stop, index) => (
    <div key={index} className={classes.fields}>
      <Notice severity="error">
        <p>
          <strong>
            {[t.replication(stop.replication), namesOf(findings, [stop.scenario])].filter(Boolean).join(', ')}
          </strong>
        </p>
        <pre className={classes.message} lang="en">
          {stop.diagnostic.trimEnd() || stop.cause}
        </pre>
      </Notice>
      <p className={classes.hint}>
        {t.toRunAlone} <code>{commandOf(stop.arguments, shell)}</code>
      </p>
    </div>
  ));
  return (
    <Section title={t.stops}>
      <Folded items={items} shown={1} />
    </Section>
  );
}

function Folded({ items, shown }: { items: ReactNode[]; shown: number }) {
  const t = studyTexts.use();
  const [count, setCount] = useState(shown);
  return (
    <div className={classes.notices}>
      {items.slice(0, count)}
      {items.length > count && (
        <Button variant="default" className={classes.more} onClick={() => setCount(count + 100)}>
          {t.showMore(items.length - count)}
        </Button>
      )}
    </div>
  );
}
