// The output folder: tables that grow as students finish, and a checkpoint from which a killed run goes on.
import {
  closeSync,
  constants,
  existsSync,
  fsync,
  ftruncateSync,
  mkdirSync,
  openSync,
  statSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { at, InputError } from '../../base/errors.ts';
import { onFile, readFile, writeFile } from '../../io/files.ts';
import { checkOutput } from '../../io/outputs.ts';
import { asInputError } from '../../io/system-errors.ts';
import { learnerHash } from './code-hash.ts';
import type { Variation } from './experiment.ts';
import { HEADERS, type Lines, type Table } from './logs.ts';
import type { Tally } from './tally.ts';

const FORMAT = 1;
const CHECKPOINT = 'checkpoint.json';
const TABLES = Object.keys(HEADERS) as Table[];

/** Written whole, once every student is done. */
export const RESULTS = { report: 'report.html', summary: 'summary.json' } as const;

export interface RunState {
  /** Students done, in the order of the jobs. */
  done: number;
  /** Present once levels have been fitted. */
  fitted?: Variation;
  readonly tallies: readonly Tally[];
  /** The first few. students.csv has them all. */
  readonly failures: { readonly student: string; readonly condition: string; readonly message: string }[];
}

interface Checkpoint {
  readonly version: number;
  /** Tells this experiment from any other. */
  readonly fingerprint: string;
  /** The code that ran its students. Tutee 0.1.0 did not record it. */
  readonly learner?: string;
  readonly bytes: Record<Table, number>;
  rows: number;
  readonly progress: RunState;
}

/**
 * Tables are written at known offsets, never appended to. What a killed run wrote after its checkpoint is overwritten
 * with the same bytes, and two runs of one experiment in one folder do each other no harm.
 */
export class OutputFolder {
  readonly #path: string;
  readonly #checkpoint: Checkpoint;
  readonly #files = new Map<Table, number>();

  /** `start` is the progress of a run that has not begun. */
  constructor(path: string, fingerprint: string, start: RunState) {
    this.#path = path;
    onFile(path, () => mkdirSync(path, { recursive: true }));
    const bytes = Object.fromEntries(TABLES.map((table) => [table, 0])) as Checkpoint['bytes'];
    this.#checkpoint = earlierRun(path, fingerprint) ?? {
      version: FORMAT,
      fingerprint,
      learner: learnerHash(),
      bytes,
      rows: 0,
      progress: start,
    };
    this.write(CHECKPOINT, JSON.stringify(this.#checkpoint));
    for (const table of TABLES) {
      const file = join(path, table);
      this.#files.set(
        table,
        onFile(file, () => openSync(file, constants.O_WRONLY | constants.O_CREAT)),
      );
      if (this.#checkpoint.bytes[table] === 0) this.#extend(table, HEADERS[table]);
    }
  }

  get progress(): RunState {
    return this.#checkpoint.progress;
  }

  add(lines: Lines): void {
    for (const table of TABLES) {
      const text = lines[table] ?? '';
      this.#extend(table, table === 'student-steps.txt' ? this.#numbered(text) : text);
    }
  }

  /** The tables reach the disk before the checkpoint that counts on them. */
  async save(): Promise<void> {
    await Promise.all([...this.#files.values()].map((file) => promisify(fsync)(file))).catch((error) =>
      at(this.#path, () => {
        throw asInputError(error);
      }),
    );
    this.write(CHECKPOINT, JSON.stringify(this.#checkpoint));
  }

  /** Cuts off whatever lies past the last student. */
  trim(): void {
    for (const [table, file] of this.#files) {
      onFile(join(this.#path, table), () => ftruncateSync(file, this.#checkpoint.bytes[table]));
    }
  }

  write(name: string, text: string): void {
    writeFile(join(this.#path, name), text);
  }

  close(): void {
    for (const file of this.#files.values()) closeSync(file);
  }

  #numbered(text: string): string {
    const lines = text.split('\n').slice(0, -1);
    return lines.map((line) => `${++this.#checkpoint.rows}${line}\n`).join('');
  }

  #extend(table: Table, text: string): void {
    const data = Buffer.from(text);
    const { bytes } = this.#checkpoint;
    onFile(join(this.#path, table), () => {
      for (let sent = 0; sent < data.length; ) {
        sent += writeSync(this.#files.get(table)!, data, sent, data.length - sent, bytes[table] + sent);
      }
    });
    bytes[table] += data.length;
  }
}

/**
 * The progress of a run that another learner made, if the folder holds one. It is read, and never added to: this
 * learner's students would not be those that are missing.
 */
export function runOfAnotherLearner(path: string, fingerprints: readonly string[]): RunState | undefined {
  const checkpoint = storedCheckpoint(path);
  if (!checkpoint || checkpoint.learner === learnerHash()) return undefined;
  if (!fingerprints.includes(checkpoint.fingerprint)) throw anotherExperiment(path);
  return checkpoint.progress;
}

/** The checkpoint to go on from, if there is one and the tables still hold all that it counts. */
function earlierRun(path: string, fingerprint: string): Checkpoint | undefined {
  const checkpoint = storedCheckpoint(path);
  if (!checkpoint) return undefined;
  if (checkpoint.fingerprint !== fingerprint) throw anotherExperiment(path);
  const size = (table: Table): number => statSync(join(path, table), { throwIfNoEntry: false })?.size ?? 0;
  return TABLES.every((table) => size(table) >= checkpoint.bytes[table]) ? checkpoint : undefined;
}

function storedCheckpoint(path: string): Checkpoint | undefined {
  checkOutput('simulate', path, []);
  return existsSync(join(path, CHECKPOINT)) ? readFile(join(path, CHECKPOINT), parseCheckpoint) : undefined;
}

function anotherExperiment(path: string): InputError {
  return new InputError(
    `${path} holds another experiment, or this one with other settings or since-edited files. Choose another folder`,
  );
}

function parseCheckpoint(text: string): Checkpoint {
  const damaged = new InputError('this is not the checkpoint of a simulation, or it is damaged. Choose another folder');
  let checkpoint: Checkpoint | null;
  try {
    checkpoint = JSON.parse(text);
  } catch {
    throw damaged;
  }
  if (checkpoint && checkpoint.version > FORMAT) throw new InputError('the run was made by a newer version of Tutee');
  if (checkpoint?.version !== FORMAT || !checkpoint.bytes || !checkpoint.progress) throw damaged;
  return checkpoint;
}
