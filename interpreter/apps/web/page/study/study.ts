// The latest study: it begins one, follows it round by round, and keeps its findings.
import { create } from 'zustand';
import { Abandoned, Interpreter } from '../interpreter/interpreter';
import type { ModelInput } from '../interpreter/protocol';
import { currentModel } from '../workspace/workspace';
import { Crew } from './crew';
import { studyInput } from './form';
import type { Findings, Format, Plan, Round } from './protocol';
import { commandOf, useShell } from './shell';

export interface Study {
  modelId: string;
  input: ModelInput;
  status: 'running' | 'stopped' | 'failed' | 'done';
  failure?: Error;
  plan?: Plan;
  findings?: Findings;
  /** Of the present round and those before it. Later rounds depend on the results. */
  progress: { stage: Round['stage']; done: number; expected: number };
  /** The raw CSV in pieces, unless it has grown too large. */
  raw?: string[];
}

/** Between two looks at the findings so far. Each estimate in them adds one more. */
const lookMilliseconds = 600;
export const mostRawMegabytes = 64;

export const useStudy = create<{ study?: Study }>(() => ({}));

// It keeps the findings until the next study, for the downloads.
const coordinator = new Interpreter();

class Conductor {
  readonly #crew: Crew;
  #study: Study;
  #rawLength = 0;
  #nextLook = 0;

  constructor(modelId: string, input: ModelInput) {
    this.#crew = new Crew(input);
    this.#study = {
      modelId,
      input,
      status: 'running',
      progress: { stage: 'replications', done: 0, expected: 0 },
      raw: [],
    };
  }

  async conduct() {
    this.#change({});
    let ending: Partial<Study> = { status: 'done' };
    try {
      await this.#performRounds();
    } catch (error) {
      ending = error instanceof Abandoned ? { status: 'stopped' } : { status: 'failed', failure: error as Error };
    }
    this.stop();
    // If the coordinator itself is lost, the last findings stay.
    await this.#look().catch(() => undefined);
    this.#change(ending);
  }

  stop() {
    this.#crew.dismiss();
  }

  async #performRounds() {
    const { plan, round: first, raw } = await coordinator.ask('beginStudy', this.#study.input);
    this.#change({ plan });
    this.#keepRaw(raw);
    for (let round = first; round.stage !== 'finished'; round = await coordinator.ask('studyRound', null)) {
      await this.#performRound(round);
    }
  }

  async #performRound({ stage, size }: Round) {
    // Pilots and replications are counted apart, and the quick checks for draws not at all.
    const isCounted = stage !== 'drawChecks';
    if (isCounted) {
      const done = this.#study.progress.stage === stage ? this.#study.progress.done : 0;
      this.#change({ progress: { stage, done, expected: done + size } });
    }
    await this.#crew.perform({
      size,
      tasks: (first, count) => coordinator.ask('studyTasks', { first, count }),
      take: async (results, count) => {
        this.#keepRaw(await coordinator.ask('takeResults', results));
        const { progress } = this.#study;
        this.#change({ progress: { ...progress, done: progress.done + (isCounted ? count : 0) } });
        if (stage === 'replications' && performance.now() > this.#nextLook) {
          await this.#look();
        }
      },
    });
  }

  /** Shows the findings so far. Large ones are fetched seldom, so that they do not hold the study up. */
  async #look() {
    if (this.#study.plan && conductor === this) {
      const findings = await coordinator.ask('studyFindings', null);
      this.#change({ findings });
      const estimates = findings.scenarios.length * findings.measures.length;
      this.#nextLook = performance.now() + lookMilliseconds + estimates;
    }
  }

  #keepRaw(lines: string) {
    this.#rawLength += lines.length;
    if (this.#rawLength > mostRawMegabytes * 2 ** 20) {
      this.#change({ raw: undefined });
    }
    this.#study.raw?.push(lines);
  }

  #change(changes: Partial<Study>) {
    this.#study = { ...this.#study, ...changes };
    if (conductor === this) {
      useStudy.setState({ study: this.#study });
    }
  }
}

let conductor: Conductor | undefined;

/** Of the current model, as its form says. It takes the place of any earlier study. */
export function beginStudy(): void {
  const model = currentModel();
  conductor?.stop();
  coordinator.restart();
  conductor = new Conductor(model.id, studyInput(model));
  void conductor.conduct();
}

/** The findings so far stay. */
export const stopStudy = () => conductor?.stop();

/** The findings as the command line would print them. */
export function documentOf(findings: Findings, format: Format): Promise<string> {
  const commands = findings.stops.map((stop) => commandOf(stop.arguments, useShell.getState().shell));
  return coordinator.ask('studyDocument', { format, commands });
}
