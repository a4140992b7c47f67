// The public API that also runs in a browser. docs/reference/library.md describes it.
export { InputError } from './base/errors.ts';
export { createRandom, type Random } from './base/random.ts';
export { DOMAINS } from './catalog/domains.ts';
export { type LoadOptions, loadStudent } from './catalog/load.ts';
export { EXTENDED, type PaperDesign, paperPreset } from './catalog/paper-presets.ts';
export { createStudent, type StudentOptions } from './catalog/students.ts';
export { worksheetDomain } from './domains/worksheet/tutor.ts';
export type { Worksheet } from './domains/worksheet/worksheet.ts';
export { parseWorksheet } from './formats/worksheet/read.ts';
export { learnNotation } from './grammar/learn.ts';
export type { Curriculum, Lesson, Notation, ParseNode } from './grammar/notation.ts';
export type { Predicates } from './perception/predicates.ts';
export {
  type Action,
  applyAction,
  DONE,
  type Field,
  type Part,
  type State,
  sameAction,
  write,
} from './perception/state.ts';
export type {
  Anomaly,
  Example,
  Explanation,
  Facts,
  Learner,
  Mistake,
  Preset,
  PriorKnowledge,
  Proposal,
  RuleDescription,
} from './skills/learner.ts';
export type { Operator } from './skills/operator.ts';
export { foil } from './skills/paper/foil.ts';
export type { HowLearner, WhenLearner, WhereLearner } from './skills/paper/strategies.ts';
export { formatRules } from './student/format-rules.ts';
export { saveStudent } from './student/saved.ts';
export type { Student } from './student/student.ts';
export { checkDomain, checkTutor } from './tutoring/conformance.ts';
export { countMistakes, type TutoredStep, type TutoringOptions, tutorProblem } from './tutoring/loop.ts';
export { type Accuracy, testStudent } from './tutoring/measures.ts';
export { type Solution, solveProblem } from './tutoring/solve.ts';
export type { Demonstration, Domain, Feedback, Step, Tutor } from './tutoring/tutor.ts';
