// Finds the state in which each wrong input was made, and sorts the inputs by form.
import { appendTo } from '../../base/counting.ts';
import { cellAt } from '../../formats/datashop/columns.ts';
import type { Log } from '../../formats/datashop/read.ts';
import { OUTCOME } from '../../formats/datashop/records.ts';
import type { State } from '../../perception/state.ts';
import type { Step, Tutor } from '../../tutoring/tutor.ts';
import { type Naming, tokens } from '../logs/shapes.ts';
import { fieldNamed, unlessRefused } from '../logs/training.ts';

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
  readonly students: Set<number>;
  count: number;
}

/** Wrong inputs that differ only in their numbers and letters, commonest first. */
export interface ErrorForm {
  readonly form: string;
  readonly cases: readonly WrongInput[];
  readonly count: number;
}

export function errorForms(log: Log, naming: Naming, tutor: Tutor): ErrorForm[] {
  const forms = new Map<string, WrongInput[]>();
  for (const wrong of wrongInputs(log, naming, tutor)) appendTo(forms, formOf(wrong), wrong);
  const byCount = (a: { count: number }, b: { count: number }): number => b.count - a.count;
  return [...forms]
    .map(([form, cases]) => ({
      form,
      cases: cases.sort(byCount),
      count: cases.reduce((sum, { count }) => sum + count, 0),
    }))
    .sort(byCount);
}

/** Inputs are compared without regard to letter case, spaces or the kind of minus. */
export function spelling(input: string): string {
  return input.toLowerCase().replace(/\s/g, '').replaceAll('\u2212', '-');
}

/** Follows each student through the tutor. */
function wrongInputs(log: Log, naming: Naming, tutor: Tutor): WrongInput[] {
  const { records } = log;
  const found = new Map<string, WrongInput>();
  const starts = new Map<string, Step | undefined>();
  let [visit, step]: [string, Step | undefined] = ['', undefined];
  for (const record of records.order) {
    const name = cellAt(records.step, record);
    const problem = naming.namesStates ? name : cellAt(records.problem, record);
    const here = `${log.encounter[log.stepOfRecord[record]!]} ${problem}`;
    if (!starts.has(problem))
      starts.set(
        problem,
        unlessRefused(() => tutor.start(problem)),
      );
    if (here !== visit) [visit, step] = [here, starts.get(problem)];
    const input = cellAt(records.input, record);
    const field = step && fieldNamed(step.state, cellAt(records.selection, record) || name);
    if (records.outcome[record] === OUTCOME.correct) step = step && after(step, field, input);
    if (records.outcome[record] !== OUTCOME.incorrect || !input) continue;
    const filled = step?.state.flatMap(({ id, value }) => (value ? [id, value] : []));
    const key = JSON.stringify([filled ?? problem, field, spelling(input)]);
    const wrong = found.get(key) ?? {
      input,
      on: (!naming.namesStates && step && inView(step, field)) || problem,
      place: naming.namesStates ? undefined : (field ?? name),
      state: step?.state,
      field,
      students: new Set<number>(),
      count: 0,
    };
    wrong.count++;
    wrong.students.add(records.student.codes[record]!);
    found.set(key, wrong);
  }
  return [...found.values()];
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

/** `divide 3` on `-3x=6` has the form `divide A on -Av=B`. */
function formOf({ input, on, place }: WrongInput): string {
  const letters = new Map<string, string>();
  let count = 0;
  const masked = (text: string, numberAs: (text: string) => string): string =>
    tokens(text)
      .map(({ kind, text, negative }, i, all) => {
        const gap =
          i > 0 &&
          ((all[i - 1]!.kind === 'word' && (kind !== 'symbol' || text === '-')) || /^[,:]$/.test(all[i - 1]!.text))
            ? ' '
            : '';
        return (
          gap +
          (negative ? '-' : '') +
          (kind === 'number' ? numberAs(text) : kind === 'letter' ? 'v' : text.toLowerCase())
        );
      })
      .join('');
  const state = masked(on, (number) => {
    const letter = String.fromCharCode(65 + (count++ % 26));
    if (!letters.has(number)) letters.set(number, letter);
    return letter;
  });
  return `${masked(input, (number) => letters.get(number) ?? derived(Number(number), letters))}${place ? ` in ${place}` : ''} on ${state}`;
}

/** A number that is not in the state is named by one operation on two that are, or else is a question mark. */
function derived(value: number, letters: ReadonlyMap<string, string>): string {
  const known = [...letters].slice(0, 26).map(([text, letter]) => [Number(text), letter] as const);
  const results = known.flatMap(([a, first], i) =>
    known.slice(i + 1).flatMap(([b, second]): [number, string][] => [
      [a + b, `${first}+${second}`],
      [Math.abs(a - b), `${first}-${second}`],
      [a * b, `${first}*${second}`],
      [a / b, `${first}/${second}`],
      [b / a, `${second}/${first}`],
    ]),
  );
  const found = results.find(([result]) => Math.abs(result - value) < 1e-9);
  return found ? `|${found[1]}|` : '?';
}
