// Saving to the user's disk, as plain UTF-8 text.
import { strToU8, zipSync } from 'fflate';
import { download, stemOf } from '../ui/download';
import { notify } from './dialogs';
import { baseOf, endingOf, freeName, withEnding } from './names';
import { fileTexts } from './texts';
import { nameOf, type Model, type ModelFile } from './workspace';

export function saveFile({ name, text, kind, original }: ModelFile): void {
  // It may have come in GPSS World's own format, which has a code page of its own.
  if (!kind && original && !original.isGuessed) {
    notify(fileTexts.get().savedAsText);
  }
  // These endings promise formatted text. That of a model stays, since simrun reads it in either form.
  const isRich = /^\.(gpr|rtf)$/i.test(endingOf(name));
  download(baseOf(isRich ? withEnding(name, '.txt') : name), text);
}

const entriesOf = (model: Model) => Object.fromEntries(model.files.map(({ name, text }) => [name, strToU8(text)]));

/** A model of several files becomes a zip. */
export function saveModel(model: Model): void {
  if (model.files.length === 1) {
    saveFile(model.files[0]);
  } else {
    download(`${stemOf(nameOf(model))}.zip`, zipSync(entriesOf(model)), 'application/zip');
  }
}

/** One zip, with a folder for each. */
export function saveModels(models: Model[]): void {
  const folders = new Map<string, ReturnType<typeof entriesOf>>();
  models.forEach((model) => folders.set(freeName(stemOf(nameOf(model)), [...folders.keys()]), entriesOf(model)));
  download('models.zip', zipSync(Object.fromEntries(folders)), 'application/zip');
}
