/**
 * Working an expression out from its innermost parts, at any depth. Two lists say what each of its forms means: the
 * name of a construct, a number for a word, `LIST` to gather, or nothing for mere brackets. A form binds as tightly as its meaning does in formulas.
 */
import { groupBy } from '../../../base/counting.ts';
import { type Chain, chainOf, type Operand } from '../../../perception/operations.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { COUNTED } from './counted.ts';
import { INFIXES, SIGN_LEVEL } from './infixes.ts';
import { LISTS } from './lists.ts';
import { AT_LEAST, AT_MOST, EQUAL, UNEQUAL } from './logic.ts';
import { POWERS } from './powers.ts';
import { type Construct, define, type Scope, type Value } from './program.ts';

export type Folded = 'number' | 'numbers' | 'terms';
export const GATHER = 'LIST';

/** The constructs that a form may stand for. */
export const MEANINGS: readonly Construct[] = [ARITHMETIC, LISTS, COUNTED, POWERS, [EQUAL, UNEQUAL, AT_MOST, AT_LEAST]]
  .flat()
  .filter(({ inputs, output }) => inputs.length > 0 && [...inputs, output].every((type) => !type.startsWith('text')));

const byName = groupBy(MEANINGS, ({ name }) => name);

function typeOf(value: Value): Folded {
  return typeof value === 'number' ? 'number' : typeof (value as unknown[])[0] === 'object' ? 'terms' : 'numbers';
}

function asTerms(value: Value): Value {
  return typeof value === 'number' ? [{ amount: value, unit: '' }] : value;
}

/** The construct of that name that takes these values: as they are, as terms, as one list, or two at a time. */
function applied(name: string, values: readonly Value[], scope: Scope): Value | undefined {
  const types = values.map(typeOf);
  const taking = (inputs: readonly string[]): Construct | undefined =>
    byName
      .get(name)
      ?.find((each) => each.inputs.length === inputs.length && each.inputs.every((type, i) => type === inputs[i]));
  const isAllNumbers = types.every((type) => type === 'number');
  if (name === '') return values.length === 1 ? values[0] : undefined;
  if (name === GATHER) return isAllNumbers ? (values as number[]) : undefined;
  const exact = taking(types);
  if (exact) return exact.output === 'truth' ? Number(exact.apply(...values)) : exact.apply(...values, scope);
  if (values.length === 2 && types.includes('terms') && !types.includes('numbers'))
    return taking(['terms', 'terms'])?.apply(...values.map(asTerms), scope);
  if (isAllNumbers && taking(['numbers'])) return taking(['numbers'])!.apply(values);
  const front = values.length > 2 ? applied(name, values.slice(0, -1), scope) : undefined;
  return front === undefined ? undefined : applied(name, [front, values.at(-1)!], scope);
}

export function fold(chain: Chain, meaningOf: (form: string) => string | undefined, scope: Scope): Value | undefined {
  let at = 0;
  const apply = (form: string, values: readonly (Value | undefined)[]): Value | undefined => {
    const name = meaningOf(form);
    return name === undefined || values.includes(undefined) ? undefined : applied(name, values as Value[], scope);
  };
  const workedOut = (operand: Operand): Value | undefined => {
    if (operand.kind === 'number') return operand.value;
    if (operand.kind === 'whole')
      return apply(
        operand.form,
        operand.parts.map((part) => fold(part, meaningOf, scope)),
      );
    const meaning = meaningOf(operand.form);
    return meaning === undefined ? [{ amount: 1, unit: operand.form }] : Number(meaning);
  };
  const from = (least: number): Value | undefined => {
    const first = chain[at++]!;
    let value = first.kind === 'prefix' ? apply(first.form, [from(SIGN_LEVEL)]) : workedOut(first as Operand);
    for (let next = chain[at]; next?.kind === 'infix' || next?.kind === 'postfix'; next = chain[at]) {
      const name = meaningOf(next.form) ?? '';
      const level =
        next.kind === 'postfix'
          ? Infinity
          : Math.max(
              1,
              INFIXES.findIndex((names) => names.includes(name)),
            );
      if (level < least) break;
      at++;
      value = apply(next.form, next.kind === 'postfix' ? [value] : [value, from(level + 1)]);
    }
    return value;
  };
  return from(0);
}

/** A lone letter stands for itself, and any other word only if it is given a meaning. */
export function isOperandAmong(words: readonly string[]): (word: string) => boolean {
  return (word) => word.length === 1 || words.includes(word);
}

export function asType(value: Value | undefined, type: Folded): Value | undefined {
  const wanted = value !== undefined && type === 'terms' ? asTerms(value) : value;
  return wanted !== undefined && (typeOf(wanted) === type || (type === 'terms' && String(wanted) === ''))
    ? wanted
    : undefined;
}

function folding(name: string, type: Folded): Construct {
  const apply = (text: string, forms: readonly string[], names: readonly string[], scope: Scope): never => {
    const chain = chainOf(scope.scene.reader.read(text), isOperandAmong(forms));
    return asType(chain && fold(chain, (form) => names[forms.indexOf(form)], scope), type) as never;
  };
  return define(name, ['text', 'texts', 'texts'], type, '{0} worked out', apply, { topDown: true });
}

export const FOLD: Readonly<Record<Folded, Construct>> = {
  number: folding('FOLD', 'number'),
  numbers: folding('FOLDLIST', 'numbers'),
  terms: folding('FOLDTERMS', 'terms'),
};

export const FOLDS: readonly Construct[] = Object.values(FOLD);
