// The licences of the libraries that are bundled into the page.
import { existsSync, readdirSync, readFileSync } from 'node:fs';

// Viz.js comes with no licence file, and has Graphviz inside it.
const graphviz = `Viz.js is Copyright (c) Michael Daines, under the MIT licence, whose terms are given above.
It contains Graphviz, which is Copyright (c) AT&T Intellectual Property and others, under the Eclipse Public License:
https://graphviz.org/license/. Its source code is available under that licence at https://graphviz.org/download/source/.`;

/** The names of the packages that the page may use, by the text of their licence. Many share one. */
function packagesByLicence() {
  const lock = readFileSync(`${import.meta.dirname}/package-lock.json`, 'utf8');
  const { packages } = JSON.parse(lock) as { packages: Record<string, { dev?: boolean }> };
  const names = new Map<string, string[]>();
  for (const [path, { dev }] of Object.entries(packages)) {
    const folder = `${import.meta.dirname}/${path}`;
    const name = path.replace(/.*node_modules\//, '');
    if (name && !dev && name !== '@viz-js/viz' && existsSync(folder)) {
      const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
      if (files.length === 0) {
        throw new Error(`${name} has no licence file`);
      }
      const text = files.map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim()).join('\n\n');
      names.set(text, [...(names.get(text) ?? []), name]);
    }
  }
  return names.set(graphviz, ['Viz.js and Graphviz']);
}

export const pageLicences = () =>
  [...packagesByLicence()].map(([text, names]) => `\n======== ${names.join(', ')}\n\n${text}\n`).join('');
