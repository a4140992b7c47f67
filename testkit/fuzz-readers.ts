import { InputError } from '../src/base/errors.ts';
import { createRandom, type Random } from '../src/base/random.ts';
import { loadStudent } from '../src/catalog/load.ts';
import { createStudent } from '../src/catalog/students.ts';
import { algebra } from '../src/domains/algebra/domain.ts';
import { generateHarder } from '../src/domains/algebra/generate.ts';
import { worksheetDomain } from '../src/domains/worksheet/tutor.ts';
import { parseWorksheet } from '../src/formats/worksheet/read.ts';
import { write } from '../src/perception/state.ts';
import { saveStudent } from '../src/student/saved.ts';
import { tutorProblem, workedSolution } from '../src/tutoring/loop.ts';

export interface FuzzResult {
  readonly accepted: number;
  readonly refused: number;
  /** Each input that raised anything but an `InputError`, with the error. */
  readonly crashes: readonly string[];
  readonly slowestMs: number;
}

interface Target {
  draw(random: Random): string;
  read(text: string): void;
}

const SIGNS = [...'0011223579xxxy+++---**//((()))==..,^ −×÷[]X\n\0é', '😀', '1e9', '0.000001', '9'.repeat(40)];
const JSON_VALUES = [null, true, -1, 0, 1, 2, 1.5, 1e21, '', 'done', '3x+', '__proto__', [], [[]], {}, [0, 'x']];
const MARKUP = [
  ...':,;"\'[]{}()#&*!|>-=\t\n\n  ',
  '(given)',
  '(row 1)',
  '(from a)',
  'steps',
  '__proto__',
  '&a ',
  '*a',
  '---\n',
];
const WORKSHEETS = [
  'Sums\na (given),b (given),sum (from a|b) (group 1),sign (choices +|-) (group 1)\n1,2,3,+\n"-4",2,-2,-\n',
  'fields:\n- {name: a, given: true}\n- label: "="\n- b\nproblems:\n- {a: 1, b: 2}\n- a: 007\n  steps:\n  - b: {value: 8, from: [a]}\n',
];

function mutated(text: string, pieces: readonly string[], random: Random): string {
  let result = text;
  for (let edits = random.int(1, 4); edits > 0; edits--) {
    const at = random.int(0, result.length);
    const inserted = random.pick([random.pick(pieces), random.pick(pieces), result.slice(random.int(0, at), at), '']);
    result = result.slice(0, at) + inserted + result.slice(at + random.int(0, 2));
  }
  return result;
}

/** Replaces or drops one value, at any depth. */
function mutatedValue(value: unknown, random: Random): unknown {
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  if (keys.length === 0 || random.int(1, 8) === 1) return random.pick([...JSON_VALUES, undefined]);
  const key = random.pick(keys);
  const copy = Array.isArray(value) ? [...value] : { ...(value as object) };
  return Object.assign(copy, { [key]: mutatedValue((value as Record<string, unknown>)[key], random) });
}

export const FUZZ_TARGETS = {
  equations: (): Target => {
    const seeds = [...algebra.generate(94, createRandom(1)), ...generateHarder(18, createRandom(1))];
    return {
      draw: (random) => mutated(random.int(1, 10) === 1 ? '' : random.pick(seeds), SIGNS, random),
      read(text) {
        algebra.start('2x=6').attempt(write('op1', text));
        algebra.start(text);
        try {
          workedSolution(algebra, text);
        } catch (error) {
          throw new Error(`the tutor posed it but cannot solve it: ${error}`);
        }
      },
    };
  },
  'saved students': (): Target => {
    const student = createStudent({
      curriculum: [{ name: 'number', examples: ['3', { text: '-4', features: { size: '4' } }] }],
      domain: { name: 'worksheet' },
    });
    tutorProblem(student, worksheetDomain(parseWorksheet(WORKSHEETS[0]!)), '1; 2');
    const text = saveStudent(student, { hints: ['Add.'] });
    const file = JSON.parse(text);
    return {
      draw: (random) =>
        random.int(1, 4) === 1 ? mutated(text, MARKUP, random) : `${JSON.stringify(mutatedValue(file, random))}`,
      read: (damaged) => saveStudent(loadStudent(damaged)),
    };
  },
  worksheets: (): Target => ({
    draw: (random) => mutated(random.pick(WORKSHEETS), MARKUP, random),
    read(text) {
      const domain = worksheetDomain(parseWorksheet(text));
      for (const problem of domain.generate(2, createRandom(1))) workedSolution(domain, problem);
    },
  }),
} as const;

/** Feeds a reader damaged inputs. It may accept or refuse each, and nothing else. */
export function fuzz(name: keyof typeof FUZZ_TARGETS, cases: number, seed: number): FuzzResult {
  const target = FUZZ_TARGETS[name]();
  const random = createRandom(seed, name);
  const result = { accepted: 0, refused: 0, crashes: [] as string[], slowestMs: 0 };
  for (let i = 0; i < cases; i++) {
    const text = target.draw(random);
    const start = performance.now();
    try {
      target.read(text);
      result.accepted++;
    } catch (error) {
      if (error instanceof InputError) result.refused++;
      else result.crashes.push(`${JSON.stringify(text)}: ${error}`);
    }
    result.slowestMs = Math.max(result.slowestMs, performance.now() - start);
  }
  return result;
}
