// What the user can do to a model or a file, with the questions that must be asked first.
import { showEditor } from '../ui/navigation';
import { ask, askForText, notify } from './dialogs';
import { endingOf, freeName, isSameName, safeName } from './names';
import { saveFile, saveModel } from './saving';
import { fileTexts } from './texts';
import {
  addBlankModel,
  addCopy,
  addFile,
  allModels,
  changeFile,
  fileNamesOf,
  modelWithId,
  nameOf,
  removeFile,
  removeModel,
  showModel,
  type Model,
  type ModelFile,
} from './workspace';

export function goTo(model: Model, fileName?: string): void {
  showModel(model.id, fileName);
  showEditor();
}

export function newModel(): void {
  addBlankModel();
  showEditor();
}

export async function closeModel(model: Model): Promise<void> {
  const t = fileTexts.get();
  const isWorthKeeping = model.files.some(({ text, kind }) => text.trim() !== '' && kind !== 'report');
  const choice = isWorthKeeping ? await ask(t.closing.title(nameOf(model)), t.closing.text, t.closing.choices) : 'drop';
  // Another tab may have changed it in the meantime.
  const latest = modelWithId(model.id) ?? model;
  if (choice === 'save') {
    saveModel(latest);
  }
  if (choice) {
    removeModel(model.id);
  }
  // The page cannot know whether the browser's own dialog for saving was cancelled.
  if (choice && isWorthKeeping) {
    notify(t.closing.done(nameOf(latest)), { label: t.undo, act: () => addCopy(latest.files, latest.kept) });
  }
}

function addUnderFreeName(model: Model, file: ModelFile): void {
  const name = freeName(file.name, fileNamesOf(modelWithId(model.id) ?? model));
  addFile(model.id, { ...file, name });
  goTo(model, name);
}

export async function dropFile(model: Model, file: ModelFile): Promise<void> {
  const t = fileTexts.get();
  const choice = file.text.trim()
    ? await ask(t.removing.title(file.name), t.removing.text, t.removing.choices)
    : 'drop';
  if (choice === 'save') {
    saveFile(file);
  }
  if (choice) {
    removeFile(model.id, file.name);
    notify(t.removing.done(file.name), { label: t.undo, act: () => addUnderFreeName(model, file) });
  }
}

function faultOfName(name: string, taken: string[]): string | undefined {
  const t = fileTexts.get();
  if (safeName(name) !== name.normalize()) {
    return t.naming.unfit;
  }
  return taken.some((other) => isSameName(other, name)) ? t.naming.taken : undefined;
}

export async function renameFile(model: Model, file: ModelFile): Promise<void> {
  const t = fileTexts.get();
  const isMain = file === model.files[0];
  const taken = [...fileNamesOf(model), ...(isMain ? allModels().map(nameOf) : [])].filter(
    (name) => name !== file.name,
  );
  // A model is known by its ending when it is opened again.
  const completed = (name: string) => (isMain && !/\.\p{L}+$/u.test(name) ? name + endingOf(file.name) : name);
  const name = await askForText({
    title: t.rename,
    label: t.naming.label,
    hint: isMain ? undefined : t.naming.hint,
    initial: file.name,
    action: t.rename,
    faultOf: (typed) => faultOfName(completed(typed), taken),
  });
  if (name) {
    changeFile(model.id, file.name, { name: safeName(completed(name)) });
  }
}

export async function newFile(model: Model, kind?: 'data'): Promise<void> {
  const t = fileTexts.get();
  const typed = await askForText({
    title: kind ? t.newDataFile : t.newIncludedFile,
    label: t.naming.label,
    hint: t.naming.hint,
    initial: freeName(kind ? 'data.txt' : 'part.gps', fileNamesOf(model)),
    action: t.naming.create,
    faultOf: (name) => faultOfName(name, fileNamesOf(model)),
  });
  if (typed) {
    addUnderFreeName(model, { name: safeName(typed), text: '', kind });
  }
}
