// The runs that have been made since the page was opened, and which of them the results show.
import { create } from 'zustand';
import type { Frame, WrittenFiles } from '../simulation/protocol';
import { useModel, type Model } from '../workspace/workspace';
import { runTexts } from './texts';
import { itemsOf, type Records, type Transcript } from './transcript';

export interface Run {
  /** The serial of its simulation. */
  id: number;
  /** Among the runs of its model. */
  number: number;
  /** The user's, or empty. */
  name: string;
  began: Date;
  /** With the text and the settings that it had then. */
  model: Model;
  status: Frame['status'];
  clock: number;
  failure?: Error;
  transcript: Transcript;
  /** These two are fetched when it comes to rest. */
  records?: Records;
  written?: Omit<WrittenFiles, 'output'>;
}

export type ReportForm = 'tables' | 'text';

interface Runs {
  /** The newest is the first. */
  runs: Run[];
  /** Without a choice, the results show the model's newest run, and its last report. */
  shownId?: number;
  reportNumbers: Record<number, number | undefined>;
  comparedId?: number;
  form: ReportForm;
  showsAllColumns: boolean;
}

export const useRuns = create<Runs>(() => ({ runs: [], reportNumbers: {}, form: 'tables', showsAllColumns: false }));

export const mostRunsOfAModel = 20;
/** Of all runs together. It is met only by floods, and by files of many megabytes. */
const mostCharacters = 50_000_000;

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

const sizeOf = ({ model, transcript, records, written }: Run) =>
  sum(model.files.map((file) => file.text.length)) +
  sum(transcript.items.map((item) => ('text' in item ? item.text : item.message.rendered).length)) +
  sum(written?.files.map((file) => file.content.length) ?? []) +
  (records ? records.csv.length + records.json.length : 0);

const hasResults = ({ transcript, written }: Run) =>
  transcript.items.some(({ kind }) => kind === 'report' || kind === 'line') || Boolean(written?.files.length);

/** Those that there is room for beside a new run of `model`. The last one and those with names have the first claim. */
function keptBeside(runs: Run[], model: Model): Run[] {
  const [last, ...earlier] = runs.filter(hasResults);
  const claims = last ? [last, ...earlier.filter((run) => run.name), ...earlier.filter((run) => !run.name)] : [];
  let places = mostRunsOfAModel - 1;
  let room = mostCharacters;
  return claims
    .filter((run) => run.model.id !== model.id || places-- > 0)
    .filter((run) => (room -= sizeOf(run)) >= 0 || run === last)
    .sort((a, b) => b.id - a.id);
}

export function addRun(run: Omit<Run, 'number'>): void {
  useRuns.setState(({ runs }) => {
    const kept = keptBeside(runs, run.model);
    const number = (kept.find(({ model }) => model.id === run.model.id)?.number ?? 0) + 1;
    return { runs: [{ ...run, number }, ...kept], shownId: undefined, comparedId: undefined, reportNumbers: {} };
  });
}

export function changeRun(id: number, change: (run: Run) => Partial<Run>): void {
  useRuns.setState(({ runs }) => ({ runs: runs.map((run) => (run.id === id ? { ...run, ...change(run) } : run)) }));
}

export const showNewest = () => useRuns.setState({ shownId: undefined, comparedId: undefined, reportNumbers: {} });

export const chooseReport = (run: Run, number: number) =>
  useRuns.setState(({ reportNumbers }) => ({ reportNumbers: { ...reportNumbers, [run.id]: number } }));

/** Of the current model. */
export function useShownRun(): Run | undefined {
  const modelId = useModel((model) => model.id);
  return useRuns(({ runs, shownId }) => {
    const own = runs.filter((run) => run.model.id === modelId);
    return own.find((run) => run.id === shownId) ?? own[0];
  });
}

export const reportsOf = (run: Run) => itemsOf(run.transcript.items, 'report');

export function useShownReport(run: Run) {
  const number = useRuns(({ reportNumbers }) => reportNumbers[run.id]);
  const reports = reportsOf(run);
  return reports.find((report) => report.number === number) ?? reports.at(-1);
}

const nameOf = (run: Run) => run.name.trim() || runTexts.get().runNumber(run.number);

/** With the name of its model, if that is not the model of `beside`. */
export const titleOf = (run: Run, beside: Run) =>
  run.model.id === beside.model.id ? nameOf(run) : `${run.model.files[0].name}: ${nameOf(run)}`;
