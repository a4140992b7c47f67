// Bundles the studio into dist/studio/site/, with the exported tutor's pages beside it, each as one file.
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'vite';

const source = resolve(import.meta.dirname, '../src');
const site = resolve(import.meta.dirname, '../dist/studio/site');
const shared = { configFile: false, logLevel: 'warn', base: './' };

await build({
  ...shared,
  root: `${source}/studio/app`,
  // A browser has decoders of its own, so the library's tables need not be sent.
  resolve: { alias: { '@exodus/bytes/encoding.js': '@exodus/bytes/encoding-browser.js' } },
  build: {
    outDir: site,
    emptyOutDir: true,
    // Preloading needs a document, which the worker lacks.
    modulePreload: false,
    chunkSizeWarningLimit: 1500,
    // The worker is a second entry, so that it shares the page's chunks.
    rolldownOptions: {
      input: { index: `${source}/studio/app/index.html`, worker: `${source}/studio/app/worker.ts` },
      output: { entryFileNames: ({ name }) => (name === 'worker' ? 'worker.js' : 'assets/[name]-[hash].js') },
    },
  },
});

for (const name of ['tutor', 'graph-tutor']) {
  const { output } = await build({
    ...shared,
    root: `${source}/publishing/player`,
    build: {
      write: false,
      cssCodeSplit: false,
      chunkSizeWarningLimit: 1000,
      rolldownOptions: { input: `${source}/publishing/player/${name}.ts` },
    },
  });
  const script = output.find(({ type }) => type === 'chunk').code;
  const style = output.find(({ fileName }) => fileName.endsWith('.css')).source;
  // Inside a script element, these would end it or change how its end is found.
  if (/<\/script|<!--/i.test(script)) throw new Error('the bundled player cannot be put inside a script element');
  const page = readFileSync(`${source}/publishing/player/page.html`, 'utf8')
    .replace('<style></style>', () => `<style>${style}</style>`)
    .replace('<script type="module"></script>', () => `<script type="module">${script}</script>`);
  writeFileSync(`${site}/${name}.html`, page);
}
