/**
 * Finds the forms in which a notation writes a ratio, an amount of some unit, and a list of those.
 *
 * 1. A node with its operands left out is a form.
 * 2. A form whose two operands, when both are numbers, are always in lowest terms is a ratio.
 * 3. Any other form of a number and something else may be a term. Each such node votes for its parent's form as a list.
 *
 * Strings alone seldom settle which is which, so several readings are kept.
 */
import { addTo, appendTo, commonest, distinct, groupBy, sumOf, tally } from '../../base/counting.ts';
import { quickGcd } from '../../base/numbers.ts';
import type { ParseNode } from '../notation.ts';
import { nodesOf } from '../trees.ts';
import { HOLE, NUMBER_HOLE, unspaced } from './forms.ts';
import { endsPart, type Leaf, touches } from './leaves.ts';
import { BINDS, JOINS_SIDES } from './separators.ts';
import type { Counting, Syntax } from './syntax.ts';

/** Two numbers are in lowest terms six times in ten by chance, so fewer instances say too little. */
const FEWEST_RATIOS = 5;
const MOST_COUNTINGS = 4;
const TOUCHING = HOLE + HOLE;

/** The ratio forms that these trees use, the commonest first. */
export function induceRatios(trees: readonly ParseNode[], base: Syntax): string[] {
  const instances = new Map<string, string[]>();
  for (const node of trees.flatMap(nodesOf)) {
    const operands = operandsOf(node);
    if (operands.length !== 2 || !operands.every(isNumber) || isMerelyEnclosed(node)) continue;
    appendTo(
      instances,
      formOf(node, operands, HOLE, HOLE),
      operands.map(({ text }) => text.replace(/^\D/, '')).join(' '),
    );
  }
  const isReduced = (numbers: string): boolean => {
    const [top, bottom] = numbers.split(' ').map(Number) as [number, number];
    return bottom > 1 && quickGcd(top, bottom) === 1;
  };
  const isRatio = ([form, all]: [string, string[]]): boolean =>
    base.ratios.some((ratio) => unspaced(ratio) === unspaced(form)) ||
    (!/^□\S? ?□$/.test(form.replace(/^□\S□$/, '')) && distinct(all).length >= FEWEST_RATIOS && all.every(isReduced));
  const found = [...instances].filter(isRatio).sort(([, a], [, b]) => b.length - a.length);
  return found
    .filter(([form, all]) => !found.some(([other, { length }]) => isInside(form, other) && length >= all.length))
    .map(([form]) => form);
}

/** The inside of a longer form is seen whenever that is, so it is no form of its own unless it is seen more. */
function isInside(inner: string, outer: string): boolean {
  return inner !== outer && outer.includes(inner);
}

export function induceCountings(
  trees: readonly ParseNode[],
  { ratios, signs, countings, separators, usage }: Syntax,
  base: Syntax,
): Counting[] {
  // A sign may stand in for the commonest separator of its own rank.
  const peers = separators.find((level) => level.some((mark) => signs.includes(mark))) ?? [];
  const marks = trees.flatMap(nodesOf).filter(({ symbol }) => peers.includes(symbol) && !signs.includes(symbol));
  const [peer] = commonest(tally(marks.map(({ symbol }) => symbol)));
  const usual = peer ? HOLE + peer[0] + HOLE : (countings[0]?.list ?? TOUCHING);
  const isRatio = (form: string): boolean =>
    ratios.some((ratio) => unspaced(ratio) === unspaced(form).replace(NUMBER_HOLE, HOLE));
  const isSigned = ({ text }: ParseNode): boolean => signs.some((sign) => text.startsWith(sign));
  const termForm = (node: ParseNode, operands: readonly ParseNode[]): string | undefined => {
    const [first, second] = operands.map(isNumber);
    if (operands.length !== 2 || first === second || (node.symbol === 'list' && node.children.length === 2))
      return undefined;
    if (second && !/^\p{L}/u.test(operands[0]!.text) && operands[0]!.symbol === 'word') return undefined;
    const form = formOf(node, operands, first ? NUMBER_HOLE : HOLE, first ? HOLE : NUMBER_HOLE);
    return isRatio(form) || isMerelyEnclosed(node) || joinsSides(form.replace(NUMBER_HOLE, HOLE)) ? undefined : form;
  };
  const listForm = (node: ParseNode, operands: readonly ParseNode[]): string => {
    const form = formOf(node, operands, HOLE, HOLE);
    const [open, gap, close] = form.split(HOLE) as [string, string, string];
    // A sign stands in for the separator, and has its spacing.
    const joins = gap.trim() === '' && isSigned(operands[1]!) && node.symbol !== 'sequence' && !open.includes(' ');
    return joins ? [open, gap + unspaced(usual).slice(1, -1) + gap, close].join(HOLE) : form;
  };
  const joinsSides = (list: string): boolean =>
    (base.separators[JOINS_SIDES] ?? []).some((mark) => unspaced(list) === HOLE + mark + HOLE);
  const votes = new Map<string, number>();
  const vote = (term: string | undefined, list: string, weight: number): void => {
    if (
      term &&
      !isRatio(list) &&
      !joinsSides(list) &&
      list !== `${HOLE} ${HOLE}` &&
      unspaced(term).replace(NUMBER_HOLE, HOLE) !== unspaced(list).replace(TOUCHING, '')
    )
      addTo(votes, `${term}\n${list}`, weight);
  };
  for (const node of trees.flatMap(nodesOf)) {
    const operands = operandsOf(node);
    // A term that is in no list still shows its own form.
    if (operands.some(({ text }) => usage.bareUnits.includes(text))) vote(termForm(node, operands), usual, 1 / 4);
    if (operands.length < 2) continue;
    const list = listForm(node, operands);
    for (const [i, operand] of operands.entries()) {
      vote(termForm(operand, operandsOf(operand)), list, isMerelyEnclosed(node) ? 1 / 4 : 1);
      if (list !== TOUCHING || operands.length < 3 || !isNumber(operand)) continue;
      if (i > 0) vote(HOLE + NUMBER_HOLE, list, 1 / 2);
      if (i < operands.length - 1) vote(NUMBER_HOLE + HOLE, list, 1 / 2);
    }
  }
  // Of the spacings of one reading, the commonest stands for all.
  const readings = [
    ...groupBy(commonest(votes), ([key]) => key.replaceAll(' ', '').replace(/\n□□$/, key.slice(-3))).values(),
  ];
  const ranked = readings
    .map((spacings) => {
      const [term, list] = spacings[0]![0].split('\n') as [string, string];
      return { term, list, count: sumOf(spacings, ([, count]) => count) };
    })
    .sort((a, b) => b.count - a.count);
  const own = ranked
    .filter(
      (inner) =>
        !ranked.some(
          (outer) => outer.term === inner.term && isInside(inner.list, outer.list) && 2 * outer.count > inner.count,
        ),
    )
    .map(({ term, list }) => ({ term, list }));
  const isNew = (old: Counting): boolean =>
    !own.some(({ term, list }) => unspaced(term + list) === old.term + old.list);
  return [...own.slice(0, MOST_COUNTINGS), ...countings.slice(0, 1).filter(isNew)];
}

