import { memoized } from '../../base/memo.ts';
import type { Notation } from '../notation.ts';
import { redrawn } from '../trees.ts';
import { scanner } from './leaves.ts';
import type { Syntax } from './syntax.ts';
import { parseTree } from './tree.ts';

/** An induced syntax, in the shape of a grammar that was learned from lessons. */
export function notationFor(syntax: Syntax): Notation {
  const scan = scanner(syntax);
  const parse = memoized((text) => ({ ...parseTree(text, scan(text), syntax), text, start: 0, end: text.length }));
  return { parse, generateLike: (text, random) => redrawn(parse(text), random), toString: () => printed(syntax) };
}

function printed({ decimalMark, groupingMark, signs, enclosures, separators, ratios, countings }: Syntax): string {
  const lines: [string, readonly string[]][] = [
    ['number', [`1${groupingMark}234${decimalMark && `${decimalMark}5`}`]],
    ['signed', signs.map((sign) => `${sign}□`)],
    ['group', enclosures.map((ends) => ends.join('□'))],
    [
      'list, loosest first',
      separators.flatMap((level) => (level.length > 0 ? level.map((mark) => `□${mark}□`).join(' ') : [])),
    ],
    ['ratio', ratios],
    ['terms', countings.map(({ term, list }) => `${term} in ${list}`)],
  ];
  return lines.map(([name, forms]) => `${name}: ${forms.join('  |  ')}\n`).join('');
}
