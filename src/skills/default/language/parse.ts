import { appendTo, distinct } from '../../../base/counting.ts';
import { InputError } from '../../../base/errors.ts';
import { LIMITS } from '../../../base/limits.ts';
import { remembered } from '../../../base/memo.ts';
import { NEGATE, POWER, SQUARE } from './arithmetic.ts';
import { INFIXES, SIGN_LEVEL } from './infixes.ts';
import { type Language, operatorName } from './language.ts';
import { VALUE } from './nodes.ts';
import { FIELD } from './places.ts';
import { type Construct, call, constant, type Program, type Type } from './program.ts';
import { SPELL } from './writing.ts';

const TOKEN =
  /\s*(?:((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)|"((?:[^"]|"")*)"|\[((?:[^\]]|\]\])*)\]|([\p{L}_][\p{L}\d_]*)|(<>|<=|>=|\S))/iuy;
/** As people type or paste them. */
const SPELLINGS: Readonly<Record<string, string>> = {
  '×': '*',
  '÷': '/',
  '−': '-',
  '≤': '<=',
  '≥': '>=',
  '≠': '<>',
  ';': ',',
};

const byName = remembered((language: Language) => {
  const named = new Map<string, Construct[]>();
  for (const construct of language)
    for (const name of distinct([construct.name, operatorName(construct)].map((each) => each.toUpperCase())))
      appendTo(named, name, construct);
  return named;
});

/**
 * Reads a formula. A field is `[name]`, or just its name. `fields` are the names that there are, so that letter case
 * need not match and a misspelt one is caught. Without them, any name in brackets is taken as it is.
 */
export function parseFormula(text: string, language: Language, fields?: readonly string[]): Program {
  let at = text.search(/[^\s=]|$/);
  let depth = 0;
  const fail = (message: string): never => {
    throw new InputError(`${message}, at character ${at + 1} of the formula`);
  };
  const peek = (): RegExpExecArray | null => {
    TOKEN.lastIndex = at;
    return TOKEN.exec(text);
  };
  const takes = (...marks: readonly string[]): string | undefined => {
    const written = peek()?.[5];
    const mark = marks.find((each) => each === (SPELLINGS[written ?? ''] ?? written));
    if (mark) at = TOKEN.lastIndex;
    return mark;
  };
  const listUpTo = (closer: string): Program[] => {
    if (takes(closer)) return [];
    const items = [expression(0)];
    while (takes(',')) items.push(expression(0));
    return takes(closer) ? items : fail(`expected ${closer}`);
  };
  const field = (name: string): Program => {
    const id =
      fields?.find((each) => each === name) ?? fields?.find((each) => each.toLowerCase() === name.trim().toLowerCase());
    return id !== undefined || !fields ? call(FIELD, id ?? name) : fail(`there is no field "${name}"`);
  };
  const apply = (name: string, args: readonly Program[]): Program => {
    const named = byName(language).get(name.toUpperCase()) ?? [];
    const exact = named.filter((construct) => construct.name === name);
    if (named.length === 0) fail(`there is no function ${name}`);
    return (
      resolved([...exact, ...named], args) ??
      fail(`${name} takes ${named.map(({ inputs }) => `(${inputs.join(', ')})`).join(' or ')}`)
    );
  };
  const operand = (): Program => {
    if (takes('(')) {
      const [inner, more] = listUpTo(')');
      return inner && !more ? inner : fail('expected one value in the brackets');
    }
    if (takes('{')) {
      const values = listUpTo('}').map(({ value }) => value);
      const isList = values.every((value) => typeof value === typeof values[0] && /number|string/.test(typeof value));
      return isList ? constant(values as string[]) : fail('a list holds only numbers, or only texts');
    }
    const [, number, quoted, bracketed, name] = peek() ?? [];
    if ((number ?? quoted ?? bracketed ?? name) === undefined) fail('expected a value');
    at = TOKEN.lastIndex;
    if (number !== undefined) return constant(Number(number));
    if (quoted !== undefined) return constant(quoted.replaceAll('""', '"'));
    if (bracketed !== undefined) return field(bracketed.replaceAll(']]', ']'));
    if (takes('(')) return apply(name!, listUpTo(')'));
    return /^(pi|π)$/i.test(name!) && !fields?.includes(name!) ? apply('PI', []) : field(name!);
  };
  const signed = (): Program => {
    if (!takes('-')) return expression(SIGN_LEVEL + 1);
    const isNumeral = peek()?.[1] !== undefined;
    const inner = expression(SIGN_LEVEL);
    return isNumeral && typeof inner.value === 'number' ? constant(-inner.value) : apply(NEGATE.name, [inner]);
  };
  const expression = (level: number): Program => {
    if (level === INFIXES.length) return operand();
    if (++depth > LIMITS.nesting * INFIXES.length) fail(`the formula is nested more than ${LIMITS.nesting} deep`);
    let left = level === SIGN_LEVEL ? signed() : expression(level + 1);
    for (let name = takes(...INFIXES[level]!); name; name = takes(...INFIXES[level]!)) {
      const right = expression(name === POWER.name ? SIGN_LEVEL : level + 1);
      left = name === POWER.name && right.value === 2 ? apply(SQUARE.name, [left]) : apply(name, [left, right]);
    }
    depth--;
    return left;
  };
  const program = expression(0);
  return peek() ? fail(`unexpected ${peek()![0].trim()}`) : program;
}

/** A program as one of another type, where it has a plain meaning as that. */
export function converted(program: Program, wanted: Type): Program | undefined {
  const { output } = program.construct;
  if (output === wanted || (wanted === 'line' && /number|string/.test(typeof program.value))) return program;
  if (output === 'text' && wanted === 'number') return call(VALUE, program);
  return output === 'number' && wanted === 'text' ? call(SPELL, program, '') : undefined;
}

/** The construct that needs the fewest conversions. One that is symmetric takes any number of inputs, in pairs. */
function resolved(named: readonly Construct[], args: readonly Program[]): Program | undefined {
  const fits = named.flatMap((construct) => {
    const inputs = args.map((arg, i) => converted(arg, construct.inputs[i] ?? 'truth'));
    const fitting = args.length === construct.inputs.length && !inputs.includes(undefined);
    return fitting ? { construct, args: inputs as Program[] } : [];
  });
  // A number is sooner compared as a number than as its spelling.
  const changes = (fit: Program): number =>
    fit.args.reduce((sum, arg, i) => sum + (arg === args[i] ? 0 : arg.construct === SPELL ? 3 : 2), 0);
  const [best] = fits.sort((a, b) => changes(a) - changes(b));
  const pair = !best && args.length > 2 ? resolved(named, args.slice(0, 2)) : undefined;
  return pair && (pair.construct.symmetric || pair.construct.output === 'truth')
    ? resolved(named, [pair, ...args.slice(2)])
    : best;
}
