// The models that are open. Each is a small folder: its own file, and those that it includes or reads.
import type { ZodMiniType } from 'zod/mini';
import { create } from 'zustand';
import barbershop from '#project/examples/barbershop.gps?raw';

export interface ModelFile {
  name: string;
  text: string;
  /** If it is not GPSS. Such a file is neither coloured nor checked, and a report is only to be read. */
  kind?: 'data' | 'report';
}

export interface Model {
  id: string;
  /** The first is the one that is run. */
  files: [ModelFile, ...ModelFile[]];
  /** What other parts of the page keep with it. See `keptWithModel`. */
  kept: Record<string, unknown>;
}

interface Workspace {
  models: Model[];
  /** There is always a current model, and one of its files is in the editor. */
  modelId: string;
  fileName: string;
}

const first: Model = { id: 'first', files: [{ name: 'barbershop.gps', text: barbershop }], kept: {} };

export const useWorkspace = create<Workspace>(() => ({
  models: [first],
  modelId: first.id,
  fileName: first.files[0].name,
}));

const modelIn = ({ models, modelId }: Workspace) => models.find((model) => model.id === modelId) ?? first;
const fileIn = (workspace: Workspace) => {
  const { files } = modelIn(workspace);
  return files.find((file) => file.name === workspace.fileName) ?? files[0];
};

export const currentModel = () => modelIn(useWorkspace.getState());
export const currentFile = () => fileIn(useWorkspace.getState());
/** Choose as little as you need: the model changes at every key. */
export const useModel = <Part>(choose: (model: Model) => Part) => useWorkspace((all) => choose(modelIn(all)));
export const useFile = <Part>(choose: (file: ModelFile) => Part) => useWorkspace((all) => choose(fileIn(all)));

function changeModel(id: string, change: (model: Model) => Model): void {
  useWorkspace.setState(({ models }) => ({ models: models.map((model) => (model.id === id ? change(model) : model)) }));
}

export function editFile(modelId: string, name: string, text: string): void {
  changeModel(modelId, (model) => ({
    ...model,
    files: model.files.map((file) => (file.name === name ? { ...file, text } : file)) as Model['files'],
  }));
}

/** Puts one of the current model's files in the editor. */
export const showFile = (fileName: string) => useWorkspace.setState({ fileName });

/** Opens a new model, and makes it the current one. */
export function addModel(files: Model['files']): void {
  const model = { id: String(Math.random()), files, kept: {} };
  useWorkspace.setState(({ models }) => ({ models: [...models, model], modelId: model.id, fileName: files[0].name }));
}

/** A report that was opened by itself is in the list of models, but there is nothing to run or check. */
export const isRunnable = (model: Model) => model.files[0].kind === undefined;

/** Adds a file, such as one that a run has written. It asks the user before it replaces another text. */
export async function addToModel(modelId: string, name: string, bytes: Uint8Array): Promise<void> {
  const file: ModelFile = { name, text: await new Blob([bytes as BlobPart]).text(), kind: 'data' };
  changeModel(modelId, (model) =>
    model.files.some((old) => old.name === name) ? model : { ...model, files: [...model.files, file] },
  );
}

/**
 * Something that is stored with each model, such as its settings. What was stored must open in every later release, so
 * a key is never renamed, and the schema gives each field a default (`z.catch`).
 */
export function keptWithModel<Value extends object>(key: string, schema: ZodMiniType<Value>) {
  const blank = schema.parse({});
  const parsed = new WeakMap<object, Value>();
  const of = (model: Model): Value => {
    const stored = model.kept[key];
    if (typeof stored !== 'object' || stored === null) {
      return blank;
    }
    const value = parsed.get(stored) ?? schema.safeParse(stored).data ?? blank;
    parsed.set(stored, value);
    return value;
  };
  const useValue = () => useModel(of);
  const change = (changes: Partial<Value>, id = currentModel().id) =>
    changeModel(id, (model) => ({ ...model, kept: { ...model.kept, [key]: { ...of(model), ...changes } } }));
  return { of, use: useValue, change };
}
