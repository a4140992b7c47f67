// One student from its earlier practice to its post-test.

import { at } from '../../base/errors.ts';
import { createRandom, deriveSeed } from '../../base/random.ts';
import { PRESETS } from '../../catalog/presets.ts';
import { createStudent } from '../../catalog/students.ts';
import { tutorProblem, workedSolution } from '../../tutoring/loop.ts';
import { meanAccuracy, testStudent } from '../../tutoring/measures.ts';
import { FalliblePupil } from './fallible.ts';
import type { Job, Plan, ProblemSource, TypedProblem } from './plan.ts';
import { type PractisedStep, practise, skillOf } from './practice.ts';
import { generated, practiceProblems, repeatedTo, testProblems, untilMastery } from './sequence.ts';
import { drawTraits, type Traits } from './traits.ts';
import type { ExperimentTutor } from './tutors.ts';

export interface CountedStep extends PractisedStep {
  /** Counts from 1 for each skill. */
  readonly opportunity: number;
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
  const operators = PRESETS.find(({ name }) => name === preset)!.operators.map(({ name }) => name);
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
      const result = at(problem, () => testStudent(pupil, domain, [problem]));
      pupil.endProblem(0);
      return result;
    });
    return results.length > 0 ? meanAccuracy(results).firstAttempt : undefined;
  };

  for (const problem of earlier) {
    at(problem, () => tutorProblem(pupil, domain, problem));
    pupil.endProblem(1);
  }
  const pretestAccuracy = test('pretest', plan.pretest);

  const skills = new Map<string, number[]>();
  const { mastery, feedback } = condition;
  const needed = mastery && needsPractice(domain, skills, mastery.streak);
  const problems: StudentHistory['problems'][number][] = [];
  for (const problem of needed ? untilMastery(offered, mastery.mostProblems, needed) : offered) {
    const steps = at(problem.text, () => practise(pupil, student, domain, problem.text, feedback));
    pupil.endProblem(1);
    problems.push({ ...problem, steps: steps.map((step) => counted(step, skills)) });
  }

  const posttestAccuracy = job.trial ? undefined : test('posttest', plan.posttest);
  const mastered = needed && !offered.some(({ text }) => needed(text));
  return { seed, traits, problems, skills, pretestAccuracy, posttestAccuracy, mastered };
}

function counted({ action, skill, attempts }: PractisedStep, skills: Map<string, number[]>): CountedStep {
  const error = attempts[0]!.outcome === 'correct' ? 0 : 1;
  if (!skills.has(skill)) skills.set(skill, []);
  return { action, skill, attempts, error, opportunity: skills.get(skill)!.push(error) };
}

/** A skill is mastered while its last `streak` first attempts are all right. */
function needsPractice(
  domain: ExperimentTutor,
  skills: ReadonlyMap<string, readonly number[]>,
  streak: number,
): (problem: string) => boolean {
  const skillsIn = new Map<string, string[]>();
  return (problem) => {
    if (!skillsIn.has(problem)) {
      const steps = workedSolution(domain, problem);
      skillsIn.set(
        problem,
        steps.map((step) => skillOf(domain, problem, step, step.demonstrations()[0]!.action)),
      );
    }
    return skillsIn.get(problem)!.some((skill) => {
      const latest = skills.get(skill)?.slice(-streak) ?? [];
      return latest.length < streak || latest.includes(1);
    });
  };
}
