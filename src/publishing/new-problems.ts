// Makes up problems that are like the taught ones, in their givens and in their answers.
//
// 1. Taught problems of one shape have numbers in the same places. Each place gets a new number from its range.
// 2. What held between the places in all of them must hold again: equal, smaller, a factor, a sum, a product.
// 3. The student must be sure of the solution, and its answers must have the shapes and sizes of taught answers.
import Fraction from 'fraction.js';
import { appendTo } from '../base/counting.ts';
import type { Random } from '../base/random.ts';
import { readProblem, writeProblem } from '../domains/worksheet/problem-text.ts';
import type { FieldValues } from '../domains/worksheet/worksheet.ts';
import { isDone } from '../perception/state.ts';
import { NUMERAL, valueOfNumeral } from '../tutoring/errors/operands.ts';
import { solveProblem } from '../tutoring/solve.ts';
import type { Project } from './project.ts';
import { rollProblem } from './roll.ts';
import { isSure } from './steps.ts';

/** Drawing is cheap, and few draws may divide evenly. Solving is not. */
const DRAWS_PER_PROBLEM = 400;
const SOLVES_PER_PROBLEM = 15;
/** Relations among three places are looked for only among so many. */
const MOST_PLACES = 12;
/** An answer may be this many times larger or smaller than any that was taught. */
const SIZE_MARGIN = 2;
const FIELD_BREAK = '\0';

type Numbers = readonly number[];

/** Taught problems of one shape. */
interface Family {
  readonly numerals: readonly (readonly string[])[];
  /** For each place, how it follows from earlier places, if it does. */
  readonly formulas: readonly (((numbers: Numbers) => number) | undefined)[];
  readonly conditions: readonly ((numbers: Numbers) => boolean)[];
}

/** Up to `count` problems that are not among `known`. Behaviour graphs, and worksheets of single words, give none. */
export function newProblems(project: Project, known: readonly string[], count: number, random: Random): string[] {
  const { student, subject, notebook } = project;
  const { domain, worksheet, solved } = subject;
  if (!solved)
    return [...new Set(domain.generate(count * SOLVES_PER_PROBLEM, random))]
      .filter((each) => !known.includes(each))
      .slice(0, count);
  const taught = [...new Set([...solved, ...notebook.sittings.map(({ problem }) => problem)])];
  if (!worksheet || taught.length === 0) return [];

  const rows = taught.map((problem) => readProblem(worksheet, problem));
  const names = worksheet.fields.flatMap(({ name }) => (rows.some((row) => Object.hasOwn(row, name)) ? name : []));
  const texts = rows.map((row) => names.map((name) => row[name] ?? '').join(FIELD_BREAK));
  const byShape = new Map<string, string[]>();
  for (const text of texts) appendTo(byShape, givenShape(text), text);
  const families = new Map([...byShape].map(([shape, members]) => [shape, familyOf(members)]));
  const answers = student.examples
    .filter(({ correct, action }) => correct && !isDone(action))
    .map(({ action }) => action);
  const isLike = answerTest(answers.map(({ selection, input }) => [selection, input]));

  const tried = new Set([...known, ...taught]);
  const made: string[] = [];
  for (
    let [draws, solves] = [0, 0];
    made.length < count && draws < count * DRAWS_PER_PROBLEM && solves < count * SOLVES_PER_PROBLEM;
    draws++
  ) {
    const model = random.pick(texts);
    const values = varied(model, families.get(givenShape(model))!, random)?.split(FIELD_BREAK);
    const given: FieldValues = Object.fromEntries(names.map((name, i) => [name, values?.[i] ?? '']));
    const problem = writeProblem(worksheet, given);
    if (!values || tried.has(problem)) continue;
    tried.add(problem);
    solves++;
    const { steps, failure } = solveProblem(student, domain, problem);
    const fits = steps.every(
      (step) => isSure(step) && (isDone(step.action) || isLike(step.action.selection, step.action.input)),
    );
    if (!failure && fits && rollProblem(project, problem).status !== 'held back') made.push(problem);
  }
  return made;
}

/** Words and signs are kept from the model problem, so they need not agree. */
function givenShape(text: string): string {
  return text
    .replace(NUMERAL, '#')
    .replace(/\p{L}+/gu, 'w')
    .replace(/[-+− ]/g, '');
}

