import { marksOf, textOf } from './marks.ts';
import type { Curriculum, Lesson } from './notation.ts';
import { isLiteral, literal } from './pcfg.ts';
import type { Token } from './tokens.ts';

/** What a student with no curriculum knows. */
export const NUMBERS: Lesson = { name: 'signed number', examples: ['3', '2.5', '12', '-3', '-7', '3/4', '-3/4'] };

/** The stroke of a fraction. Next to a number it binds tightly, as it does in one. */
export const STROKE = literal('/');

/** The texts that are a number with a sign. A sign is a literal that also comes between things, as a currency does not. */
function signedNumbers(texts: readonly string[], tokenize: (text: string) => Token[]): string[] {
  const between = new Set(texts.flatMap((text) => tokenize(text).slice(1, -1)).map(({ symbol }) => symbol));
  return texts.filter((text) => {
    const [sign, number, more] = tokenize(text);
    return number?.symbol === 'number' && !more && isLiteral(sign!.symbol) && between.has(sign!.symbol);
  });
}

/** If the first lesson has no marks, and shows signed numbers among strings with letters, those are learned before it. */
export function withNumbersFirst(lessons: Curriculum, tokenize: (text: string) => Token[]): Curriculum {
  const first = lessons[0]!.examples;
  if (first.flatMap(marksOf).length > 0 || !first.some((example) => /\p{L}/u.test(textOf(example)))) return lessons;
  const texts = lessons.flatMap(({ examples }) => examples.map(textOf));
  const signed = signedNumbers(texts, tokenize).filter((text) => first.some((example) => textOf(example) === text));
  return signed.length > 0 ? [{ name: NUMBERS.name, examples: ['1', ...signed] }, ...lessons] : lessons;
}
