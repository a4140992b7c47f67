import { createStudent } from '../../catalog/students.ts';
import type { Student } from '../../student/student.ts';
import type { Project, Settings } from './project.ts';

type Teaching = Pick<Project, 'settings' | 'domain' | 'examples'>;

/** How many examples each spare student stays behind. */
const LAGS = [4, 16, 64];

/**
 * Gives the student for any version of the teaching. A student cannot unlearn, so spare ones are kept some examples
 * behind: undoing or changing a recent example then costs those few, and not the whole teaching.
 */
export class Students {
  #current: Student | undefined;
  /** It holds rules, but would have to go over all its examples, at one go, before it could learn another. */
  #loaded: Student | undefined;
  /** The furthest along first. */
  #spares: Student[] = [];

  /** Takes a student that was loaded. It is used for as long as it has learned just the teaching asked for. */
  offer(student: Student): void {
    if (this.#current && this.#current !== this.#loaded) this.#spares.unshift(this.#current);
    this.#current = student;
    this.#loaded = student;
  }

  /** The student, taught at most `most` more examples. It is behind the teaching if those were not enough. */
  for(teaching: Teaching, most: number = Infinity): Student {
    const outgrown = this.#current === this.#loaded && this.#loaded?.examples.length !== teaching.examples.length;
    if (!this.#current || outgrown || !leadsTo(this.#current, teaching)) {
      this.#spares = this.#spares.filter((spare) => leadsTo(spare, teaching));
      this.#current = this.#spares.shift() ?? untaught(teaching);
    }
    const student = this.#current;
    const { length } = student.examples;
    for (const example of teaching.examples.slice(length, length + most)) student.learn(example);
    return student;
  }

  /** Idle work: teaches one spare student one example. False when there is no more to do. */
  prepare(teaching: Teaching): boolean {
    this.#spares = this.#spares.filter((spare) => leadsTo(spare, teaching));
    const { examples } = teaching;
    const behind = LAGS.findIndex((lag, i) => (this.#spares[i]?.examples.length ?? 0) < examples.length - lag);
    if (behind < 0) return false;
    this.#spares[behind] ??= untaught(teaching);
    const student = this.#spares[behind];
    student.learn(examples[student.examples.length]!);
    return true;
  }
}

export function settingsOf(student: Student): Settings {
  const { preset, operators: _operators, domain: _domain, ...plain } = student.settings;
  return { ...plain, preset: preset.name };
}

function untaught({ settings, domain }: Teaching): Student {
  return createStudent({ ...settings, domain });
}

function leadsTo(student: Student, { settings, examples }: Teaching): boolean {
  return same(settingsOf(student), settings) && student.examples.every((each, i) => same(each, examples[i]));
}

/** Copies that were found equal. Data that has crossed between threads, or been stored, is a copy. */
const copies = new WeakMap<object, unknown>();

/** Whether two pieces of plain data are equal, whatever the order of their keys. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object') return false;
  if (copies.get(a) === b) return true;
  const equal = Object.keys({ ...a, ...b }).every((key) => same(a[key as keyof object], b[key as keyof object]));
  if (equal) copies.set(a, b);
  return equal;
}
