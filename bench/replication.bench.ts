// The figures of docs/replicate.md.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRandom } from '../src/base/random.ts';
import { EXTENDED, PAPER_DESIGNS, type PaperDesign, paperPreset } from '../src/catalog/paper-presets.ts';
import { createStudent } from '../src/catalog/students.ts';
import { algebra } from '../src/domains/algebra/domain.ts';
import { fractions } from '../src/domains/fractions.ts';
import { foil } from '../src/skills/paper/foil.ts';
import { iterativeDeepening } from '../src/skills/paper/how.ts';
import type { Tuple } from '../src/skills/paper/strategies.ts';
import { type Replication, type Scores, scoresOf } from '../src/studies/replication/replicate.ts';
import trainAndTest from '../src/studies/replication/run.ts';
import { problemSets } from '../src/studies/replication/sets.ts';
import { accuracyRows } from '../src/studies/replication/summary.ts';
import { tutorProblem } from '../src/tutoring/loop.ts';
import { testStudent } from '../src/tutoring/measures.ts';
import { BIN, cpuSeconds, mean, report, shared } from './support.ts';

/** The learner was tuned on other problem sets than those of any seed here. Set SEEDS for a wider sweep. */
const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 3) }, (_, i) => 101 + i);
const folder = mkdtempSync(join(tmpdir(), 'tutee-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

/** Runs the command, which is made to write down its own peak memory as it ends. */
function replicate(label: string, args: readonly string[], targets: boolean): void {
  const peak = join(folder, 'peak');
  const hook = `import { writeFileSync as write } from 'node:fs';
    process.on('exit', () => write(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS)));`;
  const command = [
    '--import',
    `data:text/javascript,${encodeURIComponent(hook)}`,
    BIN,
    'replicate',
    '--json',
    '--out',
    folder,
    ...args,
  ];
  const start = performance.now();
  const output = execFileSync(process.execPath, command, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] });
  report(`${label}, wall s`, (performance.now() - start) / 1000, targets ? { atMost: 45 } : undefined);
  report(`${label}, peak MB`, Number(readFileSync(peak, 'utf8')) / 1024, { atMost: 500 });
  for (const row of accuracyRows(JSON.parse(output) as Replication)) console.log(`  ${row.join(' | ')}`);
}

/** The study's final scores for each seed. */
function sweep(design: PaperDesign): Scores[] {
  return SEEDS.map((seed) => {
    const { training, test } = problemSets(seed, {});
    const settings = { preset: paperPreset(design), seed, test, checkpoints: [training[0]!.length] };
    return scoresOf(training.flatMap((set) => trainAndTest({ ...settings, training: set }).tests));
  });
}

function printMeans(label: string, scores: readonly Scores[]): void {
  const means = (['firstAttempt', 'allAttempt', 'hardAllAttempt'] as const).map((measure) =>
    mean(scores.map((each) => each[measure]!)).toFixed(3),
  );
  console.log(`${label.padEnd(50)} first, all, hard: ${means.join('  ')}`);
}

replicate('tutee replicate', [], true);
const classroom = shared('data/classroom-equations.txt');
if (classroom) {
  const equations = readFileSync(classroom, 'utf8').trim().split('\n');
  const files = (['train', 'test'] as const).flatMap((name) => {
    const own = equations.filter((_, i) => ((i + 1) % 5 === 0) === (name === 'test'));
    writeFileSync(join(folder, name), own.join('\n'));
    return [`--${name}`, join(folder, name)];
  });
  replicate('classroom equations, every fifth to test', files, false);
}

const [weak, strong, perception, extended] = PAPER_DESIGNS.map(sweep) as [Scores[], Scores[], Scores[], Scores[]];
const worst = (label: string, values: readonly number[], atLeast: number): void =>
  report(`${label}, worst of ${SEEDS.length} seeds`, Math.min(...values), { atLeast });
worst(
  'extended, hard all-attempt',
  extended.map((each) => each.hardAllAttempt!),
  0.78,
);
for (const [measure, target] of [
  ['firstAttempt', 0.83],
  ['allAttempt', 0.81],
] as const) {
  worst(
    `extended, ${measure}`,
    extended.map((each) => each[measure]),
    target,
  );
  worst(
    `extended-perception, ${measure}`,
    perception.map((each) => each[measure]),
    0.8,
  );
  worst(
    `original-strong, ${measure}`,
    strong.map((each) => each[measure]),
    0.8,
  );
  const gaps = weak.map(
    (each, i) => Math.min(...[strong, perception, extended].map((other) => other[i]![measure])) - each[measure],
  );
  worst(`original-weak behind the next student, ${measure}`, gaps, 0.3);
}

const wholeOutputs = iterativeDeepening({ depth: 3, pieces: 'words' });
const departures = ['earlier-negatives', 'soft-negatives', 'neighbours'] as const;
printMeans('extended', extended);
printMeans('  without piecewise outputs', sweep({ ...EXTENDED, how: wholeOutputs }));
for (const departure of departures) printMeans(`  without ${departure}`, sweep({ ...EXTENDED, without: [departure] }));
printMeans('  without those three', sweep({ ...EXTENDED, without: departures }));

const blinkered = (tuples: readonly Tuple[]): Tuple[] => tuples.map((tuple) => ({ ...tuple, surroundings: () => [] }));
const fociOnly: PaperDesign = {
  ...EXTENDED,
  when: (positives, negatives) => foil(blinkered(positives), blinkered(negatives)),
};
printMeans('  without surroundings', sweep(fociOnly));
for (const [label, design] of [
  ['with', EXTENDED],
  ['without', fociOnly],
] as const) {
  const scores = SEEDS.map((seed) => {
    const [student, random] = [createStudent({ preset: paperPreset(design) }), createRandom(seed)];
    for (const problem of fractions.generate(47, random)) tutorProblem(student, fractions, problem);
    return testStudent(student, fractions, fractions.generate(19, random)).firstAttempt;
  });
  report(`extended on fractions ${label} surroundings, first attempt`, mean(scores));
}

for (const { name } of PAPER_DESIGNS) {
  for (const count of [47, 470]) {
    const student = createStudent({ preset: name, curriculum: 'algebra' });
    const problems = algebra.generate(count, createRandom(SEEDS[0]!));
    const seconds = cpuSeconds(() => {
      for (const problem of problems) tutorProblem(student, algebra, problem);
    });
    report(`${name}, tutored on ${count} equations, CPU s`, seconds);
  }
}
