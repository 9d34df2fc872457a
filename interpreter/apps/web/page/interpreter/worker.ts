// A worker: one instance of the module, so that no work of the interpreter can freeze the page.
import glue from '#glue';
import { instance } from '@viz-js/viz';
import { expose } from 'comlink';
import { openModule } from './module';

let answer: Awaited<ReturnType<typeof openModule>>;

const service = {
  async open(compiled: WebAssembly.Module, draws: boolean) {
    const graphviz = draws ? await instance() : undefined;
    answer = await openModule(glue, compiled, (dot) => graphviz?.render(dot, { format: 'plain' }).output);
  },
  answer: (name: string, question: unknown) => answer(name, question),
};

export type Service = typeof service;
expose(service);
