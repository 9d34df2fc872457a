// The pages of docs/ that are built in, and their sections. A page is cut into sections only when it is first needed.
import Slugger from 'github-slugger';

/** Keys such as "reference/report.md". */
const withinDocs = (files: Record<string, string>) =>
  new Map(Object.entries(files).map(([path, content]) => [path.replace(/^.*\/docs\//, ''), content]));

export const pages = withinDocs(
  import.meta.glob<string>(
    // Those left out are for people who build the code.
    ['#project/docs/**/*.md', '!#project/docs/{architecture,CHANGELOG,library,performance}.md'],
    { query: '?raw', import: 'default', eager: true },
  ),
);

export const drawings = withinDocs(
  import.meta.glob<string>('#project/docs/**/*.svg', { query: '?inline', import: 'default', eager: true }),
);

/** A heading, and the lines up to the next one. */
export interface Section {
  page: string;
  anchor: string;
  title: string;
  depth: number;
  /** That of the heading, counted from 1. */
  line: number;
  lines: string[];
}

const sectionsByPage = new Map<string, Section[]>();

/** The first has the title of the page. */
export function sectionsOf(page: string): Section[] {
  const sections = sectionsByPage.get(page) ?? cutAtHeadings(page);
  sectionsByPage.set(page, sections);
  return sections;
}

// Parsing all the Markdown in earnest would hold up the first search for a second or more.
function cutAtHeadings(page: string): Section[] {
  const slugger = new Slugger();
  const sections: Section[] = [];
  let isInFence = false;
  for (const [index, text] of (pages.get(page) ?? '').split(/\r?\n/).entries()) {
    isInFence = isInFence !== text.trimStart().startsWith('```');
    const [, marks, heading] = (isInFence ? null : /^(#+) (.*)/.exec(text)) ?? [];
    if (marks && heading) {
      const title = plainText(heading);
      sections.push({ page, anchor: slugger.slug(title), title, depth: marks.length, line: index + 1, lines: [] });
    } else {
      sections.at(-1)?.lines.push(text);
    }
  }
  return sections;
}

/** Markdown without its marks, on one line. */
export function plainText(markdown: string): string {
  return markdown
    .replace(/^\s*```.*|^\|.*\n\|[-:| ]+$|^\|/gm, '')
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/(?<!\S)\*+(\w[^*]*)\*+/g, '$1')
    .replace(/\\(.)|`/g, '$1')
    .replace(/\s*\|[\s|]*/g, ' · ')
    .replace(/\s+/g, ' ')
    .replace(/^ | (· )?$/g, '');
}

/** The anchor of the table row that is on that line. */
export const rowAnchor = (line: number) => `row-${line}`;
