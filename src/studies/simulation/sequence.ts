// Which problems a student gets, and in what order.

import { distinct } from '../../base/counting.ts';
import { InputError } from '../../base/errors.ts';
import type { Random } from '../../base/random.ts';
import { chooseInTurn, chooseProblem, traceKnowledge } from '../../tutoring/mastery.ts';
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
  const types = distinct(problems.map(({ type }) => type));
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

/** The error at each opportunity so far, for each skill. It grows as the student practises. */
export type SkillRecord = ReadonlyMap<string, readonly number[]>;

/** Picks the next of some problems, each given as its skills. Undefined when all those skills are mastered. */
export type Chooser = (problems: readonly (readonly string[])[]) => number | undefined;

/** Knowledge tracing, as in an exported tutor. */
export function byTracing(record: SkillRecord): Chooser {
  return (problems) => {
    const opportunities = [...record].flatMap(([skill, errors]) => errors.map((error) => ({ skill, correct: !error })));
    return chooseProblem(problems, traceKnowledge(opportunities));
  };
}

/** The first problem with a skill whose last `streak` first attempts are not all right. */
export function byStreak(record: SkillRecord, streak: number): Chooser {
  const open = (skill: string): boolean => {
    const latest = record.get(skill)?.slice(-streak) ?? [];
    return latest.length < streak || latest.includes(1);
  };
  return (problems) => {
    const position = problems.findIndex((skills) => skills.some(open));
    return position < 0 ? undefined : position;
  };
}

/** Gives problems while any is needed, as an exported tutor does. */
export function* untilMastery(
  problems: readonly TypedProblem[],
  most: number,
  choose: (problems: readonly TypedProblem[]) => number | undefined,
): Generator<TypedProblem> {
  const solved = new Set<number>();
  const among = (positions: readonly number[]): number | undefined =>
    positions[choose(positions.map((i) => problems[i]!)) ?? -1];
  for (let given = 0, last = -1; given < most; given++) {
    const next = chooseInTurn(problems.length, last, (position) => solved.has(position), among);
    if (next === undefined) return;
    solved.add(next);
    last = next;
    yield problems[next]!;
  }
}
