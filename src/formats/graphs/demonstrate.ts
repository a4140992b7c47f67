import type { Action, Field } from '../../perception/state.ts';
import { undated } from '../spreadsheet/damage.ts';
import { compileFormula, evaluate, fillIn, nodesOf, type Scope, scopeOf } from './formula/evaluate.ts';
import type { Formula } from './formula/parse.ts';
import { toText } from './formula/values.ts';
import { type Edge, type Matcher, VARIABLE } from './graph.ts';
import { type Context, matchesEdge, patternOf } from './match.ts';
import { matchesRegex, regexSamples } from './regex.ts';

/** Tried last, for formulas that describe the answer without holding it, such as "a factor of 12". */
const GUESSES = ['x', 'y', 'n', ...Array.from({ length: 101 }, (_, i) => String(i))];
/** This bounds the work on a huge formula. */
const MAX_CANDIDATES = 500;

/** The field that an edge is about, and its action type, as far as they can be told without tracing. */
export function targetOf({ selection, action, demonstrated }: Edge): Omit<Action, 'input'> {
  const named = (matcher: Matcher, shown: string): string => {
    if (matcher.type === 'exact') return matcher.text;
    if (matcher.type !== 'regex' && matcher.type !== 'wildcard') return shown;
    return matchesRegex(patternOf(matcher), shown, true) ? shown : regexSamples(patternOf(matcher))[0]!;
  };
  return { selection: named(selection, demonstrated.selection), actionType: named(action, demonstrated.actionType) };
}

/** A step in a field that the edge accepts, in the most natural spelling that works. */
export function demonstrate(
  edge: Edge,
  { id, options = [] }: Pick<Field, 'id' | 'options'>,
  context: Context,
): Action | undefined {
  const { actionType } = targetOf(edge);
  for (const input of candidates(edge, options, scopeOf(context.variables, { selection: id }))) {
    const action = { selection: id, actionType, input: input.trim() };
    if (matchesEdge(edge, action, context)) return action;
  }
  return undefined;
}

/** The author's own input is often unusable: empty, a placeholder, formula text, or a fraction turned into a date. */
function* candidates(edge: Edge, options: readonly string[], scope: Scope): Generator<string> {
  const { input: matcher } = edge;
  const shown = edge.demonstrated.input;
  if (matcher.type === 'exact') {
    yield matcher.text;
    return;
  }
  yield* undated(shown);
  if (shown !== '' && !VARIABLE.test(shown)) yield shown;
  if (matcher.type === 'any') yield shown;
  if (matcher.type === 'range') yield matcher.low;
  if (matcher.type === 'regex' || matcher.type === 'wildcard') {
    yield* regexSamples(patternOf(matcher)).filter((sample) => sample.trim() !== '');
  }
  yield* options;
  if (matcher.type === 'formula') {
    const parts = [matcher.text, shown, edge.replacement ?? ''].flatMap((source) => answersIn(compileFormula(source)));
    const values = parts.slice(0, MAX_CANDIDATES).map((part) => ({ part, value: evaluate(part, scope) }));
    const texts = values.flatMap(({ value }) =>
      value === undefined || typeof value === 'boolean' ? [] : toText(value),
    );
    const patterns = /regExMatch|matches\(/.test(matcher.text) ? texts.flatMap(regexSamples) : [];
    const arithmetic = values
      .map(({ part }) => part.source.replace(/\s/g, ''))
      .filter((text) => /^[-+*/().\d]+$/.test(text));
    yield* [...patterns, ...texts, ...arithmetic, ...writtenForms(values.map(({ value }) => value))].filter(Boolean);
  }
  const hint = fillIn(edge.hints.at(-1) ?? '', scope) ?? '';
  yield* hint
    .slice(0, MAX_CANDIDATES)
    .split(/["']|[.,]?(?:\s|$)/)
    .filter(Boolean)
    .reverse();
  yield* GUESSES;
  yield '';
}

/** The parts of a formula that do not read the input, outermost first. */
function answersIn(formula: Formula | string): Formula[] {
  if (typeof formula === 'string') return [];
  const free = (part: Formula): boolean =>
    !nodesOf(part).some(({ source, kind }) => source === 'input' || kind === 'assign');
  const outermost = (part: Formula): Formula[] => (free(part) ? [part] : part.parts.flatMap(outermost));
  const whole = outermost(formula);
  return [...whole.filter(({ kind }) => kind !== 'list'), ...whole.flatMap((part) => nodesOf(part).slice(1))];
}

/** A formula may ask for its numbers in a form: as money, as a fraction, as a piece of arithmetic, or as a point. */
function writtenForms(values: readonly unknown[]): string[] {
  const numbers = values.filter((value) => typeof value === 'number').slice(0, 8);
  const pairs = numbers.flatMap((a) => numbers.map((b) => [toText(a), toText(b)]));
  return [
    ...numbers.map((number) => number.toFixed(2)),
    ...['/', '*', '+', '-'].flatMap((operator) => pairs.map((pair) => pair.join(operator))),
    ...pairs.map(([x, y]) => `{"x":${x},"y":${y}}`),
  ];
}
