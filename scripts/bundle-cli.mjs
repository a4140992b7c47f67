// Replaces the compiled entries of the command line and its threads with bundles. Node spends more time on finding and
// linking a few hundred small modules than a short command spends on its work. The library stays as it was compiled.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { build } from 'vite';

const root = resolve(import.meta.dirname, '..');
const dist = join(root, 'dist');
const ENTRIES = ['cli/main', 'studies/simulation/thread', 'studies/replication/run'];
const CHUNKS = 'bundle';
const fromChunks = (path) => relative(join(dist, CHUNKS), path).replaceAll('\\', '/');

/** A module finds other files from its own place, which it must keep knowing. */
const keepPlace = {
  name: 'keep-place',
  transform(code, id) {
    if (relative(dist, id).startsWith('..') || !code.includes('import.meta')) return undefined;
    const url = (path) => `new URL(${JSON.stringify(fromChunks(path))}, import.meta.url).href`;
    const path = (to) => `(import.meta.dirname + ${JSON.stringify(`/${fromChunks(to)}`)})`;
    const places = { url: url(id), filename: path(id), dirname: path(dirname(id)) };
    return code.replace(/import\.meta\.(url|filename|dirname)/g, (_, key) => places[key]);
  },
};

rmSync(join(dist, CHUNKS), { recursive: true, force: true });
await build({
  configFile: false,
  logLevel: 'warn',
  root,
  plugins: [keepPlace],
  // Only UTF-8 and UTF-16 are read, so the tables of other encodings need not be loaded.
  resolve: { alias: { '@exodus/bytes/encoding.js': '@exodus/bytes/encoding-lite.js' } },
  // These start threads from files of their own, or are optional.
  ssr: { noExternal: true, external: ['piscina', 'bullmq', 'ioredis'] },
  build: {
    ssr: true,
    outDir: join(dist, CHUNKS),
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      input: Object.fromEntries(ENTRIES.map((entry) => [entry.replaceAll('/', '-'), join(dist, `${entry}.js`)])),
      // A user's module throws the library's own `InputError`, so there must be one such class.
      external: (id) => id.endsWith('/base/errors.js'),
      makeAbsoluteExternalsRelative: false,
      output: {
        comments: false,
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
        paths: (id) => (id.endsWith('/base/errors.js') ? '../base/errors.js' : id),
      },
    },
  },
});

for (const entry of ENTRIES) {
  const file = join(dist, `${entry}.js`);
  const bundle = `${'../'.repeat(entry.split('/').length - 1)}${CHUNKS}/${entry.replaceAll('/', '-')}.js`;
  const compiled = readFileSync(file, 'utf8');
  const shebang = /^#!.*\n/.exec(compiled)?.[0] ?? '';
  const main = /^export default /m.test(compiled) ? `export { default } from '${bundle}';\n` : '';
  writeFileSync(file, `${shebang}export * from '${bundle}';\n${main}`);
}
