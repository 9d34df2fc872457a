// Sorts files that were opened together into models. The module says which are models, and what each one needs.
import { baseOf, folderOf, isSameName } from './names';
import { reader } from './reading';
import { nameOf, type Model, type ModelFile } from './workspace';

/** The paths include those of files that are not there. */
interface Needs {
  includes: string[];
  opens: string[];
  /** So it may open any file. */
  computesNames: boolean;
}

interface Survey {
  name: string;
  kind: 'model' | 'report' | 'data';
  needs: Needs | null;
}

declare module '../interpreter/protocol' {
  interface Requests {
    survey: { question: { files: { name: string; text: string }[] }; answer: Survey[] };
  }
}

const survey = (files: ModelFile[]) => reader.ask('survey', { files: files.map(({ name, text }) => ({ name, text })) });

/** A model that is being put together. Its files have the paths that they came by. */
interface Group {
  files: Model['files'];
  folder: string;
  needs: Needs;
}

const pathsIn = (needs: Needs) => [...needs.includes, ...needs.opens];

/** The file as the model wants it, if it does. One that is chosen in a dialog comes without its folder. */
function asNeeded(file: ModelFile, needs: Needs): ModelFile | undefined {
  const paths = pathsIn(needs);
  const name = paths.includes(file.name)
    ? file.name
    : paths.find((path) => !file.name.includes('/') && isSameName(baseOf(path), file.name));
  return name === undefined ? undefined : { ...file, name, kind: needs.includes.includes(name) ? undefined : 'data' };
}

/** Without the folders that all of them are in. */
function fromCommonFolder(files: ModelFile[]): ModelFile[] {
  const top = /^[^/]*\//.exec(files[0]?.name ?? '')?.[0];
  return top && files.every(({ name }) => name.startsWith(top))
    ? fromCommonFolder(files.map((file) => ({ ...file, name: file.name.slice(top.length) })))
    : files;
}

/** Takes from `loose` each model that is no part of another, with the files that it names. */
function takeModels(loose: Map<string, ModelFile>, surveys: Survey[], current: Needs | undefined): Group[] {
  const all = [...loose.values()];
  const groups: Group[] = [];
  // What includes a file also includes all that the file does, and so comes first.
  const byBreadth = surveys.toSorted((a, b) => (b.needs?.includes.length ?? 0) - (a.needs?.includes.length ?? 0));
  for (const { name, needs } of byBreadth) {
    const main = loose.get(name);
    if (main && needs && !(current && asNeeded(main, current))) {
      const group: Group = { files: [main], folder: folderOf(name), needs };
      loose.delete(name);
      for (const file of all) {
        const part = file !== main && asNeeded(file, needs);
        if (part && part.name.startsWith(group.folder)) {
          group.files.push(part);
          loose.delete(file.name);
        }
      }
      groups.push(group);
    }
  }
  return groups.sort((a, b) => a.files[0].name.localeCompare(b.files[0].name, undefined, { numeric: true }));
}

/** Who gets a file that no model names: all that might open it, or else the nearest. */
function ownersOf(file: ModelFile, groups: Group[]): Group[] {
  const above = groups.filter(({ folder }) => file.name.startsWith(folder));
  const possible = above.filter(({ needs }) => needs.computesNames);
  const nearest = above.toSorted((a, b) => b.folder.length - a.folder.length);
  return possible.length > 0 ? possible : [...nearest, ...groups].slice(0, 1);
}

function filesOf({ files, folder }: Group): Model['files'] {
  const inside = (name: string) => (name.startsWith(folder) ? name.slice(folder.length) : name);
  return files.map((file) => ({ ...file, name: inside(file.name) })) as Model['files'];
}

async function needsOf(model: Model): Promise<Needs | undefined> {
  // Whatever is wrong with an open model must not keep others from being opened.
  const surveys = await survey(model.files).catch(() => []);
  return surveys.find(({ name }) => name === nameOf(model))?.needs ?? undefined;
}

/** As they would join the model: each under the name by which that asks for it, if it does. */
export async function asPartsOf(model: Model, files: ModelFile[]): Promise<ModelFile[]> {
  const needs = await needsOf(model);
  const surveys = await survey(files);
  const isModel = (file: ModelFile) => surveys.some(({ name, kind }) => name === file.name && kind === 'model');
  return files.map((file) => (needs && asNeeded(file, needs)) ?? { ...file, kind: isModel(file) ? undefined : 'data' });
}

/** Reports come last among the `models`. The files that are `left` belong to none of those, and may suit `current`. */
export async function grouped(offered: ModelFile[], current: Model) {
  const files = fromCommonFolder(offered);
  const surveys = await survey(files);
  const needs = await needsOf(current);
  const loose = new Map(files.map((file) => [file.name, file]));
  const groups = takeModels(loose, surveys, needs);
  const reports: Model['files'][] = [];
  const left: ModelFile[] = [];
  for (const file of loose.values()) {
    const isNeeded = needs && asNeeded(file, needs);
    if (!isNeeded && surveys.some(({ name, kind }) => name === file.name && kind === 'report')) {
      reports.push([{ ...file, name: baseOf(file.name), kind: 'report' }]);
    } else if (isNeeded || groups.length === 0) {
      left.push(file);
    } else {
      ownersOf(file, groups).forEach((group) => group.files.push({ ...file, kind: 'data' }));
    }
  }
  return { models: [...groups.map(filesOf), ...reports], left };
}
