/** The constructs on terms: amounts of units, such as three of one thing and minus two of another. */
import { addTo, distinct, sumOf } from '../../../base/counting.ts';
import { NOISE } from '../../../perception/numerals.ts';
import { innerTerms, type Term, termsOf } from '../../../perception/terms.ts';
import { type Construct, define, type Scope, type Setting } from './program.ts';

type Terms = readonly Term[];

const MOST_UNITS = 6;

const scaled = (terms: Terms, factor: number): Terms | undefined =>
  Number.isFinite(factor) ? terms.map(({ amount, unit }) => ({ amount: amount * factor, unit })) : undefined;

/** Each sum takes the place of the first of its parts. */
export function merged(terms: Terms): Terms {
  const amounts = new Map<string, number>();
  for (const { amount, unit } of terms) addTo(amounts, unit, amount);
  return [...amounts].flatMap(([unit, amount]) => (Math.abs(amount) > NOISE ? { amount, unit } : []));
}

function opened(terms: Terms, term: string, list: string, { scene }: Scope): Terms {
  return terms.flatMap((each) => {
    const inner = each.unit === '' ? undefined : innerTerms(scene.reader.read(each.unit), { term, list });
    return inner ? scaled(inner, each.amount)! : each;
  });
}

function flattened(terms: Terms, term: string, list: string, scope: Scope): Terms {
  const once = opened(terms, term, list, scope);
  return once.every((each, i) => each === terms[i]) ? terms : flattened(once, term, list, scope);
}

function countings(_: unknown, { scene }: Scope): Setting[] {
  return scene.reader.syntax.countings.map(({ term, list }, rank) => ({
    constants: [term, list],
    bits: Math.min(rank, 2),
  }));
}

/** A reading that finds nothing but one of some word is no reading. */
function countingsFor(texts: readonly string[], scope: Scope): Setting[] {
  const { reader } = scope.scene;
  return countings(texts, scope).filter(({ constants: [term, list] }) =>
    texts.some((text) => {
      const terms = termsOf(reader.read(text), { term: term as string, list: list as string });
      return terms?.some(({ unit }) => unit !== text || reader.syntax.usage.bareUnits.includes(unit));
    }),
  );
}

function commonUnits(lists: readonly Terms[]): Setting[] {
  const units = distinct(lists.flatMap((terms) => terms.map(({ unit }) => unit)));
  const common = units.filter(
    (unit) => 3 * lists.filter((terms) => terms.some((term) => term.unit === unit)).length > lists.length,
  );
  return common.slice(0, MOST_UNITS).map((unit) => ({ constants: [unit], bits: Math.log2(common.length) }));
}

const amountOf = (terms: Terms, unit: string): number => sumOf(terms, (term) => (term.unit === unit ? term.amount : 0));
const only = (terms: Terms): Term | undefined => (terms.length === 1 ? terms[0] : undefined);

export const TERMS: Construct = define(
  'TERMS',
  ['text', 'text', 'text'],
  'terms',
  '{0}',
  (text, term, list, { scene }) => termsOf(scene.reader.read(text), { term, list }),
  {
    settings: { count: 2, suggest: countingsFor },
  },
);
export const TERM: Construct = define(
  'TERM',
  ['number', 'text'],
  'terms',
  '{0} of {1}',
  (amount, unit) => [{ amount, unit }],
  { topDown: true },
);
export const APPEND_TERMS: Construct = define(
  'APPEND',
  ['terms', 'terms'],
  'terms',
  '{0} followed by {1}',
  (as, bs) => [...as, ...bs],
);
export const ADD_TERMS: Construct = define('+', ['terms', 'terms'], 'terms', '{0} + {1}', (as, bs) =>
  merged([...as, ...bs]),
);
export const SUBTRACT_TERMS: Construct = define('-', ['terms', 'terms'], 'terms', '{0} − {1}', (as, bs) =>
  merged([...as, ...scaled(bs, -1)!]),
);
const SCALE: Construct = define('*', ['terms', 'number'], 'terms', '{0} × {1}', scaled);
export const AMOUNT: Construct = define('AMOUNT', ['terms'], 'number', 'the number in {0}', (terms) =>
  sumOf(terms, ({ amount }) => amount),
);
export const LIKE: Construct = define(
  'LIKE',
  ['terms', 'terms'],
  'terms',
  'what {0} has that is like a term of {1}',
  (as, bs) => as.filter((a) => bs.some((b) => a.unit === b.unit)),
);
export const UNIT: Construct = define(
  'UNIT',
  ['terms'],
  'text',
  '{0} without its number',
  (terms) => only(terms)?.unit,
);

export const COUNTED: readonly Construct[] = [
  ...[TERMS, TERM, APPEND_TERMS, ADD_TERMS, SUBTRACT_TERMS, SCALE, AMOUNT, LIKE, UNIT],
  define('/', ['terms', 'number'], 'terms', '{0} ÷ {1}', (terms, divisor) => scaled(terms, 1 / divisor)),
  define('-', ['terms'], 'terms', '{0} with each sign changed', (terms) => scaled(terms, -1)),
  define('COMBINE', ['terms'], 'terms', '{0} with like terms combined', merged),
  define('EXPAND', ['terms', 'text', 'text'], 'terms', '{0} with its brackets multiplied out', opened, {
    settings: { count: 2, suggest: countings },
  }),
  define('EXPANDALL', ['terms', 'text', 'text'], 'terms', '{0} with all its brackets multiplied out', flattened, {
    settings: { count: 2, suggest: countings },
  }),
  define('FIRST', ['terms'], 'terms', 'the first term of {0}', (terms) => terms.slice(0, 1)),
  define('LAST', ['terms'], 'terms', 'the last term of {0}', (terms) => terms.slice(-1)),
  define('COUNT', ['terms'], 'number', 'the number of terms in {0}', (terms) => terms.length),
  define(
    'REPEATS',
    ['terms'],
    'number',
    'the number of terms in {0} that are like an earlier one',
    (terms) => terms.length - distinct(terms.map(({ unit }) => unit)).length,
  ),
  define('AMOUNTOF', ['terms', 'text'], 'number', 'the number of {1} in {0}', amountOf, {
    settings: { count: 1, suggest: commonUnits },
  }),
  define('HOWMANY', ['terms', 'text'], 'number', 'how many {1} there are in {0}', amountOf),
  define('AMOUNTS', ['terms'], 'numbers', 'the numbers in {0}', (terms) => terms.map(({ amount }) => amount)),
  define('UNITS', ['terms'], 'texts', '{0}', (terms) => terms.map(({ unit }) => unit)),
];
