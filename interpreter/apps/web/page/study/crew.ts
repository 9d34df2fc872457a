// Shares a study's tasks out among workers, and hands their results back in the order of the tasks.
import { Abandoned, Interpreter } from '../interpreter/interpreter';
import type { ModelInput } from '../interpreter/protocol';

/** Each worker has a memory of its own, so many more would do a laptop no good. */
const mostWorkers = 12;
/** Short tasks go out in batches that take about this long, so that the messages cost little. */
const batchMilliseconds = 150;
const largestBatch = 512;
/** How far a worker may get ahead of one slow task. It bounds the memory. */
const mostWaitingBatches = 16;

export interface Work {
  size: number;
  tasks(first: number, count: number): Promise<string>;
  take(results: string, count: number): Promise<void>;
}

class Performer {
  batch = 1;
  readonly #interpreter = new Interpreter();
  readonly #input: ModelInput;
  #hasJoined = false;

  constructor(input: ModelInput) {
    this.#input = input;
  }

  async perform(tasks: string) {
    if (!this.#hasJoined) {
      await this.#interpreter.ask('joinStudy', this.#input);
      this.#hasJoined = true;
    }
    const start = performance.now();
    const answer = await this.#interpreter.ask('performTasks', tasks);
    const isQuick = performance.now() - start < batchMilliseconds;
    this.batch = isQuick ? Math.min(2 * this.batch, largestBatch) : Math.ceil(this.batch / 2);
    return answer;
  }

  /** Frees its memory. It can work again afterwards. */
  rest() {
    this.#interpreter.restart();
    this.#hasJoined = false;
  }
}

export class Crew {
  readonly #performers: Performer[];
  /** How many of them may work. It falls to one at a limit or a crash, lest all fill the memory together. */
  #width: number;
  #hasBegun = false;
  #isDismissed = false;

  constructor(input: ModelInput) {
    this.#width = Math.min(navigator.hardwareConcurrency, mostWorkers);
    this.#performers = Array.from({ length: this.#width }, () => new Performer(input));
  }

  /** Rejects with a Crash or a Refusal if a batch fails twice, and with Abandoned once the crew is dismissed. */
  async perform(work: Work): Promise<void> {
    let given = 0;
    let allTaken = Promise.resolve();
    const keepBusy = async (performer: Performer, place: number, end = work.size) => {
      const waiting: Promise<void>[] = [];
      while (given < end && place < this.#width) {
        const count = Math.min(performer.batch, Math.ceil((end - given) / this.#width));
        const results = work.tasks(given, count).then((tasks) => this.#performBatch(performer, tasks));
        given += count;
        allTaken = Promise.all([results, allTaken]).then(([text]) => {
          this.#checkNotDismissed();
          return work.take(text, count);
        });
        // A failure is met below. Until then it must not count as unhandled.
        allTaken.catch(() => undefined);
        waiting.push(allTaken);
        await results;
        if (waiting.length > mostWaitingBatches) {
          await waiting.shift();
        }
      }
    };
    // The very first task goes alone, to show whether the model floods the memory.
    if (!this.#hasBegun) {
      this.#hasBegun = true;
      await keepBusy(this.#performers[0] as Performer, 0, 1);
    }
    await Promise.all(this.#performers.map((performer, place) => keepBusy(performer, place)));
    await allTaken;
  }

  /** Ends all its workers at once. */
  dismiss(): void {
    this.#isDismissed = true;
    this.#performers.forEach((performer) => performer.rest());
  }

  async #performBatch(performer: Performer, tasks: string, mayRetry = true): Promise<string> {
    this.#checkNotDismissed();
    try {
      const { results, hasMetLimit } = await performer.perform(tasks);
      if (hasMetLimit) {
        this.#economise(performer);
      }
      return results;
    } catch (error) {
      if (!mayRetry) {
        throw error;
      }
      this.#economise(performer);
      return this.#performBatch(performer, tasks, false);
    }
  }

  #economise(performer: Performer): void {
    this.#width = 1;
    performer.rest();
  }

  #checkNotDismissed(): void {
    if (this.#isDismissed) {
      throw new Abandoned();
    }
  }
}
