import { bestOf, countOf, distinct } from '../../../base/counting.ts';
import type { Step } from '../history.ts';
import { TERMS } from '../language/counted.ts';
import { FOLDS } from '../language/folds.ts';
import { FILLED, HAS, SAME } from '../language/logic.ts';
import { LIST, OUTLINE, TOKENS } from '../language/nodes.ts';
import { isPlace, locate } from '../language/places.ts';
import { COEFFICIENT, SUM_IN } from '../language/powers.ts';
import { printFormula } from '../language/print.ts';
import { type Construct, call, evaluate, type Program, partsOf, type Scope } from '../language/program.ts';
import type { Assumption } from '../rule.ts';
import { fieldsRead, pathsTo } from '../where.ts';
import type { Counterexample } from './counterexamples.ts';

const NEAREST = 12;
/** So many problems give an untried order its chance. */
const NEW_ORDER = 8;
const MOST_TOKENS = 12;
/** These find their way by a text's structure, whatever its form. */
const ANY_FORM: readonly Construct[] = [COEFFICIENT, SUM_IN, ...FOLDS];

/**
 * The odds that an assumption matters: with one example, what each further one adds, and the most.
 * An untried order is worth trying while it is new, since one try settles it. A mark that stands alone, such as an
 * operator, is likelier to matter than a word, and two numbers are often equal once by chance.
 */
const ODDS: Readonly<Record<Assumption['kind'], readonly [first: number, each: number, most: number]>> = {
  focus: [20, 0, 20],
  order: [0.35, 0.3, 20],
  'free order': [0.3, 0, 0.3],
  'any order': [0.1, 0, 0.1],
  mark: [2, 1, 10],
  word: [0.4, 0.4, 3],
  equal: [1.5, 1, 10],
  form: [0.1, 0.08, 2],
};

export function oddsOf({ kind }: Assumption, problems: number): number {
  const [first, each, most] = ODDS[kind];
  return Math.min(most, first + each * Math.max(0, problems - (kind === 'order' ? NEW_ORDER : 1)));
}

/**
 * What an assumption costs as a test, once a step has gone wrong without it. Of the fields that were always filled
 * first, the cheapest to wait for is the one that rules out fewest of the `untried` orders.
 */
export function suspicionBits({ kind, test }: Assumption, untried: readonly Scope[]): number {
  if (!kind.endsWith('order')) return 3 - Math.log2(ODDS[kind][0]) + (kind === 'focus' ? 3 : 0);
  return 1 + (5 * countOf(untried, (scope) => !evaluate(test, scope))) / Math.max(1, untried.length);
}

