// The simulated students whose rules discovery starts from.
import { createStudent } from '../../catalog/students.ts';
import type { Log } from '../../formats/datashop/read.ts';
import type { Curriculum } from '../../grammar/notation.ts';
import type { RuleDescription } from '../../skills/learner.ts';
import type { Student } from '../../student/student.ts';
import { tutorProblem } from '../../tutoring/loop.ts';
import type { Domain } from '../../tutoring/tutor.ts';
import { trainingFromLog } from '../logs/log-tutor.ts';
import type { Naming } from '../logs/shapes.ts';
import { builtInDomain, checkDomain, fittingCurriculum, trainingFromDomain } from '../logs/training.ts';
import type { Kind, Label } from './kinds.ts';
import { labelKinds, ruleName } from './labels.ts';

export interface LabellingOptions {
  /** The tutor that made the log. Without one, students learn from the log itself. */
  readonly domain?: Domain;
  /** A trained student, whose rules are used as they are. */
  readonly student?: Student;
  /** The presets to train. Default: `extended`, then `default`. */
  readonly learners?: readonly string[];
  /** Default: the tutor's, or a shipped one that parses the log, or else none. */
  readonly curriculum?: Curriculum;
}

export interface RuleInUse extends Pick<RuleDescription, 'where' | 'when' | 'how'> {
  readonly name: string;
}

/**
 * The first student to have a rule for a step names its starting skill, and the rules of both are ways to split. The
 * paper's student comes first: it generalises less, and in that it is the more like people.
 */
const LEARNERS = ['extended', 'default'];

export function labelByStudents(
  log: Log,
  naming: Naming,
  kinds: readonly Kind[],
  { domain, student, learners = LEARNERS, curriculum, seed }: LabellingOptions & { readonly seed: number },
): { labels: Label[]; learnedFrom: string; rules: RuleInUse[] } {
  // A log of states shows what its own tutor did, spellings and half steps included, better than a built-in one could.
  const known = domain ? checkDomain(log, naming, domain) : naming.namesStates ? undefined : builtInDomain(log, naming);
  const training = known ? trainingFromDomain(log, naming, known, seed) : trainingFromLog(log, naming, seed);
  const lessons = curriculum ?? training.curriculum ?? fittingCurriculum(log, naming, seed);
  const students = student
    ? [{ name: 'saved', student }]
    : learners.map((preset) => {
        const pupil = createStudent({ preset, seed, curriculum: lessons });
        for (const problem of training.problems) tutorProblem(pupil, training.tutor, problem);
        return { name: preset, student: pupil };
      });
  const opinions = students.map((each) => labelKinds(kinds, naming, training.tutor, each.name, each.student));
  return {
    labels: kinds.map((_, kind) => ({
      rule: opinions.map((labels) => labels[kind]!.rule).find(Boolean),
      title: opinions.map((labels) => labels[kind]!.title).find(Boolean),
      features: opinions.flatMap((labels) => labels[kind]!.features),
    })),
    learnedFrom: student ? 'their earlier training' : training.source,
    rules: students.flatMap((each) =>
      each.student
        .rules()
        .map(({ id, where, when, how }) => ({ name: ruleName(each.name, { rule: id }), where, when, how })),
    ),
  };
}
