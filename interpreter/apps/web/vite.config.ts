// Puts the page, its fonts and the WebAssembly module into one file, build-web/simrun.html.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { defineConfig, type Plugin } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';

const project = resolve(import.meta.dirname, '../../..');
const built = resolve(project, 'build-web');

/** `import packed from 'virtual:simrun.wasm.gz'` gives the module, gzipped and in base64. */
function packedModule(): Plugin {
  const id = 'virtual:simrun.wasm.gz';
  return {
    name: 'packed-module',
    resolveId: (source) => (source === id ? id : null),
    load: (source) =>
      source === id ? `export default '${gzipSync(readFileSync(`${built}/simrun.wasm`)).toString('base64')}';` : null,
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
  plugins: [packedModule(), viteSingleFile(), pageNamed('simrun.html')],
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
