// Keeps the models in the browser's database, and all tabs in step.
//
// No record is ever changed. A tab stores an edited model under a new key, its revision, and in the same transaction
// deletes the revision that it began from. So it can destroy only what it has seen, and it need not read before it
// writes, for which a closing tab has no time. Two tabs that edit at once leave two revisions, and both are kept.
import { openDB, type IDBPDatabase } from 'idb';
import { create } from 'zustand';
import { modelInRecord, recordOf } from './formats';
import {
  allModels,
  currentModel,
  fingerprintOf,
  firstModel,
  modelWithId,
  namedApart,
  nameOf,
  newId,
  setModels,
  useWorkspace,
  type Model,
} from './workspace';

export interface UnreadableRecord {
  key: IDBValidKey;
  record: unknown;
  reason: 'newer' | 'damaged';
}

interface Storage {
  trouble?: 'full' | 'unavailable';
  /** These stay in the database, until the user discards them. */
  unreadable: UnreadableRecord[];
  /** The names of the copies that have been made because two tabs edited a model at once. */
  copies: string[];
}

export const useStorage = create<Storage>(() => ({ unreadable: [], copies: [] }));

const table = 'models';
// A large model is stored less often: one of a megabyte at most ten times in a second.
const charactersPerMillisecond = 10_000;

/** What the database holds, by revision, as far as this tab knows. The first example counts until it has been read. */
const stored = new Map<IDBValidKey, Model>([['', firstModel]]);
const otherTabs = new BroadcastChannel('simrun.models');
let database: IDBPDatabase | undefined;
const writes = { begun: 0, ended: 0 };
const due = { write: false, read: true };
let isWorking = false;

function connect(): Promise<IDBPDatabase> {
  return openDB('simrun', undefined, {
    upgrade(created) {
      created.createObjectStore(table);
      // Either this is the first visit, or the browser's data has been cleared while the page was open.
      stored.clear();
    },
    blocking: disconnect,
    terminated: disconnect,
  });
}

function disconnect(): void {
  database?.close();
  database = undefined;
}

function noteTrouble(error: unknown): void {
  const isFull = error instanceof Error && error.name === 'QuotaExceededError';
  useStorage.setState({ trouble: isFull ? 'full' : 'unavailable' });
  if (!isFull) {
    disconnect();
  }
}

// ---- Writing

const isStored = (model: Model) => [...stored.values()].includes(model);
const unstoredModels = () => allModels().filter((model) => !isStored(model));
const outdatedRevisions = () => [...stored].filter(([, model]) => !allModels().includes(model));

// Each model has its own transaction, so that one which is too large does not hold back the others.
async function writeModel(into: IDBPDatabase, id: string): Promise<void> {
  const model = modelWithId(id);
  const outdated = outdatedRevisions().filter(([, old]) => old.id === id);
  const revision = newId();
  const transaction = into.transaction(table, 'readwrite');
  const requests: Promise<unknown>[] = [transaction.done];
  writes.begun++;
  try {
    if (model && !isStored(model)) {
      requests.push(transaction.store.put(recordOf(model), revision));
      stored.set(revision, model);
    }
    for (const [key] of outdated) {
      requests.push(transaction.store.delete(key));
      stored.delete(key);
    }
    transaction.commit();
    await Promise.all(requests);
    otherTabs.postMessage(null);
  } catch (error) {
    stored.delete(revision);
    outdated.forEach(([key, old]) => stored.set(key, old));
    throw transaction.error ?? error;
  } finally {
    writes.ended++;
  }
}

async function writeChanges(into: IDBPDatabase): Promise<void> {
  const changed = unstoredModels();
  const ids = new Set([...changed, ...outdatedRevisions().map(([, model]) => model)].map((model) => model.id));
  const outcomes = await Promise.allSettled([...ids].map((id) => writeModel(into, id)));
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failure) {
    noteTrouble(failure.reason);
  } else if (useStorage.getState().trouble) {
    useStorage.setState({ trouble: undefined });
  }
  const size = changed.flatMap((model) => model.files).reduce((sum, file) => sum + file.text.length, 0);
  await new Promise((resume) => setTimeout(resume, size / charactersPerMillisecond));
}

