import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseLog } from '../src/formats/datashop/read.ts';
import { readLog } from '../src/io/log-files.ts';
import { fitSkillModels, type ModelFit } from '../src/studies/afm/afm.ts';
import { discoverSkills, UNAIDED } from '../src/studies/discovery/discover.ts';
import { explainErrors } from '../src/studies/errors/explain.ts';
import {
  BROKEN_ROW,
  generateLog,
  type LogRow,
  type LogSettings,
  logTable,
  PLANTS,
  type Plant,
  setsApart,
} from '../testkit/equation-log.ts';
import { DROPPED_SIGN, errorLog, MATSUDA_ERRORS, mixedErrorLog } from '../testkit/error-log.ts';
import { largeLog } from './large-log.ts';
import { mean, report, runCommand, shared } from './support.ts';

const SEEDS = Array.from({ length: 10 }, (_, i) => i + 1001);
const folder = mkdtempSync(join(tmpdir(), 'tutee-'));

function referenceFit(): void {
  const [steps, fit] = [shared('data/afm-synthetic-steps.txt'), shared('data/afm-synthetic-fit.json')];
  if (!steps || !fit) return;
  const expected = JSON.parse(readFileSync(fit, 'utf8'));
  const { aic, skills } = fitSkillModels(readLog(steps), { folds: 0 }).models.True!;
  const gaps = Object.entries(skills).flatMap(([name, { intercept, slope }]) => [
    intercept - expected.skills[name].intercept,
    slope - expected.skills[name].slope,
  ]);
  report('AFM: distance from the reference AIC', Math.abs(aic - expected.aic), { atMost: 0.01 });
  report('AFM: greatest distance from a reference parameter', Math.max(...gaps.map(Math.abs)), { atMost: 0.001 });
}

function discovered(settings: LogSettings): { apart: Plant[]; falseSplit: boolean } {
  const rows = generateLog(settings);
  const { result, model } = discoverSkills(parseLog([withoutExpert(rows)]), { folds: 0 });
  const truth = new Map(rows.map(({ step, skill }) => [step, skill]));
  return {
    apart: (Object.keys(PLANTS) as Plant[]).filter((plant) => setsApart(rows, model.skill, plant)),
    falseSplit: result.discovery.splits.some(
      ({ having, lacking }) => truth.get(having.example) === truth.get(lacking.example),
    ),
  };
}

function withoutExpert(rows: readonly LogRow[]): string {
  return logTable(rows.map((row) => ({ ...row, base: '' })));
}

/** Each figure is another model's RMSE on held-out students, less the discovered model's. */
function roughLogs(): void {
  const logs = SEEDS.map((seed) =>
    generateLog({ seed, rough: true, rowsPerStudent: 100, planted: ['-x=A', '-x/A=B'] }),
  );
  const tables = logs.map(withoutExpert);
  const results = tables.map((table) => discoverSkills(parseLog([table])).result);
  for (const rival of ['its start', 'Step-shape', UNAIDED]) {
    const leads = results.map(
      ({ differences, discovery }) =>
        differences.find(({ model }) => model === (rival === 'its start' ? discovery.start : rival))!.value,
    );
    report(`Discovery, rough logs: mean lead over ${rival}, in thousandths`, 1000 * mean(leads));
    report(`Discovery, rough logs: of 10, those where it trails ${rival}`, leads.filter((lead) => lead < 0).length);
  }
  const beaten = logs.filter((rows, i) => {
    const truth = logTable(rows.map((row) => ({ ...row, base: row.step === BROKEN_ROW ? BROKEN_ROW : row.skill })));
    const errorOf = (fit: ModelFit | undefined): number => fit!.crossValidation!.studentBlocked!;
    return errorOf(fitSkillModels(parseLog([truth])).models.Expert) > errorOf(results[i]!.models['Step-shape']);
  });
  report('Rough logs: of 10, those where the true skills trail Step-shape', beaten.length);
  const ranges = tables.slice(0, 3).map((table, i) => {
    const reseeded = [2, 3].map((seed) => discoverSkills(parseLog([table]), { seed }).result);
    const counts = [results[i]!, ...reseeded].map(({ models }) => models.discovered!.kcs);
    return Math.max(...counts) - Math.min(...counts);
  });
  report('Discovery, rough logs: widest range in the count of skills over three seeds', Math.max(...ranges));
}

