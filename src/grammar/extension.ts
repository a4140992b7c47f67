import { bestOf, countOf } from '../base/counting.ts';
import { type Draft, distinct, keyOf, placeholder, type Sequence } from './draft.ts';
import { isGroupRule } from './enclosures.ts';
import { STROKE } from './numerals.ts';
import { isLiteral, type Rule, type Sym } from './pcfg.ts';

/** The claim that `body` can stand wherever `host` does. */
interface Substitution {
  readonly host: Sym;
  readonly body: readonly Sym[];
  /** The atoms that it stood for where it was found. */
  readonly window: Sequence;
}

const SOURCES = 3;
const LONGEST_SOURCE = 16;
const LONGEST_WINDOW = 7;
const JUDGES = 24;

/**
 * Transfer by substitution: where a sequence would be one of the `goals` but for a stretch that the grammar has never
 * met, that stretch becomes a new form of an old symbol. So a new construct can go wherever the old one could.
 */
export function extend(draft: Draft, goals: readonly Sym[], examples: readonly Sequence[], name: string): void {
  const reaches = (grammar: Draft, atoms: Sequence): boolean => goals.some((goal) => grammar.derives(goal, atoms));
  const groups = new Set(draft.rules.filter(isGroupRule).map(({ head }) => head));
  const inLists = new Set(
    draft.rules.flatMap(({ head, body, opening }) => (draft.isList(head) ? [opening, ...body] : [])),
  );
  const hasList = goals.some((goal) => draft.isList(goal));
  // With no list to build on and no group to enclose one, a longer string is a new kind of thing.
  const isNew = (symbol: Sym): boolean => groups.has(symbol) || (hasList && isLiteral(symbol) && !inLists.has(symbol));
  const all = distinct(examples);
  let pending = all;
  for (let first = true; ; first = false) {
    pending = pending.filter((atoms) => !reaches(draft, atoms));
    const judges = pending.slice(0, JUDGES);
    const rated = substitutions(draft, judges, isNew, groups, (atoms) => reaches(draft, atoms)).flatMap((each) => {
      const trial = draft.with(withSubstitution(draft.rules, each, '<>'));
      const gained = judges.filter((atoms) => reaches(trial, atoms));
      const embedded = gained.some(({ length }) => length > each.window.length);
      const joins = each.body.slice(1, -1).some(isLiteral);
      const enclosed = !joins && each.body.some((symbol) => groups.has(symbol));
      const fits = enclosed || bindsTightly(each, all, judges, gained);
      return gained.length > 0 && fits && (embedded || !first) ? { ...each, gain: gained.length } : [];
    });
    const best = bestOf(rated, ({ gain, body }) => gain - body.length / (LONGEST_WINDOW + 1));
    if (!best) return;
    const spare = best.host === 'letter' && best.body.length > 1 ? draft.fresh(`${name} part`) : '';
    draft.rules = withSubstitution(draft.rules, best, spare);
  }
}

/** The substitutions that would let one of the shortest sequences parse, the preferred host first. */
function substitutions(
  draft: Draft,
  pending: readonly Sequence[],
  isNew: (symbol: Sym) => boolean,
  groups: ReadonlySet<Sym>,
  parses: (atoms: Sequence) => boolean,
): Substitution[] {
  const found = new Map<string, Substitution>();
  const items = new Set(draft.rules.flatMap(({ head, body }) => (draft.isList(head) ? body : [])));
  // A number stays a number, unless lists are made of nothing else.
  const canHost = (symbol: Sym): boolean => items.has(symbol) || !draft.isNameFor(symbol, 'number');
  const symbols = draft.symbols().filter((symbol) => !draft.isList(symbol) && !groups.has(symbol) && canHost(symbol));
  const signs = new Set(draft.rules.map(({ opening }) => opening));
  for (const atoms of pending.filter(({ length }) => length <= LONGEST_SOURCE).slice(0, SOURCES)) {
    const isMark = (at: number): boolean => isLiteral(atoms[at]?.symbol ?? '"');
    for (let from = 0; from < atoms.length; from++) {
      // A literal between two things joins them, and a window does not cut it from either.
      const leads = signs.has(atoms[from]!.symbol) || groups.has(atoms[from + 1]?.symbol ?? '');
      if (isMark(from) && !isMark(from - 1) && !leads) continue;
      for (let to = from + 1; to <= Math.min(atoms.length, from + LONGEST_WINDOW); to++) {
        const window = atoms.slice(from, to);
        if (!window.some(({ symbol }) => isNew(symbol)) || (isMark(to - 1) && !isMark(to))) continue;
        const body = draft.cover(window).map(({ symbol }) => symbol);
        if (body.length === 1 && !groups.has(body[0]!)) continue;
        for (const host of body.length === 1 ? ['letter', ...symbols] : [...symbols, 'letter']) {
          // What is divided may be anything that the quotient may be.
          const divided = body[1] === STROKE && draft.derives(host, [{ symbol: body[0]! }]);
          const form = divided ? body.with(0, host) : body;
          const key = keyOf([host, ...form]);
          if (found.has(key) || !parses(atoms.toSpliced(from, to - from, placeholder(host, window)))) continue;
          found.set(key, { host, body: form, window });
        }
      }
    }
  }
  return [...found.values()];
}

/**
 * Tells a literal that makes a small thing, as in a power, from one that joins whole strings, as in an equation. The
 * first has a lone number after it and something else before it, and that explains most of its uses. If it
 * comes once in every sequence, it must explain them all.
 */
function bindsTightly(
  { body, window }: Substitution,
  all: readonly Sequence[],
  judges: readonly Sequence[],
  gained: readonly Sequence[],
): boolean {
  const joint = body.slice(1, -1).findLast(isLiteral);
  // What only ever begins a sequence, as a verb does, is about the whole of it.
  if (!joint) return gained.some((atoms) => atoms.findLastIndex(({ symbol }) => symbol === body[0]) !== 0);
  const uses = (atoms: Sequence): number => countOf(atoms, ({ symbol }) => symbol === joint);
  const share = gained.length / countOf(judges, (atoms) => uses(atoms) > 0);
  const isClosed = (atoms: Sequence): boolean =>
    atoms.every(({ symbol }, at) => symbol !== joint || isLiteral(atoms[at + 2]?.symbol ?? '"'));
  if (window.at(-2)!.symbol !== joint || window.at(-1)!.symbol !== 'number' || body[0] === body.at(-1)) return false;
  if (joint === STROKE) return true;
  if (all.every((atoms) => uses(atoms) === 1)) return share >= 1 && body[0] === 'letter' && gained.every(isClosed);
  return share > 0.5 && (body[0] === 'letter' || gained.every(isClosed));
}

/** A class of tokens has no rules to add to, so each rule that uses it gets a twin, features and all. */
function withSubstitution(rules: readonly Rule[], { host, body }: Substitution, spare: Sym): Rule[] {
  if (host !== 'letter') return [...rules, { head: host, body, weight: 1 }];
  const guest = body.length === 1 ? body[0]! : spare;
  const twins = rules
    .filter((rule) => rule.body.includes(host) && rule.head !== guest)
    .map((rule) => ({ ...rule, body: rule.body.map((symbol) => (symbol === host ? guest : symbol)), weight: 1 }));
  return [...rules, ...twins, ...(guest === spare ? [{ head: spare, body, weight: 1 }] : [])];
}
