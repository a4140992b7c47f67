import { InputError } from '../base/errors.ts';
import type { OnProgress } from '../base/progress.ts';
import type { Anomaly } from '../skills/learner.ts';
import type { Student } from '../student/student.ts';
import { countMistakes, tutorProblem } from './loop.ts';
import type { Tutor } from './tutor.ts';

/** So many problems in a row without a mistake. */
const MASTERY = 20;
export const MOST_PRACTICE = 60;

/** A problem, and the tutor that poses it. */
export interface Assignment {
  readonly tutor: Tutor;
  readonly problem: string;
}

export interface ProblemResult {
  readonly name: string;
  /** Done is a step too. */
  readonly steps: number;
  /** Steps that were not right at the first attempt. */
  readonly missed: number;
  /** Why the tutor could not take the student through it. */
  readonly error?: string;
}

/** An example of the course that the student's rules do not account for. */
export interface ReportedStep {
  readonly problem: string;
  readonly selection: string;
  readonly input: string;
  readonly message: string;
  /** For an exception: what the rule gives. */
  readonly expected?: string;
}

export interface CourseResult {
  readonly problems: readonly ProblemResult[];
  readonly exceptions: readonly ReportedStep[];
  /** Steps at which the author's formula gives another value. They are in no other list. */
  readonly misfits: readonly ReportedStep[];
  readonly unexplained: readonly ReportedStep[];
  readonly contradictions: readonly ReportedStep[];
}

/** Tutors a student on each problem in turn. It goes on past one that its tutor cannot finish. */
export function tutorCourse(student: Student, course: readonly Assignment[], report?: OnProgress): CourseResult {
  const firstExamples: number[] = [];
  const problems = course.map((assignment, done) => {
    firstExamples.push(student.examples.length);
    const result = tutorAssignment(student, assignment);
    report?.(done + 1, course.length);
    return result;
  });
  const anomalies = student.anomalies();
  const reported = (wanted: Anomaly['kind'] | 'misfit'): ReportedStep[] =>
    anomalies.flatMap(({ kind, misfit, example, message, expected }) => {
      if ((misfit ? 'misfit' : kind) !== wanted) return [];
      const problem = course[firstExamples.findLastIndex((first) => first <= example)]?.problem;
      const { selection, input } = student.examples[example]!.action;
      return problem === undefined
        ? []
        : [{ problem, selection, input, message, ...(expected !== undefined && { expected }) }];
    });
  return {
    problems,
    exceptions: reported('exception'),
    misfits: reported('misfit'),
    unexplained: reported('unexplained'),
    contradictions: reported('contradiction'),
  };
}

/** Tutors a student, grading every proposal, until it has mastered the problems. Returns how many it took. */
export function practise(student: Student, tutor: Tutor, problems: Iterable<string>): number {
  let [count, streak] = [0, 0];
  for (const problem of problems) {
    streak = countMistakes(tutorProblem(student, tutor, problem, { grade: 'all' })) === 0 ? streak + 1 : 0;
    if (++count === MOST_PRACTICE || streak === MASTERY) break;
  }
  return count;
}

function tutorAssignment(student: Student, { tutor, problem: name }: Assignment): ProblemResult {
  try {
    const steps = tutorProblem(student, tutor, name);
    const missed = steps.filter(({ transactions }) => transactions[0]!.outcome !== 'correct').length;
    return { name, steps: steps.length, missed };
  } catch (error) {
    if (error instanceof InputError) return { name, steps: 0, missed: 0, error: error.message };
    throw error;
  }
}
