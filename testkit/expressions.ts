import type { Random } from '../src/base/random.ts';
import type { Notation } from '../src/grammar/notation.ts';
import { nodesOf } from '../src/grammar/trees.ts';

/** An expression in the tutor's spelling, with the parts that it was put together from, in order. */
export interface Expression {
  readonly text: string;
  readonly term: string[];
  readonly coefficient: string[];
  readonly constant: string[];
}

/** `term` has the terms of the outer sum. The other two lists go into brackets too. */
export function drawExpression(random: Random, terms: number, depth = 2): Expression {
  const parts = Array.from({ length: terms }, () => drawTerm(random, depth));
  return {
    text: parts.map(({ text }, i) => (i > 0 && !text.startsWith('-') ? `+${text}` : text)).join(''),
    term: parts.map(({ text }) => text),
    coefficient: parts.flatMap(({ coefficient }) => coefficient),
    constant: parts.flatMap(({ constant }) => constant),
  };
}

function drawTerm(random: Random, depth: number): Omit<Expression, 'term'> {
  const sign = random.pick(['', '-']);
  const whole = random.int(2, 999);
  const number = sign + random.pick([`${whole}`, `${whole % 20}.${random.int(1, 99)}`]);
  const letter = random.pick([...'abcdkmnpqstuvwxyzXT']);
  const divisor = random.pick(['', '', `/${random.int(2, 30)}`]);
  const form = random.int(0, depth > 0 ? 6 : 4);
  if (form <= 1) {
    const constant = form === 0 ? number : `${sign}${whole}${divisor}`;
    return { text: constant, coefficient: [], constant: [constant] };
  }
  if (form === 2)
    return { text: random.pick([sign + letter + divisor, `${number}/${letter}`]), coefficient: [], constant: [] };
  if (form <= 4) return { text: number + letter + divisor, coefficient: [number], constant: [] };
  const { text, coefficient, constant } = drawExpression(random, random.int(2, 3), depth - 1);
  if (form === 5) return { text: `${sign}(${text})${divisor}`, coefficient, constant };
  return { text: `${number}(${text})`, coefficient: [number, ...coefficient], constant };
}

/** Whether the notation finds exactly the expression's parts of one kind. */
export function finds(notation: Notation, expression: Expression, kind: 'term' | 'coefficient' | 'constant'): boolean {
  const tree = notation.parse(expression.text);
  const found =
    kind === 'term'
      ? tree.children.filter(({ symbol }) => symbol === kind)
      : nodesOf(tree).filter(({ feature }) => feature === kind);
  return found.map(({ text }) => text).join(' ') === expression[kind].join(' ');
}
