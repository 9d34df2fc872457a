// Where the reference explains each word of the language: under a heading of its own, or in a row of a table.
import { pages, plainText, rowAnchor, sectionsOf, type Section } from './pages';

export interface Entry {
  word: string;
  section: Section;
  anchor: string;
  text: string;
}

function headingEntries(section: Section): Entry[] {
  if (section.depth === 1 || section.title !== section.title.toUpperCase()) {
    return [];
  }
  const [summary = ''] = section.lines.join('\n').trim().split('\n\n');
  return section.title.split(', ').map((word) => ({ word, section, anchor: section.anchor, text: plainText(summary) }));
}

/** The rows whose first cell begins with code, in a table whose first column is of SNAs or calls. */
function rowEntries(section: Section): Entry[] {
  let isOfWords = false;
  return section.lines.flatMap((line, index) => {
    isOfWords = line.startsWith('|') && (isOfWords || /^\| (SNA|Call|Form) /.test(line));
    const [, word] = (isOfWords ? /^\| `(\w+)/.exec(line) : null) ?? [];
    return word ? [{ word, section, anchor: rowAnchor(section.line + 1 + index), text: plainText(line) }] : [];
  });
}

let entries: Entry[] | undefined;

export function allEntries(): Entry[] {
  const sections = [...pages.keys()].filter((page) => page.startsWith('reference/')).flatMap(sectionsOf);
  return (entries ??= [...sections.flatMap(headingEntries), ...sections.flatMap(rowEntries)]);
}

/** A block and a procedure may share a name, as OPEN and Open do. The one that is spelt as asked comes first. */
export function entriesFor(word: string): Entry[] {
  return allEntries()
    .filter((entry) => entry.word.toUpperCase() === word.toUpperCase())
    .sort((one, other) => Number(other.word === word) - Number(one.word === word));
}

export const addressOfEntry = ({ section, anchor }: Entry) => `${section.page}#${anchor}`;
