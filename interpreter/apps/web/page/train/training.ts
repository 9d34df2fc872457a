// A training session: a simulation of its own, kept in step with real time whichever view is shown.
import { create } from 'zustand';
import type { Zoom } from '../gauges/protocol';
import { Interpreter } from '../interpreter/interpreter';
import { inputOf } from '../run/settings';
import { emptyTranscript, extended, type Transcript } from '../run/transcript';
import type { Aim, Frame } from '../simulation/protocol';
import type { Model } from '../workspace/workspace';
import type { Action, Beginning, LogEntry, PanelReading, PanelWish, RecordFile } from './protocol';

export interface Session {
  /** As it was at the beginning. */
  model: Model;
  /** What it replays, if it is not live. */
  replayed: RecordFile | undefined;
  phase: 'running' | 'paused' | 'stopping' | 'ended';
  wasStopped: boolean;
  clock: number;
  reading?: PanelReading;
  /** What an instructor may inject. */
  targets?: string[];
  /** Its latest entries. */
  log: LogEntry[];
  transcript: Transcript;
  /** A Refusal or a Crash has ended it. */
  failure?: Error;
}

interface Training {
  session?: Session;
  /** Of the last live session, which a replay leaves alone. */
  recorded?: { model: Model; text: string };
  speedFactor: number;
  zoom: Zoom | undefined;
}

export const useTraining = create<Training>(() => ({ speedFactor: 1, zoom: undefined }));

const mostLogEntries = 200;
const sliceSeconds = 0.05;
/** Between slices, in seconds. */
const rests = { shortest: 0.06, longest: 0.4 };

function change(update: (session: Session) => Partial<Session>): void {
  useTraining.setState(({ session }) => ({ session: session && { ...session, ...update(session) } }));
}

const goesOn = ({ canGoOn, status }: Frame) => canGoOn && status !== 'interrupted';

function show(frame: Frame): void {
  const reading = frame.readings.panel;
  if (reading?.record) {
    useTraining.setState(({ recorded }) => ({
      recorded: recorded && { ...recorded, text: recorded.text + reading.record },
    }));
  }
  change((session) => ({
    clock: frame.clock,
    reading,
    targets: reading?.targets ?? session.targets,
    log: reading?.log.length ? [...session.log, ...reading.log].slice(-mostLogEntries) : session.log,
    transcript: extended(session.transcript, frame.output),
    phase: goesOn(frame) ? session.phase : 'ended',
  }));
}

/** To break off is to stop at once, where no replay could. */
type Orders = Partial<PanelWish> & { breaksOff?: boolean };

/** Asks for slice after slice, and rests between them until the run is due, or the user wants something. */
class Driver {
  readonly #interpreter = new Interpreter();
  /** What the next request is to carry. */
  #orders: Orders | undefined;
  #wake: (() => void) | undefined;
  #isClosed = false;

  constructor(model: Model, beginning: Beginning) {
    this.#drive(model, beginning).catch((failure: unknown) => {
      if (!this.#isClosed) {
        change(() => ({ phase: 'ended', failure: failure as Error }));
      }
    });
  }

  order({ actions = [], ...others }: Orders): void {
    this.#orders = { ...this.#orders, ...others, actions: [...(this.#orders?.actions ?? []), ...actions] };
    this.#wake?.();
  }

  close(): void {
    this.#isClosed = true;
    this.#interpreter.restart();
    this.#wake?.();
  }

  async #drive(model: Model, beginning: Beginning): Promise<void> {
    const date = new Date().toLocaleString();
    await this.#interpreter.ask('begin', { model: inputOf(model, 'train'), date, isInteractive: false });
    this.order({ beginning });
    let frame = await this.#ask();
    for (;;) {
      show(frame);
      await this.#rest(frame);
      if (this.#isClosed) {
        return;
      }
      frame = await this.#ask();
    }
  }

  async #rest(frame: Frame): Promise<void> {
    const seconds =
      frame.status === 'waiting' ? Math.min(Math.max(frame.secondsToWait, rests.shortest), rests.longest) : 0;
    if (!this.#orders) {
      await new Promise<void>((wake) => {
        this.#wake = wake;
        // A paused run still has to get to where it can wait.
        if (goesOn(frame) && (isMoving() || frame.status !== 'waiting')) {
          setTimeout(wake, seconds * 1000);
        }
      });
    }
  }

  async #ask(): Promise<Frame> {
    const { session, speedFactor, zoom } = useTraining.getState();
    const { breaksOff, ...orders } = this.#orders ?? {};
    this.#orders = undefined;
    const panel: PanelWish = { ...orders, zoom, speedFactor, isPaused: !isMoving() };
    const aim: Aim | undefined = session?.phase === 'ended' ? undefined : { kind: breaksOff ? 'stop' : 'end' };
    // Only the aims that step back are answered by something else.
    return (await this.#interpreter.ask('advance', {
      aim,
      seconds: aim?.kind === 'end' ? sliceSeconds : 0,
      wishes: { panel },
      breakpoints: [],
    })) as Frame;
  }
}

/** Time stands still while the tab is hidden, since the operator can neither see nor act. */
function isMoving(): boolean {
  const phase = useTraining.getState().session?.phase;
  return phase === 'stopping' || (phase === 'running' && !document.hidden);
}

let driver: Driver | undefined;
document.addEventListener('visibilitychange', () => driver?.order({}));

const nothingYet = { wasStopped: false, clock: 0, log: [], transcript: emptyTranscript, failure: undefined };

/** A live session, or else the replay of a record. */
export function begin(model: Model, replayed?: RecordFile): void {
  driver?.close();
  useTraining.setState({
    session: { ...nothingYet, model, replayed, phase: 'running' },
    zoom: undefined,
    ...(!replayed && { recorded: { model, text: '' } }),
  });
  driver = new Driver(model, { isLive: !replayed, record: replayed });
}

/** A run is exact, so it begins again with its record and hurries to that time. There it waits for the user. */
export function goBack(time: number): void {
  const { session, recorded } = useTraining.getState();
  if (!session) {
    return;
  }
  const { model, replayed } = session;
  const record = replayed ?? (recorded?.text ? { name: 'record', content: recorded.text } : undefined);
  driver?.close();
  useTraining.setState({ session: { ...session, ...nothingYet, phase: 'paused' }, zoom: undefined });
  driver = new Driver(model, { isLive: !replayed, record, backTo: time });
}

export const takesActions = (session: Session | undefined) =>
  !session?.replayed && (session?.phase === 'running' || session?.phase === 'paused');

export const act = (action: Action) => driver?.order({ actions: [action] });

export function pause(): void {
  change(() => ({ phase: 'paused' }));
  driver?.order({});
}

export function resume(): void {
  change(() => ({ phase: 'running' }));
  driver?.order({});
}

/** A live session ends by HALT, which is recorded, so that its replay ends there too. A second call does not wait for that. */
export function stop(): void {
  const { session } = useTraining.getState();
  const halts = session?.phase !== 'stopping' && !session?.replayed;
  change(() => ({ phase: 'stopping', wasStopped: true }));
  driver?.order(halts ? { halts } : { breaksOff: true });
}

export function setSpeedFactor(speedFactor: number): void {
  useTraining.setState({ speedFactor });
  driver?.order({});
}

export function setZoom(zoom: Zoom | undefined): void {
  useTraining.setState({ zoom });
  driver?.order({});
}