// ---- Reading

async function readRevisions(from: IDBPDatabase) {
  const { store } = from.transaction(table);
  const revisions = new Map<IDBValidKey, Model>();
  const unreadable: UnreadableRecord[] = [];
  for (const key of await store.getAllKeys()) {
    const known = stored.get(key);
    const record: unknown = known ? undefined : await store.get(key);
    const model = known ?? modelInRecord(record);
    if (typeof model === 'string') {
      unreadable.push({ key, record, reason: model });
    } else {
      revisions.set(key, model);
    }
  }
  return { revisions, unreadable };
}

// Every tab decides alike, so that their copies turn out to be the same.
function keepAsCopy(revision: IDBValidKey, rival: Model, others: Model[]): Model {
  const renumbered = { ...rival, id: `${rival.id}.${JSON.stringify(revision)}` };
  const copy = namedApart(renumbered, others);
  stored.set(revision, renumbered);
  useStorage.setState(({ copies }) => ({ copies: [...copies, nameOf(copy)] }));
  return copy;
}

function adopt(revisions: Map<IDBValidKey, Model>): void {
  const outdated = new Map(outdatedRevisions());
  const models = new Map(unstoredModels().map((model) => [model.id, model]));
  let { id: modelId } = currentModel();
  stored.clear();
  for (const [revision, model] of revisions) {
    stored.set(revision, model);
    const earlier = models.get(model.id);
    if (outdated.has(revision)) {
      continue;
    }
    if (!earlier) {
      models.set(model.id, model);
    } else if (fingerprintOf(earlier.files, earlier.kept) !== fingerprintOf(model.files, model.kept)) {
      const copy = keepAsCopy(revision, model, [...models.values()]);
      models.set(copy.id, copy);
      modelId = model === currentModel() ? copy.id : modelId;
    }
  }
  const ordered = [...models.values()].sort((one, other) => (one.id < other.id ? -1 : 1));
  setModels(ordered.length > 0 ? ordered : allModels(), { modelId });
}

async function readChanges(from: IDBPDatabase): Promise<void> {
  const writesBefore = writes.begun;
  const { revisions, unreadable } = await readRevisions(from);
  if (writes.begun === writesBefore) {
    useStorage.setState({ unreadable });
    adopt(revisions);
  }
  due.read ||= writes.begun !== writesBefore;
  due.write = true;
}

// ---- When

async function catchUp(work: keyof typeof due): Promise<void> {
  due[work] = true;
  if (isWorking) {
    return;
  }
  isWorking = true;
  try {
    while (due.read || due.write) {
      database ??= await connect();
      const next = due.read ? 'read' : 'write';
      due[next] = false;
      await (next === 'read' ? readChanges(database) : writeChanges(database));
    }
  } catch (error) {
    noteTrouble(error);
  } finally {
    isWorking = false;
  }
}

/** For a page that is about to go, and cannot wait its turn. */
function writeAtOnce(): void {
  if (database) {
    void writeChanges(database);
  }
}

function warnOfLoss(event: BeforeUnloadEvent): void {
  writeAtOnce();
  if (writes.begun > writes.ended || unstoredModels().some((model) => model !== firstModel)) {
    event.preventDefault();
  }
}

/** Resolves when the stored models are in the workspace, or have proved to be out of reach. */
export function startStoring(): Promise<void> {
  useWorkspace.subscribe((now, before) => now.models !== before.models && void catchUp('write'));
  otherTabs.onmessage = () => void catchUp('read');
  // A tab that the browser has frozen has missed its messages.
  document.addEventListener('visibilitychange', () => (document.hidden ? writeAtOnce() : void catchUp('read')));
  window.addEventListener('focus', () => void catchUp('read'));
  window.addEventListener('beforeunload', warnOfLoss);
  return catchUp('read');
}

export async function discardRecords(records: UnreadableRecord[]): Promise<void> {
  for (const { key } of records) {
    await database?.delete(table, key);
  }
  otherTabs.postMessage(null);
  await catchUp('read');
}
