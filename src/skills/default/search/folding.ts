/**
 * Finds what the forms of an expression mean, so that working it out gives the wanted values.
 *
 * 1. Put the examples in order, each bringing as few new forms as it can.
 * 2. Give an example's new forms each meaning in turn, the likeliest first. Go on to the next once it comes out right.
 */
import { bestOf, countOf, distinct, groupBy, sumOf } from '../../../base/counting.ts';
import { HOLE } from '../../../grammar/induction/forms.ts';
import { type Chain, chainOf, formsIn } from '../../../perception/operations.ts';
import { constructBits } from '../language/bits.ts';
import { asType, FOLD, type Folded, fold, GATHER, isOperandAmong, MEANINGS } from '../language/folds.ts';
import { type Construct, call, constant, type Value } from '../language/program.ts';
import { type Entry, type Priced, plain } from './bank.ts';
import type { Effort } from './effort.ts';
import type { Search } from './search.ts';

export interface Folding {
  readonly type: Folded;
  isRight(value: Value, row: number): boolean;
  /** The words that stand for numbers, by those. */
  readonly words?: readonly string[];
}

interface Meaning {
  readonly name: string;
  readonly bits: number;
}

/** For each effort, how many times an example may be worked out, and the work that each counts for. */
const [TRIALS, TRIAL_WORK] = [[0, 5000, 30_000, 30_000], 12];
/** Texts that show fewer orders of their forms, and fewer uses of forms, are better served by plain formulas. */
const [FEWEST_ORDERS, FEWEST_FORMS] = [3, 4];
/** Between two values, a comparison is about as likely a meaning as the larger or the smaller. */
const COMPARISON_BITS = 6;
/** A text with more forms is prose. */
const MOST_FORMS = 10;
const [TEXTS_READ, TEXTS_TRIED] = [30, 2];

export function findFold(search: Search, wanted: Folding, effort: Effort): Priced | undefined {
  if (effort === 0 || !search.means.language.includes(FOLD[wanted.type]) || search.scopes.length < FEWEST_ORDERS)
    return undefined;
  const isOperand = isOperandAmong(wanted.words ?? []);
  const sources = search
    .bank(0)
    .all('text')
    .slice(0, TEXTS_READ)
    .flatMap((source) => {
      const chains = source.values.map((text) => chainOf(search.reader.read(text!), isOperand));
      return !source.construct.isFinal && isSuited(chains, wanted) ? { source, chains } : [];
    });
  for (const { source, chains } of sources.slice(0, TEXTS_TRIED)) {
    const found = foldOf(search, source, chains, wanted, TRIALS[effort]!);
    if (found) return found;
  }
  return undefined;
}

function isSuited(chains: readonly (Chain | undefined)[], { type, words }: Folding): chains is Chain[] {
  if (chains.includes(undefined)) return false;
  const orders = (chains as Chain[]).map((chain) => formsIn(chain).map(({ form }) => form));
  const hasWords = (chain: Chain): boolean =>
    chain.some((item) => item.kind === 'word' || (item.kind === 'whole' && item.parts.some(hasWords)));
  return (
    (distinct(orders.map(String)).length >= FEWEST_ORDERS ||
      orders[0]!.length >= FEWEST_FORMS ||
      words !== undefined) &&
    distinct(orders.flat()).length <= MOST_FORMS &&
    (chains as Chain[]).some(hasWords) === (type === 'terms' || words !== undefined)
  );
}

function foldOf(
  search: Search,
  source: Entry<'text'>,
  chains: readonly Chain[],
  wanted: Folding,
  trials: number,
): Priced | undefined {
  const uses = groupBy(chains.flatMap(formsIn), ({ form }) => form);
  const options = new Map(
    [...uses].map(([form, all]) => [
      form,
      meaningsFor(form, distinct(all.map(({ operands }) => operands)), wanted, search),
    ]),
  );
  const chosen = new Map<string, Meaning>(wanted.words?.map((word, value) => [word, { name: String(value), bits: 0 }]));
  const order = fewestNewFirst(chains.map((chain) => distinct(formsIn(chain).map(({ form }) => form))));
  let left = trials;
  const solves = (nth: number, next: number): boolean => {
    if (nth === order.length) return true;
    const { row, forms } = order[nth]!;
    const form = forms[next];
    if (form !== undefined)
      return options.get(form)!.some((meaning) => left > 0 && chosen.set(form, meaning) && solves(nth, next + 1));
    left--;
    const value = asType(
      fold(chains[row]!, (each) => chosen.get(each)?.name, search.scopes[row]!),
      wanted.type,
    );
    return value !== undefined && wanted.isRight(value, row) && solves(nth + 1, 0);
  };
  const isSolved = solves(0, 0);
  search.charge(TRIAL_WORK * (trials - left));
  if (!isSolved) return undefined;
  const meanings = [...chosen.values()];
  return {
    program: call(
      FOLD[wanted.type],
      plain(source),
      constant([...chosen.keys()]),
      constant(meanings.map(({ name }) => name)),
    ),
    cost: source.cost + constructBits(FOLD.number) + sumOf(meanings, ({ bits }) => bits),
  };
}

/** Within an example, enclosures come first, so that their likeliest meaning is kept longest. */
function fewestNewFirst(all: readonly (readonly string[])[]): { row: number; forms: string[] }[] {
  const [seen, left] = [new Set<string>(), new Set(all.keys())];
  return all.map(() => {
    const row = bestOf(left, (each) => -countOf(all[each]!, (form) => !seen.has(form)))!;
    left.delete(row);
    const forms = all[row]!.filter((form) => !seen.has(form) && seen.add(form));
    return { row, forms: forms.sort((a, b) => Number(a.startsWith(HOLE)) - Number(b.startsWith(HOLE))) };
  });
}

/** The student's own constructs that take so many operands. Brackets most often only group, and a sign takes away. */
function meaningsFor(
  form: string,
  counts: readonly number[],
  { type, words }: Folding,
  { means, reader }: Search,
): Meaning[] {
  const isEnclosure = /^\S+□\S+$/u.test(form) && !/\(□\)$/.test(form.slice(1)) && !form.startsWith(HOLE);
  const symbol = form.replace(/^□|\(□\)$|□$/g, '');
  const takes = (inputs: readonly string[]): boolean =>
    type === 'number' && inputs[0] === 'numbers'
      ? inputs.length === 1 && !form.startsWith(HOLE) && counts.some((count) => count > 1)
      : inputs[0] === type && counts.every((count) => Math.min(count, 2) === inputs.length);
  const keepsToWords = ({ apply, inputs }: Construct): boolean =>
    inputs[0] === 'number' && [0, 1].every((a) => [0, 1].every((b) => Number(apply(a, b)) in words!));
  const gives = (each: Construct): boolean =>
    words ? !each.output.endsWith('s') && keepsToWords(each) : each.output === type;
  const own = MEANINGS.filter((each) => means.language.includes(each) && takes(each.inputs) && gives(each))
    .map((each) => ({ name: each.name, bits: each.output === 'truth' ? COMPARISON_BITS : constructBits(each) }))
    .sort((a, b) => a.bits - b.bits)
    .filter(({ name }, i, all) => all.findIndex((other) => other.name === name) === i);
  if (reader.syntax.signs.includes(symbol) && type !== 'numbers')
    return own.flatMap(({ name }) => (name === '-' ? { name, bits: 0 } : []));
  if (!isEnclosure) return own;
  if (counts.some((count) => count !== 1) && type === 'numbers') return [{ name: GATHER, bits: 0 }];
  return [{ name: '', bits: 0 }, ...own];
}
