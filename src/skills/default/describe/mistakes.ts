/** What a rule would write if one thing in it were done wrongly. */
import type { Mistake } from '../../learner.ts';
import { ADD, DIVIDE, MULTIPLY, NEGATE, SQUARE, SUBTRACT } from '../language/arithmetic.ts';
import { ADD_TERMS, SUBTRACT_TERMS } from '../language/counted.ts';
import { REST, SUM } from '../language/lists.ts';
import { type Construct, call, evaluate, type Program, partsOf, replaced, type Scope } from '../language/program.ts';
import { isRead, withValues } from './wording.ts';

const MOST_MISTAKES = 8;
const VERBS = new Map<Construct, readonly [past: string, present: string, ...confused: Construct[]]>([
  [ADD, ['added', 'adding', SUBTRACT, MULTIPLY]],
  [SUBTRACT, ['subtracted', 'subtracting', ADD]],
  [MULTIPLY, ['multiplied', 'multiplying', ADD, DIVIDE]],
  [DIVIDE, ['divided', 'dividing', MULTIPLY, SUBTRACT]],
  [ADD_TERMS, ['added', 'adding', SUBTRACT_TERMS]],
  [SUBTRACT_TERMS, ['subtracted', 'subtracting', ADD_TERMS]],
]);

export function mistakesOf(program: Program, scope: Scope): Mistake[] {
  const say = (part: Program): string => withValues(part, scope);
  const changesOf = (part: Program): [Program, string][] => {
    const { construct, args } = part;
    const [first, second] = args as [Program, Program];
    const [, present, ...confused] = VERBS.get(construct) ?? [];
    const changes = confused.map((other): [Program, string] => [
      call(other, first, second),
      `${VERBS.get(other)![0]} ${say(first)} and ${say(second)} instead of ${present}`,
    ]);
    if (construct === SUBTRACT || construct === DIVIDE)
      changes.push([
        call(construct, second, first),
        `worked out ${say(call(construct, second, first))}, which is the wrong way round`,
      ]);
    if (construct === SQUARE) changes.push([call(MULTIPLY, first, 2), `doubled ${say(first)} instead of squaring it`]);
    if (construct === SUM) changes.push([call(SUM, call(REST, first)), 'left out the first of the numbers to add']);
    if (construct.output === 'number' && isRead(part) && (evaluate(part, scope) as number) < 0)
      changes.push([call(NEGATE, part), `lost the sign of ${say(part)}`]);
    const isStep =
      !isRead(part) &&
      first?.construct.output === construct.output &&
      construct.output !== 'text' &&
      first.value === undefined;
    return isStep ? [...changes, [first, `stopped at ${say(first)}, short of ${say(part)}`]] : changes;
  };
  const right = evaluate(program, scope);
  const causes = new Map<unknown, string>();
  for (const part of partsOf(program).filter((each) => evaluate(each, scope) !== undefined)) {
    for (const [change, cause] of changesOf(part)) {
      const input = evaluate(replaced(program, part, change), scope);
      if (input !== undefined && input !== right && !causes.has(input)) causes.set(input, cause);
    }
  }
  return [...causes].slice(0, MOST_MISTAKES).map(([input, cause]) => ({ input: input as string, cause }));
}
