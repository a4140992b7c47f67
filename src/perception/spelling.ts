import { bestOf, countOf, distinct } from '../base/counting.ts';
import { memoized } from '../base/memo.ts';
import { filled, HOLE, NUMBER_HOLE } from '../grammar/induction/forms.ts';
import type { Counting, Syntax } from '../grammar/induction/syntax.ts';
import { expressionsIn } from './expressions.ts';
import { type DecimalFormat, isWhole, NOISE, placesOf, ratioOf, signOf, writeDecimal } from './numerals.ts';
import type { Reader } from './reading.ts';
import { type Term, termsOf } from './terms.ts';

/** The ways in which notations differ in writing the same terms. Each is shown by what it would write. */
export const HABITS = [
  'ones', // 1a
  'minus-ones', // -1a
  'zeros', // 0a
  'inner-signs', // the sign goes with the number, wherever the form puts that
  'joined-signs', // a+-b
  'spaced-signs', // - 2a
  'amounts-first', // 2/3a, not 2a/3
  'positive-first', // 3-2a, not -2a+3
  'decimals', // 0.5
  'ratios', // 1/2
  'mixed', // 2 1/2
  'whole-ratios', // 2/1
] as const;
export type Habit = (typeof HABITS)[number];

/** How one rule writes, where that is not as the notation at large does. Its text form is such as `ones; no zeros`. */
export interface Style {
  readonly habits: ReadonlyMap<string, boolean>;
  readonly ratio: string | undefined;
}

/** What a writer goes by, apart from the style. */
export interface Setting {
  readonly reader: Reader;
  /** The problem at hand has a decimal in it. */
  readonly hasDecimal: boolean;
}

/** A longer decimal is written as a ratio, in a notation that has them. */
const MOST_PLACES = 6;
const PLAIN: Counting = { term: NUMBER_HOLE + HOLE, list: HOLE + HOLE };

const parseStyle: (text: string) => Style = memoized((text) => {
  const words = text.split('; ').filter(Boolean);
  const habits = words.map((word): [string, boolean] => [word.replace(/^no /, ''), !word.startsWith('no ')]);
  return { habits: new Map(habits), ratio: words.find((word) => word.includes(HOLE)) };
});

export function exactFormat({ usage }: Syntax): DecimalFormat {
  return { grouped: usage.groupsDigits, fewestDigits: 1, fewestPlaces: 0, mostPlaces: Infinity, rounding: 'nearest' };
}

/** A number as the notation writes it: a decimal or a ratio if it is not whole, whichever the problem uses. */
export function writeNumber(value: number, style: string, setting: Setting): string | undefined {
  const isPlain = Number.isInteger(value) && value >= 0 && value < 1000 && style === '';
  return isPlain ? String(value) : writeTerm({ amount: value, unit: '' }, PLAIN.term, parseStyle(style), setting);
}

export function writeTerms(
  all: readonly Term[],
  counting: Counting,
  text: string,
  setting: Setting,
): string | undefined {
  const style = parseStyle(text);
  const { syntax } = setting.reader;
  const has = (habit: Habit): boolean => hasHabit(habit, style, syntax);
  const kept = all.filter(({ amount }) => Math.abs(amount) > NOISE || has('zeros'));
  const swaps =
    has('positive-first') && kept.length === 2 && kept[0]!.amount < 0 && kept[1]!.amount > 0 && kept[1]!.unit === '';
  const terms = swaps ? kept.toReversed() : kept;
  const [open, separator, close] = counting.list.split(HOLE) as [string, string, string];
  if (terms.length === 0) return counting.list === PLAIN.list ? '' : '0';
  const signSeparates = !has('joined-signs') && open === '' && separator.trim() !== '';
  let written = '';
  for (const [i, { amount, unit }] of terms.entries()) {
    const bySign = i > 0 && amount < 0 && signSeparates;
    const own = writeTerm({ amount: bySign ? -amount : amount, unit }, counting.term, style, setting);
    if (own === undefined) return undefined;
    written += (i === 0 ? '' : bySign ? separator.replace(separator.trim(), signOf(syntax)) : separator) + own;
  }
  return terms.length > 1 ? open + written + close : written;
}