function plantedSplits(): void {
  for (const planted of [['-x=A'], ['-x/A=B', 'variable on the right', 'decimals']] as const) {
    const runs = SEEDS.map((seed) => discovered({ seed, planted }));
    for (const plant of planted) {
      const found = runs.filter(({ apart }) => apart.includes(plant)).length;
      report(`Discovery: logs of 10 in which the planted "${plant}" is found`, found, { atLeast: 9 });
    }
  }
  const plain = SEEDS.map((seed) => discovered({ seed }));
  const wrong = plain.filter(({ apart, falseSplit }) => falseSplit || apart.length > 0).length;
  report('Discovery: logs of 10 with nothing planted that get a false split', wrong, { atMost: 1 });
}

function errorCauses(): void {
  const { errors } = explainErrors(parseLog([errorLog(1, 70)]));
  const explained = errors.filter((error) => error.explained > 0);
  const learned = explained.filter(({ diagnoses }) => diagnoses.some((each) => 'student' in each));
  const known = ({ form }: { form: string }): boolean => form in MATSUDA_ERRORS || form === DROPPED_SIGN;
  report("Errors: of Matsuda's five forms and the dropped sign, those explained", explained.filter(known).length, {
    atLeast: 5,
  });
  report('Errors: of those six, the ones that weak students make above chance', learned.filter(known).length);

  for (const size of [100, 400]) {
    const mixed = SEEDS.slice(0, 3).map((seed) => explainErrors(parseLog([mixedErrorLog(seed, size, 0.5)])));
    const [share, chance] = [
      mean(mixed.map((each) => each.shareExplained)),
      mean(mixed.map((each) => each.chanceRate)),
    ];
    report(`Errors, half of ${size} guesses: share explained`, share, { atLeast: Math.max(0.25, 2 * chance) });
    report(`Errors, half of ${size} guesses: chance rate`, chance);
  }
  const guesses = SEEDS.map((seed) => explainErrors(parseLog([mixedErrorLog(seed, 400, 1)])).shareExplained);
  report('Errors, all of them guesses: share explained', mean(guesses), { atMost: 0.01 });
}

/** Times the whole command, with its report. */
function time(
  what: string,
  [name, ...options]: readonly string[],
  table: string,
  seconds?: number,
  megabytes?: number,
): void {
  const file = join(folder, 'log.txt');
  writeFileSync(file, table);
  const { cpu, megabytes: peak } = runCommand(name!, file, '--out', join(folder, name!), ...options);
  report(`tutee ${name}, ${what}: CPU seconds`, cpu, seconds ? { atMost: seconds } : undefined);
  if (megabytes) report(`tutee ${name}, ${what}: peak MB`, peak, { atMost: megabytes });
}

try {
  referenceFit();
  plantedSplits();
  roughLogs();
  errorCauses();
  time('20,000 steps', ['afm'], largeLog(20_000, 200, 30), 1);
  time('200,000 steps', ['afm'], largeLog(200_000, 2000, 30));
  time('1,000,000 steps, no cross-validation', ['afm', '--no-cv'], largeLog(1e6, 5000, 200), 30, 1000);
  time('10,000 steps', ['discover'], logTable(generateLog({ seed: 1, students: 112, planted: ['-x=A'] })), 30);
  time('100,000 steps', ['discover'], logTable(generateLog({ seed: 1, students: 1120, planted: ['-x=A'] })));
  time('500 wrong inputs', ['errors'], mixedErrorLog(2, 500, 0.5));
  time('5,000 wrong inputs', ['errors'], mixedErrorLog(2, 5000, 0.5));
} finally {
  rmSync(folder, { recursive: true });
}
