// From a file's bytes to its text, by the module, and from one encoding to another.
import { Interpreter } from '../interpreter/interpreter';
import { fileTexts } from './texts';
import type { ModelFile } from './workspace';

export const reader = new Interpreter();

/** By the names that `--encoding` takes. */
export const encodings = {
  CP1251: { name: 'Windows-1251', script: 'cyrillic', languages: ['ru', 'uk', 'be', 'bg', 'kk', 'sr', 'mk', 'uz'] },
  CP1252: { name: 'Windows-1252', script: 'western', languages: ['es', 'pt', 'fr', 'de', 'it'] },
  CP866: { name: 'DOS 866', script: 'cyrillic', languages: [] },
  CP850: { name: 'DOS 850', script: 'western', languages: [] },
  'KOI8-U': { name: 'KOI8', script: 'cyrillic', languages: [] },
  CP1250: { name: 'Windows-1250', script: 'central', languages: ['pl', 'cs', 'sk', 'hu', 'ro', 'hr', 'sl'] },
  CP1257: { name: 'Windows-1257', script: 'baltic', languages: ['lt', 'lv', 'et'] },
  CP1253: { name: 'Windows-1253', script: 'greek', languages: ['el'] },
  CP1254: { name: 'Windows-1254', script: 'turkish', languages: ['tr', 'az'] },
  CP1255: { name: 'Windows-1255', script: 'hebrew', languages: ['he'] },
  CP1256: { name: 'Windows-1256', script: 'arabic', languages: ['ar', 'fa'] },
  GBK: { name: 'GBK', script: 'chinese', languages: ['zh'] },
  'UTF-8': { name: 'UTF-8', script: 'unicode', languages: [] },
} as const;

export type Encoding = keyof typeof encodings;

/** The one that Windows uses for the user's language. */
export function likelyEncoding(): Encoding {
  const languages = [fileTexts.get().language, ...navigator.languages.map((tag) => tag.split('-')[0])];
  const all = Object.keys(encodings) as Encoding[];
  const usedFor = (language?: string) => all.find((key) => encodings[key].languages.some((own) => own === language));
  return languages.map(usedFor).find(Boolean) ?? 'CP1252';
}

export const decoded = async (bytes: Uint8Array, encoding: string) =>
  (await reader.ask('read', { bytes, encoding })).text;

/** Rejects with a Refusal if it holds no text. */
export async function readFile(name: string, bytes: Uint8Array): Promise<ModelFile> {
  const { text, hasStrayBytes, hasCodePage } = await reader.ask('read', { bytes, encoding: '' });
  if (hasStrayBytes) {
    const encoding = likelyEncoding();
    return { name, text: await decoded(bytes, encoding), original: { bytes, encoding, isGuessed: true } };
  }
  return { name, text, original: hasCodePage ? { bytes, encoding: '', isGuessed: false } : undefined };
}

const foreignWords = /\P{ASCII}+/gu;

/** The first few lines by which an encoding can be judged. */
export function telltaleLines(text: string, count: number): string[] {
  const lines = text.split('\n').filter((line) => line.search(foreignWords) >= 0);
  return lines.slice(0, count).map((line) => line.slice(0, 300).replace(/\s+/g, ' ').trim());
}

/**
 * `edited` as it would be if its file had been read as `right`, and not as `wrong`. A line that has not been edited is
 * replaced whole. In any other, the words that came from the file are replaced, and those that were typed stay.
 */
export function withEditsKept(edited: string, wrong: string, right: string): string {
  if (edited === wrong) {
    return right;
  }
  const rightLines = right.split('\n');
  const lines = new Map<string, string>();
  const words = new Map<string, string>();
  wrong.split('\n').forEach((line, number) => {
    const rightLine = rightLines[number] ?? line;
    const wrongWords = line.match(foreignWords) ?? [];
    const rightWords = rightLine.match(foreignWords) ?? [];
    lines.set(line, rightLine);
    if (wrongWords.length === rightWords.length) {
      wrongWords.forEach((word, place) => words.set(word, rightWords[place] ?? word));
    }
  });
  const mended = (line: string) => lines.get(line) ?? line.replace(foreignWords, (word) => words.get(word) ?? word);
  return edited.split('\n').map(mended).join('\n');
}
