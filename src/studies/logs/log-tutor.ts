// A tutor made from a log alone: it poses what the log's students saw, and accepts what they got credit for.
import { addTo, appendTo, tally } from '../../base/counting.ts';
import { LIMITS } from '../../base/limits.ts';
import { createRandom } from '../../base/random.ts';
import { cellAt } from '../../formats/datashop/columns.ts';
import type { Log } from '../../formats/datashop/read.ts';
import { OUTCOME } from '../../formats/datashop/records.ts';
import type { Curriculum } from '../../grammar/notation.ts';
import type { Domain, Tutor } from '../../tutoring/tutor.ts';
import { type Answers, answerTutor } from './answer-tutor.ts';
import { Naming, outlineOf, shapeOf } from './shapes.ts';

/** A tutor, and the problems on which students are trained. */
export interface Training {
  readonly tutor: Tutor & Pick<Domain, 'typeOf' | 'skillOf'>;
  readonly problems: readonly string[];
  readonly curriculum?: Curriculum;
  /** Finishes the sentence "Students learned from ...". Absent where the log shows nothing to learn from. */
  readonly source?: string;
}

const MOST_PROBLEMS = 90;
const EXAMPLES_PER_FORM = 4;
/** Where no change has this share of a state's successors, the next row says nothing of what was done. */
const USUAL_SHARE = 0.2;

/** Learns from the correct inputs or, in a log of states that has none, from each state and the next. */
export function trainingFromLog(log: Log, naming: Naming, seed: number): Training {
  const inputs = correctInputs(log, naming);
  const states = new Set(log.step.names.filter((name) => naming.isState(name)));
  if (!naming.namesStates || inputs.size >= states.size / 2) {
    const posing = naming.namesStates ? naming : new Naming(log.problem);
    const kindOf = (problem: string): string => `${shapeOf(problem)} ${[...inputs.get(problem)!.keys()]}`;
    return {
      tutor: answerTutor(inputs, (problem) => posing.sides(problem), naming.namesStates),
      problems: sample([...inputs.keys()], kindOf, seed),
      source: inputs.size > 0 ? "the log's correct inputs" : undefined,
    };
  }
  // Mirror images are turned one way, so that one rule can take both.
  const turned = (name: string, as: string): string[] =>
    naming.isMirrored(as) ? naming.sides(name).reverse() : naming.sides(name);
  const pairs = [...usualSuccessors(log, naming)].map(([name, next]): [string, Answers] => [
    name,
    new Map(turned(next, name).map((side, i) => [`next${i + 1}`, [side]])),
  ]);
  return {
    tutor: answerTutor(new Map(pairs), (name) => turned(name, name), true),
    problems: sample(
      pairs.map(([name]) => name),
      (name) => naming.unordered(name, shapeOf),
      seed,
    ),
    source: pairs.length > 0 ? 'each row and the next row of its problem' : undefined,
  };
}

function correctInputs({ records }: Log, naming: Naming): Map<string, Answers> {
  const found = new Map<string, Answers>();
  for (const record of records.order) {
    const input = cellAt(records.input, record);
    if (records.outcome[record] !== OUTCOME.correct || !input || input.length > LIMITS.fieldLength) continue;
    const step = cellAt(records.step, record);
    if (naming.namesStates && !naming.isState(step)) continue;
    const problem = naming.namesStates ? step : cellAt(records.problem, record);
    const field = cellAt(records.selection, record) || (naming.namesStates ? 'input' : step);
    const answers: Answers = found.get(problem) ?? new Map();
    const known = answers.get(field) ?? [];
    if (!known.includes(input)) answers.set(field, [...known, input]);
    found.set(problem, answers);
  }
  return found;
}

/**
 * For each state, the next state. A missing row makes a pair skip a step, so a pair counts only if its result has the
 * outline that most often follows that state's outline. Repeats and rows that are not states are passed over.
 */
function usualSuccessors(log: Log, naming: Naming): Map<string, string> {
  const outlines = log.step.names.map((name) => (naming.isState(name) ? naming.unordered(name, outlineOf) : undefined));
  const pairs: [number, number][] = [];
  const counts = new Map<string, number>();
  const change = (from: number, to: number): string => `${outlines[from]}\t${outlines[to]}`;
  let last: number | undefined;
  for (const [step, code] of log.step.codes.entries()) {
    if (log.encounter[step] !== log.encounter[step - 1]) last = undefined;
    if (outlines[code] === undefined || code === last) continue;
    if (last !== undefined) {
      pairs.push([last, code]);
      addTo(counts, change(last, code));
    }
    last = code;
  }
  const totals = tally(pairs.map(([from]) => outlines[from]));
  const usual = new Map(
    [...counts]
      .map(([key, count]) => ({ key, count, from: key.split('\t')[0] }))
      .filter(({ count, from }) => count > 1 && count >= USUAL_SHARE * totals.get(from)!)
      .sort((a, b) => a.count - b.count)
      .map(({ from, key }) => [from, key]),
  );
  return new Map(
    pairs
      .filter(([from, to]) => usual.get(outlines[from]) === change(from, to))
      .map(([from, to]) => [log.step.names[from]!, log.step.names[to]!]),
  );
}

/** A few problems of each of the commonest kinds, shorter ones first, as a course would give them. */
export function sample(problems: readonly string[], kindOf: (problem: string) => string, seed: number): string[] {
  const kinds = new Map<string, string[]>();
  for (const problem of createRandom(seed, 'training').shuffled(problems)) {
    appendTo(kinds, kindOf(problem), problem);
  }
  const common = [...kinds].sort(([, a], [, b]) => b.length - a.length).slice(0, MOST_PROBLEMS / 3);
  const each = Math.max(EXAMPLES_PER_FORM, Math.floor(MOST_PROBLEMS / 3 / common.length));
  return common
    .flatMap(([kind, own]) => own.slice(0, each).map((problem, i) => ({ problem, i, size: kind.length })))
    .sort((a, b) => a.i - b.i)
    .slice(0, MOST_PROBLEMS)
    .sort((a, b) => a.size - b.size)
    .map(({ problem }) => problem);
}
