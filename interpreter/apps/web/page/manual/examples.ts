// The models of examples/, and how a model of the manual gets into the editor.
import type { Language } from '../ui/language';
import { showEditor } from '../ui/navigation';
import { addModel, type ModelFile } from '../workspace/workspace';
import { exampleGroups, type Caption } from './exampleTexts';

export type Level = keyof typeof exampleGroups;

export interface Example extends ModelFile {
  level: Level;
  captions: Record<Language, Caption> | undefined;
}

const files = new Map(
  Object.entries(
    import.meta.glob<string>('#project/examples/*.gps', { query: '?raw', import: 'default', eager: true }),
  ).map(([path, text]) => [path.replace(/^.*\//, ''), text]),
);

export const levels = Object.keys(exampleGroups) as Level[];

const described = levels.flatMap((level) =>
  Object.entries(exampleGroups[level]).flatMap(([name, captions]): Example[] => {
    const text = files.get(name);
    return text === undefined ? [] : [{ name, text, level, captions }];
  }),
);

/** From simple to advanced. */
export const examples = described.concat(
  [...files]
    .filter(([name]) => !described.some((example) => example.name === name))
    .map(([name, text]) => ({ name, text, level: 'advanced', captions: undefined })),
);

/** One with no translation is described by its first line, which is a comment. */
export function captionOf({ name, text, captions }: Example, language: Language): Caption {
  return captions?.[language] ?? [name, /\p{L}.*/u.exec(text)?.[0] ?? ''];
}

export function openAsModel({ name, text }: ModelFile): void {
  addModel([{ name, text }]);
  showEditor();
}
