// The edits of the Teach page: posing a problem, and showing and grading its steps.
import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { readProblem, writeProblem } from '../../domains/worksheet/problem-text.ts';
import { type Action, isDone, type State, sameAction } from '../../perception/state.ts';
import { advance, stateKey } from '../../publishing/position.ts';
import type { Example } from '../../skills/learner.ts';
import { retract, withoutDisputedRow } from './corrections.ts';
import type { Offer } from './offers.ts';
import { type Project, positionsOn, type Sheet, sheetOf, subjectIn, withNotes } from './project.ts';

/** A problem as a tutor taught it. */
export interface Tutoring {
  readonly problem: string;
  readonly examples: readonly Example[];
  readonly steps: readonly Action[];
}

export function pose(project: Project, typed: string): Project {
  const { domain, worksheet } = subjectIn(project);
  const problem = worksheet ? writeProblem(worksheet, readProblem(worksheet, typed)) : typed;
  for (const { value } of domain.start(problem).state) checkLength(value);
  const from = project.examples.length;
  // A problem that was posed and left untouched is still untaught.
  const earlier = project.notebook.sittings.filter((sitting) => sitting.from < from);
  return withNotes(project, { sittings: [...earlier, { problem, from }], steps: [] });
}

/** Moves the sheet, forward or back, to where `steps` lead. It teaches nothing, and keeps what was taught. */
export function goTo(project: Project, steps: readonly Action[]): Project {
  return withNotes(project, { steps: [...steps] });
}

export function demonstrate(project: Project, typed: Action): Project {
  const sheet = unsolvedSheet(project);
  const action = asShown(sheet, typed);
  checkLength(action.input);
  if (!isDone(action) && sheet.state.find(({ id }) => id === action.selection)?.locked !== false) {
    throw new InputError('that box is no longer open, so the step was not taught');
  }
  const examples = [...project.examples, { state: sheet.state, action, correct: true, demonstrated: true }];
  return withoutDisputedRow(goTo({ ...project, examples }, [...project.notebook.steps, action]), sheet.problem);
}

/** Other values that were taught as right in the same box, on the same way through this problem. */
export function rivalsOf(project: Project, typed: Action): Example[] {
  const sheet = unsolvedSheet(project);
  const action = asShown(sheet, typed);
  const right = positionsOn(project, sheet)
    .map((position) => project.examples[position]!)
    .filter((example) => example.correct && example.action.selection === action.selection)
    .filter(({ state }) => agree(state, sheet.state));
  return right.some((example) => sameAction(example.action, action)) ? [] : right;
}

/** Shows a step in place of its rivals. */
export function demonstrateInstead(project: Project, typed: Action): Project {
  return demonstrate(retract(project, rivalsOf(project, typed)), typed);
}

/**
 * Grades some of the `offers` that were on show for `state`. Once every proposal has its grade, the sheet moves on by
 * the right ones.
 */
export function grade(
  project: Project,
  { state, offers }: { readonly state: State; readonly offers: readonly Offer[] },
  actions: readonly Action[],
  correct: boolean,
): Project {
  if (stateKey(unsolvedSheet(project).state) !== stateKey(state)) {
    throw new InputError('the worksheet changed just then, so that grade was not kept');
  }
  const isGraded = ({ action }: Offer): boolean => actions.some((each) => sameAction(each, action));
  const examples = [...project.examples, ...actions.map((action) => ({ state, action, correct }))];
  const graded = withoutDisputedRow({ ...project, examples }, sheetOf(project)!.problem);
  if (offers.some((offer) => offer.status === 'proposed' && !isGraded(offer))) return graded;
  const right = offers.filter((offer) => (isGraded(offer) ? correct : offer.status === 'right'));
  return takeSteps(
    graded,
    right.map(({ action }) => action),
  );
}

/** Takes the first of some right steps, and then each other one that can still be taken. Done is only taken alone. */
export function takeSteps(project: Project, right: readonly Action[]): Project {
  const written = right.filter((action) => !isDone(action));
  const [first, ...others] = written.length > 0 ? written : right;
  let next = first ? goTo(project, [...project.notebook.steps, first]) : project;
  for (const action of others) {
    const { state, step } = sheetOf(next)!;
    const open = state.some(({ id, locked }) => id === action.selection && !locked);
    if (!open || step?.attempt(action).correct === false) continue;
    next = goTo({ ...next, examples: [...next.examples, { state, action, correct: true }] }, [
      ...next.notebook.steps,
      action,
    ]);
  }
  return next;
}

export function withTutoring(project: Project, { problem, examples, steps }: Tutoring): Project {
  return goTo({ ...pose(project, problem), examples: [...project.examples, ...examples] }, steps);
}

function unsolvedSheet(project: Project): Sheet {
  const sheet = sheetOf(project);
  if (!sheet || sheet.solved) throw new InputError('pose a new problem first');
  return sheet;
}

/** The student sees a step as the sheet will show it, which may be the domain's own spelling. */
function asShown(sheet: Sheet, typed: Action): Action {
  const pressed = sheet.state.some(({ id, type }) => id === typed.selection && type === 'Button');
  const shown = advance(sheet, typed).state.find(({ id }) => id === typed.selection)?.value;
  return pressed || !shown ? typed : { ...typed, input: shown };
}

/** No box holds one thing in one state and another in the other. */
function agree(a: State, b: State): boolean {
  const values = new Map(a.map(({ id, value }) => [id, value]));
  return b.every(({ id, value }) => !value || !values.get(id) || values.get(id) === value);
}

function checkLength(text: string): void {
  if (text.length > LIMITS.fieldLength) {
    throw new InputError(`that has ${text.length} characters; the limit is ${LIMITS.fieldLength}`);
  }
}
