import { checkWorksheet } from '../domains/worksheet/check.ts';
import { readProblem, writeProblem } from '../domains/worksheet/problem-text.ts';
import { worksheetDomain } from '../domains/worksheet/tutor.ts';
import type { FieldValues, Worksheet } from '../domains/worksheet/worksheet.ts';
import { worksheetRecord } from '../formats/worksheet/record.ts';
import type { State } from '../perception/state.ts';
import type { Example } from '../skills/learner.ts';
import type { DomainRecord } from '../student/student.ts';
import { workedSolution } from '../tutoring/loop.ts';
import { type Approval, givensOf } from './answer-sheet.ts';
import { workedAs } from './order.ts';

/** What approving changes in a project. */
export interface ApprovedTeaching {
  /** The worksheet, with the problems among its worked rows. */
  readonly domain: DomainRecord;
  /** Whether an earlier example was on one of the problems, and so gives way. */
  replaces(example: Example): boolean;
  readonly examples: readonly Example[];
}

/** Each approved problem becomes a worked row, and is demonstrated as confirmed in place of what was taught on it. */
export function teachingFrom(worksheet: Worksheet, approvals: readonly Approval[]): ApprovedTeaching {
  const keyOf = (given: FieldValues): string => JSON.stringify(givensOf(worksheet, given));
  const rows = new Map(
    approvals.map(({ problem, answers }) => {
      const given = Object.fromEntries(Object.entries(readProblem(worksheet, problem)).filter(([, value]) => value));
      const type = worksheet.problems.find((row) => keyOf(row.given) === keyOf(given))?.type;
      return [keyOf(given), { ...workedAs(worksheet, given, answers), ...(type && { type }) }];
    }),
  );
  const problems = [...worksheet.problems.filter(({ given }) => !rows.has(keyOf(given))), ...rows.values()];
  const next = checkWorksheet({ ...worksheet, problems }, (i) => writeProblem(worksheet, problems[i]!.given));
  const tutor = worksheetDomain(next);
  const examples = [...rows.values()].flatMap(({ given }) =>
    workedSolution(tutor, writeProblem(next, given)).map((step): Example => {
      const { action, skill } = step.demonstrations()[0]!;
      return { state: step.state, action, skill, correct: true, demonstrated: true, confirmed: true };
    }),
  );
  const valuesIn = (state: State): FieldValues => Object.fromEntries(state.map(({ id, value }) => [id, value]));
  return { domain: worksheetRecord(next), replaces: ({ state }) => rows.has(keyOf(valuesIn(state))), examples };
}
