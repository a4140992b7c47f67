import { bestOf } from '../../base/counting.ts';
import type { Random } from '../../base/random.ts';
import { readProblem, writeProblem } from '../../domains/worksheet/problem-text.ts';
import type { Notation } from '../../grammar/notation.ts';
import { canPose, type Subject } from '../../publishing/subject.ts';

/** Enough draws that one of them seldom has two numbers equal by chance. */
const DRAWS = 8;
const FIELD_BREAK = '\0';

/**
 * Known problems with other numbers. Equal numbers stay equal and different ones different, since a chance equality
 * makes a problem of another kind, such as a vertical line.
 */
export function variationsOf(
  subject: Subject,
  known: readonly string[],
  notation: Notation,
  count: number,
  random: Random,
): string[] {
  const { worksheet } = subject;
  const vary = (text: string): string => {
    const draws = Array.from({ length: DRAWS }, () => notation.generateLike(text, random));
    return bestOf(draws, (drawn) => -repeatsIn(drawn))!;
  };
  const variation = (problem: string): string => {
    if (!worksheet) return vary(problem);
    const given = readProblem(worksheet, problem);
    const names = worksheet.fields.flatMap(({ name, choices }) => (given[name] && !choices ? name : []));
    const values = vary(names.map((name) => given[name]).join(FIELD_BREAK)).split(FIELD_BREAK);
    return writeProblem(worksheet, { ...given, ...Object.fromEntries(names.map((name, i) => [name, values[i]!])) });
  };
  const drawn = known.length > 0 ? Array.from({ length: count }, () => variation(random.pick(known))) : [];
  return [...new Set(drawn)].filter((problem) => !known.includes(problem) && canPose(subject, problem));
}

function repeatsIn(text: string): number {
  const numbers: readonly string[] = text.match(/\d+/g) ?? [];
  return numbers.length - new Set(numbers).size;
}
