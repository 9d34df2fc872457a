// The requests of a study. module/studying.cpp answers them.
import type { Message, ModelInput } from '../interpreter/protocol';

export type Meaning =
  | 'meanWait'
  | 'meanLength'
  | 'greatestLength'
  | 'utilisation'
  | 'meanContent'
  | 'meanStay'
  | 'tableMean'
  | 'finalValue'
  | 'entries';

export interface Suggestion {
  text: string;
  meaning: Meaning;
  entity: string;
}

/** What a model offers to the form. */
export interface Choices {
  messages: Message[];
  canRun: boolean;
  lacksStart: boolean;
  measures: Suggestion[];
  definitions: { name: string; isCapacity: boolean; value: number | null }[];
}

/** `option` and its `text` are empty if no one of them is at fault. */
export interface Problem {
  option: string;
  text: string;
  cause: string;
}

export interface Plan {
  factors: { name: string; values: number[] }[];
  scenarios: number;
  /** If not, every statistic of the report is a measure. */
  namesMeasures: boolean;
  hasFixedSize: boolean;
  choosesWarmup: boolean;
  confidence: number;
  seed: string;
  goal: { measure: number; maximises: boolean; constraints: string[] } | null;
}

/** Tasks that do not depend on each other. */
export interface Round {
  stage: 'pilots' | 'replications' | 'drawChecks' | 'finished';
  size: number;
}

export type Figure = 'mean' | 'deviation' | 'low' | 'high';

/** What the values cannot tell is NaN, and its figure is empty. */
export type Estimate = Record<Figure, number> & { count: number; figures: Record<Figure, string> };

export interface Scenario {
  name: string;
  /** By factor. */
  values: number[];
  /** The scenario that its differences are from. */
  neighbour: number | null;
  completed: number;
  stopped: number;
  isExact: boolean;
  /** By measure. */
  estimates: Estimate[];
  differences: Estimate[];
}

export type Standing = 'feasible' | 'borderline' | 'beaten' | 'infeasible' | 'stopped' | 'unmeasured';

export interface Verdict {
  standings: Standing[];
  leaders: number[];
  isClear: boolean;
  isConfident: boolean;
}

/** analysis/study/warnings.hpp says what `subject` and `amount` are. */
export interface Warning {
  kind:
    | 'unusedEntity'
    | 'unsettledPilots'
    | 'runsTooShort'
    | 'emptyMean'
    | 'growingQueue'
    | 'stopped'
    | 'cutShort'
    | 'missedPrecision'
    | 'reachedMost';
  message: string;
  scenario: number | null;
  subject: string;
  amount: number;
}

/** A replication that ended with an error. Its `arguments` run it alone. */
export interface Stop {
  scenario: number;
  replication: number;
  cause: string;
  diagnostic: string;
  arguments: string[];
}

export interface Findings {
  measures: string[];
  measuresLeftOut: number;
  scenarios: Scenario[];
  warmup: number;
  verdict: Verdict | null;
  caveat: { replications: number; share: number; hasConstants: boolean } | null;
  warnings: Warning[];
  runWarnings: string[];
  stops: Stop[];
  writesFiles: boolean;
}

export type Format = 'text' | 'csv' | 'json';

declare module '../interpreter/protocol' {
  interface Requests {
    studyChoices: { question: ModelInput; answer: Choices };
    checkStudy: { question: ModelInput; answer: { plan?: Plan; problem?: Problem } };

    // Of the coordinator. Tasks and results are texts that only the module reads. `raw` is a piece of the raw CSV.
    beginStudy: { question: ModelInput; answer: { plan: Plan; round: Round; raw: string } };
    studyTasks: { question: { first: number; count: number }; answer: string };
    takeResults: { question: string; answer: string };
    studyRound: { question: null; answer: Round };
    studyFindings: { question: null; answer: Findings };
    studyDocument: { question: { format: Format; commands: string[] }; answer: string };

    // Of a performer.
    joinStudy: { question: ModelInput; answer: null };
    performTasks: { question: string; answer: { results: string; hasMetLimit: boolean } };
  }
}
