// Format 1 stored the default student's chosen explanation as the words shown for it, sorted, among the parts that it
// read: `+ 2 3 a:0-1 b:0-1 write` for "write 2 + 3". Sorting lost the order, so it is found again:
//
// 1. Take out the parts. They are kept whatever else can be done.
// 2. If the words name operations on numbers, try the ways to combine the numbers with exactly those operations, until
//    one gives the input. That is the formula.
// 3. Otherwise, if the parts are whole fields, the formula joins them and the text between them.
import { gcd, readNumber } from '../base/numbers.ts';
import type { Part, State } from '../perception/state.ts';
import type { Example } from '../skills/learner.ts';

interface Operation {
  /** `{0}` and `{1}` are its inputs. */
  readonly formula: string;
  readonly apply: (...inputs: number[]) => number;
}

interface Term {
  readonly formula: string;
  readonly value: number;
}

const commonFactor = (a: number, b: number): number => ([a, b].every(Number.isInteger) ? Number(gcd(a, b)) : NaN);

/** Each by the one word that only its wording had. */
const OPERATIONS: ReadonlyMap<string, Operation> = new Map<string, Operation>([
  ['+', { formula: '({0} + {1})', apply: (a, b) => a + b }],
  ['−', { formula: '({0} - {1})', apply: (a, b) => a - b }],
  ['×', { formula: '({0} * {1})', apply: (a, b) => a * b }],
  ['÷', { formula: '({0} / {1})', apply: (a, b) => a / b }],
  ['power', { formula: '({0} ^ {1})', apply: (a, b) => a ** b }],
  ['quotient', { formula: 'QUOTIENT({0}, {1})', apply: (a, b) => Math.floor(a / b) }],
  ['remainder', { formula: 'MOD({0}, {1})', apply: (a, b) => a - b * Math.floor(a / b) }],
  ['gcd', { formula: 'GCD({0}, {1})', apply: commonFactor }],
  ['lcm', { formula: 'LCM({0}, {1})', apply: (a, b) => Math.abs(a * b) / commonFactor(a, b) }],
  ['smaller', { formula: 'MIN({0}, {1})', apply: (a, b) => Math.min(a, b) }],
  ['larger', { formula: 'MAX({0}, {1})', apply: (a, b) => Math.max(a, b) }],
  ['sign', { formula: '(-{0})', apply: (a) => -a }],
  ['magnitude', { formula: 'ABS({0})', apply: (a) => Math.abs(a) }],
  ['root', { formula: 'SQRT({0})', apply: (a) => Math.sqrt(a) }],
  ['ones', { formula: 'MOD({0}, 10)', apply: (a) => a - 10 * Math.floor(a / 10) }],
  ['tens', { formula: 'QUOTIENT({0}, 10)', apply: (a) => Math.floor(a / 10) }],
  ['sum', { formula: 'SUM(DIGITS({0}))', apply: (a) => [...`${Math.abs(a)}`].reduce((sum, digit) => sum + +digit, 0) }],
]);

const TEXT_OPERATIONS: readonly (readonly [word: string, name: string, apply: (text: string) => string])[] = [
  ['upper', 'UPPER', (text) => text.toUpperCase()],
  ['lower', 'LOWER', (text) => text.toLowerCase()],
  ['reverse', 'REVERSE', (text) => [...text].reverse().join('')],
  ['length', 'LEN', (text) => `${[...text].length}`],
];

/** The wording of a format, as in "to 2 decimal places", holds a number that is no input. */
const FORMAT_WORD = /^(places?|nearest|padded)$/;
const NUMERAL = /\d+(?:\.\d+)?/g;
/** Enough for every way to combine four numbers, and most ways to combine five. */
const MOST_TRIES = 50_000;
const MOST_WORDS = 100;

/** An example of format 1, with its explanation as a formula and parts. One that gives neither is left as it is. */
export function withStructure(example: Example): Example {
  const { explanation, ...rest } = example;
  if (explanation === undefined) return example;
  const { parts, words } = splitId(explanation, example.state);
  const isWording = words.length <= MOST_WORDS && (words.includes('write') || words.includes('copy'));
  const isOnNumbers = words.some((word) => OPERATIONS.has(word));
  const formula = isWording ? (isOnNumbers ? calculation : joining)(example, parts, words) : undefined;
  if (formula === undefined && parts.length === 0) return example;
  return { ...(formula && { formula }), ...(parts.length > 0 && { parts }), ...rest };
}

function splitId(id: string, state: State): { parts: Part[]; words: string[] } {
  const parts: Part[] = [];
  let rest = ` ${id} `;
  // A field's id may have spaces, and may end in another's.
  for (const { id: field, value } of state.toSorted((a, b) => b.id.length - a.id.length)) {
    const [before, ...afters] = rest.split(` ${field}:`);
    rest = afters.reduce((kept, after) => {
      const [range, start, end] = /^(\d+)-(\d+)(?= |$)/.exec(after) ?? [];
      if (!range) return `${kept} ${field}:${after}`;
      parts.push({ field, start: Number(start), end: Math.min(Number(end), value.length) });
      return kept + after.slice(range.length);
    }, before!);
  }
  return { parts, words: rest.trim().split(/ +/) };
}

