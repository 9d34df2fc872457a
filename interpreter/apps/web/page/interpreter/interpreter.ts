// The interpreter as the page sees it: a worker that answers requests, one at a time and in order.
import { wrap, type Remote } from 'comlink';
import packed from 'virtual:simrun.wasm.gz';
import type { Reply } from './module';
import type { Requests } from './protocol';
import type { Service } from './worker';
import ModuleWorker from './worker?worker&inline';

/** The interpreter will not do what was asked. The message, in English, says why. */
export class Refusal extends Error {}

/** The worker has failed, and all that it held is lost. A cause named RangeError means that its stack ran out. */
export class Crash extends Error {}

/** The request was dropped by `restart`. There is nothing to tell the user. */
export class Abandoned extends Error {}

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

// Once, for all workers.
const compiled = compile();

interface Connection {
  worker: Worker;
  service: Remote<Service>;
  opened: Promise<void>;
  waiting: Set<(reason: Error) => void>;
}

export class Interpreter {
  #connection: Connection | undefined;
  readonly #draws: boolean;

  /** Only one that `draws` loads Graphviz. The worker starts at the first request. */
  constructor({ draws = false } = {}) {
    this.#draws = draws;
  }

  /** Rejects with a Refusal, a Crash or Abandoned. */
  ask<Name extends keyof Requests>(
    name: Name,
    question: Requests[Name]['question'],
  ): Promise<Requests[Name]['answer']> {
    const connection = (this.#connection ??= this.#connect());
    return new Promise((resolve, reject) => {
      connection.waiting.add(reject);
      connection.opened
        .then((): Promise<Reply> => connection.service.answer(name, question))
        .then(
          (reply) => {
            connection.waiting.delete(reject);
            if ('refusal' in reply) {
              reject(new Refusal(reply.refusal));
            } else {
              resolve(reply.value as Requests[Name]['answer']);
            }
          },
          (cause: unknown) => this.#end(connection, crashBy(cause)),
        );
    });
  }

  /** Ends the worker at once, whatever it is doing, and frees its memory. The next request starts a new one. */
  restart(): void {
    if (this.#connection) {
      this.#end(this.#connection, new Abandoned());
    }
  }

  #connect(): Connection {
    const worker = new ModuleWorker();
    const service = wrap<Service>(worker);
    const opened = compiled.then((module) => service.open(module, this.#draws));
    const connection: Connection = { worker, service, opened, waiting: new Set() };
    worker.onerror = (event) => this.#end(connection, crashBy(event.message));
    return connection;
  }

  #end(connection: Connection, reason: Error): void {
    connection.worker.terminate();
    connection.waiting.forEach((reject) => reject(reason));
    if (this.#connection === connection) {
      this.#connection = undefined;
    }
  }
}

function crashBy(cause: unknown): Crash {
  return new Crash(cause instanceof Error ? cause.message : String(cause), { cause });
}
