// Answers that are not mathematics alone: a word, a code, or a sentence with numbers in it.
import { squeezed } from './plain.ts';
import { inMixedUnits } from './units.ts';
import { near } from './value.ts';
import { type Judgement, notYet, RIGHT, type Setting, WRONG } from './verdict.ts';

const TOKEN = /(?<![\p{L}\d])-?(?:\d{1,3}(?:,\d{3})+|\d+|(?=\.\d))(?:\.\d+)?(?![\p{L}\d])|[\p{L}\p{M}\d']+|\S/gu;
const RATIO = /^[\d.]+(?:(?: ?: ?| to )[\d.]+)+$/;
const SHORT: ReadonlyMap<string, string> = new Map(
  Object.entries({ yes: 'y', no: 'n', true: 't', false: 'f', remainder: 'r', rem: 'r' }),
);

export function checkWords(key: string, typed: string, { others = [] }: Setting): Judgement {
  if (key.includes(':') && RATIO.test(key) && RATIO.test(typed)) return checkRatio(key, typed);
  const [wanted, given] = [key, typed].map((text) => tokensOf(inMixedUnits(text) ?? text)) as [string[], string[]];
  const numbers = (tokens: readonly string[]): string => tokens.filter(isNumber).join();
  if (squeezed(wanted.join(' ')) === squeezed(given.join(' '))) return RIGHT;
  if (key.replace(/^0[box]/, '') === typed) return RIGHT;
  if (!numbers(wanted) || numbers(wanted) !== numbers(given)) return WRONG;

  // The numbers are right. Words may be left out where every other key has them too.
  const said = given.filter((token) => !/^([=,:;]|and)$/.test(token));
  const left = wanted.filter((token) => token !== said[0] || !said.shift());
  const otherWords = others.filter((other) => other !== key).map(tokensOf);
  const isWording = (token: string): boolean =>
    /^([=,]|\p{L}{2,})$/u.test(token) && otherWords.length > 1 && otherWords.every((words) => words.includes(token));
  if (said.length > 0) return WRONG;
  return left.every(isWording) ? RIGHT : notYet('The numbers are right. Now write the answer in full.');
}

function checkRatio(key: string, typed: string): Judgement {
  const [wanted, given] = [key, typed].map((text) => text.match(/[\d.]+/g)!.map(Number)) as [number[], number[]];
  // The zero of `3:05` counts.
  if (wanted.join() === given.join()) return /:0\d/.test(key) && !/:0\d/.test(typed) ? WRONG : RIGHT;
  const scale = given[0]! / wanted[0]!;
  // `1:15` and `2:30` may be times of day.
  const isTime = [key, typed].every((text) => /^\d\d?:[0-5]\d$/.test(text));
  const isEqual =
    !isTime && scale > 0 && wanted.length === given.length && wanted.every((each, i) => near(each * scale, given[i]!));
  return isEqual
    ? notYet(`That is an equal ratio. Now write it with ${scale > 1 ? 'smaller' : 'larger'} numbers.`)
    : WRONG;
}

function isNumber(token: string): boolean {
  return /^-?[\d.]*\d$/.test(token);
}

function tokensOf(text: string): string[] {
  const tokens =
    text
      .replace(/(?<!\.)\.$/, '')
      .replace(/^(\d+) ?(r|rem) ?(\d+)$/i, '$1 r $3')
      .match(TOKEN) ?? [];
  const brackets = tokens.map((token) => token.replace(/[[{]/, '(').replace(/[\]}]/, ')'));
  // Which bracket closes an interval matters, so brackets are alike only where there are no numbers.
  return (tokens.some(isNumber) ? tokens : unwrapped(brackets)).map((token) => {
    if (!/^-?[\d.,]*\d$/.test(token)) return SHORT.get(token) ?? token;
    return token
      .replaceAll(',', '')
      .replace(/^(-?)\./, '$10.')
      .replace(/\.0*$|(\.\d*[1-9])0+$/, '$1');
  });
}

/** Without a pair of brackets that goes round the whole. */
function unwrapped(tokens: readonly string[]): readonly string[] {
  let depth = 0;
  const closed = tokens.findIndex((token) => {
    depth += Number(token === '(') - Number(token === ')');
    return depth === 0;
  });
  return closed > 0 && closed === tokens.length - 1 ? tokens.slice(1, -1) : tokens;
}