/** The children of a node that are not part of its form. Those of an enclosure are the ones that it holds. */
function operandsOf(node: ParseNode): ParseNode[] {
  if (node.symbol === 'group') return node.children.length === 3 ? operandsOf(node.children[1]!) : [];
  if (node.symbol === 'signed') return [];
  const parts = node.children.filter(({ symbol, text }) => symbol !== text);
  const [first, ...groups] = parts;
  if (first?.symbol === 'word' && groups.length > 0 && groups.every(({ symbol }) => symbol === 'group'))
    return groups.length === 1 ? operandsOf(groups[0]!) : groups.map(({ children }) => children[1]!);
  // One word among spaced operands says how they go together.
  const words = parts.filter(({ symbol }) => symbol === 'word');
  const isNamed =
    parts.length > 2 && words.length === 1 && node.symbol === 'sequence' && parts[0]!.end < parts[1]!.start;
  return parts
    .filter((part) => !isNamed || part !== words[0])
    .map((part) => (part.symbol === 'group' && part.children[1]!.symbol === 'number' ? part.children[1]! : part));
}

/** The form of a node's first two operands, and of what closes it. */
function formOf({ text, start }: ParseNode, operands: readonly ParseNode[], a: string, b: string): string {
  const [first, second] = operands as [ParseNode, ParseNode];
  const between = text.slice(first.end - start, second.start - start);
  return text.slice(0, first.start - start) + a + between + b + text.slice(operands.at(-1)!.end - start);
}

/** Brackets around what would be a form without them. */
function isMerelyEnclosed({ symbol, children: [, inner] }: ParseNode): boolean {
  const operands = symbol === 'group' && inner ? operandsOf(inner) : [];
  return operands.length > 1 && operands[0]!.start === inner!.start && operands.at(-1)!.end === inner!.end;
}

function isNumber({ symbol, children }: ParseNode): boolean {
  return symbol === 'number' || (symbol === 'signed' && children[1]?.symbol === 'number');
}

/** Words that are seen both after a number and alone, and never after a 1. */
export function induceBareUnits(strings: readonly (readonly Leaf[])[], { separators, usage }: Syntax): string[] {
  const binding = separators.at(-1)!;
  const uses = tally(
    strings.flatMap((leaves) =>
      leaves.flatMap(({ kind, text }, at) => {
        const before = leaves[at - 1];
        if (kind !== 'word') return [];
        if (before?.kind === 'number') return `${before.text === '1' ? 1 : '#'} ${text}`;
        return endsPart(before) || binding.includes(before?.text ?? '') || leaves[at + 1]?.kind === 'word' ? [] : text;
      }),
    ),
  );
  const own = [...uses.keys()].filter((word) => uses.has(`# ${word}`));
  return distinct([...own, ...usage.bareUnits]).filter((word) => !uses.has(`1 ${word}`));
}

/** The commonest way in which a number is bound to the letter before it, written with a 2. */
export function inducePower(strings: readonly (readonly Leaf[])[], { separators, ratios }: Syntax): string | undefined {
  const binds = (mark: string): boolean => separators[BINDS]!.includes(mark) && !ratios.includes(HOLE + mark + HOLE);
  const forms = strings.flatMap((leaves) =>
    leaves.flatMap((letter, at) => {
      const [mark, next, inner, closer] = leaves.slice(at + 1, at + 5);
      if (letter.kind !== 'word' || letter.text.length > 1 || !touches(letter, mark)) return [];
      if (/\p{No}/u.test(mark!.text) && /^\d$/.test(mark!.text.normalize('NFKC'))) return '²';
      if (!binds(mark!.text)) return [];
      if (next?.kind === 'number') return `${mark!.text}2`;
      return inner?.kind === 'number' && next!.partner === at + 4 ? `${mark!.text}${next!.text}2${closer!.text}` : [];
    }),
  );
  return commonest(tally(forms))[0]?.[0];
}
