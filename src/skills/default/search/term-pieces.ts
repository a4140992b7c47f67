/**
 * Pieces that are a list of terms. The notation's writer spells them, so the program needs only their amounts and
 * units: from a program on terms in the bank, one unit at a time, or each from a term of some input.
 */
import { bestOf, countOf, distinct, sumOf } from '../../../base/counting.ts';
import { HOLE, NUMBER_HOLE } from '../../../grammar/induction/forms.ts';
import type { Counting } from '../../../grammar/induction/syntax.ts';
import { NOISE } from '../../../perception/numerals.ts';
import type { Reader } from '../../../perception/reading.ts';
import { HABITS, writeTerms } from '../../../perception/spelling.ts';
import { type Term, termsOf } from '../../../perception/terms.ts';
import { constructBits, entropyBits, evidenceIn, literalBits, textBits } from '../language/bits.ts';
import { ADD_TERMS, APPEND_TERMS, SUBTRACT_TERMS, TERM } from '../language/counted.ts';
import { FILTER, IT, MAP_TERMS, scopesOver } from '../language/loops.ts';
import { call, constant, evaluate, type Program } from '../language/program.ts';
import { SPELL_TERMS } from '../language/writing.ts';
import { type Entry, type Priced, plain } from './bank.ts';
import { separate } from './conditions.ts';
import { type Effort, partEffort } from './effort.ts';
import { findFold } from './folding.ts';
import { CONVINCING, exactly, numberFinder, RIVALRY } from './numbers.ts';
import { allSame, cheapest, type Explainer, type Piece, type Place, type Solver } from './piece.ts';
import type { Found, Search } from './search.ts';
import { stretchesOf } from './stretches.ts';

type Terms = readonly Term[];

interface Style {
  readonly counting: Counting;
  readonly habits: readonly string[];
}

const MOST_UNITS = 7;
const MOST_MAPPED = 40;
const MOST_PAIRED = 60;
const SUMS = [
  [ADD_TERMS, 1],
  [SUBTRACT_TERMS, -1],
] as const;
const [MAP_BITS, BARE_BITS] = [4, 4];
const EACH_TERM: readonly Priced[] = [{ program: call(IT.terms), cost: 0 }];

export function* termPieces(place: Place): Generator<Piece> {
  const { search, effort } = place;
  const { reader } = search;
  const seen = new Set<string>();
  for (const [rank, counting] of reader.syntax.countings.slice(0, effort === 0 ? 2 : undefined).entries()) {
    for (const texts of stretchesOf(place, counting.list.split(HOLE)[1]!)) {
      const lists = texts.map((text) => termsOf(reader.read(text), counting));
      if (
        !lists.every((terms) => terms !== undefined) ||
        (texts.includes('') && counting.list !== HOLE + HOLE) ||
        !isCounted(lists, search)
      )
        continue;
      const key = JSON.stringify(lists);
      if (seen.has(key)) continue;
      seen.add(key);
      let solve: Solver | undefined;
      yield {
        texts,
        solve(level) {
          solve ??= solverFor(place, texts, lists, counting, Math.min(rank, 2));
          return solve(level);
        },
      };
    }
  }
}

function solverFor(
  { search, explainer }: Place,
  texts: readonly string[],
  lists: readonly Terms[],
  counting: Counting,
  bits: number,
): Solver {
  const solvers = [
    inBank(search, lists),
    ...byUnit(search, lists, explainer),
    ...(search.depth === 0 ? [byTerm(search, lists, explainer)] : []),
  ];
  const style = styleFor(lists, texts, counting, search);
  if (!style || isMereList(lists, style, search)) return () => undefined;
  // Where the notation leaves a 1 unwritten, a number followed by its unit would be wrong one day.
  const isOneTerm = lists.every((terms) => terms.length === 1 && isBare(terms[0]!, search.reader));
  const saved = isOneTerm && lists.some(([term]) => Math.abs(term!.amount) !== 1) ? BARE_BITS : 0;
  const formBits = bits - saved + textBits((counting.term + counting.list).replace(/[□№]/g, '')) / 2;
  // The texts show the terms only once they are in order, so that habit is tried on the program.
  const spelled = ({ program, cost }: Priced): Priced[] => {
    for (const habits of [style.habits, [...style.habits, 'positive-first']]) {
      const whole = call(SPELL_TERMS, program, style.counting.term, style.counting.list, habits.join('; '));
      const isRight = search.scopes.every((scope, row) => evaluate(whole, scope) === texts[row]);
      if (isRight) return [{ program: whole, cost: cost + formBits + habits.length }];
    }
    return [];
  };
  return (effort) => {
    let best: Found | undefined;
    for (const solve of solvers) {
      const found = best && best.cost < Math.min(evidenceIn(texts) / 2, 2 * CONVINCING) ? undefined : solve(effort);
      best = cheapest([
        best,
        ...(found ? spelled(found).map((own) => ({ ...own, rivals: found.rivals?.flatMap(spelled) })) : []),
      ]);
    }
    return best;
  };
}

