// What `--out` may replace: nothing but the same command's earlier results. These are known by their content, so a
// folder needs no mark of its own, and one from any release is recognised.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../base/errors.ts';
import { onFile } from './files.ts';

interface FileKind {
  readonly name: string;
  /** Found in every file of the kind. */
  readonly mark: RegExp;
}

const STUDENT = { name: 'a saved student', mark: /"format":\s*"tutee-student"/ };
const TUTOR = { name: 'a tutor that Tutee exported', mark: /<script id="course" type="text\/plain">/ };
const PACKAGE = { name: 'a SCORM package that Tutee exported', mark: /^PK.{28}imsmanifest\.xml.*tutee-tutor\.html/s };
const CLASS_REPORT = { name: 'a report from "tutee class"', mark: /<title>Class report/ };
// CTAT leaves the encoding out when it saves a graph, so one that was edited there is its author's.
const GRAPH = { name: 'a graph that Tutee exported', mark: /^<\?xml version="1.0" encoding=.*<productionSet>tutee</s };

interface FolderKind {
  /** All that the command may write. The first is written first, and has the mark. */
  readonly files: readonly string[];
  readonly mark: RegExp;
}

/** A folder belongs to the first of these commands whose mark it has. */
const FOLDERS: Readonly<Record<string, FolderKind>> = {
  simulate: {
    files: [
      'checkpoint.json',
      'transactions.txt',
      'student-steps.txt',
      'steps.csv',
      'students.csv',
      'summary.json',
      'report.html',
    ],
    mark: /^{"version":/,
  },
  discover: {
    files: ['results.json', 'skills.csv', 'report.html', 'table.txt', 'kc-model.txt'],
    mark: /^ {2}"discovery":/m,
  },
  afm: { files: ['results.json', 'skills.csv', 'report.html'], mark: /"logLikelihood":/ },
  errors: { files: ['results.json', 'errors.csv', 'report.html'], mark: /^ {2}"wrongInputs":/m },
  replicate: { files: ['results.json', 'report.html'], mark: /^ {2}"hardTestProblems":/m },
};
/** No result that is known by its content comes near this size. */
const MOST_BYTES = 2 ** 28;
const GRAPH_FILE = /\.brd$/i;

/** Refuses, before any work, an `--out` at which `command` would replace an input or anything but its own results. */
export function checkOutput(command: string, out: string, inputs: readonly string[], format?: string): void {
  if (!existsSync(out)) return;
  if (command === 'train' || command === 'approve') checkFile(out, STUDENT, inputs);
  else if (command === 'class') checkFile(out, CLASS_REPORT, inputs);
  else if (command !== 'export') checkFolder(command, out, inputs);
  else if (format === 'scorm' || (!format && /\.zip$/i.test(out))) checkFile(out, PACKAGE, inputs);
  else if (format === 'html' || (!format && !GRAPH_FILE.test(out))) checkFile(out, TUTOR, inputs);
  else if (GRAPH_FILE.test(out) && !statSync(out).isDirectory()) checkFile(out, GRAPH, inputs);
  else checkFolder(command, out, inputs);
}

/** Removes the exported graphs in a folder that were not just `written`: they may hold answers now known to be wrong. */
export function removeEarlierGraphs(folder: string, written: readonly string[]): string[] {
  const kept = new Set(written.map(identity));
  const earlier = graphsIn(folder).filter((path) => isOfKind(path, GRAPH) && !kept.has(identity(path)));
  for (const path of earlier) onFile(path, () => rmSync(path));
  return earlier;
}

export function holdsSimulation(folder: string): boolean {
  return ownerOf(folder, []) === 'simulate';
}

function graphsIn(folder: string): string[] {
  const names = onFile(folder, () => readdirSync(folder));
  return names.filter((name) => GRAPH_FILE.test(name)).map((name) => join(folder, name));
}

function checkFile(path: string, kind: FileKind, inputs: readonly string[]): void {
  // Going on with a student is the one case in which a file is both read and written.
  if (kind === STUDENT && isOfKind(path, kind)) return;
  refuseInput(path, inputs);
  const file = statSync(path);
  if (file.isDirectory()) throw new InputError(`${path} is a folder. Give --out the name of a file`);
  if (!(file.isFile() && file.size === 0) && !isOfKind(path, kind)) throw notReplaced(path, kind.name);
}

function checkFolder(command: string, folder: string, inputs: readonly string[]): void {
  refuseInput(
    folder,
    inputs.filter((input) => !isFolder(input)),
  );
  if (!isFolder(folder)) throw new InputError(`${folder} is a file. Give --out the name of a folder`);
  const graphs = graphsIn(folder);
  const owner = ownerOf(folder, graphs);
  if (owner !== undefined && owner !== command) {
    throw new InputError(`${folder} holds the results of "tutee ${owner}". Choose another folder with --out`);
  }
  if (command === 'export') for (const graph of graphs) checkFile(graph, GRAPH, inputs);
  const written = (FOLDERS[command]?.files ?? []).map((name) => join(folder, name));
  for (const path of written.filter((each) => existsSync(each))) {
    refuseInput(path, inputs);
    if (owner === undefined) throw notReplaced(path, `from "tutee ${command}"`);
  }
}

function ownerOf(folder: string, graphs: readonly string[]): string | undefined {
  const found = Object.entries(FOLDERS).find(([, kind]) => isOfKind(join(folder, kind.files[0]!), kind))?.[0];
  return found ?? (graphs.length > 0 && isOfKind(graphs[0]!, GRAPH) ? 'export' : undefined);
}

/** A file as the system knows it, so that links and other spellings of a path are seen through. */
function identity(path: string): string {
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev} ${ino}`;
}

function refuseInput(path: string, inputs: readonly string[]): void {
  if (inputs.some((input) => existsSync(input) && identity(input) === identity(path))) {
    throw new InputError(`${path} is an input of this command, and --out would replace it. Choose another name`);
  }
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function isOfKind(path: string, { mark }: FileKind | FolderKind): boolean {
  if (!existsSync(path)) return false;
  const file = statSync(path);
  return file.isFile() && file.size <= MOST_BYTES && mark.test(onFile(path, () => readFileSync(path, 'latin1')));
}

function notReplaced(path: string, kind: string): InputError {
  return new InputError(`${path} exists and is not ${kind}, so it was left alone. Move it, or choose another --out`);
}
