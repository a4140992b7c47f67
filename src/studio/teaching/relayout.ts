// Rewrites a project for other boxes, so that its teaching follows their names and not their places.
import { InputError } from '../../base/errors.ts';
import { readProblem, writeProblem } from '../../domains/worksheet/problem-text.ts';
import { worksheetDomain } from '../../domains/worksheet/tutor.ts';
import {
  type FieldValues,
  findField,
  type WorkedProblem,
  type Worksheet,
  type WorksheetField,
} from '../../domains/worksheet/worksheet.ts';
import { type Action, isDone } from '../../perception/state.ts';
import type { Example } from '../../skills/learner.ts';
import type { Notebook } from './notebook.ts';
import {
  fits,
  mapExamples,
  type Project,
  spansOf,
  subjectIn,
  valuesIn,
  withNotes,
  withoutTypedList,
  withWorksheet,
} from './project.ts';
import { rowsOf, workedFrom } from './rows.ts';

/** A field of the new layout, with what it was in the old. */
export interface Change {
  readonly field: WorksheetField;
  readonly was?: string;
  /** Reworded choices, by their old wording. */
  readonly reworded?: ReadonlyMap<string, string>;
}

export function relayout(drafted: Project, changes: readonly Change[]): Project {
  const before = subjectIn(drafted).worksheet!;
  const after = subjectIn(withWorksheet(drafted, { fields: changes.map(({ field }) => field), problems: [] }))
    .worksheet!;
  const move = new Translation(before, after, changes);
  const fields = after.fields.map((field) =>
    field.formula ? { ...field, formula: move.formula(field.formula) } : field,
  );
  const project = withNotes(withoutTypedList(drafted), move.choices(drafted.notebook));

  // Steps that were taught around a question cannot be kept once it is an answer, but each problem's values can.
  if (move.turnsBoxes) {
    const rows = rowsOf(project).map(({ values }) => workedFrom(after, move.values(values)));
    const untaught = withNotes({ ...project, examples: [] }, { sittings: [], steps: [] });
    return withWorksheet(untaught, { fields, problems: rows.filter(({ given, steps }) => hasAny(given) && steps[0]) });
  }

  const lost = spansOf(project).filter(({ problem }) => problem !== undefined && move.problem(problem).length === 0);
  const next = mapExamples(project, (example, position) =>
    lost.some(({ from, to }) => from <= position && position < to) ? undefined : move.example(example),
  );
  const sittings = next.notebook.sittings.flatMap(({ problem, from }) =>
    move.problem(problem).map((moved) => ({ problem: moved, from })),
  );
  const onSheet = project.notebook.sittings.slice(-1).flatMap(({ problem }) => move.problem(problem)).length > 0;
  const steps = onSheet ? project.notebook.steps.flatMap((action) => move.action(action)) : [];
  const worked = before.problems.map((row) => move.row(row)).filter(({ given }) => hasAny(given));
  return withWorksheet(withNotes(next, { sittings, steps }), { fields, problems: worked });
}

/** Gives each thing of the old layout as it is in the new. A list is empty where the thing has no place there. */
class Translation {
  /** Some question has become an answer, or the other way round. */
  readonly turnsBoxes: boolean;
  readonly #before: Worksheet;
  readonly #after: Worksheet;
  readonly #changes: ReadonlyMap<string, Change>;
  readonly #start: ReturnType<typeof worksheetDomain>['startWorked'];