function isBare({ unit }: Term, { syntax, read }: Reader): boolean {
  return syntax.usage.bareUnits.includes(read(unit).tokens[0] ?? '');
}

/**
 * Whether reading these as terms says anything that numbers and literals would not: a sign or a term comes and goes,
 * or a 1 is left out, in these examples or in the notation at large.
 */
function isCounted(lists: readonly Terms[], { reader, scopes }: Search): boolean {
  const { usage } = reader.syntax;
  const terms = lists.flat();
  const counted = terms.filter(({ unit }) => unit !== '');
  const varies = (test: (term: Term) => boolean, among: Terms): boolean => among.some(test) && !among.every(test);
  const later = lists.flatMap((list) => list.slice(1));
  const isTelling =
    !allSame(lists.map(({ length }) => length)) ||
    varies(({ amount }) => amount < 0, later) ||
    varies(({ unit }) => unit === '', terms.length === lists.length ? terms : []) ||
    varies(({ amount }) => Math.abs(amount) === 1, counted) ||
    counted.some(
      (term) =>
        isBare(term, reader) || (!Number.isInteger(term.amount) && usage.writesRatios && !scopes[0]!.scene.hasDecimal),
    );
  return isTelling && (counted.length > 0 || later.length > 0);
}

/** Numbers that keep their separator before a sign, and count nothing but a word after the last, are no sum: a zero stays. */
function isMereList(lists: readonly Terms[], { counting, habits }: Style, { scopes }: Search): boolean {
  const pair = [1, -1].map((amount) => ({ amount, unit: '' }));
  const keepsSeparator = writeTerms(pair, counting, habits.join('; '), scopes[0]!.scene)?.includes(
    counting.list.split(HOLE)[1]!,
  );
  return Boolean(keepsSeparator) && lists.flat().every(({ unit }) => unit === '' || /^\W?\p{L}{3}/u.test(unit));
}

/** The spacing, and the fewest departures from the notation's habits, that write these terms as the texts do. */
function styleFor(
  lists: readonly Terms[],
  texts: readonly string[],
  { term, list }: Counting,
  { scopes, reader }: Search,
): Style | undefined {
  const respaced = (form: string): string[] => {
    const [, first, between, second] = /^([□№]) ?(\S*?) ?([□№])$/.exec(form) ?? [];
    if (first === undefined || (between === '' && !form.includes(NUMBER_HOLE))) return [form];
    return distinct([form, first + between + second, [first, between, second].filter(Boolean).join(' ')]);
  };
  const { habits: usual } = reader.syntax.usage;
  const changes = [
    ...HABITS.map((habit) => (usual.includes(habit) ? `no ${habit}` : habit)),
    ...reader.syntax.ratios.slice(1, 3),
  ];
  const unspaced = texts.map((text) => text.replaceAll(' ', ''));
  /** A text that is right but for its spaces counts for half. */
  const fitIn = ({ counting, habits }: Style, row: number): number => {
    const written = writeTerms(lists[row]!, counting, habits.join('; '), scopes[row]!.scene);
    return written === texts[row] ? 1 : written?.replaceAll(' ', '') === unspaced[row] ? 1 / 2 : 0;
  };
  const fit = (style: Style): number => sumOf(lists, (_, row) => fitIn(style, row));
  let style: Style = { counting: { term, list }, habits: [] };
  for (let best = fit(style); best < texts.length; ) {
    const { counting, habits } = style;
    const spacings = respaced(term).flatMap((each) =>
      respaced(list).map((other) => ({ counting: { term: each, list: other }, habits })),
    );
    const departures = [...changes.map((change) => [change]), ['ones', 'minus-ones']].map((more) => ({
      counting,
      habits: [...habits, ...more],
    }));
    const row = texts.findIndex((_, at) => fitIn(style, at) < 1);
    const helpful = [...spacings, ...departures].filter((other) => fitIn(other, row) > fitIn(style, row));
    const next = bestOf(helpful, fit);
    if (!next || fit(next) <= best) return undefined;
    style = next;
    best = fit(style);
  }
  return style;
}

