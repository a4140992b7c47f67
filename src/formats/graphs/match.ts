import { type Action, isDone } from '../../perception/state.ts';
import { compileFormula, evaluate, type Scope, scopeOf, type Variables } from './formula/evaluate.ts';
import { toRational } from './formula/numbers.ts';
import { compare, RELATIONS, toNumber, toText } from './formula/values.ts';
import { type Edge, isPressing, isWriting, type Matcher } from './graph.ts';
import { matchesRegex } from './regex.ts';

/** What the matchers of a graph see besides the step itself. */
export interface Context {
  readonly variables: Variables;
  readonly caseInsensitive: boolean;
}

export function scopeFor({ selection, actionType, input }: Action, variables: Variables): Scope {
  return scopeOf(variables, { selection, action: actionType, input: input.trim() });
}

export function matchesEdge(edge: Edge, action: Action, context: Context): boolean {
  if (!matchesPart(edge, 'selection', action, context)) return false;
  // Tutors disagree about the action type and the input of Done.
  if (isDone(action)) return true;
  const { action: type } = edge;
  const sameKind =
    type.type === 'exact' && [isWriting, isPressing].some((is) => is(type.text) && is(action.actionType));
  return (sameKind || matchesPart(edge, 'action', action, context)) && matchesPart(edge, 'input', action, context);
}

export function matchesPart(
  edge: Edge,
  part: 'selection' | 'action' | 'input',
  action: Action,
  context: Context,
): boolean {
  const matcher = edge[part];
  const text = action[part === 'action' ? 'actionType' : part].trim();
  const fold = (each: string): string => (context.caseInsensitive ? each.toLowerCase() : each);
  switch (matcher.type) {
    case 'any':
      return true;
    case 'unknown':
      return false;
    case 'exact':
      return fold(matcher.text) === fold(text);
    case 'regex':
    case 'wildcard':
      return matchesRegex(patternOf(matcher), text, context.caseInsensitive);
    case 'range':
      return toRational(matcher.low) <= toRational(text) && toRational(text) <= toRational(matcher.high);
    case 'formula': {
      const value = evaluate(matcher.text, scopeFor(action, context.variables));
      if (matcher.relation === 'boolean') return value === true || value === 'true';
      if (value === undefined || value === null || Number.isNaN(value)) return false;
      // CTAT does not take 200/2 for 100.
      const number = Number.isInteger(value) ? toNumber(text) : toRational(text);
      const order =
        typeof value === 'number' ? compare(number, value) : compare(fold(text), fold(toText(value).trim()));
      return relationOf(matcher.relation)?.(order) ?? false;
    }
  }
}

function relationOf(name: string): ((order: number) => boolean) | undefined {
  return RELATIONS.get(name === '=' ? '==' : name);
}

/** A regex or wildcard matcher's text as a regular expression. */
export function patternOf({ type, text }: { type: string; text: string }): string {
  return type === 'wildcard' ? text.replace(/[\\^$.+?()[\]{}|]/g, '\\$&').replaceAll('*', '.*') : text;
}

/** Why no step can ever match an edge, if that is so. */
export function faultOf(edge: Edge): string | undefined {
  const faultOfMatcher = (matcher: Matcher): string | undefined => {
    if (matcher.type === 'unknown') return `the matcher ${matcher.text} is not supported`;
    if (matcher.type !== 'formula') return undefined;
    if (matcher.relation !== 'boolean' && !relationOf(matcher.relation))
      return `the relation ${matcher.relation} is not supported`;
    const formula = compileFormula(matcher.text);
    return typeof formula === 'string' ? formula : undefined;
  };
  if (edge.selection.type === 'exact' && edge.selection.text === '') return 'it names no field';
  return faultOfMatcher(edge.selection) ?? faultOfMatcher(edge.action) ?? faultOfMatcher(edge.input);
}
