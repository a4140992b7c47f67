import { countOf } from '../../../base/counting.ts';
import type { Step } from '../history.ts';
import { IF_TEXT } from '../language/logic.ts';
import { BESIDE, OPPOSITE, PICKED, PICKED_TEXT } from '../language/places.ts';
import { call, evaluate, type Program, partsOf, type Scope } from '../language/program.ts';
import { type Priced, plain } from '../search/bank.ts';
import type { Effort } from '../search/effort.ts';
import { type Explanation, explainer } from '../search/explain.ts';
import { type Means, Search } from '../search/search.ts';
import { type Choice, fieldsRead, placesFor } from '../where.ts';
import { Hypothesis } from './hypothesis.ts';

/** A step, with the term that it is taken to have chosen, if any. */
export interface Goal {
  readonly step: Step;
  readonly scope: Scope;
}

export const PICKED_SEEDS: readonly Priced[] = [PICKED, PICKED_TEXT, BESIDE, OPPOSITE].map((construct) => ({
  program: call(construct),
  cost: construct === PICKED || construct === PICKED_TEXT ? 0 : 1,
}));

/** Each of the teacher's foci that a program does not read. */
const FOCUS_BITS = 3;
/** Choosing a term, rather than finding it by position. */
const CHOICE_BITS = 2;

/** The programs that give all these steps, the cheapest first. `known` are more to start from. */
export function synthesize(
  goals: readonly Goal[],
  known: readonly Priced[],
  choice: Choice | undefined,
  effort: Effort,
  means: Means,
): Hypothesis[] {
  const steps = goals.map(({ step }) => step);
  const seeds = [...(choice ? PICKED_SEEDS : []), ...pointedAt(steps, means), ...placesFor(steps), ...known];
  const search = new Search(
    goals.map(({ scope }) => scope),
    seeds,
    means,
  );
  const best = explainer(
    search,
    steps.map(({ output }) => output),
  )(effort);
  const focused = goals.findLast(({ step }) => step.foci.length > 0);
  return (best ? [best, ...(best.rivals ?? [])] : []).filter(isRuleLike).flatMap((explanation) => {
    if (choice && !picks(explanation.program)) return [];
    const cost =
      explanation.cost +
      (choice ? CHOICE_BITS : 0) +
      (focused ? FOCUS_BITS * unfocused(explanation.program, focused, choice) : 0);
    return new Hypothesis({ ...explanation, cost }, choice);
  });
}

export function picks(program: Program): boolean {
  return partsOf(program).some(({ construct }) => PICKED_SEEDS.some((seed) => seed.program.construct === construct));
}

/** A choice among whole answers is made by rules, each with its own condition and name. */
function isRuleLike({ pieces }: Explanation): boolean {
  return pieces.length !== 1 || pieces[0]!.program.construct !== IF_TEXT;
}

function unfocused(program: Program, { step: { foci, scene }, scope }: Goal, choice: Choice | undefined): number {
  const read = fieldsRead(program, scope).filter((field) => scene.isFilled(field));
  return choice
    ? 0
    : Math.min(
        read.length === 0 ? 1 : 2,
        countOf(foci, (field) => !read.includes(field)),
      );
}

/** The programs that find what the teacher pointed at inside fields. They cost next to nothing. */
function pointedAt(steps: readonly Step[], means: Means): Priced[] {
  const step = steps.findLast(({ example }) => example.parts?.length);
  if (!step) return [];
  const { scene } = step;
  const bank = new Search([step], placesFor([step]), means).bank(0);
  return step.example.parts!.flatMap(({ field, start, end }) => {
    const holder = scene.layout.find(field);
    const text = scene.value(holder).slice(start, end);
    const wanted = [text, scene.reader.read(text).quantities[0]?.value];
    return (['text', 'number'] as const).flatMap((type) => {
      const entry = bank
        .all(type)
        .find(
          (each) => wanted.includes(evaluate(each, step) as string) && fieldsRead(each, step).join() === String(holder),
        );
      return entry ? { program: plain(entry), cost: 0 } : [];
    });
  });
}
