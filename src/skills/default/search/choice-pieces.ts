/** Pieces that are one of a few texts, chosen by a condition or looked up by a key. */
import { distinct, groupBy, sumOf } from '../../../base/counting.ts';
import { entropyBits, evidenceIn, literalBits } from '../language/bits.ts';
import { IF_TEXT } from '../language/logic.ts';
import { call, constant, type Program, type Value } from '../language/program.ts';
import { SPELL, SWITCH } from '../language/writing.ts';
import { type Entry, type Priced, plain } from './bank.ts';
import { separate } from './conditions.ts';
import type { Effort } from './effort.ts';
import { findFold } from './folding.ts';
import { SLACK } from './numbers.ts';
import { allSame, cheapest, type Piece, type Place } from './piece.ts';
import type { Found, Search } from './search.ts';

const MOST_BRANCHES = 5;
const BRANCH_BITS = 2;
const MOST_KEYS_TRIED = 60;

export function* choicePieces({ search, rests, effort, befores }: Place): Generator<Piece> {
  if (effort === 0 || rests.length < 3) return;
  const tokens = rests.map((rest) => rest.slice(0, search.reader.read(rest).leaves[0]?.end));
  const phrases = rests.map((rest) => /^\D*/.exec(rest)![0]);
  const kinds = distinct(tokens).filter(
    (token) => !/\d/.test(token) && token !== '' && !search.reader.syntax.signs.includes(token),
  );
  // One token may be all that some outputs have and others lack.
  const optional =
    kinds.length > 2 || allSame(tokens)
      ? []
      : kinds.map((kind) => tokens.map((token) => (token === kind ? token : '')));
  const options = new Map([tokens, phrases, rests, ...optional].map((texts) => [texts.join('\0'), texts]));
  const isNumber = rests.every((rest) => search.reader.read(rest).numerals[0]?.from === 0);
  for (const texts of allSame(tokens) ? [] : isNumber ? [tokens] : options.values()) {
    const count = distinct(texts).length;
    const next = rests.map((rest, row) =>
      rest
        .slice(texts[row]!.length, texts[row]!.length + 1)
        .replace(/[\d-]/, '0')
        .replace(/\p{L}/u, 'a'),
    );
    if (count < 2 || count > 0.7 * texts.length || !allSame(next)) continue;
    const byWords = (level: Effort): Found | undefined => {
      const groups = [...groupBy(texts.keys(), (row) => texts[row]!)];
      const branches = groups.map(([text, rows]) => ({ rows, program: constant(text), cost: literalBits(text) }));
      // A choice of how to begin is made by rules, each with its own condition and name.
      return (!befores.some(Boolean) && search.depth === 0) ||
        count > MOST_BRANCHES ||
        texts.some((text) => /\d/.test(text))
        ? undefined
        : branched(search, branches, level);
    };
    let found: Found | undefined;
    let tried = 0;
    yield {
      texts,
      solve(level) {
        const isSettled = found && found.cost < evidenceIn(texts);
        if (level > tried && !isSettled)
          found = cheapest([
            byWords(level),
            found,
            ...(tried === 0 ? [table(search, texts), partlyCopied(search, texts)] : []),
            folded(search, texts, level),
          ]);
        tried = level;
        return found;
      },
    };
  }
}

/** A decision list that sends each group of rows to its own program. The one that is hardest to tell comes last. */
export function branched(
  search: Search,
  branches: readonly (Priced & { readonly rows: readonly number[] })[],
  effort: Effort,
): Priced | undefined {
  if (branches.length === 1) return branches[0];
  const bank = search.bank(Math.min(effort, 2) as Effort);
  const first = cheapest(
    branches.map((branch) => {
      const others = branches.filter((other) => other !== branch).flatMap(({ rows }) => rows);
      const most = entropyBits([...branch.rows.map(() => true), ...others.map(() => false)]) + SLACK / 2;
      search.charge((bank.all('number').length * bank.scopes.length) / 2);
      const test = separate(bank, branch.rows, others, most);
      return test && { ...test, branch };
    }),
  );
  const rest =
    first &&
    branched(
      search,
      branches.filter((other) => other !== first.branch),
      effort,
    );
  return (
    rest && {
      program: call(IF_TEXT, first.program, first.branch.program, rest.program),
      cost: BRANCH_BITS + first.cost + first.branch.cost + rest.cost,
    }
  );
}

