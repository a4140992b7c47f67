// Two expressions have one form when they differ only in order, needless brackets and the spelling of numbers.
// Every such change keeps the value, so an answer of the key's form is never of another value.
import Fraction from 'fraction.js';
import { bare, type Expression } from './expression.ts';

const TURNED: Readonly<Record<string, string>> = { '<': '>', '>': '<', '<=': '>=', '>=': '<=' };

/** A product, taken apart. */
interface Term {
  minuses: number;
  readonly above: Expression[];
  readonly below: Expression[];
}

/** A text that is the same for expressions of one form. With `anyNumbers`, `10/4`, `5/2` and `2.5` are one number. */
export function formOf(expression: Expression, anyNumbers = false): string {
  const of = (item: Expression): string => formOf(item, anyNumbers);
  const node = bare(expression);
  if (node.kind === 'list') return `${node.open}${node.items.map(of)}${node.close}`;
  if (node.kind === 'relation') {
    const [sides, signs] = [node.items.map(of), node.signs.slice(1)];
    const turned = signs.toReversed().map((sign) => TURNED[sign] ?? sign);
    return [`${sides} ${signs}`, `${sides.toReversed()} ${turned}`].sort()[0]!;
  }
  const terms = termsOf(node).map(({ sign, item }) => (sign === '±' ? sign : '') + termForm(item, sign, anyNumbers));
  return terms.length > 1 ? `sum(${terms.sort()})` : terms[0]!;
}

export function termsOf(expression: Expression): { sign: string; item: Expression }[] {
  const node = bare(expression);
  return node.kind === 'sum'
    ? node.items.map((item, i) => ({ sign: node.signs[i]!, item }))
    : [{ sign: '', item: node }];
}

export function factorsOf(expression: Expression, sign = ''): Term {
  const term: Term = { minuses: Number(sign === '-'), above: [], below: [] };
  const add = (item: Expression, side: Expression[]): void => {
    const node = bare(item);
    if (node.kind === 'sum' && node.items.length === 1 && node.signs[0] !== '±') {
      term.minuses += Number(node.signs[0] === '-');
      add(node.items[0]!, side);
    } else if (node.kind === 'product' && (side === term.above || !node.signs.some(divides))) {
      for (const [i, factor] of node.items.entries()) add(factor, divides(node.signs[i]!) ? term.below : side);
    } else side.push(node);
  };
  add(expression, term.above);
  return term;
}

export function divides(sign: string): boolean {
  return sign === '/' || sign === '÷';
}

function termForm(expression: Expression, sign: string, anyNumbers: boolean): string {
  const { minuses, above, below } = factorsOf(expression, sign);
  const [top, bottom] = [above, below].map((factors) => factors.map((each) => factorForm(each, anyNumbers))) as [
    string[],
    string[],
  ];
  if (anyNumbers) joinNumbers(top, bottom);
  // The 1 of `1x` or `(1/2)x` may go unwritten, but not that of `1 × 12`.
  const unwritten = top.length > 1 && top.filter(isNumeral).join() === '1';
  const written = top.filter((factor) => !unwritten || factor !== '1');
  return `${'-'.repeat(minuses)}${written.sort().join('*')}${bottom.length > 0 ? `/(${bottom.sort().join('*')})` : ''}`;
}

function isNumeral(form: string): boolean {
  return /^(0|[1-9]\d*)(\.\d+)?$/.test(form);
}

/** Rewrites a coefficient as a fraction in lowest terms. A division that comes out whole is work left to do. */
function joinNumbers(top: string[], bottom: string[]): void {
  const [tops, bottoms] = [top.filter(isNumeral), bottom.filter(isNumeral)];
  if (tops.length > 1 || bottoms.length > 1 || bottoms[0] === '0') return;
  const { n, d } = new Fraction(tops[0] ?? 1).div(bottoms[0] ?? 1);
  if (d === 1n) return;
  top.splice(0, top.length, String(n), ...top.filter((form) => !isNumeral(form)));
  bottom.splice(0, bottom.length, String(d), ...bottom.filter((form) => !isNumeral(form)));
}

function factorForm(node: Expression, anyNumbers: boolean): string {
  if (!('items' in node)) {
    // Zeros in front stay, since `0101` may be four bits.
    return node.kind === 'name' ? node.text : node.text.replace(/^\./, '0.').replace(/\.0*$|(\.\d*[1-9])0+$/, '$1');
  }
  const items = node.items.map((item) => formOf(item, anyNumbers));
  if (node.kind === 'call') return node.name === '°' ? `${items}°` : `${node.name}(${items})`;
  return node.kind === 'power' || node.kind === 'mixed' ? `${node.kind}(${items})` : `(${formOf(node, anyNumbers)})`;
}
