/** The constructs that turn values into text, and put texts together. The search proposes them from the output. */
import { filled } from '../../../grammar/induction/forms.ts';
import { orderOf, parseFormat, type Rounding, ratioOf, spelled, writeDecimal } from '../../../perception/numerals.ts';
import { raised } from '../../../perception/powers.ts';
import { exactFormat, writeNumber, writeTerms } from '../../../perception/spelling.ts';
import { type Construct, define, defineControl, evaluate, type Program, type Scope } from './program.ts';

const topDown = { topDown: true };
const LARGEST_UNDER_A_ROOT = 1e9;

/** The value of a program on whole numbers of any size, where all its parts are exact. */
function exactly(program: Program, scope: Scope): bigint | undefined {
  const estimate = evaluate(program, scope) as number | undefined;
  if (Number.isSafeInteger(estimate)) return BigInt(estimate!);
  const inputs = program.construct.exact ? program.args.map((arg) => exactly(arg, scope)) : [undefined];
  return inputs.includes(undefined) ? undefined : program.construct.exact!(inputs[0]!, inputs[1]!);
}

/** A construct that writes its first input. Past the precision of floating point, that is worked out exactly. */
function writer(name: string, write: (value: number, how: string, scope: Scope) => string | undefined): Construct {
  return defineControl(name, ['number', 'text'], 'text', '{0}', ([program, how], scope) => {
    const value = evaluate(program!, scope) as number | undefined;
    if (value === undefined || Math.abs(value) <= Number.MAX_SAFE_INTEGER)
      return value === undefined ? value : write(value, how!.value as string, scope);
    const { syntax } = scope.scene.reader;
    const digits = exactly(program!, scope)?.toString().replace('-', '');
    return digits && spelled(digits, value < 0, parseFormat(how!.value as string) ?? exactFormat(syntax), syntax);
  });
}

function decimal(value: number, pattern: string, { scene }: Scope): string | undefined {
  const format = parseFormat(pattern);
  return format && writeDecimal(value, format, scene.reader.syntax);
}

function toPlaces(value: number, places: number, rounding: Rounding, { scene }: Scope): string | undefined {
  const { syntax } = scene.reader;
  const format = { ...exactFormat(syntax), fewestPlaces: places, mostPlaces: places, rounding };
  return Number.isInteger(places) && places >= 0 && places <= 15 ? writeDecimal(value, format, syntax) : undefined;
}

/** A number whose square is a ratio, as an amount of the root of a whole number with no square in it. */
function surd(value: number, root: string, term: string, style: string, { scene }: Scope): string | undefined {
  const [top, bottom] = ratioOf(value * value) ?? [];
  if (top === undefined || top * bottom! > LARGEST_UNDER_A_ROOT) return undefined;
  let under = top * bottom!;
  for (let factor = 2; factor * factor <= under; factor++)
    while (under % (factor * factor) === 0) under /= factor * factor;
  const amount = under > 1 ? value / Math.sqrt(under) : value;
  return writeTerms(
    [{ amount, unit: under > 1 ? filled(root, String(under)) : '' }],
    { term, list: '□ □' },
    style,
    scene,
  );
}

function scientific(value: number, form: string, pattern: string, scope: Scope): string | undefined {
  const places = parseFormat(pattern)?.mostPlaces ?? Infinity;
  const order = orderOf(places === Infinity ? value : Number(value.toPrecision(places + 1)));
  const [first, power] = [decimal(value / 10 ** order, pattern, scope), decimal(order, '0', scope)];
  return first && power && filled(form, first, power);
}

function inBase(value: number, base: number, fewestDigits: number): string | undefined {
  const isWritable = Number.isSafeInteger(value) && value >= 0 && Number.isInteger(base) && base >= 2 && base <= 36;
  return isWritable && fewestDigits <= 64 ? value.toString(base).toUpperCase().padStart(fewestDigits, '0') : undefined;
}

/** A number as the notation writes it, in a style that may be empty. */
export const SPELL: Construct = writer('SPELL', (value, style, { scene }) => writeNumber(value, style, scene));
export const TEXT: Construct = writer('TEXT', decimal);
export const FIXED: Construct = define(
  'FIXED',
  ['number', 'number'],
  'text',
  '{0} to {1} decimal places',
  (value, places, scope) => toPlaces(value, places, 'nearest', scope),
  topDown,
);
export const FIGURES: Construct = define(
  'FIGURES',
  ['number', 'number'],
  'text',
  '{0} to {1} significant figures',
  (value, figures, scope) => toPlaces(value, figures - 1, 'figures', scope),
  topDown,
);
export const SURD: Construct = define('SURD', ['number', 'text', 'text', 'text'], 'text', '{0}', surd, topDown);
export const SCIENTIFIC: Construct = define(
  'SCIENTIFIC',
  ['number', 'text', 'text'],
  'text',
  '{0}',
  scientific,
  topDown,
);
export const BASE: Construct = define(
  'BASE',
  ['number', 'number', 'number'],
  'text',
  '{0} in base {1}',
  inBase,
  topDown,
);
export const RAISED: Construct = define(
  'RAISED',
  ['number'],
  'text',
  '{0}',
  (count) => (Number.isSafeInteger(count) ? raised(count) : undefined),
  topDown,
);
export const SPELL_TERMS: Construct = define(
  'SPELL',
  ['terms', 'text', 'text', 'text'],
  'text',
  '{0}',
  (terms, term, list, style, { scene }) => writeTerms(terms, { term, list }, style, scene),
  topDown,
);
export const CONCATENATE: Construct = define('&', ['text', 'text'], 'text', '{0}, then {1}', (a, b) => a + b, topDown);
export const JOIN: Construct = define(
  'JOIN',
  ['texts', 'text'],
  'text',
  '{0}',
  (all, separator) => all.join(separator),
  topDown,
);
/** The answer that stands beside a key in two lists. */
export const SWITCH: Construct = define(
  'SWITCH',
  ['text', 'texts', 'texts'],
  'text',
  'what goes with {0}',
  (key, keys, answers) => answers[keys.indexOf(key)],
  topDown,
);

export const WRITING: readonly Construct[] = [
  SPELL,
  TEXT,
  FIXED,
  FIGURES,
  SURD,
  SCIENTIFIC,
  BASE,
  RAISED,
  SPELL_TERMS,
  CONCATENATE,
  JOIN,
  SWITCH,
];
