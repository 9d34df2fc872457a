// Calls into the WebAssembly module, whose exports are in module/main.cpp.
import { decode, encode } from '@msgpack/msgpack';

interface Exports {
  HEAPU8: Uint8Array;
  _simrun_open(layOut: number): number;
  _simrun_request_room(module: number, size: number): number;
  _simrun_answer(module: number): number;
  _simrun_answer_size(module: number): number;
  addFunction(callback: (text: number) => number, signature: 'pp'): number;
  UTF8ToString(text: number): string;
  stringToNewUTF8(text: string): number;
}

/** The script that Emscripten writes beside the module. */
export type Glue = (options: {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
}) => Promise<Exports>;

export type Reply = { value: unknown } | { refusal: string };

/** `layOut` turns DOT into Graphviz's plain format, if it can. */
export async function openModule(
  glue: Glue,
  compiled: WebAssembly.Module,
  layOut: (dot: string) => string | undefined,
): Promise<(name: string, question: unknown) => Reply> {
  const wasm = await new Promise<Exports>((resolve, reject) => {
    glue({
      instantiateWasm: (imports, receive) => void WebAssembly.instantiate(compiled, imports).then(receive, reject),
    }).then(resolve, reject);
  });
  const module = wasm._simrun_open(
    wasm.addFunction((dot) => {
      const layout = layOut(wasm.UTF8ToString(dot));
      return layout === undefined ? 0 : wasm.stringToNewUTF8(layout);
    }, 'pp'),
  );
  return (name, question) => {
    const request = encode([name, question], { ignoreUndefined: true });
    // A call may grow the memory, which replaces HEAPU8.
    const room = wasm._simrun_request_room(module, request.length);
    wasm.HEAPU8.set(request, room);
    const answer = wasm._simrun_answer(module);
    return decode(wasm.HEAPU8.slice(answer, answer + wasm._simrun_answer_size(module))) as Reply;
  };
}
