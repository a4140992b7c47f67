// Edits to what was taught before. Whatever stood on a step goes when the step does.
import { InputError } from '../../base/errors.ts';
import { type Action, isDone, sameAction } from '../../perception/state.ts';
import { stateKey } from '../../publishing/position.ts';
import type { Example } from '../../skills/learner.ts';
import { mapExamples, type Project, positionsOn, spanAt, subjectIn, withNotes, withWorksheet } from './project.ts';

/** What a teacher can say about a right step, beside its being right. */
export type Advice = Pick<Example, 'explanation' | 'parts' | 'formula' | 'skill' | 'confirmed'>;

export function advise(project: Project, example: Example, advice: Advice): Project {
  return { ...project, examples: project.examples.with(positionOf(project, example), { ...example, ...advice }) };
}

export function regrade(project: Project, example: Example, correct: boolean): Project {
  const position = positionOf(project, example);
  const { problem } = spanAt(project, position);
  const repeats = repeatsOf(project, example);
  const examples = project.examples.map((each) => (repeats.has(each) ? { ...each, correct } : each));
  const regraded = { ...project, examples };
  return withoutDisputedRow(correct ? regraded : withoutSequels(regraded, position, example.action), problem);
}

/** Puts right what was written in a step. */
export function rewrite(project: Project, example: Example, input: string): Project {
  const position = positionOf(project, example);
  const { state, action } = example;
  const repeats = repeatsOf(project, example);
  const next = mapExamples(withoutSequels(project, position, action), (each) =>
    repeats.has(each) ? { state, action: { ...action, input }, correct: true, demonstrated: true } : each,
  );
  return withoutDisputedRow(next, spanAt(project, position).problem);
}

/** Removes examples, and what was built on them. */
export function retract(project: Project, examples: readonly Example[]): Project {
  return examples.reduce((next, example) => (next.examples.includes(example) ? remove(next, example) : next), project);
}

export function remove(project: Project, example: Example): Project {
  const position = positionOf(project, example);
  const { problem } = spanAt(project, position);
  const repeats = repeatsOf(project, example);
  const cut = example.correct ? withoutSequels(project, position, example.action) : project;
  const next = mapExamples(cut, (each) => (repeats.has(each) ? undefined : each));
  return example.correct && !isDone(example.action) ? withoutRow(next, problem) : next;
}

/**
 * A worked row is an answer key. Once the teacher has taught otherwise on its problem, it is one no longer, and the
 * examples speak for that problem.
 */
export function withoutDisputedRow(project: Project, problem: string | undefined): Project {
  const { worksheet, solved } = subjectIn(project);
  const steps = worksheet?.problems[solved!.lastIndexOf(problem!)]?.steps.flat();
  if (!steps) return project;
  const taught = positionsOn(project, { problem })
    .map((position) => project.examples[position]!)
    .filter(({ action }) => !isDone(action));
  const isKey = ({ selection, input }: Action): boolean =>
    steps.some(({ field, value }) => field === selection && value === input);
  // A step of the key may have been wrong only for coming too early.
  const isEverRight = (action: Action): boolean =>
    taught.some((other) => other.correct && sameAction(other.action, action));
  const disputed = taught.some(({ action }) => isKey(action) !== isEverRight(action));
  return disputed ? withoutRow(project, problem) : project;
}

function withoutRow(project: Project, problem: string | undefined): Project {
  const { worksheet, solved } = subjectIn(project);
  if (!worksheet || !solved!.includes(problem!)) return project;
  return withWorksheet(project, { problems: worksheet.problems.filter((_, i) => solved![i] !== problem) });
}

export function positionOf({ examples }: Project, example: Example): number {
  const position = examples.indexOf(example);
  if (position < 0) throw new InputError('that example changed just then, so nothing was done');
  return position;
}

/** The example and every other that says the same, which would otherwise outlive a correction. */
function repeatsOf({ examples }: Project, { state, action, correct }: Example): Set<Example> {
  return new Set(
    examples.filter(
      (each) => each.correct === correct && sameAction(each.action, action) && stateKey(each.state) === stateKey(state),
    ),
  );
}

/** Drops the examples, and the steps on the sheet, that came after `action` on the problem of the one at `position`. */
function withoutSequels(project: Project, position: number, action: Action): Project {
  const span = spanAt(project, position);
  const before = project.examples[position]!.state.filter(({ value }) => value);
  const holds = ({ state }: Example, id: string, value: string): boolean =>
    state.some((field) => field.id === id && field.value === value);
  const sequels = new Set(
    positionsOn(project, span).filter((each) => {
      const example = project.examples[each]!;
      return (
        holds(example, action.selection, action.input) && before.every(({ id, value }) => holds(example, id, value))
      );
    }),
  );
  const { sittings, steps } = project.notebook;
  const taken = span.problem === sittings.at(-1)?.problem ? steps.findIndex((step) => sameAction(step, action)) : -1;
  const next = mapExamples(project, (example, each) => (sequels.has(each) ? undefined : example));
  return taken < 0 ? next : withNotes(next, { steps: steps.slice(0, taken) });
}
