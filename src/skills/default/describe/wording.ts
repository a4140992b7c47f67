/** Programs and conditions in a teacher's words. Each construct brings its own wording. */
import { HOLE } from '../../../grammar/induction/forms.ts';
import { parseFormat } from '../../../perception/numerals.ts';
import { writeNumber, writeTerms } from '../../../perception/spelling.ts';
import type { Term } from '../../../perception/terms.ts';
import { TERMS } from '../language/counted.ts';
import { INFIXES, SIGN_LEVEL } from '../language/infixes.ts';
import { isPlace, RANGE } from '../language/places.ts';
import { levelOf } from '../language/print.ts';
import { evaluate, type Program, type Scope, type Value } from '../language/program.ts';
import { CONCATENATE, SCIENTIFIC, SPELL_TERMS, TEXT } from '../language/writing.ts';
import { patternsIn, phraseFor } from './idioms.ts';
import { instanceOf, rewrittenIn } from './instance.ts';
import { isRead, partsRead } from './parts.ts';
import { piecesOf } from './pieces.ts';
import { placeName } from './places.ts';

/** Gives the words for a part of a program, or leaves that to the part's construct. */
export type Override = (part: Program) => string | undefined;

const ALL = new Intl.ListFormat('en');
const ANY = new Intl.ListFormat('en', { type: 'disjunction' });
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth'];
/** In a calculation these are clearer than words, whose reach cannot be seen. */
const SYMBOLS: Readonly<Record<string, string>> = {
  'SQUARE(number)': '{0}²',
  '^(number,number)': '{0}^{1}',
  '^(terms,number)': '{0}^{1}',
  'SQRT(number)': '√{0}',
  'FACT(number)': '{0}!',
  'ABS(number)': '|{0}|',
  'SIN(number)': 'sin {0}°',
  'COS(number)': 'cos {0}°',
  'TAN(number)': 'tan {0}°',
};

/** A program with its fields named as they are in these scopes. */
export function inWords(program: Program, scopes: readonly Scope[]): string {
  return say(inReadingOrder(program, scopes[0]!), scopes, () => undefined);
}

/** The same with what is read in one scope put in, so that only the working is left to do. */
export function withValues(program: Program, scope: Scope): string {
  return say(instanceOf(inReadingOrder(program, scope), scope), [scope], (part) => {
    const { text } = rewrittenIn(part, scope) ?? {};
    if (text === undefined) return isRead(part) ? valueInWords(part, scope) : undefined;
    const result = withValues(part.args[2]!, { ...scope, it: text });
    const source = valueInWords(part.args[0]!, scope);
    return source === `"${text}"` ? result : `${source} with "${text}" replaced by ${result}`;
  });
}

/** Where order makes no difference, what comes first on the page comes first. */
export function inReadingOrder(program: Program, scope: Scope): Program {
  const args = program.args.map((arg) => inReadingOrder(arg, scope));
  const [first, second] = program.construct.symmetric ? args.map((arg) => partsRead(arg, scope)[0]) : [];
  if (!first || !second) return { ...program, args };
  const { layout } = scope.scene;
  const gap = layout.find(second.field) - layout.find(first.field) || second.start - first.start;
  return { ...program, args: gap < 0 ? args.toReversed() : args };
}

export function say(program: Program, scopes: readonly Scope[], override: Override): string {
  const { construct, value } = program;
  const own = value === undefined ? override(program) : shown(value);
  if (own !== undefined) return own;
  if (isPlace(program) || construct === RANGE) return placeName(program, scopes);
  const sayPart = (part: Program): string => say(part, scopes, override);
  if (construct === CONCATENATE || construct === SPELL_TERMS) return written(program, sayPart);

  const symbol = SYMBOLS[construct.id];
  const phrase = symbol ? { words: symbol, args: program.args } : phraseFor(program, scopes);
  const input = (at: number): string => {
    const arg = phrase.args[at]!;
    if (construct.name.startsWith('REWRITE') && at === 1) return patternsIn(arg.value as string[]);
    const inner = unwrapped(arg, override);
    const isValue = inner.value !== undefined || override(inner) !== undefined;
    return isCalculation(program)
      ? asOperand(sayPart(arg), isValue ? undefined : inner, program, at)
      : asClause(sayPart(arg), isValue ? undefined : inner, phrase.words, at, construct.output === 'truth');
  };
  return filledIn(phrase.words, input) + rounding(program);
}

/** Whether a program's outermost construct is written with a symbol. */
export function isCalculation(program: Program): boolean {
  const { construct, value } = program;
  const isInfix = levelOf(program) > 1 && levelOf(program) < INFIXES.length && !/\p{L}/u.test(construct.words);
  return value === undefined && (isInfix || construct.id in SYMBOLS || construct.name === 'PI');
}

/** What a part comes to in a scope. Terms are quoted as they are written. */
export function valueInWords(part: Program, scope: Scope): string | undefined {
  const value = evaluate(part.construct === TERMS ? part.args[0]! : part, scope);
  return value === undefined ? undefined : shown(value, scope);
}

