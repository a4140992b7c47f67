import { execFileSync } from 'node:child_process';
import { createRandom } from '../src/base/random.ts';
import { ALGEBRA_CURRICULUM } from '../src/domains/algebra/curriculum.ts';
import { induceSyntax, schoolSyntax } from '../src/grammar/induction/induce.ts';
import { learnNotation } from '../src/grammar/learn.ts';
import type { Curriculum } from '../src/grammar/notation.ts';
import { recognition } from '../testkit/and-or.ts';
import { drawExpression, finds } from '../testkit/expressions.ts';
import { BIN, cpuSeconds, mean, report } from './support.ts';

/** The learner was tuned on seeds below 6,000. */
const SEED = 9000;
const random = createRandom(SEED);
const strings = (count: number, terms: () => number): string[] =>
  Array.from({ length: count }, () => drawExpression(random, terms(), 1).text);
const short = (count: number): string[] => strings(count, () => random.int(1, 2));
function milliseconds(runs: number, work: (run: number) => unknown): number {
  const seconds = cpuSeconds(() => {
    for (let run = 0; run < runs; run++) work(run);
  });
  return (1000 * seconds) / runs;
}

report(
  'learn the algebra curriculum, first in a process (CPU ms)',
  milliseconds(1, () => learnNotation(ALGEBRA_CURRICULUM, 1)),
);
report(
  '  for each further student (CPU ms)',
  milliseconds(1000, (seed) => learnNotation(ALGEBRA_CURRICULUM, seed)),
);
for (const [size, extra] of [
  ['usual', 0],
  ['ten times the', 360],
] as const) {
  const variant = (run: number): Curriculum => [...ALGEBRA_CURRICULUM, { name: `more ${run}`, examples: short(extra) }];
  const variants = Array.from({ length: 10 }, (_, run) => variant(run));
  report(
    `learn a new curriculum, ${size} size (CPU ms)`,
    milliseconds(10, (run) => learnNotation(variants[run]!, 1)),
  );
}
for (const count of [40, 400]) {
  const met = short(count);
  report(
    `induce a notation from ${count} strings (CPU ms)`,
    milliseconds(30, () => induceSyntax([met], schoolSyntax())),
  );
}

const notation = learnNotation(ALGEBRA_CURRICULUM, 1);
for (const [terms, count] of [
  [2, 20_000],
  [20, 1000],
  [180, 50],
] as const) {
  const texts = strings(count, () => terms);
  const length = Math.round(mean(texts.map((text) => text.length)));
  report(
    `parse a new string of ${length} characters (CPU ms)`,
    milliseconds(count, (i) => notation.parse(texts[i]!)),
  );
}
report(
  'parse the worst 2,000 characters found, 1/1/1/... (CPU ms)',
  milliseconds(5, (i) => notation.parse(`${'1/'.repeat(999)}${i}`)),
);
for (const count of [1, 10]) {
  const start = performance.now();
  execFileSync(process.execPath, [BIN, 'grammar', 'algebra', ...short(count)]);
  report(`tutee grammar with ${count} string(s) (wall ms)`, performance.now() - start);
}

const unseen = Array.from({ length: 5000 }, () => drawExpression(random, random.int(1, 6)));
for (const kind of ['coefficient', 'constant', 'term'] as const) {
  const found = mean(unseen.map((each) => Number(finds(notation, each, kind))));
  report(`unseen expressions with every ${kind} found`, found, { atLeast: 0.99 });
}

const products = unseen.filter(({ text }) => /^-?[\d.]+[a-z]$/i.test(text));
for (const transfer of [true, false]) {
  const rates = products.slice(0, 50).map(({ text, coefficient }) => {
    const lesson = { name: 'term', examples: [{ text, features: { coefficient: coefficient[0]! } }] };
    const taught = learnNotation([...ALGEBRA_CURRICULUM.slice(0, transfer ? 1 : 0), lesson], 1);
    return mean(products.map((each) => Number(finds(taught, each, 'coefficient'))));
  });
  report(
    `coefficients after one example, ${transfer ? 'with' : 'without'} signed numbers first`,
    mean(rates),
    transfer ? { atLeast: 0.96 } : undefined,
  );
}

for (const records of [10, 1]) {
  for (const transfer of [true, false]) {
    for (const focus of [true, false]) {
      const rates = Array.from({ length: 100 }, (_, pair) => recognition(SEED + pair, { transfer, focus, records }));
      const condition = `${transfer ? 'transfer' : 'no transfer'}, ${focus ? 'focus' : 'no focus'}`;
      const target = transfer && focus && records === 10 ? { atLeast: 0.99 } : undefined;
      report(`100 and-or grammar pairs, ${records} record(s), ${condition}`, mean(rates), target);
    }
  }
}
