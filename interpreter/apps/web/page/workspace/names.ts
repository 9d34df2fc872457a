// The names of a model's files. Each is a path below the model's folder, which is harmless on any disk and as an argument.

const maxNameLength = 200;

export const baseOf = (name: string) => name.slice(name.lastIndexOf('/') + 1);
/** With its last slash, or empty. */
export const folderOf = (name: string) => name.slice(0, name.lastIndexOf('/') + 1);
export const endingOf = (name: string) => /\.[^./]*$/.exec(name)?.[0] ?? '';
const withoutEnding = (name: string) => name.slice(0, name.length - endingOf(name).length);
export const withEnding = (name: string, ending: string) => withoutEnding(name) + ending;

/** As on Windows, and as a model finds its files. */
export const isSameName = (one: string, other: string) => one.toUpperCase() === other.toUpperCase();

export function safeName(name: string): string {
  const steps = name
    .slice(-maxNameLength)
    // A Mac spells й as two characters.
    .normalize()
    .replace(/[\p{C}<>:"|?*]/gu, '_')
    .split(/[/\\]/)
    .map((step) => step.trim())
    .filter((step) => !/^\.*$/.test(step));
  // These would be taken for an option, for the place of a typed command, or for an object's prototype.
  return steps.join('/').replace(/^(?=[-+(]|__proto__$)/, '_') || '_';
}

/** "bank.gps" for "bank (2).gps". */
export const unnumbered = (name: string) => withoutEnding(name).replace(/ \(\d{1,3}\)$/, '') + endingOf(name);

/** The name itself, or else one such as "bank (2).gps". */
export function freeName(name: string, taken: string[]): string {
  const capitals = new Set(taken.map((other) => other.toUpperCase()));
  let free = name;
  for (let number = 2; capitals.has(free.toUpperCase()); number++) {
    free = withEnding(unnumbered(name), ` (${number})${endingOf(name)}`);
  }
  return free;
}