/** Without the constructs that only change a value's type, and so have no words. */
function unwrapped(program: Program, override: Override): Program {
  const isSilent = program.construct.words === '{0}' && override(program) === undefined;
  return isSilent ? unwrapped(program.args[0]!, override) : program;
}

/** An input of a symbol, in brackets if it would otherwise be misread. `arg` is absent for a plain value. */
function asOperand(text: string, arg: Program | undefined, { construct, args }: Program, at: number): string {
  const bare = arg ? text : text.replace(/^"(.*)"$/s, '$1');
  if (construct.name === 'ABS') return bare;
  const level = construct.id in SYMBOLS ? INFIXES.length : levelOf({ construct, args });
  const isFirstTerm = at === 0 && level < SIGN_LEVEL;
  const holdsTogether = (): boolean => {
    if (/^[-−]/.test(bare) && !isFirstTerm) return false;
    if (!arg) return (isFirstTerm && level === 2) || !(level > SIGN_LEVEL ? /.[-+/ \p{L}]/u : /.[-+/ ]/).test(bare);
    if (isCalculation(arg)) return levelOf(arg) >= level + Number(at > 0 && !construct.symmetric && level < SIGN_LEVEL);
    return isPlace(arg)
      ? level < SIGN_LEVEL || !bare.includes(' ')
      : isRead(arg) && level < SIGN_LEVEL && !isModified(arg);
  };
  return holdsTogether() ? bare : `(${bare})`;
}

/** An input of words. A calculation is bracketed, and one change to a thing is parted from the next. */
function asClause(text: string, arg: Program | undefined, words: string, at: number, isTest: boolean): string {
  if (!arg || isTest || words === '{0}') return text;
  if (isCalculation(arg) && levelOf(arg) < SIGN_LEVEL) return `(${text})`;
  return isModified(arg) && words.startsWith(`{${at}} `) ? `${text},` : text;
}

/** Whether its words follow its input, as in `… with its sign changed`. */
function isModified({ construct }: Program): boolean {
  return /^\{0\} \p{L}/u.test(construct.words);
}

/** A text that is put together. One that is mostly fixed is shown as a form to fill in. */
function written(program: Program, sayPart: (part: Program) => string): string {
  const said = piecesOf(program).map((piece) => (typeof piece === 'string' ? `"${piece}"` : sayPart(piece)));
  const isFixed = (text: string): boolean => /^"[^"]*"$/.test(text);
  const blanks = said.filter((text) => !isFixed(text));
  // Dollar signs on both sides only mark mathematics.
  const pieces = (said[0] === '"$"' && said.at(-1) === '"$"' ? said.slice(1, -1) : said).filter(
    (text) => text !== '""',
  );
  if (pieces.length < 3 || blanks.length === 0 || blanks.length === pieces.length) return pieces.join(', then ');
  const form = pieces.map((text) => (isFixed(text) ? text.slice(1, -1) : HOLE)).join('');
  return `"${form}", filled in with ${blanks.join('; then ')}`;
}

/** `{#1}` is an input as an ordinal, and `{n1 letter}` as a count of something. */
function filledIn(words: string, input: (at: number) => string): string {
  return words.replace(/\{([#n]?)(\d)(?: (\w+))?\}/g, (_, kind: string, at: string, noun: string) => {
    const text = input(Number(at));
    if (kind === '#' && /^-?[1-9]\d*$/.test(text)) return ordinal(Number(text));
    return kind === 'n' ? (text === '1' ? noun : `${text} ${noun}s`) : text;
  });
}

/** How a program that writes a number rounds it, if it does. */
export function rounding({ construct, args }: Program): string {
  const format = construct === TEXT || construct === SCIENTIFIC ? parseFormat(String(args.at(-1)!.value)) : undefined;
  const form = construct === SCIENTIFIC ? ', in scientific notation' : '';
  if (!format || format.mostPlaces === Infinity) return form;
  const { mostPlaces: places, rounding: way } = format;
  if (way === 'figures' || form)
    return `${form}, rounded to ${places + 1} significant figure${places === 0 ? '' : 's'}`;
  const precision = places === 0 ? 'a whole number' : `${places} decimal place${places === 1 ? '' : 's'}`;
  return `, rounded${way === 'down' || way === 'up' ? ` ${way}` : ''} to ${precision}`;
}

function ordinal(position: number): string {
  const name = ORDINALS[Math.abs(position) - 1] ?? `${Math.abs(position)}th`;
  return position > 0 ? name : position === -1 ? 'last' : `${name} last`;
}

/** A list that was read has all its items. One that is a constant offers a choice of them. */
function shown(value: Value, scope?: Scope): string {
  if (typeof value === 'number') {
    const fraction = scope && !Number.isInteger(value) ? writeNumber(value, '□/□', scope.scene) : undefined;
    return fraction ?? String(Number(value.toPrecision(12)));
  }
  if (typeof value === 'boolean') return 'always';
  if (typeof value === 'string') return value === '' ? 'nothing' : `"${value}"`;
  if (typeof value[0] !== 'object') return (scope ? ALL : ANY).format((value as Value[]).map((each) => shown(each)));
  const [counting] = scope!.scene.reader.syntax.countings;
  return `"${writeTerms(value as readonly Term[], counting!, '', scope!.scene) ?? ''}"`;
}
