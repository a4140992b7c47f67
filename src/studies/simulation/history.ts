// One student from its earlier practice to its post-test.

import { appendTo } from '../../base/counting.ts';
import { at } from '../../base/errors.ts';
import { memoized } from '../../base/memo.ts';
import { createRandom, deriveSeed } from '../../base/random.ts';
import { PRESETS } from '../../catalog/presets.ts';
import { createStudent } from '../../catalog/students.ts';
import { type Action, isDone } from '../../perception/state.ts';
import { tutorProblem, workedSolution } from '../../tutoring/loop.ts';
import { meanAccuracy, testStep } from '../../tutoring/measures.ts';
import type { Step } from '../../tutoring/tutor.ts';
import { FalliblePupil } from './fallible.ts';
import { MOST } from './limits.ts';
import type { Job, Plan, ProblemSource, TypedProblem } from './plan.ts';
import { type PractisedStep, practise, skillOf } from './practice.ts';
import {
  byStreak,
  byTracing,
  type Chooser,
  generated,
  practiceProblems,
  repeatedTo,
  testProblems,
  untilMastery,
} from './sequence.ts';
import { drawTraits, type Traits } from './traits.ts';
import type { ExperimentTutor } from './tutors.ts';

export interface CountedStep extends PractisedStep {
  /** Counts from 1 for each skill. Absent for a step that is not scored. */
  readonly opportunity?: number;
  /** The first attempt was wrong, or was a request for a hint. */
  readonly error: 0 | 1;
}

export interface StudentHistory {
  readonly seed: number;
  readonly traits: Traits;
  readonly problems: readonly (TypedProblem & { readonly steps: readonly CountedStep[] })[];
  /** For each skill, the error at each opportunity. */
  readonly skills: ReadonlyMap<string, readonly number[]>;
  readonly pretestAccuracy?: number;
  readonly posttestAccuracy?: number;
  readonly mastered?: boolean;
}

export function runStudent(plan: Plan, domain: ExperimentTutor, job: Job): StudentHistory {
  const condition = plan.conditions[job.condition]!;
  const seed = deriveSeed(plan.seed, job.trial ? 'trial' : 'student', condition.name, job.student);
  const { preset, curriculum = domain.curriculum ?? [] } = plan;
  const { operators: listed, builtInOperators = [] } = PRESETS.find(({ name }) => name === preset)!;
  const operators = [...listed.map(({ name }) => name), ...builtInOperators];
  const traits = drawTraits(job.variation, curriculum.length, operators, createRandom(seed, 'traits'));
  const { lessons, withoutOperators, earlierProblems } = traits;
  const student = createStudent({
    preset,
    seed,
    curriculum: curriculum.slice(0, lessons),
    operators: domain.operators,
    withoutOperators,
  });
  const pupil = new FalliblePupil(student, traits, createRandom(seed, 'lapses'));

  const past = createRandom(seed, 'earlier');
  const earlier = plan.stock
    ? repeatedTo(earlierProblems, past.shuffled(plan.stock))
    : generated(domain, earlierProblems, past);
  const offered = practiceProblems(domain, condition, createRandom(seed, 'practice'));
  const seen = new Set([...earlier, ...offered.map(({ text }) => text)]);
  const test = (name: string, source: ProblemSource): number | undefined => {
    const results = testProblems(domain, source, seen, createRandom(seed, name)).map((problem) => {
      const result = at(problem, () =>
        meanAccuracy(scoredSolution(domain, problem).map((step) => testStep(pupil, step))),
      );
      pupil.endProblem(0);
      return result;
    });
    return results.length > 0 ? meanAccuracy(results).firstAttempt : undefined;
  };

  for (const problem of earlier) {
    at(problem, () => tutorProblem(pupil, domain, problem));
    pupil.endProblem(1);
  }
  pupil.beginLesson();
  const pretestAccuracy = test('pretest', plan.pretest);

  const skills = new Map<string, number[]>();
  const { mastery, feedback } = condition;
  const choose =
    mastery && problemChooser(domain, mastery.streak ? byStreak(skills, mastery.streak) : byTracing(skills));
  const problems: StudentHistory['problems'][number][] = [];
  for (const problem of choose ? untilMastery(offered, mastery.mostProblems, choose) : offered) {
    const steps = at(problem.text, () => practise(pupil, student, domain, problem.text, feedback));
    pupil.endProblem(1);
    problems.push({ ...problem, steps: steps.map((step, i) => counted(step, i, skills)) });
  }

  const posttestAccuracy = job.trial ? undefined : test('posttest', plan.posttest);
  const mastered = choose && choose(offered) === undefined;
  return { seed, traits, problems, skills, pretestAccuracy, posttestAccuracy, mastered };
}

/** Pressing Done after the work says nothing of a skill. Where there is no work to do, it is the answer. */
function isScored(action: Action, position: number): boolean {
  return position === 0 || !isDone(action);
}

function scoredSolution(domain: ExperimentTutor, problem: string): Step[] {
  return workedSolution(domain, problem).filter((step, i) => isScored(step.demonstrations()[0]!.action, i));
}

function counted(
  { action, skill, attempts }: PractisedStep,
  position: number,
  skills: Map<string, number[]>,
): CountedStep {
  const error = attempts[0]!.outcome === 'correct' ? 0 : 1;
  if (!isScored(action, position)) return { action, skill, attempts, error };
  appendTo(skills, skill, error);
  return { action, skill, attempts, error, opportunity: skills.get(skill)!.length };
}

/** Chooses among problems by the skills of the tutor's solutions. */
function problemChooser(
  domain: ExperimentTutor,
  choose: Chooser,
): (problems: readonly TypedProblem[]) => number | undefined {
  const skillsIn = memoized(
    (problem) =>
      scoredSolution(domain, problem).map((step) => skillOf(domain, problem, step, step.demonstrations()[0]!.action)),
    MOST.problems,
  );
  return (problems) => choose(problems.map(({ text }) => skillsIn(text)));
}
