// Makes up problems that are like the taught ones, in their givens and in their answers.
//
// 1. Taught problems of one shape have numbers in the same places. Each place gets a new number from its range.
// 2. What held between the places in all of them must hold again: equal, smaller, a factor, a sum, a product.
// 3. The student must be sure of the solution, and its answers must have the shapes and sizes of taught answers.
import { appendTo } from '../base/counting.ts';
import type { Random } from '../base/random.ts';
import { readProblem, writeProblem } from '../domains/worksheet/problem-text.ts';
import type { FieldValues } from '../domains/worksheet/worksheet.ts';
import { isDone } from '../perception/state.ts';
import { NUMERAL, valueOfNumeral } from '../tutoring/errors/operands.ts';
import { solveProblem } from '../tutoring/solve.ts';
import type { Authoring } from './authoring.ts';
import { templateOf, varied } from './new-numbers.ts';
import { rollProblem } from './roll.ts';
import { isSure } from './steps.ts';

/** Drawing is cheap, and few draws may divide evenly. Solving is not. */
const DRAWS_PER_PROBLEM = 400;
const SOLVES_PER_PROBLEM = 15;
/** An answer may be this many times larger or smaller than any that was taught. */
const SIZE_MARGIN = 2;
const FIELD_BREAK = '\0';

/** Up to `count` problems that are not among `known`. Behaviour graphs, and worksheets of single words, give none. */
export function newProblems(project: Authoring, known: readonly string[], count: number, random: Random): string[] {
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
  const templates = new Map([...byShape].map(([shape, members]) => [shape, templateOf(members)]));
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
    const values = varied(model, templates.get(givenShape(model))!, random)?.split(FIELD_BREAK);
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
