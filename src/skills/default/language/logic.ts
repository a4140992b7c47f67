/** The constructs that conditions are made of. A test of something that is not there fails. */
import { NOISE } from '../../../perception/numerals.ts';
import { isPlace, locate } from './places.ts';
import { type Construct, define, defineControl, evaluate } from './program.ts';

const topDown = { topDown: true };

const comparison = (name: string, words: string, holds: (difference: number) => boolean): Construct =>
  define(name, ['number', 'number'], 'truth', words, (a, b) => holds(Math.abs(a - b) < NOISE ? 0 : a - b), topDown);

export const EQUAL: Construct = comparison('=', '{0} is {1}', (difference) => difference === 0);
export const UNEQUAL: Construct = comparison('<>', '{0} is not {1}', (difference) => difference !== 0);
export const AT_LEAST: Construct = comparison('>=', '{0} is at least {1}', (difference) => difference >= 0);
export const AT_MOST: Construct = comparison('<=', '{0} is at most {1}', (difference) => difference <= 0);
export const MORE: Construct = comparison('>', '{0} is more than {1}', (difference) => difference > 0);
export const LESS: Construct = comparison('<', '{0} is less than {1}', (difference) => difference < 0);
export const SAME: Construct = define('=', ['text', 'text'], 'truth', '{0} is {1}', (a, b) => a === b, topDown);
export const DIFFERENT: Construct = define(
  '<>',
  ['text', 'text'],
  'truth',
  '{0} is not {1}',
  (a, b) => a !== b,
  topDown,
);
export const ONE_OF: Construct = define(
  'ONEOF',
  ['text', 'texts'],
  'truth',
  '{0} is one of {1}',
  (a, all) => all.includes(a),
  topDown,
);
export const NONE_OF: Construct = define(
  'NONEOF',
  ['text', 'texts'],
  'truth',
  '{0} is none of {1}',
  (a, all) => !all.includes(a),
  topDown,
);
export const HAS: Construct = define(
  'HAS',
  ['texts', 'text'],
  'truth',
  '{0} has {1}',
  (all, a) => all.includes(a),
  topDown,
);
export const LACKS: Construct = define(
  'LACKS',
  ['texts', 'text'],
  'truth',
  '{0} has no {1}',
  (all, a) => !all.includes(a),
  topDown,
);

/** A field that the interface lacks holds up nothing, so it is not empty. */
export const FILLED: Construct = defineControl('FILLED', ['text'], 'truth', '{0} is filled in', ([place], scope) =>
  isPlace(place!) && locate(place!, scope) < 0 ? true : evaluate(place!, scope) !== undefined,
);
export const EMPTY: Construct = defineControl(
  'EMPTY',
  ['text'],
  'truth',
  '{0} is empty',
  ([place], scope) => evaluate(place!, scope) === undefined,
);
export const EXISTS: Construct = defineControl(
  'EXISTS',
  ['number'],
  'truth',
  '{0} is a number',
  ([number], scope) => evaluate(number!, scope) !== undefined,
);
export const MISSING: Construct = defineControl(
  'MISSING',
  ['number'],
  'truth',
  '{0} is not a number',
  ([number], scope) => evaluate(number!, scope) === undefined,
);
export const AND: Construct = defineControl('AND', ['truth', 'truth'], 'truth', '{0} and {1}', (tests, scope) =>
  tests.every((test) => evaluate(test, scope)),
);
export const OR: Construct = defineControl('OR', ['truth', 'truth'], 'truth', '{0} or {1}', (tests, scope) =>
  tests.some((test) => evaluate(test, scope)),
);

export const [IF_TEXT, IF_NUMBER] = (['text', 'number'] as const).map((type) =>
  defineControl('IF', ['truth', type, type], type, '{1} if {0}, and otherwise {2}', ([test, yes, no], scope) =>
    evaluate(evaluate(test!, scope) ? yes! : no!, scope),
  ),
) as [Construct, Construct];

export const LOGIC: readonly Construct[] = [
  ...[EQUAL, UNEQUAL, AT_LEAST, AT_MOST, MORE, LESS, SAME, DIFFERENT, ONE_OF, NONE_OF, HAS, LACKS],
  ...[FILLED, EMPTY, EXISTS, MISSING, AND, OR, IF_TEXT, IF_NUMBER],
];
