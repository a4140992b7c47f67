import type { Term, WrittenTerm } from '../../../perception/terms.ts';
import type { Scene } from '../scene.ts';

/** What each type holds. A text is also a node of its own parse. */
interface Values {
  number: number;
  text: string;
  truth: boolean;
  numbers: readonly number[];
  texts: readonly string[];
  terms: readonly Term[];
  /** A row or a column: so many from the field being written, or the one that holds a named field. */
  line: number | string;
}
export type Type = keyof Values;
export type Value = Values[Type];
export type ValueOf<T extends Type> = Values[T];

/** A term that a rule has picked, with the rest of what it could have picked from. */
export interface Item {
  readonly field: number;
  readonly term: WrittenTerm;
  /** The terms of its own field, and of the other fields. */
  readonly own: readonly Term[];
  readonly others: readonly Term[];
}

/** Everything that a program can look at. */
export interface Scope {
  readonly scene: Scene;
  /** The field to be written. */
  readonly target: number;
  readonly item?: Item | undefined;
  /** Inside a loop: the element at hand, and its position from 1. */
  readonly it?: Value | undefined;
  readonly position?: number | undefined;
  /** What the loop has made of the elements before. */
  readonly earlier?: readonly Value[] | undefined;
}

/** Constant inputs that are worth trying, with the bits that it takes to choose them. */
export interface Setting {
  readonly constants: readonly Value[];
  readonly bits: number;
}

/** One word of the language. Listing one in its file is all that it takes for the search to compose it. */
export interface Construct {
  /** Its name in formulas. Several may share one, if their inputs differ. */
  readonly name: string;
  /** The name with the input types: its key in the table of priors. */
  readonly id: string;
  readonly inputs: readonly Type[];
  readonly output: Type;
  /** How a teacher says it. `{0}` stands for the first input. */
  readonly words: string;
  /** The meaning. It takes the inputs, and then the scope. `undefined` or NaN where it does not apply. */
  // biome-ignore lint/suspicious/noExplicitAny: `define` checks each meaning against its own types
  readonly apply: (...inputs: any[]) => Value | undefined;
  /** The meaning of a construct that decides itself which inputs to work out, and in what scope. */
  readonly control?: (args: readonly Program[], scope: Scope) => Value | undefined;
  /** The last `count` inputs are constants, which `suggest` draws from the values of the first. */
  // biome-ignore lint/suspicious/noExplicitAny: as above
  readonly settings?: { readonly count: number; suggest(values: readonly any[], scope: Scope): readonly Setting[] };
  readonly symmetric?: boolean;
  /** For each input of a numeric construct: what it must be, given the result and the other input. Monotonic. */
  readonly inverses?: readonly (((result: number, other: number) => number) | undefined)[];
  /** The result is never negative, and with `even`, an input and its negative give the same. */
  readonly sign?: 'positive' | 'even';
  /** The meaning on whole numbers of any size. */
  readonly exact?: (a: bigint, b: bigint) => bigint | undefined;
  /** Its result is for testing, and no other construct is applied to it. */
  readonly isFinal?: boolean;
  /** Only a search from the output proposes it. */
  readonly topDown?: boolean;
}

export interface Program {
  readonly construct: Construct;
  readonly args: readonly Program[];
  /** A constant's value. */
  readonly value?: Value;
}

type Inputs<Types extends readonly Type[]> = { -readonly [At in keyof Types]: Values[Types[At]] };
type Traits = Partial<Omit<Construct, 'name' | 'id' | 'inputs' | 'output' | 'words' | 'apply'>>;

export function define<const Types extends readonly Type[], Output extends Type>(
  name: string,
  inputs: Types,
  output: Output,
  words: string,
  apply: (...inputs: [...Inputs<Types>, Scope]) => Values[Output] | undefined,
  traits: Traits = {},
): Construct {
  const { control, settings, symmetric, inverses, sign, exact, isFinal, topDown } = traits;
  const id = `${name}(${inputs.join()})`;
  // Every construct has every key, so that the search's inner loops see objects of one shape.
  return {
    name,
    id,
    inputs,
    output,
    words,
    apply,
    control,
    settings,
    symmetric,
    inverses,
    sign,
    exact,
    isFinal,
    topDown,
  } as Construct;
}

/** A construct that works out its own inputs. */
export function defineControl(
  name: string,
  inputs: readonly Type[],
  output: Type,
  words: string,
  control: NonNullable<Construct['control']>,
): Construct {
  return define(name, inputs, output, words, () => undefined, { control, topDown: true });
}

const CONSTANTS = Object.fromEntries(
  (['number', 'text', 'truth', 'numbers', 'texts'] as const).map((type) => [
    type,
    define('', [], type, '', () => undefined),
  ]),
);

export function constant(value: Value): Program {
  const type = Array.isArray(value) ? `${typeName(value[0])}s` : typeName(value);
  return { construct: CONSTANTS[type]!, args: [], value };
}

function typeName(value: unknown): string {
  return typeof value === 'number' ? 'number' : typeof value === 'boolean' ? 'truth' : 'text';
}

export function call(construct: Construct, ...args: readonly (Program | number | string)[]): Program {
  return { construct, args: args.map((arg) => (typeof arg === 'object' ? arg : constant(arg))) };
}

/** A program's value, or `undefined` if some part of it does not apply. */
export function evaluate({ construct, args, value }: Program, scope: Scope): Value | undefined {
  if (value !== undefined) return value;
  if (construct.control) return construct.control(args, scope);
  let result: Value | undefined;
  if (args.length === 0) result = construct.apply(scope);
  else if (args.length < 3) {
    const first = evaluate(args[0]!, scope);
    if (first === undefined) return undefined;
    const second = args.length === 1 ? scope : evaluate(args[1]!, scope);
    result = second === undefined ? undefined : construct.apply(first, second, scope);
  } else {
    const inputs = args.map((arg) => evaluate(arg, scope));
    result = inputs.includes(undefined) ? undefined : construct.apply(...inputs, scope);
  }
  return typeof result === 'number' && !Number.isFinite(result) ? undefined : result;
}

/** The program and all its parts, outermost first. */
export function partsOf(program: Program): Program[] {
  const parts: Program[] = [];
  const visit = (part: Program): void => {
    parts.push(part);
    part.args.forEach(visit);
  };
  visit(program);
  return parts;
}

/** The program with one part replaced. */
export function replaced(program: Program, part: Program, by: Program): Program {
  if (program === part) return by;
  const args = program.args.map((arg) => replaced(arg, part, by));
  return args.every((arg, i) => arg === program.args[i]) ? program : { construct: program.construct, args };
}
