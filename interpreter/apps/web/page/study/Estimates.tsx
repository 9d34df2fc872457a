// The means of a study with their intervals: a table of measures, or for a sweep a curve and tables for each measure.
import { Select, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import { useState } from 'react';
import { DataTable, type TableColumn } from '../ui/DataTable';
import { Section } from '../ui/parts';
import { Curves } from './Curves';
import type { Estimate, Findings, Plan, Scenario } from './protocol';
import { useSuggestions } from './review';
import classes from './Study.module.css';
import { describe, percent, studyTexts, type StudyTexts } from './texts';

/** With more measures than this, one is chosen from a list. */
const mostUnfolded = 6;

interface Props {
  plan: Plan;
  findings: Findings;
}

/** The objective comes first. Of a report's statistics, the counts of blocks are many and say least. */
function ranked({ plan, findings }: Props): number[] {
  const rank = (measure: number) => {
    const name = findings.measures[measure] ?? '';
    if (plan.namesMeasures) {
      return measure === plan.goal?.measure ? 0 : 1;
    }
    return /\.(utilisation|average_time|average_content|mean)$/.test(name) ? 0 : name.startsWith('blocks.') ? 2 : 1;
  };
  return [...findings.measures.keys()].sort((a, b) => rank(a) - rank(b));
}

/** What a measure means, if it is one that the form suggests. */
function useMeanings(): (text: string) => string | undefined {
  const t = studyTexts.use();
  const suggestions = useSuggestions();
  return (text) => {
    const suggestion = suggestions?.find((each) => each.text === text);
    return suggestion && describe(t, suggestion);
  };
}

function estimateColumns<Row extends { estimate: Estimate }>(t: StudyTexts, plan: Plan): TableColumn<Row>[] {
  const confidence = percent(plan.confidence);
  return [
    {
      heading: t.columns.mean,
      meaning: t.meanings.mean,
      isNumeric: true,
      value: ({ estimate }) => estimate.mean,
      show: ({ estimate }) => <b className={classes.mean}>{estimate.figures.mean || '–'}</b>,
    },
    {
      heading: t.interval(confidence),
      meaning: t.intervalMeaning(confidence),
      isNumeric: true,
      value: ({ estimate }) => estimate.low,
      show: ({ estimate: { figures } }) => (figures.low ? `${figures.low} … ${figures.high}` : '–'),
    },
    {
      heading: t.columns.deviation,
      meaning: t.meanings.deviation,
      isNumeric: true,
      value: ({ estimate }) => estimate.deviation,
      show: ({ estimate }) => estimate.figures.deviation || '–',
    },
    { heading: t.columns.count, meaning: t.meanings.count, isNumeric: true, value: ({ estimate }) => estimate.count },
  ];
}

export function SingleScenario(props: Props) {
  const t = studyTexts.use();
  const { plan, findings } = props;
  const meaningOf = useMeanings();
  const [filter, setFilter] = useState('');
  const rows = ranked(props)
    .map((measure) => ({
      name: findings.measures[measure] ?? '',
      estimate: findings.scenarios[0]?.estimates[measure] as Estimate,
    }))
    .filter(({ name }) => name.toLowerCase().includes(filter.trim().toLowerCase()));
  const name: TableColumn<(typeof rows)[number]> = {
    heading: t.columns.measure,
    value: (row) => row.name,
    show: (row) => (
      <span className={classes.measure}>
        <code>{row.name}</code> <span>{meaningOf(row.name)}</span>
      </span>
    ),
  };
  const actions = !plan.namesMeasures && (
    <TextInput
      size="xs"
      type="search"
      aria-label={t.filter}
      placeholder={t.filter}
      leftSection={<Search size={14} />}
      value={filter}
      onChange={(event) => setFilter(event.currentTarget.value)}
    />
  );
  return (
    <Section title={t.means} actions={actions} flush>
      <DataTable label={t.means} rows={rows} columns={[name, ...estimateColumns(t, plan)]} />
    </Section>
  );
}

export function Comparisons(props: Props) {
  const t = studyTexts.use();
  const { measures } = props.findings;
  const order = ranked(props);
  const [chosen, setChosen] = useState<string | null>(null);
  if (order.length <= mostUnfolded) {
    return order.map((measure) => <Comparison key={measure} {...props} measure={measure} />);
  }
  const measure = order.find((each) => measures[each] === chosen) ?? order[0] ?? 0;
  return (
    <>
      <Select
        size="xs"
        classNames={{ input: classes.code, option: classes.code }}
        label={t.columns.measure}
        searchable
        limit={300}
        allowDeselect={false}
        data={[...new Set(order.map((each) => measures[each] ?? ''))]}
        value={measures[measure]}
        onChange={setChosen}
      />
      <Comparison {...props} measure={measure} />
    </>
  );
}

interface ScenarioRow {
  index: number;
  scenario: Scenario;
  estimate: Estimate;
}

function Comparison({ plan, findings, measure }: Props & { measure: number }) {
  const t = studyTexts.use();
  const { scenarios, verdict } = findings;
  const name = findings.measures[measure] ?? '';
  const meaning = useMeanings()(name);
  const rowsOf = (part: 'estimates' | 'differences'): ScenarioRow[] =>
    scenarios.flatMap((scenario, index) => {
      const estimate = scenario[part][measure];
      return estimate ? { index, scenario, estimate } : [];
    });
  const factors = plan.factors.map((factor, place): TableColumn<ScenarioRow> => ({
    heading: <code>{factor.name}</code>,
    value: ({ scenario }) => scenario.values[place] ?? null,
  }));
  const isBest = ({ index }: ScenarioRow) => verdict?.isClear === true && verdict.leaders[0] === index;
  const standing: TableColumn<ScenarioRow> = {
    heading: t.columns.standing,
    value: (row) => (isBest(row) ? t.isBest : t.standings[verdict?.standings[row.index] ?? 'feasible']),
  };
  const pair: TableColumn<ScenarioRow> = {
    heading: t.columns.change,
    value: ({ index }) => index,
    show: ({ scenario }) => <code>{changeOf(plan, scenarios[scenario.neighbour ?? 0] as Scenario, scenario)}</code>,
  };
  const effect: TableColumn<ScenarioRow> = {
    heading: t.columns.effect,
    meaning: t.meanings.effect,
    value: ({ estimate: { low, high } }) =>
      low > 0 ? t.rises : high < 0 ? t.falls : low === high ? t.same : t.unclear,
  };
  const columns = estimateColumns<ScenarioRow>(t, plan);
  return (
    <Section title={meaning ? `${name} · ${meaning}` : name} flush>
      <Curves plan={plan} findings={findings} measure={measure} />
      <DataTable
        label={t.meansOf(name)}
        rows={rowsOf('estimates')}
        columns={[...factors, ...columns, ...(verdict && measure === plan.goal?.measure ? [standing] : [])]}
        isMarked={isBest}
      />
      {scenarios.length > 1 && (
        <details className={classes.differences}>
          <summary>{t.differences}</summary>
          <p className={classes.hint}>{t.differencesHint}</p>
          <DataTable label={t.differencesOf(name)} rows={rowsOf('differences')} columns={[pair, ...columns, effect]} />
        </details>
      )}
    </Section>
  );
}

/** "Gap=1 Tellers=5 → 6" */
function changeOf(plan: Plan, from: Scenario, to: Scenario): string {
  return plan.factors
    .map(({ name }, place) => `${name}=${[...new Set([from.values[place], to.values[place]])].join('→')}`)
    .join(' ');
}
