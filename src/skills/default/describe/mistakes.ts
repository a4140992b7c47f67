/** What a rule would write if one thing in it were done wrongly. */
import type { Mistake } from '../../learner.ts';
import { ADD, DIVIDE, MULTIPLY, NEGATE, SQUARE, SUBTRACT } from '../language/arithmetic.ts';
import { ADD_TERMS, APPEND_TERMS, SUBTRACT_TERMS } from '../language/counted.ts';
import { REST, SUM } from '../language/lists.ts';
import { type Construct, call, evaluate, type Program, partsOf, replaced, type Scope } from '../language/program.ts';
import { withSignsJoined } from './instance.ts';
import { isRead } from './parts.ts';
import { inReadingOrder, withValues } from './wording.ts';

const MOST_MISTAKES = 8;
/** A cause that takes longer to say would not help a child. */
const LONGEST_CAUSE = 100;

interface Operation {
  readonly doing: string;
  /** What it is mistaken for. */
  readonly confused: readonly Construct[];
  done(first: string, second: string): string;
}

const adding = (...confused: Construct[]): Operation => ({
  doing: 'adding',
  confused,
  done: (a, b) => `added ${a} and ${b}`,
});
const subtracting = (...confused: Construct[]): Operation => ({
  doing: 'subtracting',
  confused,
  done: (a, b) => `subtracted ${b} from ${a}`,
});
const OPERATIONS = new Map<Construct, Operation>([
  [ADD, adding(SUBTRACT, MULTIPLY)],
  [SUBTRACT, subtracting(ADD)],
  [MULTIPLY, { doing: 'multiplying', confused: [ADD, DIVIDE], done: (a, b) => `multiplied ${a} and ${b}` }],
  [DIVIDE, { doing: 'dividing', confused: [MULTIPLY, SUBTRACT], done: (a, b) => `divided ${a} by ${b}` }],
  [ADD_TERMS, adding(SUBTRACT_TERMS)],
  [SUBTRACT_TERMS, subtracting(ADD_TERMS)],
]);

export function mistakesOf(learned: Program, scope: Scope): Mistake[] {
  const program = withSignsJoined(inReadingOrder(learned, scope), scope);
  const say = (part: Program): string => withValues(part, scope);
  const changesOf = (part: Program): [Program, string][] => {
    const { construct, args } = part;
    const [first, second] = args as [Program, Program];
    const { doing, confused = [] } = OPERATIONS.get(construct) ?? {};
    const changes = confused.map((other): [Program, string] => [
      call(other, first, second),
      `${OPERATIONS.get(other)!.done(say(first), say(second))} instead of ${doing}`,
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
      construct !== APPEND_TERMS &&
      first.value === undefined;
    return isStep ? [...changes, [first, `stopped at ${say(first)}, before finding ${say(part)}`]] : changes;
  };
  const right = evaluate(program, scope);
  const causes = new Map<unknown, string>();
  for (const part of partsOf(program).filter((each) => evaluate(each, scope) !== undefined)) {
    for (const [change, cause] of changesOf(part)) {
      const input = evaluate(replaced(program, part, change), scope);
      const isNew = input !== undefined && input !== right && !causes.has(input);
      if (isNew && cause.length <= LONGEST_CAUSE) causes.set(input, cause.replace(/"([^"]*)"/g, '“$1”'));
    }
  }
  return [...causes].slice(0, MOST_MISTAKES).map(([input, cause]) => ({ input: input as string, cause }));
}
