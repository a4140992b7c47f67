// Follows each student through the tutor, to find the state in which each wrong input was made.
import { appendTo } from '../../base/counting.ts';
import { LIMITS } from '../../base/limits.ts';
import { memoized } from '../../base/memo.ts';
import { cellAt } from '../../formats/datashop/columns.ts';
import type { Log } from '../../formats/datashop/read.ts';
import { OUTCOME, type Records } from '../../formats/datashop/records.ts';
import type { State } from '../../perception/state.ts';
import type { Step, Tutor } from '../../tutoring/tutor.ts';
import { type FieldMatch, fieldOfStep } from '../logs/fields.ts';
import type { Naming } from '../logs/shapes.ts';
import { unlessRefused } from '../logs/training.ts';
import { type Guess, guessLike, isOperation, plainSpelling } from './chance.ts';
import { type DueStep, dueSteps, isWordy, stepFrom } from './right-steps.ts';

/** One wrong input in one state, however many made it. */
export interface WrongInput {
  readonly input: string;
  /** What the student was working on. */
  readonly on: string;
  /** Where it was written, in a log whose steps are named after fields. */
  readonly place?: string;
  /** Absent where the tutor cannot pose the step. */
  readonly state?: State;
  /** Absent where the log's selection is not a field of the state. */
  readonly field?: string;
  /** The fields that the tutor would have taken next. */
  readonly open?: string;
  readonly due: readonly DueStep[];
  readonly guess: Guess;
  readonly students: Set<number>;
  count: number;
}

/** A place offers a choice if it has at most so many distinct inputs, and more problems than inputs. */
const MOST_OPTIONS = 6;
/** Where the tutor cannot pose a step, the student is taken to have seen its problem and so many earlier entries. */
const EARLIER_ENTRIES = 3;
const SHOWN_OF_LONG = 40;

export function wrongInputs(log: Log, naming: Naming, tutor: Tutor, matches: readonly FieldMatch[]): WrongInput[] {
  const { records } = log;
  const { rightInputs, optionsAt } = inputsByStep(log, naming);
  const start = memoized((problem) => unlessRefused(() => tutor.start(problem)));
  const found = new Map<string, WrongInput>();
  let visit = { key: '', step: undefined as Step | undefined, entries: [] as string[] };
  for (const record of records.order) {
    const [name, typed] = [shortened(cellAt(records.step, record)), inputAt(records, record)];
    const problem = naming.namesStates ? name : shortened(cellAt(records.problem, record));
    const here = `${log.encounter[log.stepOfRecord[record]!]} ${problem}`;
    if (here !== visit.key) visit = { key: here, step: start(problem), entries: [] };
    const { step, entries } = visit;
    const field =
      step &&
      (fieldOfStep(step.state, cellAt(records.selection, record), []) ?? fieldOfStep(step.state, name, matches));
    if (records.outcome[record] === OUTCOME.correct) {
      visit.step = step && after(step, field, typed);
      if (typed) entries.push(typed);
    }
    if (records.outcome[record] !== OUTCOME.incorrect || !typed) continue;

    const filled = step?.state.flatMap(({ id, value }) => (value ? [id, value] : []));
    const key = JSON.stringify([problem, filled ?? entries, field ?? name, plainSpelling(typed)]);
    if (!found.has(key)) {
      const sides = naming.namesStates ? naming.sides(name) : [problem];
      const seen = [...sides, ...entries.slice(-EARLIER_ENTRIES)];
      const dueFor = (input: string): DueStep[] => {
        const posed = step ? dueSteps(step, field, input, naming.namesStates ? sides : []) : [];
        if (field !== undefined && posed.length > 0) return posed;
        // The log's own tutor may have wanted another step than ours does.
        const logged = rightInputs(record)
          .filter((right) => isWordy(right) === isWordy(input))
          .flatMap((right) => naming.sides(right))
          .filter((right) => !posed.some(({ action }) => plainSpelling(action.input) === plainSpelling(right)));
        return [...posed, ...logged.map((right) => stepFrom(seen, right))];
      };
      const input = wrongSide(naming.sides(typed), dueFor) ?? typed;
      const due = dueFor(input);
      const read = due.flatMap(({ state, parts }) =>
        parts.map((part) => state.find(({ id }) => id === part.field)!.value),
      );
      const operation = naming.namesStates && !isWordy(input) ? entries.filter(isWordy).slice(-1) : [];
      found.set(key, {
        input,
        on: (!naming.namesStates && step && inView(step, field)) || [problem, ...operation].join(', '),
        place: naming.namesStates ? undefined : (field ?? name),
        state: step?.state,
        field,
        open: step
          ?.demonstrations()
          .map(({ action }) => action.selection)
          .join(),
        due,
        guess: guessLike(input, read.length > 0 ? read : seen, optionsAt(record)),
        students: new Set(),
        count: 0,
      });
    }
    found.get(key)!.count++;
    found.get(key)!.students.add(records.student.codes[record]!);
  }
  return [...found.values()];
}

