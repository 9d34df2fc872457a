// The languages of the interface. Each part keeps its own texts, and the compiler checks that no language lacks one.
import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export const languageNames = { en: 'English', ru: 'Русский', uk: 'Українська', es: 'Español' };
export type Language = keyof typeof languageNames;

const isLanguage = (code: unknown): code is Language => typeof code === 'string' && Object.hasOwn(languageNames, code);

const useChoice = create<{ language?: unknown }>()(persist(() => ({}), { name: 'simrun.language', version: 1 }));

function languageFor(choice: unknown): Language {
  return [choice, ...navigator.languages.map((tag) => tag.split('-')[0])].find(isLanguage) ?? 'en';
}

export const useLanguage = () => useChoice((choice) => languageFor(choice.language));
export const chooseLanguage = (language: Language) => void useChoice.setState({ language });

/** `use` is for components. `get` is for other code. */
export function defineTexts<Texts>(all: { en: Texts } & Record<Exclude<Language, 'en'>, NoInfer<Texts>>) {
  const useTexts = (): Texts => all[useLanguage()];
  return { use: useTexts, get: (): Texts => all[languageFor(useChoice.getState().language)] };
}

/** The count with its noun, such as "3 ошибки". Russian and Ukrainian have three forms, and the others two. */
export function counted(language: Language, count: number, one: string, few: string, many = few): string {
  const form = new Intl.PluralRules(language).select(count);
  return `${count.toLocaleString(language)} ${form === 'one' ? one : form === 'few' ? few : many}`;
}