function calculation({ state, action }: Example, parts: readonly Part[], words: readonly string[]): string | undefined {
  const constants = words.flatMap((word) => readNumber(word)?.valueOf() ?? []);
  const terms: Term[] = [];
  for (const part of parts) {
    const term = numberAt(state, part);
    if (!term || !constants.includes(term.value)) return undefined;
    constants.splice(constants.indexOf(term.value), 1);
    terms.push(term);
  }
  // An empty field that counted as zero left no part to name it by.
  if (constants.includes(0)) return undefined;
  const operations = words.flatMap((word) => OPERATIONS.get(word) ?? []);
  const isFormatted = words.some((word) => FORMAT_WORD.test(word));
  const written = action.input.match(/-?\d+(?:\.\d+|\/\d+)?/g) ?? [];
  const budget = { tries: MOST_TRIES };
  for (const dropped of isFormatted ? constants.keys() : [-1]) {
    const unit = words.includes('nearest') ? constants[dropped]! : 10 ** -constants[dropped]!;
    const tolerance = (isFormatted && !words.includes('padded') ? unit / 2 : 0) + 1e-9;
    const fits = (value: number): boolean =>
      written.some((text) => Math.abs(Number(readNumber(text)) - value) <= tolerance);
    const others = constants.flatMap((value, i) =>
      i === dropped ? [] : { formula: value < 0 ? `(${value})` : `${value}`, value },
    );
    const formula = combined([...terms, ...others], operations, fits, budget);
    if (formula) return formula.replace(/^\((.*)\)$/s, '$1');
  }
  return undefined;
}

/** The first way to use up all the terms and operations whose value fits. */
function combined(
  terms: readonly Term[],
  operations: readonly Operation[],
  fits: (value: number) => boolean,
  budget: { tries: number },
): string | undefined {
  if (operations.length === 0) return terms.length === 1 && fits(terms[0]!.value) ? terms[0]!.formula : undefined;
  for (const operation of new Set(operations)) {
    const choices = terms.flatMap((a) =>
      operation.apply.length === 1 ? [[a]] : terms.flatMap((b) => (a === b ? [] : [[a, b]])),
    );
    for (const inputs of choices) {
      if (budget.tries-- <= 0) return undefined;
      const made = {
        formula: operation.formula.replace(/\{(\d)\}/g, (_, i: string) => inputs[Number(i)]!.formula),
        value: operation.apply(...inputs.map(({ value }) => value)),
      };
      const left = [made, ...terms.filter((term) => !inputs.includes(term))];
      const formula = combined(left, operations.toSpliced(operations.indexOf(operation), 1), fits, budget);
      if (formula) return formula;
    }
  }
  return undefined;
}

/** A part that is a whole field, or one of the numbers in a field. */
function numberAt(state: State, part: Part): Term | undefined {
  const text = fieldText(state, part);
  const value = readNumber(text.slice(part.start, part.end))?.valueOf();
  if (value === undefined) return undefined;
  if (isWhole(state, part)) return { formula: nameOf(part), value };
  const position = [...text.matchAll(NUMERAL)].findIndex(
    ({ 0: numeral, index }) => index === part.start && index + numeral.length === part.end,
  );
  return position < 0 ? undefined : { formula: `NUMBER(${nameOf(part)}, ${position + 1})`, value };
}

function joining({ state, action }: Example, parts: readonly Part[], words: readonly string[]): string | undefined {
  if (!parts.every((part) => isWhole(state, part))) return undefined;
  const changes = TEXT_OPERATIONS.filter(([word]) => words.includes(word));
  const quoted = (text: string): string[] => (text ? [`"${text.replaceAll('"', '""')}"`] : []);
  const pieces: string[] = [];
  let [rest, unused] = [action.input, parts];
  while (unused.length > 0) {
    const [first] = unused
      .flatMap((part) => [
        ...changes.map(([, name, apply]) => ({
          part,
          formula: `${name}(${nameOf(part)})`,
          text: apply(fieldText(state, part)),
        })),
        { part, formula: nameOf(part), text: fieldText(state, part) },
      ])
      .filter(({ text }) => rest.includes(text))
      .sort((a, b) => rest.indexOf(a.text) - rest.indexOf(b.text));
    if (!first) return undefined;
    pieces.push(...quoted(rest.slice(0, rest.indexOf(first.text))), first.formula);
    rest = rest.slice(rest.indexOf(first.text) + first.text.length);
    unused = unused.filter((part) => part !== first.part);
  }
  return [...pieces, ...quoted(rest)].join(' & ') || undefined;
}

function fieldText(state: State, { field }: Part): string {
  return state.find(({ id }) => id === field)!.value;
}

function isWhole(state: State, part: Part): boolean {
  return part.start === 0 && part.end === fieldText(state, part).length;
}

function nameOf({ field }: Part): string {
  return `[${field.replaceAll(']', ']]')}]`;
}
