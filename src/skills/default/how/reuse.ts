/** What the search for a new program can take from the rules that there are. */
import { countOf } from '../../../base/counting.ts';
import { type Entry, pressesButton } from '../entry.ts';
import type { Step } from '../history.ts';
import { FIELD, placesIn } from '../language/places.ts';
import { evaluate, partsOf } from '../language/program.ts';
import { CREDIBLE } from '../rule.ts';
import type { Priced } from '../search/bank.ts';
import { PLAIN_TEST } from '../search/conditions.ts';
import { reusableParts } from '../search/explain.ts';
import { KNOWN_BITS } from '../search/search.ts';
import { repetitionOf } from '../where.ts';
import { type Family, WEAK } from './family.ts';
import { Hypothesis } from './hypothesis.ts';

const MOST_KNOWN = 12;
/** A smaller constant is cheap to find again. */
const SMALL_CONSTANT = 10;

/** Programs of other kinds of field that explain this step too. Each is a bit cheaper for being known. */
export function borrowedFor(step: Step, family: Family, entries: readonly Entry[]): Hypothesis[] {
  return entries
    .filter((entry) => entry.family !== family && entry.rule.credibility >= CREDIBLE && !pressesButton(entry))
    .filter(({ hypothesis }) => hypothesis.explains(step))
    .map(({ hypothesis }) => new Hypothesis({ ...hypothesis, cost: hypothesis.cost - 1 }, hypothesis.choice));
}

/** The parts of the rules that have proved themselves, those for the same kind of field first. */
export function knownParts(step: Step, family: Family, entries: readonly Entry[]): Priced[] {
  return entries
    .filter(({ hypothesis, steps }) => !hypothesis.choice && steps.length > 1 && hypothesis.margin(steps) >= WEAK)
    .sort((a, b) => Number(b.family === family) - Number(a.family === family))
    .flatMap(({ hypothesis: { program } }) => [
      ...reusableParts(program),
      ...partsOf(program).filter(({ value }) => typeof value === 'number' && Math.abs(value) > SMALL_CONSTANT),
    ])
    .filter((part) => evaluate(part, step) !== undefined)
    .slice(0, MOST_KNOWN)
    .map((program) => ({ program, cost: KNOWN_BITS + 1 }));
}

/** A family's programs whose conditions are so long that one program for all their steps may be shorter. */
export function suspectsAmong(kin: readonly Entry[]): Set<Hypothesis> {
  const isLong = ({ rule, family }: Entry): boolean =>
    !family.isOpenEnded &&
    rule.clauses.some(([best]) => best!.tests.length > 0 && best!.cost > PLAIN_TEST * best!.tests.length);
  return new Set(kin.length > 1 ? kin.filter(isLong).map(({ hypothesis }) => hypothesis) : []);
}

/** Two kinds of field are one if programs that move with the written field serve in both: two, or one in work down a page. */
export function areOneKind(family: Family, other: Family): boolean {
  const isShared = ([own, steps]: [Hypothesis, Step[]]): boolean => {
    const theirs = [...other.chosen].find(([{ key }]) => key === own.key)?.[1];
    const moves = placesIn(own.program).some(
      ({ construct, args }) => construct !== FIELD && typeof args[1]?.value === 'number',
    );
    return theirs !== undefined && moves && own.margin([...theirs, ...steps]) >= 0;
  };
  const goDown = [family, other].every(({ steps: [first] }) => first && repetitionOf(first).rows);
  return countOf([...family.chosen], isShared) >= (goDown ? 1 : 2);
}
