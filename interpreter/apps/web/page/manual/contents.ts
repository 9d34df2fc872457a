// The table of contents. A page that pageTexts.ts does not know comes last, under its English title.
import type { Language } from '../ui/language';
import { pages, sectionsOf } from './pages';
import { pageGroups, type Titles } from './pageTexts';

export type Chapter = keyof typeof pageGroups;

const translations = new Map(
  Object.values<Record<string, Titles>>(pageGroups).flatMap((group) => Object.entries(group)),
);

function pagesIn(chapter: Chapter): string[] {
  return chapter === 'other'
    ? [...pages.keys()].filter((page) => !translations.has(page))
    : Object.keys(pageGroups[chapter]).filter((page) => pages.has(page));
}

export const chapters = (Object.keys(pageGroups) as Chapter[])
  .map((name) => ({ name, pages: pagesIn(name) }))
  .filter((chapter) => chapter.pages.length > 0);

export const pagesInOrder = chapters.flatMap((chapter) => chapter.pages);

export const translatedTitles = (page: string) => Object.values(translations.get(page) ?? {});

export function titleOf(page: string, language: Language): string {
  return (language === 'en' ? undefined : translations.get(page)?.[language]) ?? sectionsOf(page)[0]?.title ?? page;
}
