// The simulated students whose rules discovery may start from, and split by.
import { createStudent } from '../../catalog/students.ts';
import type { Log } from '../../formats/datashop/read.ts';
import type { Curriculum } from '../../grammar/notation.ts';
import type { Student } from '../../student/student.ts';
import { tutorProblem } from '../../tutoring/loop.ts';
import type { Domain } from '../../tutoring/tutor.ts';
import { type FieldMatch, matchFields } from '../logs/fields.ts';
import { trainingFromLog } from '../logs/log-tutor.ts';
import type { Naming } from '../logs/shapes.ts';
import { builtInDomain, checkDomain, fittingCurriculum, trainingFromDomain } from '../logs/training.ts';
import type { Kind, Label } from './kinds.ts';
import { Labeller, type RuleInUse } from './labeller.ts';
import { labelKinds } from './labels.ts';

export interface LabellingOptions {
  /** The tutor that made the log. Without one, students learn from the log itself. */
  readonly domain?: Domain;
  /** A trained student, whose rules are used as they are. */
  readonly student?: Student;
  /** The presets to train, in turn, until their rules take most steps. Default: `extended`, then `default`. */
  readonly learners?: readonly string[];
  /** Default: the tutor's, or a shipped one that parses the log, or else none. */
  readonly curriculum?: Curriculum;
}

export interface Labelling {
  /** For each kind of step. */
  readonly labels: readonly Label[];
  /** `null` where there was nothing to learn from. */
  readonly learnedFrom: string | null;
  readonly matches: readonly FieldMatch[];
  readonly rules: readonly RuleInUse[];
}

/** The paper's student comes first: it generalises less, and in that it is the more like people. */
const LEARNERS = ['extended', 'default'];

export function labelByStudents(
  log: Log,
  naming: Naming,
  kinds: readonly Kind[],
  { domain, student, learners = LEARNERS, curriculum, seed }: LabellingOptions & { readonly seed: number },
): Labelling {
  // A log of states shows what its own tutor did, spellings and half steps included, better than a built-in one could.
  const known = domain ? checkDomain(log, naming, domain) : naming.namesStates ? undefined : builtInDomain(log, naming);
  const training = known ? trainingFromDomain(log, naming, known, seed) : trainingFromLog(log, naming, seed);
  const lessons = curriculum ?? training.curriculum ?? fittingCurriculum(log, naming, seed);
  const matches = known && !naming.namesStates ? matchFields(log, known) : [];
  const labellers = student ? [new Labeller('saved', student)] : [];
  let labels = labelKinds(kinds, naming, training.tutor, matches, labellers);
  for (const preset of training.source && !student ? learners : []) {
    const taken = kinds.reduce((sum, { steps }, kind) => sum + (labels[kind]!.rule ? steps : 0), 0);
    if (taken * 2 > log.size) break;
    const pupil = createStudent({ preset, seed, curriculum: lessons });
    for (const problem of training.problems) tutorProblem(pupil, training.tutor, problem);
    labellers.push(new Labeller(preset, pupil));
    labels = labelKinds(kinds, naming, training.tutor, matches, labellers);
  }
  return {
    labels,
    learnedFrom: student ? 'their earlier training' : (training.source ?? null),
    matches,
    rules: labellers.flatMap((labeller) => labeller.rules()),
  };
}
