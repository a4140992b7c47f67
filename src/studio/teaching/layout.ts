// Changing a worksheet's boxes. The teaching is rewritten to fit, so that it follows the names and not the places.
import { InputError } from '../../base/errors.ts';
import { readProblem, writeProblem } from '../../domains/worksheet/problem-text.ts';
import { worksheetDomain } from '../../domains/worksheet/tutor.ts';
import {
  cellsOf,
  type FieldValues,
  type WorkedProblem,
  type WorksheetField,
} from '../../domains/worksheet/worksheet.ts';
import { type Action, isDone } from '../../perception/state.ts';
import type { Example } from '../../skills/learner.ts';
import type { BoxDraft } from './drafts.ts';
import { withoutTypedList } from './problem-list.ts';
import {
  mapExamples,
  type Project,
  spansOf,
  subjectIn,
  valuesIn,
  withDrafts,
  withNotes,
  withWorksheet,
} from './project.ts';
import { rowsOf, workedAs } from './rows.ts';

/** A field of the new layout, with what it was in the old. */
export interface Change {
  readonly field: WorksheetField;
  readonly was?: string;
  /** Reworded choices, by their old wording. */
  readonly reworded?: ReadonlyMap<string, string>;
}

export function boxesOf(fields: readonly WorksheetField[]): BoxDraft[] {
  return cellsOf(fields).map((cell, i) => {
    const { name, kind, text = '', choices } = fields[i]!;
    return {
      ...cell,
      kind: choices && kind === 'input' ? 'choice' : kind,
      text: kind === 'label' ? text : name,
      was: name,
      choices: choices?.map((choice) => ({ text: choice, was: choice })) ?? [],
    };
  });
}

/** Puts the layout that is being drafted to use. */
export function applyLayout(project: Project): Project {
  const boxes = project.drafts.layout?.toSorted((a, b) => a.row - b.row || a.column - b.column);
  if (!boxes) return project;
  if (!boxes.some(({ kind }) => kind === 'given')) throw new InputError('add a Question box, to hold the problem');
  if (!boxes.some(({ kind }) => kind === 'input' || kind === 'choice')) {
    throw new InputError('add an Answer or a Choice box');
  }
  const taken = new Set(boxes.map(({ kind, text, was }) => (kind === 'label' ? was : text.trim())));
  const labelName = (): string => {
    let number = 1;
    while (taken.has(`label ${number}`)) number++;
    taken.add(`label ${number}`);
    return `label ${number}`;
  };
  const { fields } = subjectIn(project).worksheet!;
  const changes = boxes.map(({ row, column, kind, text, was, choices }): Change => {
    const wasLabel = fields.find(({ name }) => name === was)?.kind === 'label';
    if (kind === 'label') return { field: { name: wasLabel ? was! : labelName(), kind, text, row, column } };
    const name = text.trim();
    if (!name) throw new InputError(`the box in row ${row}, column ${column} needs a name`);
    const listed = kind === 'input' ? [] : choices.filter((choice) => choice.text.trim());
    if (kind === 'choice' && listed.length === 0) throw new InputError(`“${name}” has no choices yet`);
    const options = listed.length > 0 && { choices: [...new Set(listed.map((choice) => choice.text.trim()))] };
    return {
      field: { name, kind: kind === 'given' ? kind : 'input', row, column, ...options },
      was: wasLabel ? undefined : was,
      reworded: new Map(listed.flatMap((choice) => (choice.was ? [[choice.was, choice.text.trim()]] : []))),
    };
  });
  return withDrafts(relayout(project, changes), { layout: undefined });
}

/** What the teacher should know before a layout is put to use. */
export function consequencesOf(project: Project): string[] {
  const { layout } = project.drafts;
  if (!layout) return [];
  return subjectIn(project).worksheet!.fields.flatMap(({ name, kind }) => {
    const box = layout.find(({ was }) => was === name);
    const used = rowsOf(project).filter(({ values }) => values[name]).length;
    if (kind === 'label' || used === 0) return [];
    if (!box || box.kind === 'label') return `What was taught in “${name}” will be removed.`;
    const turned = (box.kind === 'given') !== (kind === 'given');
    return turned ? `“${name}” changes sides, so every problem will be taught again from the table.` : [];
  });
}