function inBank(search: Search, lists: readonly Terms[]): Solver {
  const nonzero = (terms: Terms): Terms => terms.filter(({ amount }) => Math.abs(amount) > NOISE);
  const wanted = lists.map(nonzero);
  const matches = (terms: Terms, row: number): boolean =>
    nonzero(terms).length === wanted[row]!.length &&
    wanted[row]!.every(({ amount, unit }) =>
      terms.some((term) => term.unit === unit && Math.abs(term.amount - amount) < NOISE),
    );
  const totalOf = (terms: Terms): number => sumOf(terms, ({ amount }) => amount);
  const total = totalOf(wanted[0]!);
  return (effort) => {
    const entries = search.bank(Math.min(effort, 2) as Effort).all('terms');
    const entry = entries.find(({ values }) => values.every((terms, row) => matches(terms!, row)));
    let best = entry && { program: plain(entry), cost: entry.cost };
    // A small bank lacks most sums and differences of its entries. The first row's total rules out nearly all.
    const paired = entries.slice(0, MOST_PAIRED).map((each) => ({ each, own: totalOf(each.values[0]!) }));
    for (const [construct, sign] of SUMS.filter(([each]) => search.means.language.includes(each)))
      for (const a of paired)
        for (const b of paired) {
          if (Math.abs(a.own + sign * b.own - total) > NOISE) continue;
          const cost = a.each.cost + b.each.cost + constructBits(construct);
          const gives = (_: Terms, row: number): boolean => {
            const terms = construct.apply(a.each.values[row], b.each.values[row]);
            return terms !== undefined && matches(terms as Terms, row);
          };
          if (cost < (best?.cost ?? Infinity) && wanted.every(gives))
            best = { program: call(construct, plain(a.each), plain(b.each)), cost };
        }
    return best ?? findFold(search, { type: 'terms', isRight: (terms, row) => matches(terms as Terms, row) }, effort);
  };
}

/** The terms of the examples are lined up by their units, by those with their letters hidden, or by position. */
function byUnit(search: Search, lists: readonly Terms[], explainer: Explainer): Solver[] {
  const keyings: ((term: Term, position: number) => string)[] = [
    ({ unit }) => unit,
    ({ unit }) => unit.replace(/\b\p{L}\b/gu, 'a'),
    (_, position) => String(position),
  ];
  const seen = new Set<string>();
  return keyings.flatMap((keyOf, nth) => {
    const keys = lists.map((terms) => terms.map(keyOf));
    // A positive term may have been put first out of habit, so lists of one sign tell the order best.
    const plain = keys.filter((_, row) => allSame(lists[row]!.map(({ amount }) => amount > 0)));
    const order = commonOrder(keys, nth < 2 ? plain : []);
    const slots = order?.map((key) => lists.map((terms, row) => terms[keys[row]!.indexOf(key)]));
    const isSparse = slots?.some((slot) => 2 * countOf(slot, Boolean) < lists.length);
    if (
      !slots ||
      isSparse ||
      slots.length > MOST_UNITS ||
      (nth === 2 && !allSame(keys.map(({ length }) => length))) ||
      seen.has(JSON.stringify(slots))
    )
      return [];
    seen.add(JSON.stringify(slots));
    const solvers = slots.map((slot) => termSolver(search, slot, explainer));
    return (effort: Effort) => {
      const terms: Found[] = [];
      for (const solve of solvers) {
        const term = solve(effort);
        if (!term) return undefined;
        terms.push(term);
      }
      return joined(terms);
    };
  });
}

function joined(terms: readonly Found[]): Found {
  const append = (parts: readonly Found[]): Found => ({
    program: parts.map(({ program }) => program).reduce((a, b) => call(APPEND_TERMS, a, b)),
    cost: sumOf(parts, ({ cost }) => cost),
  });
  return {
    ...append(terms),
    rivals: terms.flatMap((term, i) => (term.rivals ?? []).slice(0, 1).map((rival) => append(terms.with(i, rival)))),
  };
}

/** An order of all the keys that most lists keep to, unless a list has one twice. */
function commonOrder(
  lists: readonly (readonly string[])[],
  telling: readonly (readonly string[])[],
): string[] | undefined {
  if (lists.some((keys) => distinct(keys).length < keys.length)) return undefined;
  const precedes = (a: string, b: string): number =>
    sumOf(lists, (keys) =>
      keys.includes(a) && keys.indexOf(a) < keys.indexOf(b) ? (telling.includes(keys) ? lists.length : 1) : 0,
    );
  const all = distinct(lists.flat());
  const wins = (key: string): number => countOf(all, (other) => precedes(key, other) > precedes(other, key));
  return all.length > MOST_UNITS ? undefined : all.toSorted((a, b) => wins(b) - wins(a));
}