/** What holds in all the scopes, among the things that a step in the last of them may depend on. */
export function assumptionsFor(
  program: Program,
  step: Step,
  scopes: readonly Scope[],
  orderOf: (field: number) => Assumption['kind'],
): Assumption[] {
  const { scene, target, foci, visit } = step;
  const scope = scopes.at(-1)!;
  const read = fieldsRead(program, scope);
  const parts = partsOf(program);
  const isWritten = (field: number): boolean => visit.problem.accepted.has(scene.state[field]!.id);
  const near = scene.layout
    .around(target)
    .filter((field) => scene.isFilled(field) && scene.state[field]!.type !== 'Label');
  const fields = distinct([...foci, ...read.filter((field) => scene.isFilled(field)), ...near.slice(0, NEAREST)]);
  const found: Assumption[] = [];
  const assume = (kind: Assumption['kind'], tests: readonly Program[]): void => {
    const test = tests.find((each) => scopes.every((other) => evaluate(each, other)));
    if (test) found.push({ kind, test });
  };
  const writtenAt = (field: number): number => visit.problem.accepted.get(scene.state[field]!.id)?.[0]?.position ?? -1;
  const paths = new Map(
    fields.sort((a, b) => writtenAt(a) - writtenAt(b)).map((field) => [field, pathsTo(step, field)]),
  );
  for (const [field, ways] of paths) {
    const { leaves, outline } = scene.reader.read(scene.value(field));
    const isRead = read.includes(field) || foci.includes(field);
    const takenBy = parts
      .filter(({ args: [first] }) => first && isPlace(first) && locate(first, scope) === field)
      .map(({ construct }) => construct);
    const isTarget = (way: Program): boolean => scopes.every((other) => locate(way, other) !== other.target);
    const isThere = (way: Program): boolean => scopes.every((other) => locate(way, other) >= 0);
    const steady = [...ways.filter(isThere), ways[0]!].filter(isTarget);
    if (foci.includes(field) && !read.includes(field))
      assume(
        'focus',
        steady.map((way) => call(FILLED, way)),
      );
    else if (isWritten(field) && !read.includes(field)) {
      // Counting from the written field, and naming, may each be the way that matters.
      const both = scopes.some((other) => other.target !== target)
        ? distinct([ways[0]!, steady[0]!])
        : steady.slice(0, 1);
      for (const way of both.filter((each) => steady.includes(each))) assume(orderOf(field), [call(FILLED, way)]);
    }
    if (scene.isButton(target)) continue;
    if (leaves.length === 1 && leaves[0]!.kind !== 'number' && !isRead && !isWritten(field))
      assume(
        leaves[0]!.kind === 'mark' ? 'mark' : 'word',
        ways.map((way) => call(SAME, way, scene.value(field))),
      );
    if (
      leaves.length < 2 ||
      !isRead ||
      takenBy.includes(TERMS) ||
      takenBy.includes(LIST) ||
      scope.item?.field === field
    )
      continue;
    if (takenBy.some((construct) => !ANY_FORM.includes(construct)))
      assume(
        'form',
        ways.map((way) => call(SAME, call(OUTLINE, way), outline)),
      );
    const words = leaves.slice(0, MOST_TOKENS).filter(({ kind, text }) => kind === 'word' && text.length > 1);
    if (leaves.length < MOST_TOKENS / 2)
      for (const { text } of words)
        assume(
          'word',
          ways.map((way) => call(HAS, call(TOKENS, way), text)),
        );
  }
  const given = fields.filter(
    (field) => !scene.isButton(target) && !isWritten(field) && /^\d/.test(scene.value(field)),
  );
  for (const [i, a] of given.entries()) {
    const twins = given
      .slice(i + 1)
      .filter(
        (b) => scene.value(a) === scene.value(b) && scene.layout.places[a]!.stem === scene.layout.places[b]!.stem,
      );
    for (const b of twins) assume('equal', [call(SAME, paths.get(a)![0]!, paths.get(b)![0]!)]);
  }
  return found;
}

/** The fields that were written before some of these steps, stayed empty for others, and never came after. */
export function awaitedBy(steps: readonly Step[]): Program[] {
  const writtenAt = (path: Program, step: Step): number | undefined => {
    const field = step.scene.state[locate(path, step)];
    return field ? (step.visit.problem.accepted.get(field.id)?.[0]?.visit.index ?? Infinity) : undefined;
  };
  const earlier = steps.slice(0, NEAREST).flatMap((step) => {
    const written = [...step.visit.problem.accepted.keys()]
      .map((id) => step.scene.layout.find(id))
      .filter((field) => step.scene.isFilled(field));
    return written.slice(-NEAREST / 3).map((field) => pathsTo(step, field)[0]!);
  });
  return [...new Map(earlier.map((path) => [printFormula(path), path])).values()].filter((path) => {
    const times = steps.map((step) => [writtenAt(path, step), step] as const);
    const isSkipped = times.some(([time, { visit }]) => time === Infinity && visit.problem.status === 'finished');
    return (
      isSkipped && times.every(([time, { visit }]) => time === undefined || time === Infinity || time < visit.index)
    );
  });
}

/**
 * Steps that were rejected for coming too soon say which fields to wait for. Each blames the one that rules out fewest
 * untried orders, so that those are still tried. The other counterexamples are left for the condition.
 */
export function prerequisitesFor(
  assumptions: readonly Assumption[],
  counterexamples: readonly Counterexample[],
  untried: readonly Scope[],
): { prerequisites: Program[]; rest: Counterexample[] } {
  const orders = assumptions.filter(({ kind }) => kind.endsWith('order'));
  const missing = ({ outcome, scope }: Counterexample): Assumption[] =>
    outcome.is === 'rejected for now' ? orders.filter(({ test }) => !evaluate(test, scope)) : [];
  const blamed: Assumption[] = [];
  for (const suspects of counterexamples
    .map(missing)
    .filter(({ length }) => length > 0)
    .sort((a, b) => a.length - b.length))
    if (!suspects.some((suspect) => blamed.includes(suspect)))
      blamed.push(bestOf(suspects, (suspect) => -suspicionBits(suspect, untried))!);
  return {
    prerequisites: blamed.map(({ test }) => test),
    rest: counterexamples.filter((each) => missing(each).length === 0),
  };
}
