// Which problems a student gets, and in what order.

import { InputError } from '../../base/errors.ts';
import type { Random } from '../../base/random.ts';
import type { PlannedCondition, ProblemSource, TypedProblem } from './plan.ts';
import type { ExperimentTutor } from './tutors.ts';

const ROUNDS_OF_DRAWS = 10;

export function typed(domain: ExperimentTutor, text: string): TypedProblem {
  return { text, type: domain.typeOf?.(text) ?? '' };
}

export function generated(domain: ExperimentTutor, count: number, random: Random): string[] {
  if (count === 0) return [];
  if (!domain.generate)
    throw new InputError('the tutor has no generate(count, random), so the problems must be listed');
  return domain.generate(count, random);
}

export function repeatedTo(count: number, problems: readonly string[]): string[] {
  return Array.from({ length: count }, (_, i) => problems[i % problems.length]!);
}

export function practiceProblems(
  domain: ExperimentTutor,
  condition: PlannedCondition,
  random: Random,
): readonly TypedProblem[] {
  const { problems: source, order, blocks } = condition;
  const drawn = typeof source === 'number';
  const problems = drawn ? generated(domain, source, random).map((text) => typed(domain, text)) : source;
  if (order === 'fixed') return problems;
  if (order === 'shuffled') return random.shuffled(problems);
  const types = [...new Set(problems.map(({ type }) => type))];
  // Generated types are sorted, so that all students meet the blocks in one order.
  const inOrder = blocks ?? (drawn ? types.toSorted() : types);
  const unlisted = types.find((type) => !inOrder.includes(type));
  if (unlisted !== undefined) throw new InputError(`blocks leaves out the problems of type "${unlisted}"`);
  return inOrder.flatMap((block) => problems.filter(({ type }) => type === block));
}

/** Generated test problems are new to the student, as far as the tutor has new ones. */
export function testProblems(
  domain: ExperimentTutor,
  source: ProblemSource,
  seen: ReadonlySet<string>,
  random: Random,
): string[] {
  if (typeof source !== 'number') return source.map(({ text }) => text);
  const fresh = new Set<string>();
  let drawn: string[] = [];
  for (let round = 0; round < ROUNDS_OF_DRAWS && fresh.size < source; round++) {
    drawn = random.shuffled(generated(domain, source, random));
    for (const problem of drawn) if (!seen.has(problem)) fresh.add(problem);
  }
  return [...fresh, ...drawn].slice(0, source);
}

/** Goes round the problems, giving only those that still need a skill. `needed` is asked anew each time. */
export function* untilMastery(
  problems: readonly TypedProblem[],
  most: number,
  needed: (problem: string) => boolean,
): Generator<TypedProblem> {
  for (let at = 0, given = 0, skipped = 0; given < most && skipped < problems.length; at++) {
    const problem = problems[at % problems.length]!;
    if (needed(problem.text)) {
      given++;
      skipped = 0;
      yield problem;
    } else skipped++;
  }
}
