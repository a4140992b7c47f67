import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { at, InputError } from '../base/errors.ts';
import type { OnProgress } from '../base/progress.ts';
import type { BehaviourGraph } from '../formats/graphs/graph.ts';
import { naturalOrder } from '../formats/graphs/layout.ts';
import {
  countVariables,
  expandTemplate,
  finished,
  isProblemTable,
  type ProblemValues,
  readProblemTable,
  variablesOfTable,
} from '../formats/graphs/mass-production.ts';
import { readGraph } from '../formats/graphs/read.ts';
import { onFile, readFile } from './files.ts';

/** A graph that was found but is not yet read, so that one bad file need not stop the rest. */
export interface GraphSource {
  /** The file's name without `.brd`, or the problem's name in a mass-production table. */
  readonly name: string;
  readonly path: string;
  /** Throws an `InputError` that names the file. */
  read(): BehaviourGraph;
}

interface Table {
  readonly variables: ReadonlySet<string>;
  /** A faulty table stops only the templates that have no other. */
  readonly problems: readonly ProblemValues[] | InputError;
}

const GRAPH = /\.brd$/i;
const TABLE = /\.(txt|tsv|csv|xlsx)$/i;

/**
 * The graphs at the given files and folders: each folder in natural name order, its subfolders included.
 * A template gives a graph for each problem of its table, which lies beside it or is among the paths.
 */
export function* findGraphs(paths: readonly string[], progress?: OnProgress): Generator<GraphSource> {
  const named = paths.filter((path) => TABLE.test(path)).map(readTable);
  for (const { problems } of named) if (problems instanceof InputError) throw problems;
  const tablesBeside = new Map<string, Table[]>();
  const found = paths.filter((each) => !TABLE.test(each)).flatMap(graphFiles);
  const files = [...new Map(found.map((path) => [resolve(path), path])).values()];
  if (files.length === 0) throw new InputError(`there is no .brd file in ${paths.join(', ')}`);
  for (const [done, path] of files.entries()) {
    progress?.(done, files.length);
    const name = basename(path).replace(GRAPH, '');
    try {
      const text = readFile(path, (content) => content);
      const folder = dirname(path);
      if (named.length === 0 && !tablesBeside.has(folder)) tablesBeside.set(folder, tablesIn(folder));
      const problems = problemsFor(text, tablesBeside.get(folder) ?? named);
      if (problems.length === 0) yield { name, path, read: () => at(path, () => finished(readGraph(text))) };
      for (const problem of problems) {
        const read = (): BehaviourGraph => finished(readGraph(expandTemplate(text, problem)));
        yield { name: problem.name, path, read: () => at(`${path}, problem ${problem.name}`, read) };
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      yield {
        name,
        path,
        read() {
          throw error;
        },
      };
    }
  }
}

/** A path that is no folder is taken for a graph, whatever its name: reading it will say what is wrong. */
function graphFiles(path: string): string[] {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ? filesIn(path, GRAPH, true) : [path];
}

/** Hidden files are left out, such as the `._` twins that macOS puts in archives. */
function filesIn(folder: string, pattern: RegExp, deep: boolean): string[] {
  const stem = (name: string): string => basename(name, extname(name));
  return onFile(folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !name.startsWith('.'))
    .sort((a, b) => naturalOrder(stem(a.name), stem(b.name)) || (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return deep ? filesIn(path, pattern, deep) : [];
      return pattern.test(entry.name) ? [path] : [];
    });
}

function tablesIn(folder: string): Table[] {
  return filesIn(folder, TABLE, false).filter(isTableFile).map(readTable);
}

function readTable(path: string): Table {
  let text: string | undefined;
  try {
    text = readFile(path, (content) => content);
    return { variables: variablesOfTable(text), problems: at(path, () => readProblemTable(text!)) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { variables: variablesOfTable(text ?? headOf(path)), problems: error };
  }
}

/** Notes and logs lie beside graphs too, in any encoding and of any size, so only a file's head is looked at. */
function isTableFile(path: string): boolean {
  return /\.xlsx$/i.test(path) ? isTableWorkbook(path) : isProblemTable(headOf(path));
}

function headOf(path: string): string {
  const head = Buffer.alloc(65_536);
  onFile(path, () => {
    const file = openSync(path, 'r');
    readSync(file, head);
    closeSync(file);
  });
  return legacyHookDecode(head);
}

/** A workbook has no head to look at. One that cannot be read is somebody's notes, until it is named. */
function isTableWorkbook(path: string): boolean {
  try {
    return readFile(path, isProblemTable);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** The problems of the tables that fill most of a graph's variables. None, for a finished problem. */
function problemsFor(graph: string, tables: readonly Table[]): ProblemValues[] {
  const counts = tables.map(({ variables }) => countVariables(graph, variables));
  const best = tables.filter((_, i) => counts[i] === Math.max(1, ...counts)).map(({ problems }) => problems);
  const sound = best.flatMap((problems) => (problems instanceof InputError ? [] : problems));
  if (sound.length === 0 && best.length > 0) throw best[0];
  return sound;
}
