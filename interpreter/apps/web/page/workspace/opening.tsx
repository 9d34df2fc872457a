// Opening files: they become models or join one, and the user hears of all that could not be opened.
import { showEditor } from '../ui/navigation';
import { Notice } from '../ui/Notice';
import { ask, notify, tell } from './dialogs';
import { Gathering, isHidden, TooMuch, type Offered, type Refused } from './gathering';
import { asPartsOf, grouped } from './grouping';
import { maxFileMegabytes, maxFiles, maxTotalMegabytes } from './limits';
import { freeName, isSameName, safeName } from './names';
import { fileTexts } from './texts';
import {
  addFile,
  addModel,
  changeFile,
  currentModel,
  fileNamesOf,
  isRunnable,
  modelWithId,
  nameOf,
  showModel,
  type Model,
  type ModelFile,
} from './workspace';
import classes from './workspace.module.css';

type Offer = Iterable<Offered> | AsyncIterable<Offered>;

const listedNames = 8;
const listOf = (names: string[]) =>
  names.slice(0, listedNames).join(', ') + (names.length > listedNames ? ` +${names.length - listedNames}` : '');

/** Gives the name under which the model now has the file, if it does. */
async function join(modelId: string, file: ModelFile): Promise<string | undefined> {
  const t = fileTexts.get();
  const name = safeName(file.name);
  const old = modelWithId(modelId)?.files.find((each) => isSameName(each.name, name));
  if (old?.text === file.text) {
    return old.name;
  }
  const choice = old ? await ask(t.clash.title(old.name), t.clash.text, t.clash.choices) : 'keepBoth';
  const model = modelWithId(modelId);
  if (!model || !choice) {
    return undefined;
  }
  if (old && choice === 'replace') {
    changeFile(modelId, old.name, { text: file.text, original: file.original });
    return old.name;
  }
  const free = freeName(name, fileNamesOf(model));
  addFile(modelId, { ...file, name: free });
  return free;
}

async function joinAll(model: Model, files: ModelFile[]): Promise<string[]> {
  const names: string[] = [];
  for (const file of await asPartsOf(model, files)) {
    const name = await join(model.id, file);
    names.push(...(name === undefined ? [] : [name]));
  }
  if (names.length > 0) {
    notify(fileTexts.get().joined(listOf(names), nameOf(model)));
  }
  return names;
}

async function joinAndShow(model: Model, files: ModelFile[]): Promise<void> {
  const [first] = await joinAll(model, files);
  if (first !== undefined) {
    showModel(model.id, first);
    showEditor();
  }
}

async function openAsModels(files: ModelFile[]): Promise<void> {
  const current = currentModel();
  const { models, left } = await grouped(files, current);
  if (isRunnable(current)) {
    await joinAndShow(current, left);
  } else {
    models.push(...left.map((file): Model['files'] => [{ ...file, kind: 'data' }]));
  }
  const ids = models.map((each) => {
    addModel(each);
    return currentModel().id;
  });
  if (ids[0] !== undefined) {
    showModel(ids[0]);
    showEditor();
  }
}

function RefusedFiles({ refused }: { refused: Refused[] }) {
  const t = fileTexts.use();
  const alike = new Map<string, Refused[]>();
  for (const file of refused) {
    const key = `${file.reason} ${file.detail ?? ''}`;
    alike.set(key, [...(alike.get(key) ?? []), file]);
  }
  return (
    <div className={classes.refused}>
      {[...alike].map(([key, files]) => {
        const { reason, detail } = files[0] as Refused;
        return (
          <Notice key={key} severity="warning">
            <p>
              <strong>{listOf(files.map(({ name }) => name))}</strong>
            </p>
            <p>{reason === 'tooLarge' ? t.refusal.tooLarge(maxFileMegabytes) : t.refusal[reason]}</p>
            {detail && <small lang="en">{detail}</small>}
          </Notice>
        );
      })}
    </div>
  );
}

async function take(offer: Offer, place: (files: ModelFile[]) => Promise<unknown>): Promise<void> {
  const t = fileTexts.get();
  const gathering = new Gathering();
  try {
    for await (const offered of offer) {
      await gathering.add(offered);
    }
    await place(gathering.files);
  } catch (error) {
    const text = error instanceof TooMuch ? t.tooMuch(maxFiles, maxTotalMegabytes) : `${t.notRead} (${String(error)})`;
    return tell(t.nothingOpened, text);
  }
  const { files, refused } = gathering;
  if (refused.length > 0) {
    await tell(files.length > 0 ? t.someNotOpened : t.nothingOpened, <RefusedFiles refused={refused} />);
  } else if (files.length === 0) {
    await tell(t.nothingOpened, t.noFiles);
  }
}

export const openFiles = (offer: Offer) => take(offer, openAsModels);

/** Adds a file, such as one that a run has written. It asks before it replaces another text, and tells how it went. */
export function addToModel(modelId: string, name: string, bytes: Uint8Array): Promise<void> {
  const model = modelWithId(modelId);
  const offer = [{ path: name, file: new Blob([bytes as BlobPart]) }];
  return take(offer, (files) => (model ? joinAll(model, files) : openAsModels(files)));
}

// ---- The browser's dialog

// Safari forgets an input that nothing holds, while its dialog is still open.
const picker = document.createElement('input');

// It has no filter, since a data file may have any ending, and a tablet would not know that of a model.
function pick(what: 'files' | 'folder', receive: (offer: Offered[]) => Promise<void>): void {
  Object.assign(picker, { type: 'file', multiple: true, webkitdirectory: what === 'folder', value: '' });
  picker.onchange = () => {
    const offer = [...(picker.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
    if (offer.length > 0) {
      void receive(offer.filter(({ path }) => what === 'files' || !isHidden(path)));
    }
  };
  picker.click();
}

export const pickAndOpen = (what: 'files' | 'folder') => pick(what, openFiles);
export const pickAndAdd = (model: Model) => pick('files', (offer) => take(offer, (files) => joinAndShow(model, files)));
