import { InputError } from '../../../base/errors.ts';
import { memoized } from '../../../base/memo.ts';
import { FUNCTIONS } from './functions.ts';
import { type Formula, parseFormula } from './parse.ts';
import {
  bounded,
  compare,
  type Fields,
  isList,
  isNumeric,
  RELATIONS,
  type Scalar,
  toNumber,
  toText,
  type Value,
} from './values.ts';

export type Variables = Pick<ReadonlyMap<string, Value>, 'get'>;

/** What a formula reads, and where its assignments go. */
export interface Scope {
  readonly outer: Variables;
  readonly own: Map<string, Value>;
}

export function scopeOf(outer: Variables, own: Readonly<Record<string, Value>> = {}): Scope {
  return { outer, own: new Map(Object.entries(own)) };
}

/** A formula that can be interpreted, or the reason why the text is not one. */
export const compileFormula = memoized((source): Formula | string => {
  try {
    const formula = parseFormula(source);
    const unknown = nodesOf(formula).find(({ kind, names }) => kind === 'call' && !FUNCTIONS.has(names[0]!));
    return unknown ? `the function ${unknown.names[0]} is not supported` : formula;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
});

/** A formula and all its parts, outermost first. */
export function nodesOf(formula: Formula): Formula[] {
  return [formula, ...formula.parts.flatMap(nodesOf)];
}

/** The formula's value, or `undefined` where it is faulty or has none. Nothing is ever run as code. */
export function evaluate(source: string | Formula, scope: Scope): Value | undefined {
  const formula = typeof source === 'string' ? compileFormula(source) : source;
  try {
    return typeof formula === 'string' ? undefined : interpret(formula, scope);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** A message with each `<%= formula %>` filled in, or `undefined` if one of them has no value. */
export function fillIn(message: string, scope: Scope): string | undefined {
  const [head, ...rest] = message.split('<%=');
  let filled = head!;
  for (const piece of rest) {
    const end = piece.indexOf('%>');
    const value = end < 0 ? '<%=' : evaluate(piece.slice(0, end), scope);
    if (value === undefined) return undefined;
    filled += toText(value) + piece.slice(end < 0 ? 0 : end + 2);
  }
  return filled;
}

function interpret(formula: Formula, scope: Scope): Value {
  const { kind, names, parts } = formula;
  const name = names[0]!;
  const part = (i: number): Value => interpret(parts[i]!, scope);
  const all = (): Value[] => parts.map((_, i) => part(i));
  switch (kind) {
    case 'literal':
      return formula.value ?? null;
    case 'variable':
      return lookUp(name, scope) ?? null;
    case 'member':
      // `link7.input` and `table.R0C0` are names of variables.
      return lookUp(formula.source, scope) ?? memberOf(part(0), name);
    case 'assign':
      scope.own.set(name, part(0));
      return scope.own.get(name)!;
    case 'unary':
      if (name === 'typeof') return typeOf(part(0));
      return name === '!' ? !part(0) : toNumber(part(0)) * (name === '-' ? -1 : 1);
    case 'choice':
      return part(part(0) ? 1 : 2);
    case 'chain':
      return interpretChain(formula, scope);
    case 'list':
      return bounded(all().map((item) => (item instanceof Map ? (item as Fields) : scalar(item))));
    case 'object':
      return bounded(new Map(all().map((value, i) => [names[i]!, scalar(value)])));
    case 'call': {
      const result = bounded(FUNCTIONS.get(name)!(...all()));
      // Lists never change in place, since earlier steps share them.
      if (name === 'push' && parts[0]?.kind === 'variable') scope.own.set(parts[0].source, result);
      return result;
    }
  }
}

function lookUp(name: string, { own, outer }: Scope): Value | undefined {
  if (name === 'Math.PI') return Math.PI;
  return own.has(name) ? own.get(name) : outer.get(name);
}

/** A field that holds a number counts as one: graphs test for an entry this way. */
function typeOf(value: Value): string {
  return value === null ? 'undefined' : isNumeric(value) ? 'number' : typeof value;
}

function memberOf(owner: Value, name: string): Value {
  if (owner instanceof Map) return (owner as Fields).get(name) ?? null;
  return name === 'length' ? (isList(owner) ? owner : toText(owner)).length : null;
}

function scalar(value: Value): Scalar {
  if (value !== null && typeof value === 'object') throw new InputError('lists and objects cannot be nested');
  return value;
}

function interpretChain({ names, parts }: Formula, scope: Scope): Value {
  // Fields hold text, so `+` adds whatever reads as numbers. Only quoted text makes it join them.
  let quoted = typeof parts[0]!.value === 'string';
  let left = interpret(parts[0]!, scope);
  for (const [i, operator] of names.entries()) {
    if ((operator === '&&' && !left) || (operator === '||' && left)) return left;
    const right = interpret(parts[i + 1]!, scope);
    quoted ||= typeof parts[i + 1]!.value === 'string';
    left = operate(operator, left, right, quoted);
  }
  return left;
}

function operate(operator: string, left: Value, right: Value, quoted: boolean): Value {
  const [a, b] = [toNumber(left), toNumber(right)];
  switch (operator) {
    case '+':
      if (left === null || right === null) return Number.NaN;
      return !quoted && isNumeric(left) && isNumeric(right) ? a + b : bounded(toText(left) + toText(right));
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '/':
      return a / b;
    case '%':
      return a % b;
    default: {
      const relation = RELATIONS.get(operator);
      return relation ? relation(compare(left, right)) : right;
    }
  }
}
