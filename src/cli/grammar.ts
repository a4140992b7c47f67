import { statSync } from 'node:fs';
import { InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { CURRICULA } from '../catalog/curricula.ts';
import { learnNotation } from '../grammar/learn.ts';
import type { ParseNode } from '../grammar/notation.ts';
import { nodesOf } from '../grammar/trees.ts';
import { readCurriculum } from '../io/sources.ts';
import { type CommonOptions, print } from './command.ts';

export function showGrammar(args: readonly string[], options: CommonOptions & { curriculum?: string }): void {
  const words = args.filter((word, i) => word !== '--' || args.indexOf('--') < i);
  const curriculum = options.curriculum ?? (namesCurriculum(words[0] ?? '') ? words.shift()! : 'algebra');
  const notation = learnNotation(readCurriculum(curriculum), options.seed);
  const parses = words.map((text) => {
    const tree = checked(text, notation.parse);
    const features = nodesOf(tree).flatMap(({ feature, text, start, end }) =>
      feature ? { name: feature, text, start, end } : [],
    );
    return { text, whole: tree.symbol !== '?', features, tree };
  });
  print(options, { curriculum, grammar: String(notation), parses }, () => {
    const shown = parses.map(({ text, whole, features, tree }) => [
      whole ? text : `${text} does not parse whole. Its best partial parses:`,
      ...drawn(tree, '', ''),
      `Features: ${features.map(({ name, text }) => `${name} ${text}`).join(', ') || 'none'}`,
    ]);
    return [`# Learned from ${curriculum}\n${notation}`, ...shown.map((lines) => lines.join('\n'))].join('\n\n');
  });
}

/** A mistyped file name is told by its ending, so that it gets an error and not a parse. */
function namesCurriculum(word: string): boolean {
  if (CURRICULA.has(word.toLowerCase()) || /^none$|\.(ya?ml|json)$/i.test(word)) return true;
  return /^[^\0]{1,255}$/.test(word) && /\p{L}{2}/u.test(word) && !!statSync(word, { throwIfNoEntry: false })?.isFile();
}

function checked(text: string, parse: (text: string) => ParseNode): ParseNode {
  if (text.length <= LIMITS.fieldLength) return parse(text);
  throw new InputError(`a string has ${text.length} characters; the limit is ${LIMITS.fieldLength}`);
}

function drawn({ symbol, text, feature, children }: ParseNode, own: string, below: string): string[] {
  const label = symbol === text ? text : `${symbol}  ${text}`;
  return [
    `${own}${label}${feature ? `  {${feature}}` : ''}`,
    ...children.flatMap((child, i) =>
      i < children.length - 1 ? drawn(child, `${below}├─ `, `${below}│  `) : drawn(child, `${below}└─ `, `${below}   `),
    ),
  ];
}
