// Finds the mathematics in a text, and writes it as LaTeX for typesetting.
import { bare, type Expression, lettersIn, parseExpression } from '../answers/expression.ts';
import { plainText, splitAtMaths } from '../answers/plain.ts';
import { readQuantity } from '../answers/units.ts';

/** A stretch of a text. It is shown as it is unless it has `latex`. */
export interface Stretch {
  readonly start: number;
  readonly text: string;
  readonly latex?: string;
}

const SIGNS: Readonly<Record<string, string>> = {
  '*': '\\times',
  '÷': '\\div',
  '±': '\\pm',
  '<=': '\\le',
  '>=': '\\ge',
  '≠': '\\ne',
};
const [BLANK, AS_BLANK] = ['□', '80808.08'];
const LATEX = /\\[a-zA-Z]{2}|[\^_]\{/;
/** Dates, prices, long numbers with commas, and codes would be misread. */
const NOT_MATHEMATICS = /\d+[-/]\d+[-/]\d{4}|\d{4}-\d\d-|\d\/\d+\/\d|\p{Sc}|\d,\d|\p{Lu}\p{L}/u;

export function stretchesOf(text: string): Stretch[] {
  const pieces = splitAtMaths(text);
  if (pieces.length === 1) return [{ start: 0, text, latex: LATEX.test(text) ? text : typedLatex(text) }];
  let start = 0;
  return pieces.map((piece, i) => {
    const stretch = { start, text: piece, latex: i % 2 === 1 ? piece : undefined };
    start += piece.length + 1;
    return stretch;
  });
}

/** Typing such as `x^2/3`, as the checker reads it. Words and lone numbers need no typesetting. */
function typedLatex(text: string): string | undefined {
  // A blank in a hint's form is read as a number would be.
  const plain = plainText(text).replaceAll(BLANK, AS_BLANK);
  const isWords = !/\d/.test(plain) && lettersIn(plain).some(({ length }) => length > 1);
  if (!/[\w)] ?[-+*/÷^=<>]|sqrt|\d[a-z]$|^-[a-z]$/.test(plain) || isWords || NOT_MATHEMATICS.test(plain))
    return undefined;
  if (readQuantity(plain).unit || /(^| )[a-z]{2,3} |\b(or|and)\b/.test(plain.replace(/sin|cos|tan|log|ln|pi/g, '')))
    return undefined;
  const expression = parseExpression(plain);
  return expression && latexOf(expression).replaceAll(AS_BLANK, BLANK);
}

function latexOf(node: Expression): string {
  if (!('items' in node)) return node.text === 'pi' ? '\\pi ' : node.text;
  const items = node.items.map(latexOf);
  const inner = (i: number): string => latexOf(bare(node.items[i]!));
  const sign = (text: string): string => ` ${SIGNS[text] ?? text} `;
  switch (node.kind) {
    case 'sum':
    case 'relation':
      return items.map((item, i) => sign(node.signs[i]!) + item).join('');
    case 'product': {
      // A bar goes under all that was multiplied since the last sign.
      const runs: { sign: string; items: Expression[]; latex: string }[] = [];
      for (const [i, item] of node.items.entries()) {
        const [before, run] = [node.signs[i]!, runs.at(-1)];
        if (!run || (before && before !== '/')) runs.push({ sign: before, items: [item], latex: items[i]! });
        else {
          const top = run.items.length === 1 ? latexOf(bare(run.items[0]!)) : run.latex;
          run.latex = before ? `\\frac{${top}}{${inner(i)}}` : `${run.latex} ${items[i]}`;
          run.items.push(item);
        }
      }
      return runs.map((run) => sign(run.sign) + run.latex).join('');
    }
    case 'power':
      return `{${items[0]}}^{${inner(1)}}`;
    case 'mixed':
      return `${items[0]}\\frac{${items[1]}}{${items[2]}}`;
    case 'call':
      if (node.name === 'sqrt') return `\\sqrt${items[1] ? `[{${inner(1)}}]` : ''}{${inner(0)}}`;
      if (node.name === 'abs') return `\\left|${inner(0)}\\right|`;
      if (node.name === '!' || node.name === '°') return items[0] + node.name;
      return `\\${node.name}${items[1] ? `_{${inner(1)}}` : ''} ${items[0]}`;
    default: {
      const [open, close] = [node.open, node.close].map((bracket) => bracket.replace(/[{}]/, '\\$&'));
      const list = items.join(',\\ ');
      return list.includes('\\frac') && open ? `\\left${open}${list}\\right${close}` : open + list + close;
    }
  }
}
