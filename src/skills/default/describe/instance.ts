/** A program as it works out in one scope, without the choices and loops that it needs for others. */
import { ADD, ARITHMETIC, MULTIPLY, ROOT, SQRT, SQUARE, SUBTRACT } from '../language/arithmetic.ts';
import { IF_NUMBER, IF_TEXT } from '../language/logic.ts';
import { bestMatch, REWRITE } from '../language/loops.ts';
import { SIGNED } from '../language/nodes.ts';
import { call, constant, evaluate, type Program, type Scope } from '../language/program.ts';

/** A longer list is better summed up in words. */
const LONGEST_SPELLED_OUT = 8;

export function instanceOf(program: Program, scope: Scope): Program {
  const { construct } = program;
  const branch = branchTaken(program, scope);
  if (branch) return instanceOf(branch, scope);
  // A loop's body has a scope of its own.
  const args = program.args.map((arg, at) => (at > 0 && isLoop(program) ? arg : instanceOf(arg, scope)));
  const [first, second] = args as [Program, Program];
  const amounts = (part: Program): string => JSON.stringify(evaluate(part, scope), ['amount', 'unit']);
  if (/^(EXPAND|EXPANDALL|COMBINE)$/.test(construct.name) && amounts(program) === amounts(first)) return first;
  if (construct.id === 'COUNT(numbers)' && elementsOf(first, scope)) return constant(evaluate(program, scope)!);
  if (construct === ROOT && evaluate(second, scope) === 2) return call(SQRT, first);
  if (construct.name === 'HYPOT') return call(SQRT, call(ADD, call(SQUARE, first), call(SQUARE, second)));
  const joined = construct.name === 'PRODUCT' ? MULTIPLY : ADD;
  const elements = /^(SUM|PRODUCT)$/.test(construct.name)
    ? elementsOf(first, scope)
    : amountsAdded({ construct, args }, scope);
  return elements?.reduce((a, b) => call(joined, a, b)) ?? withSignsJoined({ ...program, args }, scope);
}

/** In `8x-12=4` a pupil adds 12, where a rule that reads the term with its sign subtracts -12. */
export function withSignsJoined(program: Program, scope: Scope): Program {
  const { construct } = program;
  const args = program.args.map((arg) => withSignsJoined(arg, scope));
  const term = (construct === ADD || construct === SUBTRACT) && args[1]!.construct === SIGNED ? args[1]! : undefined;
  const value = term && (evaluate(term, scope) as number);
  return value && value < 0 ? call(construct === ADD ? SUBTRACT : ADD, args[0]!, -value) : { ...program, args };
}

/** Nothing, unless the program is a choice. */
export function branchTaken({ construct, args }: Program, scope: Scope): Program | undefined {
  return construct === IF_TEXT || construct === IF_NUMBER ? args[evaluate(args[0]!, scope) ? 1 : 2] : undefined;
}

export function isLoop({ construct }: Program): boolean {
  return /^(MAP|FILTER|REWRITE|REWRITEALL)$/.test(construct.name);
}

/** The stretch of its text that a program rewrites, if that is what it does. */
export function rewrittenIn(
  { construct, args }: Program,
  scope: Scope,
): { text: string; start: number; end: number } | undefined {
  const source = construct === REWRITE ? (evaluate(args[0]!, scope) as string | undefined) : undefined;
  if (source === undefined) return undefined;
  const reading = scope.scene.reader.read(source);
  const match = bestMatch(args[1]!.value as string[], reading);
  if (!match) return undefined;
  const [start, end] = [reading.leaves[match.from]!.start, reading.leaves[match.to - 1]!.end];
  return { text: source.slice(start, end), start, end };
}

/** A short list of numbers as a program for each, where it is read from the fields or is arithmetic on such lists. */
export function elementsOf(list: Program, scope: Scope): Program[] | undefined {
  const { construct, args } = list;
  const values = construct.output === 'numbers' ? (evaluate(list, scope) as number[] | undefined) : undefined;
  if (!values?.length || values.length > LONGEST_SPELLED_OUT) return undefined;
  if (/^(LIST|NUMBERS|QUANTITIES|SIGNEDS|RANGE|AMOUNTS)$/.test(construct.name)) return values.map(constant);
  const each = ARITHMETIC.find(({ name, inputs }) => name === construct.name && inputs.length === args.length);
  const columns = args.map((arg) =>
    arg.construct.output === 'number' ? values.map(() => arg) : elementsOf(arg, scope),
  );
  if (!each || !columns.every((column) => column !== undefined)) return undefined;
  return values.map((_, i) => call(each, ...columns.map((column) => column[i]!)));
}

/** The amounts that a program adds up from several terms. */
function amountsAdded({ construct, args }: Program, scope: Scope): Program[] | undefined {
  if (!/^(AMOUNT|AMOUNTOF|HOWMANY)\(terms/.test(construct.id)) return undefined;
  const [terms = [], unit] = args.map((arg) => evaluate(arg, scope)) as [{ amount: number; unit: string }[]?, string?];
  const amounts = terms.filter((term) => unit === undefined || term.unit === unit).map(({ amount }) => amount);
  return amounts.length > 1 && amounts.length <= LONGEST_SPELLED_OUT ? amounts.map(constant) : undefined;
}
