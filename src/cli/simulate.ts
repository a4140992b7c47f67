import { dirname, join } from 'node:path';
import { InputError } from '../base/errors.ts';
import { parseYaml } from '../formats/yaml.ts';
import { readFile } from '../io/files.ts';
import { parseExperiment } from '../studies/simulation/experiment.ts';
import { RESULTS } from '../studies/simulation/folder.ts';
import { type SimulateOptions, simulate } from '../studies/simulation/simulate.ts';
import {
  differenceText,
  measureText,
  noSpreadNote,
  resultsTable,
  type Summary,
} from '../studies/simulation/summary.ts';
import { type CommonOptions, columns, print } from './command.ts';
import { withProgress } from './progress.ts';

interface Options extends CommonOptions, Pick<SimulateOptions, 'out' | 'fit' | 'workers' | 'redis'> {
  readonly domain?: string;
  readonly students?: number;
  readonly problems?: number;
  readonly preset?: string;
}

export async function runSimulate(file: string | undefined, options: Options, seedGiven: boolean): Promise<void> {
  const { domain, problems, students, preset, seed, out } = options;
  if (file === undefined && domain === undefined) throw new InputError('give an experiment file, or --domain');
  if (file !== undefined && (domain ?? problems) !== undefined) {
    throw new InputError(
      `--domain and --problems are for a run with no file. Set the tutor and the problems in ${file}`,
    );
  }
  const experiment =
    file === undefined ? { tutor: domain, problems } : readFile(file, (text) => parseExperiment(parseYaml(text)));
  const overrides = { ...(students && { students }), ...(preset && { preset }), ...(seedGiven && { seed }) };
  const base = file === undefined ? '.' : dirname(file);
  const summary = await withProgress('students', (progress) =>
    simulate({ ...experiment, ...overrides }, { ...options, base, progress, notify: console.error }),
  );
  if (summary.failed > 0) {
    const { student, message } = summary.failures[0]!;
    console.error(`${summary.failed} of the students failed, and students.csv lists them. ${student}: ${message}`);
  }
  print(options, summary, () => `${describe(summary)}\n\nReport: ${join(out, RESULTS.report)}`);
}

function describe(summary: Summary): string {
  const { conditions, differences, variation, fittedTo } = summary;
  const { titles, rows } = resultsTable(summary);
  const levels = Object.entries(variation).map(([name, level]) => `\n  ${name}: ${level}`);
  const distances = Object.entries(conditions).flatMap(([name, { rmse }]) =>
    rmse === undefined ? [] : [[`RMSE from the observed curve: ${name}`, rmse.toFixed(3)]],
  );
  return [
    fittedTo !== undefined && `Levels fitted to "${fittedTo}", for the experiment file:\nvariation:${levels.join('')}`,
    `Simulated students' first attempts, with 95% intervals:\n${columns([titles, ...rows])}`,
    columns([...differences.map((each) => [differenceText(each), measureText(each, each.measure)]), ...distances]),
    noSpreadNote(summary),
  ]
    .filter(Boolean)
    .join('\n\n');
}
