// Talks to the worker. Tasks are done one at a time and in order, so no two can race.
import { Abandoned, Interpreter } from '../interpreter/interpreter';
import { inputOf } from '../run/settings';
import { showView, useNavigation } from '../ui/navigation';
import { currentModel, useWorkspace, type Model } from '../workspace/workspace';
import { breakpointsOf } from './breakpoints';
import type { Aim, Breakpoint, Frame, Wishes } from './protocol';
import { differs, useSimulation } from './store';

const shortestFrameSeconds = 1 / 30;

export const interpreter = new Interpreter();
export const wishes: Wishes = {};
export const listeners = new Set<(frame: Frame) => void>();

/** A task ends early when its signal says that the user wants something else. */
type Task = (signal: AbortSignal) => Promise<unknown>;

let queue = Promise.resolve();
let latest = new AbortController();
let waitingTasks = 0;
let isLookDue = false;
let sentBreakpoints: Breakpoint[] = [];

/** Does the task after those before it. It is dropped if the simulation is replaced or fails first. */
export function enqueue(task: Task): Promise<void> {
  const { serial } = useSimulation.getState();
  const { signal } = latest;
  const isWanted = () => useSimulation.getState().serial === serial && !useSimulation.getState().failure;
  waitingTasks += 1;
  queue = queue.then(async () => {
    waitingTasks -= 1;
    try {
      await (isWanted() && task(signal));
    } catch (failure) {
      if (isWanted() && !(failure instanceof Abandoned)) {
        fail(failure as Error);
      }
    }
  });
  return queue;
}

/** The same, but it first ends the task that is under way. */
export function takeOver(task: Task): Promise<void> {
  latest.abort();
  latest = new AbortController();
  return enqueue(task);
}

/** A key that is held down must not pile up work. */
export const isBehind = () => waitingTasks > 8;

/** Ends the simulation, and frees its memory. */
export function fail(failure: Error): void {
  interpreter.restart();
  useSimulation.setState(({ frame }) => ({
    failure,
    frame: frame && { ...frame, status: 'stopped', canGoOn: false, next: null, output: [] },
    isMoving: false,
    replayed: undefined,
  }));
}

/** Replaces the simulation by one of the current model. An interactive one need not be able to end by itself. */
export function begin({ isInteractive = true, more = [] as string[] } = {}): void {
  const model = currentModel();
  interpreter.restart();
  sentBreakpoints = [];
  isLookDue = false;
  useSimulation.setState(({ serial, jumps }) => ({
    serial: serial + 1,
    jumps: jumps + 1,
    model,
    frame: undefined,
    errors: [],
    failure: undefined,
    replayed: undefined,
    isMoving: false,
  }));
  const question = { model: inputOf(model, 'run', more), date: new Date().toLocaleString(), isInteractive };
  void takeOver(() => interpreter.ask('begin', question));
}

/** A breakpoint follows its line through edits, but the simulation still has the old text. */
function breakpointsFor(simulated: Model | undefined): Breakpoint[] {
  const model = useWorkspace.getState().models.find(({ id }) => id === simulated?.id);
  if (model && simulated) {
    const before = differs(model, simulated) ? sentBreakpoints : [];
    sentBreakpoints = breakpointsOf(model)
      .filter(({ isOn }) => isOn)
      .map(
        (each) => (each.kind === 'line' && before.find(({ id, kind }) => id === each.id && kind === 'line')) || each,
      );
  }
  return sentBreakpoints;
}

/** Drawing takes time from the run, so frames come less often when they only bring the clock and the counts. */
const sliceSeconds = () => (wishes.traffic || wishes.gauges || wishes.inspector ? 0.05 : 0.15);

function ask(aim: Aim | undefined, seconds = sliceSeconds()) {
  const breakpoints = breakpointsFor(useSimulation.getState().model);
  return interpreter.ask('advance', { aim, seconds, wishes, breakpoints });
}

const goesOn = ({ status }: Frame) => status === 'running' || status === 'waiting';

function show(frame: Frame, isMoving: boolean): void {
  const fresh = frame.output.flatMap((entry) =>
    entry.kind === 'message' && ['error', 'limit'].includes(entry.message.severity) ? [entry.message] : [],
  );
  useSimulation.setState(({ jumps, errors }) => ({
    frame,
    errors: frame.canGoOn || frame.status === 'done' ? [] : errors.length > 0 ? errors : fresh,
    isMoving,
    replayed: undefined,
    jumps: jumps + Number(frame.isReplayed),
  }));
  listeners.forEach((listener) => listener(frame));
}

function bringDebuggerForward(): void {
  const { view, front } = useNavigation.getState();
  if (useSimulation.getState().model?.id === currentModel().id && (view !== 'watch' || front !== 'view')) {
    showView('debug');
  }
}

function sleep(seconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, signal.aborted ? 0 : seconds * 1000);
    signal.addEventListener('abort', wake);
  });
}

/** Takes fresh readings when the simulation next stands still. */
export function look(): void {
  if (isLookDue) {
    return;
  }
  isLookDue = true;
  void enqueue(async () => {
    isLookDue = false;
    const answer = await ask(undefined, 0);
    if ('status' in answer) {
      show(answer, useSimulation.getState().isMoving);
    }
  });
}

/** Goes slice by slice until the aim is reached. Says whether it was. While it `isPlaying`, that is not a pause. */
export async function pursue(aim: Aim, signal: AbortSignal, isPlaying = false): Promise<boolean> {
  // Even a single step may take long, and the user must then be able to stop it.
  const timer = setTimeout(() => useSimulation.setState({ isMoving: true }), 500);
  let answer = await ask(aim).finally(() => clearTimeout(timer));
  while ('replayed' in answer || goesOn(answer)) {
    const isWaiting = 'status' in answer && answer.status === 'waiting';
    // The worker gets on with the next slice while the page draws this one.
    const coming = signal.aborted || isWaiting ? undefined : ask(undefined);
    if ('replayed' in answer) {
      useSimulation.setState({ replayed: answer.replayed, isMoving: true });
    } else {
      show(answer, true);
      if (isWaiting) {
        // Not for long, so that a new wish is soon heard.
        await sleep(Math.min(Math.max(answer.secondsToWait, shortestFrameSeconds), 0.25), signal);
      }
    }
    if (!coming && signal.aborted) {
      return false;
    }
    answer = await (coming ?? ask(undefined));
  }
  const playsOn = isPlaying && answer.isAtGoal;
  show(playsOn ? { ...answer, status: 'running' } : answer, playsOn);
  if (answer.hits.length > 0) {
    bringDebuggerForward();
  }
  return answer.isAtGoal;
}

/** At `movesPerSecond`: one move for each frame, or more if the frames would come too quickly. */
export async function playOn(signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const { movesPerSecond } = useSimulation.getState();
    const count = Math.ceil(movesPerSecond * shortestFrameSeconds);
    const start = performance.now();
    if (!(await pursue(count === Infinity ? { kind: 'end' } : { kind: 'moves', count }, signal, true))) {
      return;
    }
    await sleep(count / movesPerSecond - (performance.now() - start) / 1000, signal);
  }
}
