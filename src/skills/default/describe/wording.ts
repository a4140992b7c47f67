/** Programs and conditions in a teacher's words. Each construct brings its own wording. */
import { parseFormat } from '../../../perception/numerals.ts';
import { writeNumber, writeTerms } from '../../../perception/spelling.ts';
import type { Term } from '../../../perception/terms.ts';
import { ROUND } from '../language/arithmetic.ts';
import { TERM } from '../language/counted.ts';
import { OUTLINE } from '../language/nodes.ts';
import { blockOf, CELL, FIELD, isPlace, LOWEST, locate, RANGE } from '../language/places.ts';
import { INFIXES, levelOf } from '../language/print.ts';
import { evaluate, type Program, type Scope, type Value } from '../language/program.ts';
import { CONCATENATE, SCIENTIFIC, TEXT } from '../language/writing.ts';
import { fieldsRead } from '../where.ts';

const LIST = new Intl.ListFormat('en');
const EITHER = new Intl.ListFormat('en', { type: 'disjunction' });
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth'];

/** A field is named by its id if it is the same one in all these scopes, and otherwise by where it lies. */
export function inWords(program: Program, scopes: readonly Scope[]): string {
  return say(inReadingOrder(program, scopes[0]!), (part) =>
    isPlace(part) || part.construct === RANGE ? nameOf(part, scopes) : undefined,
  );
}

/** The same with what is read in one scope put in, so that only the working is left to do. */
export function withValues(program: Program, scope: Scope): string {
  return say(inReadingOrder(withoutIdle(program, scope), scope), (part) => {
    const value = isRead(part) ? evaluate(part, scope) : undefined;
    return value === undefined ? (isPlace(part) ? nameOf(part, [scope]) : undefined) : shown(value, scope);
  });
}

/** Where order makes no difference, the field that comes first on the page comes first. */
export function inReadingOrder(program: Program, scope: Scope): Program {
  const args = program.args.map((arg) => inReadingOrder(arg, scope));
  const [first, second] = program.construct.symmetric ? args.map((arg) => Math.min(...fieldsRead(arg, scope))) : [];
  return { ...program, args: second! < first! && first! < Infinity ? args.toReversed() : args };
}

/** Without the changes to terms that change nothing here. */
function withoutIdle(program: Program, scope: Scope): Program {
  const args = program.args.map((arg) => withoutIdle(arg, scope));
  const written = (part: Program): string => shown(evaluate(part, scope) ?? '', scope);
  const isIdle = /^(EXPAND|EXPANDALL|COMBINE)$/.test(program.construct.name) && written(program) === written(args[0]!);
  return isIdle ? args[0]! : { ...program, args };
}

/** Whether a program only finds something in the fields, and works nothing out. */
export function isRead(program: Program): boolean {
  const { construct, args } = program;
  if (isPlace(program) || construct === RANGE || /^(PICKED|BESIDE|OPPOSITE)/.test(construct.name)) return true;
  const finds =
    /^te/.test(construct.inputs[0] ?? '') &&
    (construct.settings !== undefined ||
      /^(VALUE|AMOUNT|UNIT|REST|FRONT|FIRST|LAST|NUMBERS|WORDS)$/.test(construct.name));
  return finds && !/^(LOOKUP|EXPAND|EXPANDALL|FOLD)$/.test(construct.name) && isRead(args[0]!);
}

