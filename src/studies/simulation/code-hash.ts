// Tells one version of some code from another, wherever its files are.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A relative path that is imported, required, or read from beside the file. */
const RELATIVE_PATH =
  /(?:\b(?:from|import|require)\s*\(?\s*['"`](\.\.?\/[^'"`\n]*)|\breadFile(?:Sync)?\(\s*new URL\(\s*['"`]([^'"`\n]+))['"`]/g;
/** What `require` may add to a path. */
const ENDINGS = ['', '.js', '.json', '/index.js'];

/** The hash of a file and of all that it names by a relative path, at any depth. Packages are not followed. */
export function hashWithImports(entry: string): string {
  const hash = createHash('sha256');
  const files = new Set([entry]);
  for (const file of files) {
    const text = readFileSync(file, 'utf8').replaceAll('\r\n', '\n');
    hash.update(text);
    for (const [, imported, read] of text.matchAll(RELATIVE_PATH)) {
      const found = ENDINGS.map((ending) => join(dirname(file), (imported ?? read)! + ending)).find(isFile);
      if (found) files.add(found);
    }
  }
  return hash.digest('hex');
}

let own: string | undefined;

/** Stands for the learner and the rest of Tutee that a thread runs. Only the same code gives the same students. */
export function learnerHash(): string {
  const here = fileURLToPath(import.meta.url);
  own ??= hashWithImports(join(dirname(here), `thread${extname(here)}`)).slice(0, 16);
  return own;
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}
