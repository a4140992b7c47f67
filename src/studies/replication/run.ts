// One student's course of training and testing. It is also the file that each thread loads.
import { createStudent } from '../../catalog/students.ts';
import { algebra } from '../../domains/algebra/domain.ts';
import type { Preset } from '../../skills/learner.ts';
import { formatRules } from '../../student/format-rules.ts';
import type { Student } from '../../student/student.ts';
import { countMistakes, tutorProblem, workedSolution } from '../../tutoring/loop.ts';
import { type Accuracy, meanAccuracy, testStep } from '../../tutoring/measures.ts';
import type { Step } from '../../tutoring/tutor.ts';
import { isHard } from './sets.ts';

export interface RunSettings {
  readonly preset: string | Preset;
  readonly seed: number;
  readonly training: readonly string[];
  readonly test: readonly string[];
  /** The numbers of training problems after which the student is tested, in rising order. */
  readonly checkpoints: readonly number[];
}

export interface Run {
  /** Accuracy at each checkpoint, on categories 1 to 3 and on category 4. */
  readonly tests: readonly { readonly easy: Accuracy; readonly hard: Accuracy }[];
  readonly mistakes: number;
  /** Each rule as it prints, the most used first. */
  readonly rules: readonly { readonly skill: string; readonly text: string }[];
}

export default function trainAndTest({ preset, seed, training, test, checkpoints }: RunSettings): Run {
  const student = createStudent({ preset, seed, curriculum: algebra.curriculum });
  const [easy, hard] = [false, true].map((wanted) =>
    test
      .filter((equation) => isHard(equation) === wanted)
      .flatMap((equation) => workedSolution(algebra, equation))
      .map((step) => examiner(student, step)),
  );
  let taught = 0;
  let mistakes = 0;
  const tests = checkpoints.map((checkpoint) => {
    while (taught < checkpoint) mistakes += countMistakes(tutorProblem(student, algebra, training[taught++]!));
    return {
      easy: meanAccuracy(easy!.map((examine) => examine())),
      hard: meanAccuracy(hard!.map((examine) => examine())),
    };
  });
  const rules = student
    .rules()
    .sort((a, b) => b.examples.length - a.examples.length)
    .map((rule) => ({ skill: rule.skill, text: formatRules([rule], student.examples) }));
  return { tests, mistakes, rules };
}

/** Tests a student on one step. The tutor grades it again only when its answers have changed. */
function examiner(student: Student, step: Step): () => Accuracy {
  let last: { answers: string; accuracy: Accuracy } | undefined;
  return () => {
    const proposals = student.propose(step.state);
    const answers = proposals.map(({ action }) => `${action.selection} ${action.input}`).join('\n');
    if (last?.answers !== answers) last = { answers, accuracy: testStep({ propose: () => proposals }, step) };
    return last.accuracy;
  };
}
