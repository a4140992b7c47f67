// A move is what is done to both sides of an equation: `subtract 4`, `distribute`.
import { bare, type Expression, parseExpression } from './expression.ts';
import { factorsOf, formOf, termsOf } from './form.ts';
import { plainText } from './plain.ts';
import { evaluate, sameValue } from './value.ts';
import { type Judgement, notYet, RIGHT, type Setting, WRONG } from './verdict.ts';

/** Subtracting is adding the opposite, and dividing is multiplying by the reciprocal. */
type Move =
  { readonly verb: 'add' | 'multiply'; readonly by: Expression } | { readonly verb: 'distribute' | 'combine' };

const KEY = /^(?:(?:add|subtract|multiply|divide) .+|distribute|combine)$/i;
const FILLER = /\b(?:(?:from|to|on) )?(?:both|each) sides?\b|\bby\b|\baway\b|\boff\b|\.$/g;
const VERBS = [
  [/^(?:add|plus|\+)/, 'add', '(#)'],
  [/^(?:subtract|sub|minus|take)/, 'add', '-(#)'],
  [/^(?=-)/, 'add', '#'],
  [/^(?:multiply|times|\*|x(?= ?[-\d(]))/, 'multiply', '(#)'],
  [/^(?:divided?|div|[/÷])/, 'multiply', '1/(#)'],
] as const;

export function isMove(key: string): boolean {
  return KEY.test(key) && readMove(key) !== undefined;
}

export function checkMove(key: string, typed: string, { seen = [] }: Setting): Judgement {
  const [wanted, move] = [readMove(key)!, readMove(typed)];
  if (!move) return notYet('Say what to do to both sides, such as “add 3” or “divide by 2”.');
  if (move.verb === wanted.verb && (!('by' in move && 'by' in wanted) || sameValue(move.by, wanted.by))) return RIGHT;
  return sidesIn(seen).some((side) => helps(move, side))
    ? notYet('You may do that, but it is not the method practised here. Try another move, or ask for a hint.')
    : WRONG;
}

function readMove(text: string): Move | undefined {
  const words = text.toLowerCase().replace(FILLER, '').trim();
  if (/^(distribute|expand|multiply out)\b[a-z ]*$/.test(words)) return { verb: 'distribute' };
  if (/^(combine|collect|simplify)\b[a-z ]*$/.test(words)) return { verb: 'combine' };
  const [pattern, verb, form] = VERBS.find(([each]) => each.test(words)) ?? [];
  const operand = pattern && words.replace(pattern, '');
  const by = operand && parseExpression(operand) && parseExpression(form!.replace('#', () => operand));
  return by ? { verb: verb!, by } : undefined;
}

/** The sides of the latest equation, which is in one box or in two. */
function sidesIn(seen: readonly string[]): readonly Expression[] {
  const read = seen.map(plainText).flatMap((text) => (isMove(text) ? [] : (parseExpression(text.toLowerCase()) ?? [])));
  const last = read.at(-1);
  return last?.kind === 'relation' ? last.items : read.slice(-2);
}

/** Whether a move takes away a term, a divisor or a coefficient, or has something to work on. */
function helps(move: Move, side: Expression): boolean {
  const terms = termsOf(side).map(({ sign, item }): Expression => ({ kind: 'sum', signs: [sign], items: [item] }));
  const factors = terms.map((term) => factorsOf(term));
  const isUnknown = (factor: Expression): boolean => Number.isNaN(evaluate(factor));
  if (!('by' in move)) {
    if (move.verb === 'distribute') return factors.some(({ above }) => above.some((each) => bare(each).kind === 'sum'));
    const kinds = factors.map(
      ({ above, below }) => `${[above, below].map((all) => all.filter(isUnknown).map((each) => formOf(each)))}`,
    );
    return new Set(kinds).size < kinds.length;
  }
  const { by } = move;
  if (move.verb === 'add') return terms.some((term) => sameValue(term, { kind: 'sum', signs: ['-'], items: [by] }));
  return factors.some(({ minuses, above, below }) => {
    const size = (all: Expression[]): number =>
      all.reduce((product, each) => product * (isUnknown(each) ? 1 : evaluate(each)), 1);
    const coefficient = ((-1) ** minuses * size(above)) / size(below);
    const clears =
      above.some(isUnknown) && coefficient !== 1 && sameValue(by, { kind: 'number', text: `${1 / coefficient}` });
    return clears || below.some((divisor) => sameValue(divisor, by));
  });
}
