// The models that are open. Each is a small folder: its own file, and those that it includes or reads.
import type { ZodMiniType } from 'zod/mini';
import { create } from 'zustand';
import barbershop from '#project/examples/barbershop.gps?raw';
import { freeName, safeName, unnumbered } from './names';

export interface ModelFile {
  name: string;
  text: string;
  /** If it is not GPSS. Such a file is neither coloured nor checked, and a report is only to be read. */
  kind?: 'data' | 'report';
  /** If it was not in Unicode: what it was read from, so that it can be read again in another encoding. */
  original?: { bytes: Uint8Array; encoding: string; isGuessed: boolean };
}

export interface Model {
  /** The list of models is in the order of these. */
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

export const firstModel: Model = { id: '0', files: [{ name: 'barbershop.gps', text: barbershop }], kept: {} };

export const useWorkspace = create<Workspace>(() => ({
  models: [firstModel],
  modelId: firstModel.id,
  fileName: firstModel.files[0].name,
}));

const modelIn = ({ models, modelId }: Workspace) => models.find((model) => model.id === modelId) ?? firstModel;
const fileIn = (workspace: Workspace) => {
  const { files } = modelIn(workspace);
  return files.find((file) => file.name === workspace.fileName) ?? files[0];
};

export const allModels = () => useWorkspace.getState().models;
export const modelWithId = (id: string) => allModels().find((model) => model.id === id);
export const currentModel = () => modelIn(useWorkspace.getState());
export const currentFile = () => fileIn(useWorkspace.getState());
/** Choose as little as you need: the model changes at every key. */
export const useModel = <Part>(choose: (model: Model) => Part) => useWorkspace((all) => choose(modelIn(all)));
export const useFile = <Part>(choose: (file: ModelFile) => Part) => useWorkspace((all) => choose(fileIn(all)));

export const nameOf = (model: Model) => model.files[0].name;
export const fileNamesOf = (model: Model) => model.files.map((file) => file.name);
/** A report that was opened is in the list of models, but there is nothing to run or check. */
export const isRunnable = (model: Model) => model.files[0].kind === undefined;

let latestTime = 0;

/** Unlike that of any other tab, and later in order than all before it. */
export function newId(): string {
  latestTime = Math.max(latestTime + 1, Date.now());
  return `${latestTime}-${Math.random().toString(36).slice(2)}`;
}

// ---- Models

/** `models` must not be empty. The place in the editor stays if it can, and otherwise moves to what is nearest. */
export function setModels(models: Model[], place: Partial<Omit<Workspace, 'models'>> = {}): void {
  const wanted = { ...useWorkspace.getState(), ...place };
  const model = models.findLast(({ id }) => id <= wanted.modelId) ?? models[0] ?? firstModel;
  const isThere = model.id === wanted.modelId && fileNamesOf(model).includes(wanted.fileName);
  useWorkspace.setState({ models, modelId: model.id, fileName: isThere ? wanted.fileName : nameOf(model) });
}

export const showModel = (modelId: string, fileName = '') => setModels(allModels(), { modelId, fileName });

function changeModel(id: string, change: (model: Model) => Model, place?: { fileName: string }): void {
  const models = allModels().map((model) => (model.id === id ? change(model) : model));
  setModels(models, place);
}

/** Under a name that none of the `others` has. */
export function namedApart(model: Model, others: Model[]): Model {
  const [main, ...rest] = model.files;
  const name = freeName(main.name, [...others.map(nameOf), ...rest.map((file) => file.name)]);
  return { ...model, files: [{ ...main, name }, ...rest] };
}

/** Equal for models that differ only by the number that tells their names apart. */
export const fingerprintOf = (files: ModelFile[], kept: unknown) =>
  JSON.stringify([files.map(({ name, text }, index) => [index === 0 ? unnumbered(name) : name, text]), kept]);

function safelyNamed(files: Model['files']): Model['files'] {
  const names: string[] = [];
  return files.map((file) => {
    const name = freeName(safeName(file.name), names);
    names.push(name);
    return { ...file, name };
  }) as Model['files'];
}

/** Opens a new model, even if there is one like it, and makes it the current one. */
export function addCopy(files: Model['files'], kept: Model['kept'] = {}): void {
  const model = namedApart({ id: newId(), files: safelyNamed(files), kept }, allModels());
  setModels([...allModels(), model], { modelId: model.id });
}

/** Opens a model and makes it the current one. If the very same is open already, it shows that. */
export function addModel(files: Model['files'], kept?: Model['kept']): void {
  const fingerprint = fingerprintOf(safelyNamed(files), kept);
  const same = allModels().find(
    (model) => model.files[0].text === files[0].text && fingerprintOf(model.files, kept && model.kept) === fingerprint,
  );
  if (same) {
    showModel(same.id);
  } else {
    addCopy(files, kept);
  }
}

const blankFile: ModelFile = { name: 'model.gps', text: '' };

export const addBlankModel = () => addCopy([blankFile]);

export function removeModel(id: string): void {
  const others = allModels().filter((model) => model.id !== id);
  setModels(others.length > 0 ? others : [{ id: newId(), files: [blankFile], kept: {} }]);
}

// ---- Files

function changeFiles(id: string, change: (files: ModelFile[]) => ModelFile[], place?: { fileName: string }): void {
  changeModel(id, (model) => ({ ...model, files: change(model.files) as Model['files'] }), place);
}

export function changeFile(modelId: string, name: string, changes: Partial<ModelFile>): void {
  const isShown = currentModel().id === modelId && currentFile().name === name;
  changeFiles(
    modelId,
    (files) => files.map((file) => (file.name === name ? { ...file, ...changes } : file)),
    isShown ? { fileName: changes.name ?? name } : undefined,
  );
}

export const editFile = (modelId: string, name: string, text: string) => changeFile(modelId, name, { text });

/** Puts one of the current model's files in the editor. */
export const showFile = (fileName: string) => useWorkspace.setState({ fileName });

/** Its name must be safe, and free in that model. */
export const addFile = (modelId: string, file: ModelFile) => changeFiles(modelId, (files) => [...files, file]);

/** The file that is run cannot be removed. */
export const removeFile = (modelId: string, name: string) =>
  changeFiles(modelId, (files) => files.filter((file, index) => index === 0 || file.name !== name));

export const chooseFileToRun = (modelId: string, name: string) =>
  changeFiles(modelId, (files) => [
    ...files.filter((file) => file.name === name).map((file) => ({ ...file, kind: undefined })),
    ...files.filter((file) => file.name !== name),
  ]);

/**
 * Something that is stored with each model, such as its settings. What was stored must open in every later release, so
 * a key is never renamed, and the schema gives each field a default (`z.catch`). A link carries it as JSON.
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
  // The fields that a later release has stored stay.
  const changed = (model: Model, changes: Partial<Value>) => ({
    ...(model.kept[key] as object | undefined),
    ...of(model),
    ...changes,
  });
  const change = (changes: Partial<Value>, id = currentModel().id) =>
    changeModel(id, (model) => ({ ...model, kept: { ...model.kept, [key]: changed(model, changes) } }));
  return { of, use: useValue, change };
}