  constructor(before: Worksheet, after: Worksheet, changes: readonly Change[]) {
    this.#before = before;
    this.#after = after;
    this.#changes = new Map(changes.flatMap((change) => (change.was === undefined ? [] : [[change.was, change]])));
    this.#start = worksheetDomain(after).startWorked;
    this.turnsBoxes = before.fields.some(({ name, kind }) => (this.#changes.get(name)?.field.kind ?? kind) !== kind);
  }

  values(values: FieldValues): FieldValues {
    return Object.fromEntries(
      Object.entries(values).flatMap(([old, value]) => this.#name(old).map((name) => [name, this.#value(old, value)])),
    );
  }

  problem(problem: string): string[] {
    const moved = Object.entries(this.values(readProblem(this.#before, problem)));
    const isGiven = (name: string): boolean =>
      this.#after.fields.some((each) => each.name === name && each.kind === 'given');
    const given = Object.fromEntries(this.turnsBoxes ? moved.filter(([name]) => isGiven(name)) : moved);
    return hasAny(given) ? [writeProblem(this.#after, given)] : [];
  }

  /** The list, and the wording that is kept by skill. A skill that has no name of the teacher's is called after its box. */
  choices({ problems, answers = {}, hints, exact, feedback }: Notebook): Partial<Notebook> {
    const longestFirst = [...this.#changes].sort(([a], [b]) => b.length - a.length);
    const skillOf = (skill: string): string => {
      const [old, change] = longestFirst.find(([name]) => ` ${skill.replace(':', ' ')} `.includes(` ${name} `)) ?? [];
      return change ? skill.replace(old!, () => change.field.name) : skill;
    };
    const moved = Object.entries(this.turnsBoxes ? {} : answers).flatMap(([problem, values]) =>
      this.problem(problem).map((each) => [each, this.values(values)]),
    );
    return {
      problems: [...new Set(problems.flatMap((problem) => this.problem(problem)))],
      answers: Object.fromEntries(moved),
      hints: hints.map((hint) => ({ ...hint, skill: skillOf(hint.skill) })),
      exact: exact.map(skillOf),
      feedback: feedback?.map((each) => ({ ...each, skill: each.skill && skillOf(each.skill) })),
    };
  }

  action(action: Action): Action[] {
    if (isDone(action)) return [action];
    const { selection: old, input } = action;
    return this.#name(old).map((selection) => ({ ...action, selection, input: this.#value(old, input) }));
  }

  row({ given, steps, ...rest }: WorkedProblem): WorkedProblem {
    const groups = steps.map((group) =>
      group.flatMap((step) =>
        this.#name(step.field).map((field) => {
          const from = step.from?.flatMap((focus) => this.#name(focus));
          return { ...step, field, value: this.#value(step.field, step.value), from };
        }),
      ),
    );
    return { ...rest, given: this.values(given), steps: groups.filter((group) => group.length > 0) };
  }

  example(example: Example): Example | undefined {
    const { state, action, correct, foci, parts, formula, explanation } = example;
    if (!fits(this.#before, state)) return example;
    const { field, reworded } = this.#changes.get(action.selection) ?? {};
    const noLongerOffered = field?.choices && !reworded?.has(action.input) && !field.choices.includes(action.input);
    const [moved] = !correct && noLongerOffered ? [] : this.action(action);
    if (!moved) return undefined;
    const values = valuesIn(this.#before, state);
    const isIntact = (old: string): boolean => this.#changes.has(old) && this.#value(old, values[old]!) === values[old];
    const movedParts = parts?.every((part) => isIntact(part.field))
      ? parts.map((part) => ({ ...part, field: this.#name(part.field)[0]! }))
      : undefined;
    return {
      ...example,
      state: this.#start({ given: this.values(values), steps: [] }).state,
      action: moved,
      foci: foci?.flatMap((focus) => this.#name(focus)),
      parts: movedParts,
      formula: this.formula(formula),
      // The default student knows an explanation by its formula.
      explanation: this.formula(explanation),
    };
  }

  /** A box is named in square brackets, or by itself if it is one word. Quoted text and functions are left alone. */
  formula(formula: string | undefined): string | undefined {
    return formula?.replace(/\[([^\]]*)\]|"[^"]*"|[\p{L}_][\p{L}\p{N}_]*\(?/gu, (whole, bracketed) => {
      const old = findField(this.#before.fields, bracketed ?? whole)?.name;
      const [name] = old === undefined ? [] : this.#name(old);
      return name === undefined || name === old ? whole : `[${name}]`;
    });
  }

  #name(old: string): string[] {
    return this.#changes.has(old) ? [this.#changes.get(old)!.field.name] : [];
  }

  #value(old: string, value: string): string {
    const { field, reworded } = this.#changes.get(old)!;
    const moved = reworded?.get(value) ?? value;
    if (!moved || !field.choices || field.choices.includes(moved)) return moved;
    throw new InputError(`“${value}” has been taught in “${field.name}”, so it must stay a choice. You can reword it`);
  }
}

function hasAny(values: FieldValues): boolean {
  return Object.values(values).some(Boolean);
}