function writeTerm(
  { amount, unit }: Term,
  form: string,
  style: Style,
  { reader, hasDecimal }: Setting,
): string | undefined {
  const { syntax } = reader;
  const has = (habit: Habit): boolean => hasHabit(habit, style, syntax);
  const places = placesOf(amount) ?? Infinity;
  const prefersDecimal = hasDecimal ? places <= MOST_PLACES || !syntax.usage.writesRatios : !syntax.usage.writesRatios;
  const isDecimal = has('decimals') || (!has('ratios') && places < Infinity && prefersDecimal);
  const ratio = isDecimal || (places === 0 && !has('whole-ratios')) ? undefined : ratioOf(amount);
  const over = style.ratio ?? syntax.ratios[0];
  if (places === Infinity && (!ratio || !over)) return undefined;

  const isInner = has('inner-signs');
  const digits = (size: number): string => writeDecimal(size, exactFormat(syntax), syntax) ?? '';
  const signed = (number: string): string => (amount < 0 && isInner ? signOf(syntax) + number : number);
  const counted = (number: string): string => {
    const isOne =
      number === '1' && !has(amount < 0 ? 'minus-ones' : 'ones') && reader.read(unit).leaves[0]?.kind !== 'mark';
    if (unit === '' || isOne) return signed(unit || number);
    return form.indexOf(NUMBER_HOLE) < form.indexOf(HOLE)
      ? filled(form, signed(number), unit)
      : filled(form, unit, signed(number));
  };
  let text: string;
  if (!ratio || !over) text = digits(Math.abs(amount)) && counted(digits(Math.abs(amount)));
  else {
    const [top, bottom] = [Math.abs(ratio[0]), ratio[1]];
    const whole = has('mixed') ? Math.floor(top / bottom) : 0;
    const part = filled(over, digits(top - whole * bottom), digits(bottom));
    if (whole > 0) text = counted(`${digits(whole)}${over.startsWith(HOLE) ? ' ' : ''}${part}`);
    else text = unit && has('amounts-first') ? counted(part) : filled(over, counted(digits(top)), digits(bottom));
  }
  if (text === '') return undefined;
  const gap = has('spaced-signs') && (unit !== '' || !isWhole(amount)) ? ' ' : '';
  return amount < -NOISE && !isInner ? signOf(syntax) + gap + text : text;
}

function hasHabit(habit: Habit, style: Style, { usage }: Syntax): boolean {
  return style.habits.get(habit) ?? usage.habits.includes(habit);
}

/** The habits under which most of these strings, read as terms, are written back just as they were. */
export function induceHabits(strings: readonly string[], reader: Reader): Habit[] {
  const [counting] = reader.syntax.countings;
  if (!counting) return [];
  const stretches = strings.map(reader.read).flatMap((reading) => {
    const { text, tree, groups } = reading;
    return [
      text,
      ...groups,
      ...expressionsIn(reading),
      ...(tree.symbol === 'list' ? tree.children.map((child) => child.text) : []),
    ];
  });
  const lists = distinct(stretches).flatMap((text) => {
    const terms = termsOf(reader.read(text), counting);
    return terms ? { text, terms } : [];
  });
  const fit = (habits: readonly Habit[]): number =>
    countOf(lists, ({ text, terms }) => {
      const hasDecimal = reader.read(text).numbers.some((number) => !Number.isInteger(number));
      return writeTerms(terms, counting, habits.join('; '), { reader, hasDecimal }) === text;
    });
  const shared: readonly Habit[] = ['minus-ones', 'inner-signs', 'joined-signs', 'amounts-first', 'spaced-signs'];
  let habits: Habit[] = [];
  for (let best = fit(habits); best < lists.length; ) {
    const trials = shared.filter((habit) => !habits.includes(habit)).map((habit) => [...habits, habit]);
    const next = bestOf(trials, fit);
    if (!next || fit(next) <= best) break;
    [habits, best] = [next, fit(next)];
  }
  return habits;
}
