import { bestOf, tally } from '../base/counting.ts';
import type { Draft, Sequence } from './draft.ts';
import type { MarkedExample } from './marks.ts';
import type { Rule, Sym } from './pcfg.ts';
import { type Item, partsOf, whole } from './viterbi.ts';

/** A sequence, and the symbol that it is an example of. */
export interface Observation {
  readonly symbol: Sym;
  readonly atoms: Sequence;
}

const MOST_ROUNDS = 5;

/**
 * Viterbi training: counts the rules in the best parses, and parses again until the counts settle. Counts are added
 * to those of earlier lessons (2010 paper). Of the `doubtful` rules, those that no best parse uses are pruned.
 */
export function train(draft: Draft, observations: readonly Observation[], doubtful: (rule: Rule) => boolean): void {
  const prior = draft.rules;
  let counts = prior.map(() => 0);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const parses = observations.flatMap(({ symbol, atoms }) => whole(draft.chart(atoms), symbol) ?? []);
    const uses = tally(parses.flatMap(itemsOf).map(({ rule }) => rule));
    const next = draft.rules.map((rule) => uses.get(rule) ?? 0);
    if (next.every((count, i) => count === counts[i])) break;
    counts = next;
    draft.rules = prior.map((rule, i) => ({ ...rule, weight: rule.weight + counts[i]! }));
  }
  const kept = draft.rules.filter((_, i) => counts[i]! > 0 || !doubtful(prior[i]!));
  draft.rules = withoutDeadEnds(kept, new Set(prior.map(({ head }) => head)));
}

function withoutDeadEnds(rules: readonly Rule[], symbols: ReadonlySet<Sym>): readonly Rule[] {
  const heads = new Set(rules.map(({ head }) => head));
  const live = rules.filter(({ body }) => body.every((symbol) => heads.has(symbol) || !symbols.has(symbol)));
  return live.length === rules.length ? rules : withoutDeadEnds(live, symbols);
}

/** The items of a parse that a rule made, each before those inside it. */
function itemsOf(item: Item): Item[] {
  const items = [item];
  for (const each of items) items.push(...partsOf(each).filter(({ rule }) => rule));
  return items;
}

/** A place in the body of a rule. */
interface Pair {
  readonly rule: Rule;
  readonly place: number;
}

/**
 * Ties deep features to symbol-rule pairs (2012 paper, section 3). Each mark votes for the outermost pair that spans
 * it, unless a pair inside that one is already known to be the feature. A place in a list counts only for a feature
 * that has no other. Each pair takes the feature with the most votes, in place of any that an earlier lesson gave it.
 */
export function learnFeatures(
  draft: Draft,
  symbol: Sym,
  examples: readonly MarkedExample[],
  isFeature: (name: string) => boolean,
): void {
  const marked = examples.flatMap(({ tokens, marks }) => {
    const parse = marks.length > 0 && whole(draft.chart(tokens), symbol);
    const pairs = (parse ? itemsOf(parse) : [])
      .filter(({ rule }) => rule)
      .flatMap((item) => partsOf(item).map((part, place) => ({ rule: item.rule!, place, part })));
    return marks.flatMap(({ from, to, label }) => {
      if (typeof label !== 'string' || !isFeature(label)) return [];
      const spanning = pairs.filter(({ part }) => part.start === from && part.end === to);
      return { label, spanning, chain: spanning.filter(({ rule }) => !draft.isList(rule.head)) };
    });
  });
  const outsideLists = new Set(marked.flatMap(({ label, chain }) => (chain.length > 0 ? label : [])));
  const voters = marked
    .map(({ label, chain, spanning }) => ({ label, chain: outsideLists.has(label) ? chain : spanning.slice(-1) }))
    .filter(({ chain }) => chain.length > 0);
  const places = new Map(draft.rules.map((rule, at) => [rule, at]));
  const keyOf = ({ rule, place }: Pair, label: string): string => `${places.get(rule)} ${place} ${label}`;
  const outermost = new Set(voters.map(({ chain, label }) => keyOf(chain[0]!, label)));
  const votes = new Map<Rule, string[][]>();
  for (const { chain, label } of voters) {
    const { rule, place } = chain.findLast(
      (pair) => pair.rule.features?.[pair.place] === label || outermost.has(keyOf(pair, label)),
    )!;
    if (!votes.has(rule))
      votes.set(
        rule,
        rule.body.map(() => []),
      );
    votes.get(rule)![place]!.push(label);
  }
  draft.rules = draft.rules.map((rule) => {
    const features = votes.get(rule)?.map((names, i) => bestOf(tally(names), ([, n]) => n)?.[0] ?? rule.features?.[i]);
    return features ? { ...rule, features } : rule;
  });
}
