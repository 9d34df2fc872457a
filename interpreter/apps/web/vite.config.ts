// Puts the page, its fonts and the WebAssembly module into one file, build-web/simrun.html.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { defineConfig, type Plugin } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { pageLicences } from './licences.ts';

const project = resolve(import.meta.dirname, '../../..');
const built = resolve(project, 'build-web');

/** `import text from id` gives what `make` returns. */
function madeText(id: string, make: () => string): Plugin {
  return {
    name: id,
    resolveId: (source) => (source === id ? id : null),
    load: (source) => (source === id ? `export default ${JSON.stringify(make())};` : null),
  };
}

function pageNamed(fileName: string): Plugin {
  return {
    name: 'page-named',
    enforce: 'post',
    generateBundle(_options, bundle) {
      const page = bundle['index.html'];
      if (page?.type === 'asset') {
        this.emitFile({ type: 'asset', fileName, source: page.source });
        delete bundle['index.html'];
      }
    },
  };
}

export default defineConfig({
  plugins: [
    madeText('virtual:simrun.wasm.gz', () => gzipSync(readFileSync(`${built}/simrun.wasm`)).toString('base64')),
    madeText('virtual:licences', () => readFileSync(`${built}/licences.txt`, 'utf8') + pageLicences()),
    viteSingleFile(),
    pageNamed('simrun.html'),
  ],
  resolve: { alias: { '#glue': `${built}/simrun.cjs`, '#project': project } },
  // Chromium refuses a module worker from a Blob when the page is opened from a disk.
  worker: { format: 'iife' },
  css: { modules: { localsConvention: 'camelCaseOnly' } },
  build: {
    outDir: built,
    emptyOutDir: false,
    reportCompressedSize: false,
    modulePreload: false,
    // "use client" in the libraries is for servers.
    rolldownOptions: { checks: { moduleLevelDirective: false, bundlerTimings: false } },
  },
  logLevel: 'warn',
});
