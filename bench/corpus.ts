// Worksheets of school skills, as CSV files: the first rows teach, and the rest are solved with no tutor to check them.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { writeProblem } from '../src/domains/worksheet/problem-text.ts';
import { worksheetDomain } from '../src/domains/worksheet/tutor.ts';
import type { Worksheet } from '../src/domains/worksheet/worksheet.ts';
import { parseWorksheet } from '../src/formats/worksheet/read.ts';
import { isDone } from '../src/perception/state.ts';
import type { Student } from '../src/student/student.ts';
import { tutorProblem } from '../src/tutoring/loop.ts';
import { solveProblem } from '../src/tutoring/solve.ts';

export const TAUGHT = 20;
/** Model-written skills whose failures have been looked at, so they serve only for tuning. */
export const SPENT_SKILLS = 'bench/skills/spent';
/** More of them, whose failures have not been. */
export const FRESH_SKILLS = 'bench/skills/fresh';

export interface Skill {
  readonly set: string;
  readonly name: string;
  readonly worksheet: Worksheet;
}

export function skillsIn(folder: string): Skill[] {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.csv'));
  return paths.sort().map((path) => ({
    set: basename(dirname(join(folder, path))),
    name: basename(path, '.csv'),
    worksheet: parseWorksheet(readFileSync(join(folder, path), 'utf8')),
  }));
}

export function teach(student: Student, worksheet: Worksheet): void {
  const domain = worksheetDomain(worksheet);
  for (const worked of worksheet.problems.slice(0, TAUGHT))
    tutorProblem(student, { start: () => domain.startWorked(worked) }, '');
}

/** The shares of the untaught problems that are wholly right, and that have a wrong or missing step in a solution. */
export function score(student: Student, worksheet: Worksheet): { right: number; wrong: number } {
  const posing = worksheetDomain({ ...worksheet, problems: [] });
  const results = worksheet.problems.slice(TAUGHT).map(({ given, steps }) => {
    const solution = solveProblem(student, posing, writeProblem(worksheet, given));
    const written = solution.steps.map(({ action }) => action).filter((action) => !isDone(action));
    const isOff = written.some(
      ({ selection, input }) => !steps.flat().some(({ field, value }) => field === selection && value === input),
    );
    const isWrong = isOff || (!solution.failure && written.length < steps.flat().length);
    return isWrong ? 'wrong' : solution.failure ? 'stopped' : 'right';
  });
  const share = (kind: string): number => results.filter((result) => result === kind).length / results.length;
  return { right: share('right'), wrong: share('wrong') };
}