/** One term in each example. Where there is none, its amount is zero and its unit may be anything. */
function termSolver(search: Search, slot: readonly (Term | undefined)[], explainer: Explainer): Solver {
  const amounts = slot.map((term) => term?.amount ?? 0);
  const units = slot.flatMap((term) => term?.unit ?? []);
  const evidence = evidenceIn(amounts.map((amount) => String(Number(amount.toPrecision(5)))));
  const isOne = amounts.every((amount) => amount === 1);
  const findAmount: Solver = isOne
    ? () => ({ program: constant(1), cost: 0 })
    : numberFinder(search, { ...exactly(amounts), evidence });
  const isFixed = allSame(units) && (units.length > 2 || units[0] === '');
  const present = (): Search =>
    units.length === slot.length ? search.deeper() : search.within(search.scopes.filter((_, row) => slot[row]));
  const findUnit: Solver = isFixed
    ? () => ({ program: constant(units[0]!), cost: literalBits(units[0]!) })
    : search.depth > 1
      ? () => undefined
      : explainer(present(), units);
  return (effort) => {
    const unit = findUnit(partEffort(effort));
    const amount = unit && findAmount(effort);
    const term = ({ program, cost }: Found): Found => ({
      program: call(TERM, program, unit!.program),
      cost: cost + unit!.cost + 1,
    });
    return (
      amount && { ...term(amount), rivals: amount.rivals?.filter(({ cost }) => cost < amount.cost + RIVALRY).map(term) }
    );
  };
}

/** Examples that keep all their terms teach what becomes of one. The caller checks the others. */
function byTerm(search: Search, lists: readonly Terms[], explainer: Explainer): Solver {
  let solvers: Solver[] | undefined;
  const mapOver = (source: Entry<'terms'>): Solver => {
    const rows = [...lists.keys()].filter((row) => source.values[row]!.length === lists[row]!.length);
    const scopes = rows.flatMap((row) => scopesOver(source.values[row]!, search.scopes[row]!)).slice(0, MOST_MAPPED);
    const slot = rows.flatMap((row) => lists[row]!).slice(0, MOST_MAPPED);
    const solve = termSolver(search.within(scopes, EACH_TERM), slot, explainer);
    return (effort) => {
      const body = solve(effort);
      const kept = body && keptBy(body.program, source, search, lists);
      return kept && { program: call(MAP_TERMS, kept.program, body.program), cost: MAP_BITS + kept.cost + body.cost };
    };
  };
  return (effort) => {
    if (effort === 0 || allSame(lists.map(({ length }) => length)) || !search.can('map')) return undefined;
    const suits = (terms: readonly (Terms | undefined)[]): boolean =>
      terms.every((each, row) => each!.length >= lists[row]!.length) &&
      4 * countOf([...lists.keys()], (row) => terms[row]!.length === lists[row]!.length) > lists.length;
    solvers ??= search
      .bank(1)
      .all('terms')
      .filter(({ values }) => suits(values))
      .slice(0, 2)
      .map(mapOver);
    return cheapest(solvers.map((solve) => solve(partEffort(effort))));
  };
}

/** The source, without the terms of which the body makes nothing that the outputs have. */
function keptBy(body: Program, source: Entry<'terms'>, search: Search, lists: readonly Terms[]): Priced | undefined {
  const elements = source.values.flatMap((terms, row) =>
    scopesOver(terms!, search.scopes[row]!).map((scope) => {
      const [result] = (evaluate(body, scope) as Terms | undefined) ?? [];
      return {
        scope,
        isKept: result !== undefined && (result.amount === 0 || lists[row]!.some(({ unit }) => unit === result.unit)),
      };
    }),
  );
  const [kept, dropped] = [true, false].map((wanted) =>
    [...elements.keys()].filter((at) => elements[at]!.isKept === wanted),
  ) as [number[], number[]];
  if (dropped.length === 0) return { program: plain(source), cost: source.cost };
  const bank = search
    .within(
      elements.map(({ scope }) => scope),
      EACH_TERM,
    )
    .bank(0);
  const test =
    kept.length > 0
      ? separate(bank, kept, dropped, entropyBits(elements.map(({ isKept }) => isKept)) + RIVALRY)
      : undefined;
  return test && { program: call(FILTER.terms, plain(source), test.program), cost: source.cost + test.cost };
}
