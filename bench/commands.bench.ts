import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRandom } from '../src/base/random.ts';
import { report, runCommand } from './support.ts';

const RUNS_FOR_A_TARGET = 5;
const folder = mkdtempSync(join(tmpdir(), 'tutee-'));

/** The CPU time of a command, start-up included: the median of several runs where there is a target. */
function time(label: string, args: readonly string[], target?: { atMost: number }): void {
  const times = Array.from({ length: target ? RUNS_FOR_A_TARGET : 1 }, () => 1000 * runCommand(...args).cpu);
  report(`${label}, CPU ms`, times.sort((a, b) => a - b)[times.length >> 1]!, target);
}

function file(name: string, lines: readonly string[]): string {
  writeFileSync(join(folder, name), lines.join('\n'));
  return join(folder, name);
}

try {
  time('tutee --help', ['--help'], { atMost: 150 });
  time('solve, training a student first', ['solve', '-3x+4=10'], { atMost: 1000 });
  time('train, 100 fraction problems', ['train', '--domain', 'fractions', '--problems', '100'], { atMost: 500 });
  for (const size of [1, 10]) {
    const random = createRandom(size, 'commands');
    const student = join(folder, 'algebra.json');
    time(`train, ${47 * size} equations`, [
      'train',
      '--domain',
      'algebra',
      '--problems',
      `${47 * size}`,
      '--out',
      student,
    ]);
    report(`saved student of ${47 * size} equations, kB`, statSync(student).size / 1000);
    time(`rules, student of ${47 * size} equations`, ['rules', student]);
    time(`solve, student of ${47 * size} equations`, ['solve', '--student', student, '-3x+4=10']);

    const sides = Array.from({ length: 25 * size }, () => [random.int(2, 99), random.int(2, 99)] as const);
    const worked = sides.map(([w, h]) => `${w},${h},${w * h},${w + h},${2 * (w + h)}`);
    const sheet = file('rectangles.csv', ['w (given),h (given),area,half,perimeter', ...worked]);
    const fresh = file(
      'new.txt',
      sides.map(([w, h]) => `${w + 100}; ${h}`),
    );
    time(`train, worksheet of ${25 * size} rows`, ['train', sheet, '--out', student]);
    time(`solve, ${25 * size} new worksheet problems`, ['solve', '--student', student, '--problems', fresh]);
  }
} finally {
  rmSync(folder, { recursive: true });
}
