// Search over the sections and the examples. The index is made at the first search.
import MiniSearch, { type Query } from 'minisearch';
import { gallery } from './addresses';
import { pagesInOrder, translatedTitles } from './contents';
import { captionOf, examples, type Example } from './examples';
import { plainText, sectionsOf, type Section } from './pages';
import { phrases, synonyms } from './synonyms';
import { addressOfEntry, allEntries, entriesFor, type Entry } from './words';

export interface Hit {
  address: string;
  source: Section | Example;
  /** The English title. */
  title: string;
  text: string;
  /** The words that were found, as `termOf` gives them. */
  terms: string[];
}

type Passage = Omit<Hit, 'terms'> & { translations: string };

const mostHits = 30;
const longestQuery = 200;
const longestEnding = 5;
const shortestMisspelling = 4;
const snippetLength = 170;
const wordPattern = /([\p{L}\p{N}'’ʼ]+)/u;

const wordsIn = (text: string) => text.split(wordPattern).filter((_, index) => index % 2 === 1);
const folded = (word: string) =>
  word
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\p{M}'’ʼ]/gu, '');
/** A word as the index holds it: without case, accents or an English plural. */
const termOf = (word: string) =>
  folded(word)
    .replace(/(?<=...)ies$/, 'y')
    .replace(/(?<=..[^s])s$/, '');

function sectionPassage(section: Section): Passage {
  return {
    address: `${section.page}#${section.anchor}`,
    source: section,
    title: section.title,
    text: plainText(section.lines.join('\n')),
    translations: section.depth === 1 ? translatedTitles(section.page).join(' ') : '',
  };
}

function entryPassage(entry: Entry): Passage {
  return {
    address: addressOfEntry(entry),
    source: entry.section,
    title: entry.word,
    text: entry.text,
    translations: '',
  };
}

function examplePassage(example: Example): Passage {
  return {
    address: `${gallery}#${example.name}`,
    source: example,
    title: captionOf(example, 'en')[0],
    text: example.text,
    translations: Object.values(example.captions ?? {})
      .flat()
      .join(' '),
  };
}

/** A page with the term in its title comes before a section, and a section before an example. */
function weightOf(source: Passage['source'] | undefined, term: string): number {
  if (!source || !('depth' in source)) {
    return 0.5;
  }
  return source.depth === 1 && wordsIn(source.title).map(termOf).includes(term) ? 1.6 : 1;
}

function makeIndex() {
  // A section takes the place of an entry that has the same address.
  const passages = new Map(
    [
      ...allEntries().map(entryPassage),
      ...pagesInOrder.flatMap(sectionsOf).map(sectionPassage),
      ...examples.map(examplePassage),
    ].map((passage) => [passage.address, passage]),
  );
  const index = new MiniSearch<Passage>({
    idField: 'address',
    fields: ['title', 'translations', 'text'],
    tokenize: wordsIn,
    processTerm: termOf,
    searchOptions: {
      boost: { title: 5, translations: 3 },
      prefix: (term) => term.length > 1,
      boostDocument: (address: string, term) => weightOf(passages.get(address)?.source, term),
    },
  });
  index.addAll([...passages.values()]);
  return { index, passages };
}

let made: ReturnType<typeof makeIndex> | undefined;

/** For a word of another language, which may be unfinished: its stem, and its English. */
function translationsOf(word: string): Query[] {
  const typed = folded(word);
  const fits = (stem: string) =>
    typed.startsWith(stem) ? typed.length - stem.length <= longestEnding : typed.length > 2 && stem.startsWith(typed);
  return Object.entries(synonyms).flatMap(([english, stems]) => {
    const stem = folded(stems).split(' ').find(fits);
    return stem
      ? [
          { queries: [stem], fields: ['translations'] },
          { queries: [english], prefix: false },
        ]
      : [];
  });
}

/** A word is taken for a misspelling only if it finds next to nothing as it is. */
function queryFor(word: string, index: MiniSearch<Passage>): Query {
  const asTyped: Query = { combineWith: 'OR', queries: [word, ...translationsOf(word)] };
  const mended: Query = { combineWith: 'OR', queries: [asTyped, { queries: [word], fuzzy: 0.3, maxFuzzy: 2 }] };
  return word.length < shortestMisspelling || index.search(asTyped).length > 1 ? asTyped : mended;
}

/** Those that have all the words come before those that have some. */
function passagesWith(words: string[]): Hit[] {
  const { index, passages } = (made ??= makeIndex());
  const queries = words.map((word) => queryFor(word, index));
  const results = (['AND', 'OR'] as const).flatMap((combineWith) => index.search({ combineWith, queries }));
  return results.flatMap(({ id, terms }) => {
    const passage = passages.get(id as string);
    return passage ? [{ ...passage, terms }] : [];
  });
}

/** The entry of a word of the language comes first, and then the best matches. */
export function search(query: string): Hit[] {
  const words = wordsIn(
    phrases.reduce((text, [phrase, english]) => text.replace(phrase, english), query.slice(0, longestQuery)),
  );
  // Q$Line is a search for Q.
  const [word = ''] = query.trim().split('$');
  const hits = [...entriesFor(word).map((entry) => ({ ...entryPassage(entry), terms: [] })), ...passagesWith(words)];
  return hits
    .filter((hit, index) => hits.findIndex(({ address }) => address === hit.address) === index)
    .slice(0, mostHits);
}

/** The start of the text, or the part around its first match, in pieces. */
export function snippetOf(text: string, terms: string[]): { text: string; isMatch: boolean }[] {
  const isMatch = (piece: string) => terms.includes(termOf(piece));
  const pieces = text.split(wordPattern);
  const first = pieces.findIndex(isMatch);
  const lead = 10;
  const shown = first > 2 * lead ? ['…', ...pieces.slice(first - lead)] : pieces;
  let length = 0;
  return shown
    .filter((piece) => (length += piece.length) <= snippetLength)
    .map((piece) => ({ text: piece, isMatch: isMatch(piece) }))
    .concat(length > snippetLength ? [{ text: '…', isMatch: false }] : []);
}