function familyOf(texts: readonly string[]): Family {
  const numerals = texts.map((text) => text.match(NUMERAL) ?? []);
  const rows = numerals.map((row) => row.map(valueOfNumeral));
  const places = [...rows[0]!.keys()];
  const always = (test: (numbers: Numbers) => boolean): boolean => rows.every(test);
  const formulas = places.map((place) => {
    const earlier = places.slice(0, Math.min(place, MOST_PLACES));
    const candidates = earlier.flatMap((a) => [
      (n: Numbers) => n[a]!,
      ...earlier.flatMap((b) => [
        (n: Numbers) => n[a]! + n[b]!,
        (n: Numbers) => n[a]! - n[b]!,
        (n: Numbers) => n[a]! * n[b]!,
        (n: Numbers) => 2 * n[a]! - n[b]!,
        (n: Numbers) => n[a]! ** 2 / n[b]!,
      ]),
    ]);
    return candidates.find((formula) => always((numbers) => formula(numbers) === numbers[place]));
  });
  const pairs = places.flatMap((a) => places.flatMap((b) => (a === b ? [] : [[a, b] as const])));
  const conditions = pairs.flatMap(([a, b]) =>
    [(n: Numbers) => n[a]! <= n[b]!, (n: Numbers) => n[a] !== n[b], (n: Numbers) => n[a]! % n[b]! === 0].filter(always),
  );
  return { numerals, formulas, conditions };
}

/** The model with new numbers, unless they break one of its family's conditions. */
function varied(model: string, { numerals, formulas, conditions }: Family, random: Random): string | undefined {
  const numbers: number[] = [];
  const text = model.replace(NUMERAL, (numeral) => {
    const seen = numerals.map((row) => row[numbers.length]!);
    const value = formulas[numbers.length]?.(numbers);
    const drawn = value === undefined ? numeralLike(seen, random) : spelled(value, numeral, seen);
    numbers.push(valueOfNumeral(drawn));
    return value === undefined || numbers.at(-1) === value ? drawn : '\n';
  });
  const isSound = numbers.every((number) => number >= 0) && text.split('\n').length === model.split('\n').length;
  return isSound && conditions.every((holds) => holds(numbers)) ? text : undefined;
}

/** A number in the range of those seen, and as round as they all are. */
function numeralLike(seen: readonly string[], random: Random): string {
  const like = random.pick(seen);
  const distinct = new Set(seen);
  // A few values that recur are a list to choose from.
  if (distinct.size <= Math.max(1, seen.length / 3) || seen.some((each) => each.length > 15 || /^0\d/.test(each)))
    return like;
  const digits = [...new Set(seen.join(''))];
  if (digits.length <= 2) return like.replace(/\B./g, () => random.pick(digits));
  const values = seen.map((each) => new Fraction(each.replaceAll(',', '')));
  const grain = values.reduce((a, b) => a.gcd(b));
  const steps = values.map((value) => value.div(grain).valueOf());
  return spelled(grain.mul(random.int(Math.min(...steps), Math.max(...steps))).valueOf(), like, seen);
}

/** With the decimal places and the grouping that the others have. */
function spelled(value: number, like: string, seen: readonly string[]): string {
  const places = seen.map((each) => each.split('.')[1]?.length ?? 0);
  return value.toLocaleString('en', {
    useGrouping: [like, ...seen].some((each) => each.includes(',')),
    minimumFractionDigits: Math.min(...places),
    maximumFractionDigits: Math.max(...places),
  });
}

/** Whether an answer has the shape of one that was taught for its field, and about the size. */
function answerTest(
  taught: readonly (readonly [field: string, value: string])[],
): (field: string, value: string) => boolean {
  const shapeOf = (field: string, value: string): string =>
    `${field}\n${value
      .replace(NUMERAL, (numeral) => (numeral.includes('.') ? '#.#' : '#'))
      .replace(/(?<=.)[-+−]/g, '+')
      .replace(/\p{L}+/gu, 'w')}`;
  const kinds = new Map<string, string[]>();
  for (const [field, value] of taught) appendTo(kinds, shapeOf(field, value), value);
  const placesOf = (numeral: string): number => numeral.split('.')[1]?.length ?? 0;
  return (field, value) => {
    const others = kinds.get(shapeOf(field, value))?.map((other) => other.match(NUMERAL) ?? []);
    return (
      others !== undefined &&
      (value.match(NUMERAL) ?? []).every((numeral, place) => {
        const size = valueOfNumeral(numeral);
        const seen = others.map((other) => other[place]!);
        return (
          seen.some((other) => valueOfNumeral(other) <= size * SIZE_MARGIN) &&
          seen.some((other) => valueOfNumeral(other) * SIZE_MARGIN >= size) &&
          seen.some((other) => placesOf(other) >= placesOf(numeral))
        );
      })
    );
  };
}