/** A text that is copied in some cases, and exchanged for another in the rest. */
function partlyCopied(search: Search, texts: readonly string[]): Priced | undefined {
  const rowsWhere = (isCopied: boolean, { values }: Entry<'text'>): number[] =>
    [...texts.keys()].filter((row) => (values[row] === texts[row]) === isCopied);
  const source = search
    .bank(1)
    .all('text')
    .slice(0, MOST_KEYS_TRIED)
    .find(
      (entry) =>
        3 * rowsWhere(true, entry).length > texts.length && entry.values.every((text) => texts.includes(text!)),
    );
  const others = source ? rowsWhere(false, source) : [];
  const exchanged = others.length > 1 && search.can('switch') ? exchange(source!, texts, others) : undefined;
  const copied = source && { program: plain(source), cost: source.cost, rows: rowsWhere(true, source) };
  return exchanged && branched(search, [copied!, { ...exchanged, rows: others }], 1);
}

/** Texts are most often exchanged in pairs, which says half the table. */
function exchange(source: Entry<'text'>, texts: readonly string[], rows: readonly number[]): Priced | undefined {
  const pairs = rows.map((row): [string, string] => [source.values[row]!, texts[row]!]);
  const partners = new Map([...pairs, ...pairs.map(([a, b]): [string, string] => [b, a])]);
  const program = call(SWITCH, plain(source), constant([...partners.keys()]), constant([...partners.values()]));
  const isPaired = pairs.every(([a, b]) => partners.get(a) === b && partners.get(b) === a);
  return isPaired ? { program, cost: BRANCH_BITS + sumOf([...partners.keys()], literalBits) / 2 } : undefined;
}

/** The cheapest key that always has the same text, and comes often enough to show that. */
function table(search: Search, texts: readonly string[]): Priced | undefined {
  const bank = search.bank(1);
  const answers = distinct(texts);
  const spelling = sumOf(answers, literalBits);
  const keys = [...bank.all('text').slice(0, MOST_KEYS_TRIED), ...bank.all('number').slice(0, 5 * MOST_KEYS_TRIED)];
  const best = cheapest(
    keys.map((key) => {
      const rows = new Map<unknown, string>();
      const isKey = key.values.every(
        (value, row) => (rows.get(value) ?? rows.set(value, texts[row]!).get(value)) === texts[row],
      );
      const cost = key.cost + BRANCH_BITS + spelling + rows.size * (BRANCH_BITS + Math.log2(answers.length));
      return isKey && rows.size <= 0.7 * texts.length ? { key, rows, cost } : undefined;
    }),
  );
  if (!best || !search.can('switch')) return undefined;
  const isNumber = best.key.construct.output === 'number';
  const key: Program = isNumber ? call(SPELL, plain(best.key), '') : plain(best.key);
  return {
    program: call(SWITCH, key, constant([...best.rows.keys()].map(String)), constant([...best.rows.values()])),
    cost: best.cost,
  };
}

/** Two words that the inputs have too may be the values 0 and 1 of an expression. */
function folded(search: Search, texts: readonly string[], effort: Effort): Priced | undefined {
  const pair = distinct(texts);
  if (pair.length !== 2 || !pair.every((word) => /^\p{L}+$/u.test(word))) return undefined;
  const options = [pair, pair.toReversed()].map((words) => {
    const isRight = (value: Value, row: number): boolean => words[value as number] === texts[row];
    const found = findFold(search, { type: 'number', isRight, words }, effort);
    const spelled = (number: Program): Program =>
      call(SWITCH, call(SPELL, number, ''), constant(['0', '1']), constant(words));
    return found && { program: spelled(found.program), cost: found.cost + sumOf(words, literalBits) };
  });
  return cheapest(options);
}