/** Of a whole equation in which one side is right, the other side. */
function wrongSide(sides: readonly string[], dueFor: (input: string) => DueStep[]): string | undefined {
  if (sides.length < 2) return undefined;
  const wrong = sides.filter(
    (side) => !dueFor(side).some(({ action }) => plainSpelling(action.input) === plainSpelling(side)),
  );
  return wrong.length === 1 ? wrong[0] : undefined;
}

/** For a record: the inputs that anyone had right at its step, and the number of options if its input is a choice. */
function inputsByStep(
  { records }: Log,
  naming: Naming,
): { rightInputs(record: number): string[]; optionsAt(record: number): number | undefined } {
  const { problem, step, selection } = records;
  const itemOf = (record: number): string =>
    `${naming.namesStates || problem.codes[record]} ${step.codes[record]} ${selection.codes[record]}`;
  const placeOf = (record: number): string =>
    cellAt(selection, record) || (naming.namesStates ? '' : cellAt(step, record));
  const rights = new Map<string, string[]>();
  const places = new Map<string, { inputs: Set<string>; problems: Set<number>; words: number }>();
  for (const record of records.order) {
    const input = inputAt(records, record);
    if (!input) continue;
    if (records.outcome[record] === OUTCOME.correct) appendTo(rights, itemOf(record), input);
    const place = places.get(placeOf(record)) ?? { inputs: new Set(), problems: new Set(), words: 0 };
    if (!place.inputs.has(input.toLowerCase()) && isWords(input)) place.words++;
    place.inputs.add(input.toLowerCase());
    place.problems.add(problem.codes[record]!);
    places.set(placeOf(record), place);
  }
  return {
    rightInputs: (record) => [...new Set(rights.get(itemOf(record)))],
    optionsAt(record) {
      const { inputs, problems, words } = places.get(placeOf(record))!;
      if (isWords(inputAt(records, record))) return words;
      return !naming.namesStates && inputs.size <= MOST_OPTIONS && problems.size > inputs.size
        ? inputs.size
        : undefined;
    },
  };
}

function inputAt(records: Records, record: number): string {
  return shortened(cellAt(records.input, record));
}

/** No tutor takes a longer text, so it is only counted. */
function shortened(text: string): string {
  return text.length > LIMITS.fieldLength ? `${text.slice(0, SHOWN_OF_LONG)}…` : text;
}

/** Neither mathematics nor an operation. */
function isWords(input: string): boolean {
  return /^[^\d]*\p{L}{2}[^\d]*$/u.test(input) && !isOperation(input);
}

/** The step after a correct input. Where the tutor would not take the input, its own step for that field stands in. */
function after(step: Step, field: string | undefined, input: string): Step {
  const offered = step.demonstrations().filter(({ action }) => field === undefined || action.selection === field);
  const tries = [
    ...offered.map(({ action }) => ({ ...action, input })),
    ...(field ? offered.map(({ action }) => action) : []),
  ];
  for (const action of tries) {
    const feedback = step.attempt(action);
    if (feedback.correct) return feedback.next;
  }
  return step;
}

/** The values that the right step is made from, where the tutor says which they are. */
function inView(step: Step, field: string | undefined): string | undefined {
  const foci = step.demonstrations().find(({ action }) => action.selection === field)?.foci;
  return foci?.map((focus) => step.state.find(({ id }) => id === focus)?.value).join(', ');
}
