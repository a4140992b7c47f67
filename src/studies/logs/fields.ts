// Matches the names of a log's steps to a tutor's fields, which the log's own tutor may have called otherwise.
//
// 1. A name that begins with a field's id is that field.
// 2. Each other name is scored against each other field over the commonest problems: by how alike their correct inputs
//    are, by how far they come up in the same problems, and by their places in the order of work.
// 3. Pairs are taken best first, each name and each field once.
import { addTo, appendTo, commonest, countOf, tally } from '../../base/counting.ts';
import { cellAt } from '../../formats/datashop/columns.ts';
import type { Log } from '../../formats/datashop/read.ts';
import { OUTCOME } from '../../formats/datashop/records.ts';
import type { Action, State } from '../../perception/state.ts';
import { workedSolution } from '../../tutoring/loop.ts';
import type { Tutor } from '../../tutoring/tutor.ts';
import { fieldNamed, unlessRefused } from './training.ts';

/** A step that is not named after its field. A match by order alone may swap fields that always come together. */
export interface FieldMatch {
  readonly step: string;
  readonly field: string;
  readonly by: 'inputs' | 'order';
}

const MOST_PROBLEMS = 200;
const MOST_NAMES = 100;
/** Inputs outweigh coming up in the same problems, and order only settles what those leave open. */
const WEIGHTS = { inputs: 2, order: 0.25 };

/** What the log shows of one name in one problem. */
interface Use {
  steps: number;
  /** The sum of its places in the visits, each from 0 to 1. */
  places: number;
  readonly inputs: string[];
}

interface Problem {
  readonly visits: number;
  readonly uses: ReadonlyMap<string, Use>;
  readonly state: State;
  readonly solution: readonly Action[];
}

export function matchFields(log: Log, tutor: Tutor): FieldMatch[] {
  const problems = commonProblems(log, tutor);
  const [named, unnamed] = [new Set<string>(), new Map<string, number>()];
  for (const { uses, state } of problems) {
    for (const [name, { steps }] of uses) {
      const field = fieldNamed(state, name);
      if (field === undefined) addTo(unnamed, name, steps);
      else named.add(field);
    }
  }
  const fields = new Set(problems.flatMap(({ solution }) => solution.map(({ selection }) => selection)));
  const pairs = commonest(unnamed)
    .slice(0, MOST_NAMES)
    .flatMap(([name]) => [...fields].flatMap((field) => (named.has(field) ? [] : scored(problems, name, field))));
  const matches: FieldMatch[] = [];
  for (const { match } of pairs.sort((a, b) => b.score - a.score)) {
    if (!matches.some(({ step, field }) => step === match.step || field === match.field)) matches.push(match);
  }
  return matches;
}

export function fieldOfStep(state: State, step: string, matches: readonly FieldMatch[]): string | undefined {
  return fieldNamed(state, step) ?? matches.find((match) => match.step === step)?.field;
}

/** Nothing, unless the name and the field mostly come up in the same problems. */
function scored(problems: readonly Problem[], step: string, field: string): { match: FieldMatch; score: number }[] {
  let [both, either, distance, alike, inputs] = [0, 0, 0, 0, 0];
  for (const { visits, uses, solution } of problems) {
    const use = uses.get(step);
    const at = solution.findIndex(({ selection }) => selection === field);
    const share = Math.min(1, (use?.steps ?? 0) / visits);
    either += at < 0 ? share : 1;
    if (!use || at < 0) continue;
    both += share;
    distance += share * (use.places / use.steps - at / solution.length) ** 2;
    inputs += use.inputs.length;
    alike += countOf(use.inputs, (input) => input === solution[at]!.input);
  }
  if (both * 2 <= either) return [];
  const agreement = inputs && alike / inputs;
  const score = both / either + WEIGHTS.inputs * agreement - (WEIGHTS.order * distance) / both;
  return [{ match: { step, field, by: agreement > 1 / 2 ? 'inputs' : 'order' }, score }];
}

function commonProblems(log: Log, tutor: Tutor): Problem[] {
  const inputs = new Map<number, string[]>();
  for (const [record, step] of log.stepOfRecord.entries()) {
    const input = cellAt(log.records.input, record);
    if (input && log.records.outcome[record] === OUTCOME.correct) appendTo(inputs, step, input);
  }
  const stepsOf = new Map<number, number[]>();
  for (const [step, problem] of log.problem.codes.entries()) appendTo(stepsOf, problem, step);
  const common = [...stepsOf].sort(([, a], [, b]) => b.length - a.length).slice(0, MOST_PROBLEMS);
  return common.flatMap(([problem, steps]) => {
    const worked = unlessRefused(() => workedSolution(tutor, log.problem.names[problem]!));
    if (!worked?.length) return [];
    const lengths = tally(steps.map((step) => log.encounter[step]!));
    const [uses, done] = [new Map<string, Use>(), new Map<number, number>()];
    for (const step of steps) {
      const use = uses.get(cellAt(log.step, step)) ?? { steps: 0, places: 0, inputs: [] };
      use.steps++;
      use.places += (addTo(done, log.encounter[step]!) - 1) / lengths.get(log.encounter[step]!)!;
      use.inputs.push(...(inputs.get(step) ?? []));
      uses.set(cellAt(log.step, step), use);
    }
    const solution = worked.map((step) => step.demonstrations()[0]!.action);
    return [{ visits: lengths.size, uses, state: worked[0]!.state, solution }];
  });
}
