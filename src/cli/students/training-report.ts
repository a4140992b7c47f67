import { writeProblem } from '../../domains/worksheet/problem-text.ts';
import type { Worksheet } from '../../domains/worksheet/worksheet.ts';
import type { Student } from '../../student/student.ts';
import type { CourseResult, ReportedStep } from '../../tutoring/course.ts';
import { type ColumnVerdict, columnVerdicts, firstAttempts } from '../../tutoring/verdicts.ts';
import { columns } from '../command.ts';

export interface TrainingReport extends CourseResult {
  readonly rules: number;
  /** Only for a worksheet. */
  readonly verdicts?: readonly ColumnVerdict[];
}

export function reportOn(student: Student, result: CourseResult, worksheet?: Worksheet): TrainingReport {
  const rules = student.rules().length;
  if (!worksheet) return { ...result, rules };
  const given = new Set(worksheet.fields.flatMap(({ name, kind }) => (kind === 'given' ? name : [])));
  const rowOf = (example: number): string => {
    const fields = student.examples[example]!.state.filter(({ id }) => given.has(id));
    return writeProblem(worksheet, Object.fromEntries(fields.map(({ id, value }) => [id, value])));
  };
  const all = columnVerdicts(student, firstAttempts(student.examples), rowOf);
  const verdicts = worksheet.fields.flatMap(({ name }) => all.filter(({ column }) => column === name));
  const ruleless = new Set(verdicts.flatMap(({ column, followsNoRule }) => (followsNoRule ? column : [])));
  const named = (steps: readonly ReportedStep[]): ReportedStep[] =>
    steps.filter(({ selection }) => !ruleless.has(selection));
  return { ...result, exceptions: named(result.exceptions), unexplained: named(result.unexplained), rules, verdicts };
}

export function describeTraining(report: TrainingReport, out?: string): string {
  const { problems, exceptions, misfits, unexplained, contradictions, rules, verdicts } = report;
  const total = (key: 'steps' | 'missed'): number => problems.reduce((sum, problem) => sum + problem[key], 0);
  const section = (title: string, lines: readonly string[] = []): string =>
    lines.length > 0 ? [title, ...lines].join('\n  ') : '';
  const listed = (title: string, steps: readonly ReportedStep[]): string =>
    section(
      title,
      steps.map(({ problem, message }) => `${problem}: ${message}`),
    );
  const cure = verdicts ? '. Correct each, or write "(confirmed)" after it' : '';
  return [
    columns([
      ['Steps', 'Missed', 'Problem'],
      ...problems.map(({ name, steps, missed, error }) => [
        `${steps}`,
        `${missed}`,
        error ? `${name} (not taught: ${error})` : name,
      ]),
    ]),
    listed(`Steps that break a rule, and may be slips${cure}:`, exceptions),
    listed("Steps that differ from their column's formula:", misfits),
    listed('Steps that it could not explain:', unexplained),
    listed('Steps that contradict an earlier one:', contradictions),
    section(
      'Columns:',
      verdicts?.map(({ column, verdict, advice }) => `${column}: ${verdict}. ${advice}`),
    ),
    [
      `It missed ${total('missed')} of ${total('steps')} steps at the first attempt while learning. Rules: ${rules}.`,
      out ? `Saved to ${out}.` : 'Add --out FILE to save the student.',
    ].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