export function relayout(drafted: Project, changes: readonly Change[]): Project {
  const project = withoutTypedList(drafted);
  const before = subjectIn(project).worksheet!;
  const fields = changes.map(({ field }) => field);
  const after = subjectIn(withWorksheet(project, { fields, problems: [] })).worksheet!;
  const byOldName = new Map(changes.flatMap((change) => (change.was === undefined ? [] : [[change.was, change]])));
  const nameOf = (old: string): string[] => (byOldName.has(old) ? [byOldName.get(old)!.field.name] : []);
  const reword = (old: string, value: string): string => {
    const { field, reworded } = byOldName.get(old)!;
    return reworded?.get(value) ?? (field.choices && value ? chosen(field, value) : value);
  };
  const moved = (values: FieldValues): FieldValues =>
    Object.fromEntries(
      Object.entries(values).flatMap(([old, value]) => nameOf(old).map((name) => [name, reword(old, value)])),
    );
  const turned = before.fields.some(({ name, kind }) => (byOldName.get(name)?.field.kind ?? kind) !== kind);
  const isPosed = (given: FieldValues): boolean => Object.values(given).some(Boolean);
  const movedProblem = (problem: string): string[] => {
    const given = Object.entries(moved(readProblem(before, problem))).filter(
      ([name]) => !turned || fields.some((field) => field.name === name && field.kind === 'given'),
    );
    return isPosed(Object.fromEntries(given)) ? [writeProblem(after, Object.fromEntries(given))] : [];
  };
  const problems = [...new Set(project.notebook.problems.flatMap(movedProblem))];

  // Steps that were taught around a question cannot be kept once it is an answer, but each problem's values can.
  if (turned) {
    const rows = rowsOf(project).map(({ values }) => workedAs(after, moved(values)));
    const worked = rows.filter(({ given, steps }) => isPosed(given) && steps.length > 0);
    const untaught = withNotes({ ...project, examples: [] }, { problems, sittings: [], steps: [] });
    return withWorksheet(untaught, { fields, problems: worked });
  }

  const movedRow = ({ given, steps, ...rest }: WorkedProblem): WorkedProblem => ({
    ...rest,
    given: moved(given),
    steps: steps
      .map((group) =>
        group.flatMap((step) =>
          nameOf(step.field).map((field) => ({
            ...step,
            field,
            value: reword(step.field, step.value),
            from: step.from?.flatMap(nameOf),
          })),
        ),
      )
      .filter((group) => group.length > 0),
  });
  const movedAction = (action: Action): Action[] =>
    isDone(action)
      ? [action]
      : nameOf(action.selection).map((selection) => ({
          ...action,
          selection,
          input: reword(action.selection, action.input),
        }));
  const blank = worksheetDomain(after).startWorked;
  const renamed = changes.filter(({ field, was }) => was !== undefined && was !== field.name);
  const movedExample = (example: Example): Example | undefined => {
    const { state, action, correct, foci, parts, formula } = example;
    const values = valuesIn(before, state);
    const { choices } = byOldName.get(action.selection)?.field ?? {};
    const reworded = byOldName.get(action.selection)?.reworded?.has(action.input);
    if (!correct && choices && !reworded && !choices.includes(action.input)) return undefined;
    const [next] = movedAction(action);
    if (!next || !isPosed(moved(values))) return undefined;
    const intact = parts?.every(({ field }) => byOldName.has(field) && reword(field, values[field]!) === values[field]);
    return {
      ...example,
      state: blank({ given: moved(values), steps: [] }).state,
      action: next,
      ...(foci && { foci: foci.flatMap(nameOf) }),
      ...(parts && { parts: intact ? parts.map((part) => ({ ...part, field: nameOf(part.field)[0]! })) : undefined }),
      ...(formula && { formula: withNames(formula, renamed) }),
    };
  };

  const lost = spansOf(project).filter(({ problem }) => movedProblem(problem!).length === 0);
  const next = mapExamples(project, (example, position) =>
    lost.some(({ from, to }) => from <= position && position < to) ? undefined : movedExample(example),
  );
  const sittings = next.notebook.sittings.flatMap(({ problem, from }) =>
    movedProblem(problem).map((each) => ({ problem: each, from })),
  );
  const onSheet = project.notebook.sittings.slice(-1).flatMap(({ problem }) => movedProblem(problem)).length > 0;
  const steps = onSheet ? project.notebook.steps.flatMap(movedAction) : [];
  const worked = before.problems.map(movedRow).filter(({ given }) => isPosed(given));
  return withWorksheet(withNotes(next, { problems, sittings, steps }), { fields, problems: worked });
}

function chosen({ name, choices }: WorksheetField, value: string): string {
  if (choices!.includes(value)) return value;
  throw new InputError(`“${value}” has been taught in “${name}”, so it must stay a choice. You can reword it`);
}

/** A formula with the new names of the boxes that it reads. Quoted text is left alone. */
function withNames(formula: string, renamed: readonly Change[]): string {
  if (renamed.length === 0) return formula;
  const names = renamed.map(({ was }) =>
    was!.replace(/[^\p{L}\p{N} ]/gu, (sign) => `\\u{${sign.codePointAt(0)!.toString(16)}}`),
  );
  const pattern = new RegExp(
    `"[^"]*"|(?<![\\p{L}\\p{N}])(?:${names.sort((a, b) => b.length - a.length).join('|')})(?![\\p{L}\\p{N}])`,
    'gu',
  );
  return formula.replace(pattern, (old) => renamed.find(({ was }) => was === old)?.field.name ?? old);
}