function say(program: Program, special: (part: Program) => string | undefined): string {
  const { construct, args, value } = program;
  const own = special(program) ?? (value === undefined ? undefined : shown(value));
  if (own !== undefined) return own;
  const input = (at: number): string => {
    const [arg, text] = [args[at]!, say(args[at]!, special)];
    const isArithmetic = levelOf(program) > 1 && levelOf(program) < INFIXES.length;
    const isLooser =
      levelOf(arg) < levelOf(program) + Number(at > 0 && !construct.symmetric) ||
      (/^[-−]/.test(text) && (at > 0 || levelOf(program) > 3));
    const isCompound =
      special(arg) === undefined
        ? levelOf(arg) < INFIXES.length
        : arg.construct.output === 'terms' && /.[-+ ]/.test(text) && at + levelOf(program) > 2;
    const needsBrackets = isArithmetic
      ? (isLooser && (isCompound || /^[-−]/.test(text))) || (isCompound && special(arg) !== undefined)
      : isCompound &&
        construct.words.length > 3 &&
        construct.output !== 'truth' &&
        construct !== CONCATENATE &&
        !construct.words.includes('÷');
    return needsBrackets ? `(${text})` : text;
  };
  if (construct === TERM && args[1]!.value === '') return input(0);
  if (construct.name === 'AMOUNTOF' && args[1]!.value === '') return `the plain number in ${input(0)}`;
  if (args[0]?.construct.name === 'SOUND' && typeof args[1]?.value === 'string')
    return construct.words.replace('{0}', () => input(0)).replace('{1}', () => String(args[1]!.value));
  if (construct === ROUND && typeof args[1]!.value === 'number' && args[1]!.value < 0)
    return `${input(0)} to the nearest ${10 ** -args[1]!.value}`;
  if (args[0]?.construct === OUTLINE && typeof args[1]?.value === 'string')
    return `${say(args[0].args[0]!, special)} ${construct.name === '=' ? 'looks' : 'does not look'} like ${args[1].value.replaceAll('#', '□')}`;
  const text = construct.words.replace(
    /\{([#n]?)(\d)(?: (\w+))?\}/g,
    (_, kind: string, digit: string, noun?: string) => {
      const count = args[Number(digit)]!.value as number;
      return kind === '#' && count
        ? ordinal(count)
        : kind === 'n'
          ? count === 1
            ? noun!
            : `${input(Number(digit))} ${noun}s`
          : input(Number(digit));
    },
  );
  return text + rounding(program);
}

function rounding({ construct, args }: Program): string {
  const format = construct === TEXT || construct === SCIENTIFIC ? parseFormat(String(args.at(-1)!.value)) : undefined;
  const form = construct === SCIENTIFIC ? ' in scientific notation' : '';
  if (!format || format.mostPlaces === Infinity) return form;
  const { mostPlaces: places, rounding: way } = format;
  if (way === 'figures' || form) return `${form} rounded to ${places + 1} significant figure${places === 0 ? '' : 's'}`;
  const precision = places === 0 ? 'a whole number' : `${places} decimal place${places === 1 ? '' : 's'}`;
  return ` rounded${way === 'down' || way === 'up' ? ` ${way}` : ''} to ${precision}`;
}

function ordinal(position: number): string {
  const name = ORDINALS[Math.abs(position) - 1] ?? `${Math.abs(position)}th`;
  return position > 0 ? name : position === -1 ? 'last' : `${name} last`;
}

function shown(value: Value, scope?: Scope): string {
  if (typeof value === 'number') {
    const fraction = scope && !Number.isInteger(value) ? writeNumber(value, '□/□', scope.scene) : undefined;
    return fraction ?? String(Number(value.toPrecision(12)));
  }
  if (typeof value !== 'object')
    return typeof value === 'string' ? (value === '' ? 'nothing' : `"${value}"`) : 'always';
  if (typeof value[0] !== 'object')
    return (scope ? LIST : EITHER).format((value as readonly Value[]).map((each) => shown(each)));
  const [counting] = scope!.scene.reader.syntax.countings;
  return writeTerms(value as readonly Term[], counting!, '', scope!.scene) ?? '';
}

function nameOf(place: Program, scopes: readonly Scope[]): string {
  const { construct, args } = place;
  const idsIn = (scope: Scope): string[] =>
    (construct === RANGE ? blockOf(args, scope) : [locate(place, scope)]).flatMap(
      (field) => scope.scene.state[field]?.id ?? [],
    );
  const [ids = [], ...others] = scopes.map(idsIn);
  if (ids.length > 0 && ids.length < 5 && others.every((other) => other.join() === ids.join())) return LIST.format(ids);
  const [first, second] = args.map(({ value }) => value as number | string) as [number | string, number | string];
  const kind = (id: string): string => id.replace(/\d+/g, '') || id;
  if (construct === FIELD) return String(first);
  if (construct === LOWEST)
    return `the ${second === 0 ? 'latest' : 'previous'} ${typeof first === 'string' ? kind(first) : 'entry in this column'}`;
  const rows = typeof first === 'number' ? steps(first, 'row', 'above', 'below') : '';
  const columns = typeof second === 'number' ? steps(second, 'column', 'to the left', 'to the right') : '';
  if (construct !== CELL)
    return `the numbers in ${first === '' ? (columns ? `the column ${columns}` : 'this column') : rows ? `the row ${rows}` : 'this row'}`;
  if (typeof first === 'string') return `the ${kind(first)} ${columns || 'in this column'}`;
  return typeof second === 'string'
    ? `the ${kind(second)} ${rows || 'in this row'}`
    : `the box ${[rows, columns].filter(Boolean).join(' and ')}`;
}

function steps(by: number, unit: string, before: string, after: string): string {
  return by === 0 ? '' : `${Math.abs(by) > 1 ? `${Math.abs(by)} ${unit}s ` : ''}${by < 0 ? before : after}`;
}
