/**
 * The language of the default student's programs. Its types are in `program.ts`, and its constructs are, by file:
 *
 * | `places`     | fields, by name or by where they lie; the term that a rule picks    |
 * | `nodes`      | the numbers, words, parts and enclosures in a text's parse          |
 * | `letters`    | beginnings, endings, case, letters as numbers, digits in a base     |
 * | `arithmetic` | numbers to a number                                                 |
 * | `lists`      | making, changing and summing up lists                               |
 * | `counted`    | terms: amounts of units                                             |
 * | `powers`     | terms whose units are made of letters                               |
 * | `loops`      | each element of a list; rewriting inside a text                     |
 * | `folds`      | a text worked out from its innermost parts                          |
 * | `logic`      | tests, and choosing by them                                         |
 * | `writing`    | values to text                                                      |
 * | `borrowed`   | the user's facts and operators                                      |
 */
import { distinct } from '../../../base/counting.ts';
import type { Operator } from '../../operator.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { constructFor, LOOKUPS } from './borrowed.ts';
import { COUNTED } from './counted.ts';
import { FOLDS } from './folds.ts';
import { LETTERS } from './letters.ts';
import { LISTS } from './lists.ts';
import { LOGIC } from './logic.ts';
import { LOOPS } from './loops.ts';
import { NODES } from './nodes.ts';
import { PLACES } from './places.ts';
import { POWERS } from './powers.ts';
import type { Construct } from './program.ts';
import { WRITING } from './writing.ts';

export type Language = readonly Construct[];

export const CONSTRUCTS: Language = [
  PLACES,
  NODES,
  LETTERS,
  ARITHMETIC,
  LISTS,
  COUNTED,
  POWERS,
  FOLDS,
  LOOPS,
  LOGIC,
  WRITING,
  LOOKUPS,
].flat();

/** The names by which users take constructs away, where those are not their names in formulas. */
const OPERATOR_NAMES: Readonly<Record<string, string>> = {
  '+': 'add',
  '-': 'subtract',
  '*': 'multiply',
  '/': 'divide',
  '^': 'power',
  ABS: 'magnitude',
  MOD: 'remainder',
  MIN: 'smaller',
  MAX: 'larger',
  SQRT: 'square-root',
  DIGITS: 'digit-sum',
  UPPER: 'upper-case',
  LOWER: 'lower-case',
  LEN: 'length',
};

export function operatorName({ name, inputs }: Construct): string {
  return name === '-' && inputs.length === 1 ? 'reverse-sign' : (OPERATOR_NAMES[name] ?? name.toLowerCase());
}

/** What every pupil is taken to have, and a simulated one may lack. */
export const BASIC_OPERATORS: readonly string[] = [
  ...Object.values(OPERATOR_NAMES),
  'reverse-sign',
  'quotient',
  'gcd',
  'lcm',
  'reverse',
];

/** The rest of what a student can be made without, to measure what each is worth. */
export const ABILITIES: readonly string[] = [
  ...distinct(
    [NODES, LETTERS, ARITHMETIC, LISTS, COUNTED, POWERS, FOLDS, LOOPS, WRITING, LOOKUPS].flat().map(operatorName),
  ).filter((name) => !BASIC_OPERATORS.includes(name)),
  ...['grammar', 'schooling', 'inverses', 'regression'],
];

export function languageWith(operators: readonly Operator[], without: readonly string[]): Language {
  if (operators.length + without.length === 0) return CONSTRUCTS;
  return [
    ...CONSTRUCTS.filter((construct) => !without.includes(operatorName(construct))),
    ...operators.map(constructFor),
  ];
}
