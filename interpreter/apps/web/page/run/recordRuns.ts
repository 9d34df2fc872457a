// Keeps each simulation as a run, whichever view began it.
import { onFrame, records, useSimulation, writtenFiles } from '../simulation/simulation';
import type { Frame } from '../simulation/protocol';
import { addRun, changeRun, useRuns } from './runs';
import { emptyTranscript, extended } from './transcript';

const isAtRest = ({ status }: Frame) => status !== 'running' && status !== 'waiting';

function take(frame: Frame): void {
  const { serial } = useSimulation.getState();
  const run = useRuns.getState().runs.find(({ id }) => id === serial);
  const hasNews = frame.isReplayed || frame.output.length > 0 || frame.status !== run?.status;
  if (!run || !(hasNews || (isAtRest(frame) && frame.clock !== run.clock))) {
    return;
  }
  const transcript = extended(frame.isReplayed ? emptyTranscript : run.transcript, frame.output);
  changeRun(serial, () => ({
    status: frame.status,
    clock: frame.clock,
    transcript,
    ...(hasNews && { records: undefined }),
    ...(frame.isReplayed && { written: undefined }),
  }));
  if (hasNews && isAtRest(frame)) {
    // If the model has an error, or the simulation is replaced first, the run simply has nothing to download.
    fetchDownloads(serial, frame).catch(() => undefined);
  }
}

/** They are fetched now because the next simulation will take the worker's place. */
async function fetchDownloads(id: number, frame: Frame): Promise<void> {
  const [recorded, files] = await Promise.all([records(), frame.status === 'paused' ? undefined : writtenFiles()]);
  changeRun(id, (run) => ({
    records: recorded,
    ...(files && { written: files, transcript: extended(run.transcript, files.output) }),
  }));
}

/** Gives the function that ends this. */
export function recordRuns(): () => void {
  const ignoreFrames = onFrame(take);
  const ignoreChanges = useSimulation.subscribe(({ serial, model, failure }, before) => {
    if (serial !== before.serial && model) {
      // One that is replaced on its way was ended by the user.
      const { frame } = before;
      if (frame && !isAtRest(frame)) {
        changeRun(before.serial, () => ({ status: 'interrupted', clock: frame.clock }));
      }
      addRun({
        id: serial,
        name: '',
        began: new Date(),
        model,
        status: 'running',
        clock: 0,
        transcript: emptyTranscript,
      });
    } else if (failure !== before.failure) {
      changeRun(serial, () => ({ failure }));
    }
  });
  return () => {
    ignoreFrames();
    ignoreChanges();
  };
}
