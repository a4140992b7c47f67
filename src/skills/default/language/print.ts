/** The text form of programs, which reads like a spreadsheet's formulas. `parse.ts` reads it back. */
import { NEGATE, SQUARE } from './arithmetic.ts';
import { INFIXES, SIGN_LEVEL } from './infixes.ts';
import { CONSTRUCTS } from './language.ts';
import { VALUE } from './nodes.ts';
import { FIELD } from './places.ts';
import type { Program, Value } from './program.ts';
import { SPELL } from './writing.ts';

export function printFormula(program: Program): string {
  return print(isPlainlySpelled(program) ? program.args[0]! : program, 0);
}

/** How tightly a program holds together when it is written out. */
export function levelOf({ construct, args, value }: Program): number {
  if (construct === SQUARE) return INFIXES.length - 1;
  if (typeof value === 'number' ? value < 0 : construct.name === NEGATE.name && args.length === 1) return SIGN_LEVEL;
  const level = INFIXES.findIndex((names) => names.includes(construct.name));
  return level < 0 ? INFIXES.length : level;
}

function print(program: Program, least: number): string {
  const { construct, value } = program;
  const level = levelOf(program);
  const args = program.args.map((arg, i) => (isImplied(program, i) ? arg.args[0]! : arg));
  let text: string;
  if (value !== undefined) text = printValue(value);
  else if (construct === FIELD) text = `[${String(args[0]!.value).replaceAll(']', ']]')}]`;
  else if (construct === SQUARE) text = `${print(args[0]!, level + 1)}^2`;
  else if (level === SIGN_LEVEL) text = `-${print(args[0]!, args[0]!.value === undefined ? level + 1 : Infinity)}`;
  else if (level === INFIXES.length) text = `${construct.name}(${args.map((arg) => print(arg, 0)).join(', ')})`;
  else {
    const gap = construct.name === '^' ? '' : ' ';
    text = [print(args[0]!, gap ? level : level + 1), construct.name, print(args[1]!, level + 1)].join(gap);
  }
  return level < least ? `(${text})` : text;
}

/** A text where only a number will do is read for its value, and a number where only a text will do is spelled. */
function isImplied({ construct, args }: Program, input: number): boolean {
  const arg = args[input]!;
  if (arg.construct !== VALUE && !isPlainlySpelled(arg)) return false;
  const other = arg.args[0]!.construct.output;
  return CONSTRUCTS.every(({ name, inputs }) => name !== construct.name || inputs[input] !== other);
}

function isPlainlySpelled({ construct, args }: Program): boolean {
  return construct === SPELL && args[1]!.value === '';
}

function printValue(value: Value): string {
  if (Array.isArray(value)) return `{${value.map(printValue).join(', ')}}`;
  return typeof value === 'string' ? `"${value.replaceAll('"', '""')}"` : String(value).toUpperCase();
}
