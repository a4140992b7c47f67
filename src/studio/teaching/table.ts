// A worksheet as a spreadsheet: a column for each box, and a row for each worked problem.
import { InputError } from '../../base/errors.ts';
import { checkWorksheet } from '../../domains/worksheet/check.ts';
import { writeProblem } from '../../domains/worksheet/problem-text.ts';
import { cellsOf, type FieldValues, type WorkedProblem } from '../../domains/worksheet/worksheet.ts';
import type { TableDraft } from './drafts.ts';
import { type Project, subjectIn, withDrafts, withNotes, withoutTypedList, withWorksheet } from './project.ts';
import { type Change, relayout } from './relayout.ts';
import { untaught } from './row-edits.ts';
import { rowsOf, workedFrom } from './rows.ts';

/** The table as it is being edited, or else as it stands. */
export function tableOf(project: Project): TableDraft {
  if (project.drafts.table) return project.drafts.table;
  const boxes = subjectIn(project).worksheet!.fields.filter(({ kind }) => kind !== 'label');
  const rows = rowsOf(project).map(({ values }) => boxes.map(({ name }) => values[name] ?? ''));
  const columns = boxes.map(({ name, kind }) => ({ name, given: kind === 'given', was: name }));
  return { columns, rows, base: { columns: boxes.map(({ name }) => name), rows } };
}

/**
 * Puts the drafted table to use. Rows that were changed or deleted are untaught. New rows join the worksheet, and wait
 * for its tutor. A row with no answers is a problem for the list.
 */
export function applyTable(project: Project): Project {
  const { table } = project.drafts;
  if (!table) return project;
  const { columns, base } = table;
  const rows = table.rows.map((cells) => cells.map((cell) => cell.trim()));
  const widened = base.rows.map((cells) => columns.map(({ was }) => cells[base.columns.indexOf(was!)] ?? ''));
  const [now, before] = [rows, widened].map((each) => new Set(each.map((cells) => JSON.stringify(cells))));
  const named = (names: readonly string[], cells: readonly string[]): FieldValues =>
    Object.fromEntries(names.map((name, i) => [name, cells[i]!]));

  const model = subjectIn(project).worksheet!;
  const isGone = (_: unknown, i: number): boolean => !now!.has(JSON.stringify(widened[i]));
  const gone = base.rows.filter(isGone).map((cells) => workedFrom(model, named(base.columns, cells)).given);
  const kept = untaught(project, new Set(gone.map((given) => writeProblem(model, given))));
  const changes = changesIn(project, table);
  const laidOut = changes ? relayout(kept, changes) : kept;

  const sheet = subjectIn(laidOut).worksheet!;
  const models = changes ? sheet : model;
  const names = columns.map(({ name }) => name.trim());
  const firstRows = new Map<string, number>();
  const added = new Map<string, WorkedProblem>();
  const unworked: string[] = [];
  for (const [i, cells] of rows.entries()) {
    if (!cells.some(Boolean)) continue;
    const worked = workedFrom(models, named(names, cells));
    checkWorksheet({ ...sheet, problems: [worked] }, () => `row ${i + 1}`);
    const problem = writeProblem(sheet, worked.given);
    const first = firstRows.get(problem) ?? i;
    if (worked.steps.length === 0) unworked.push(problem);
    else if (JSON.stringify(rows[first]) !== JSON.stringify(cells)) {
      throw new InputError(`rows ${first + 1} and ${i + 1} ask the same question, but their answers differ`);
    } else {
      firstRows.set(problem, first);
      if (!before!.has(JSON.stringify(cells))) added.set(problem, worked);
    }
  }
  // The order of the table, with any row that it has not seen at the end.
  const place = ({ given }: WorkedProblem): number => firstRows.get(writeProblem(sheet, given)) ?? rows.length;
  const cleared = untaught(laidOut, new Set(added.keys()));
  const problems = [...subjectIn(cleared).worksheet!.problems, ...added.values()]
    .map((worked) => ({ worked, place: place(worked) }))
    .sort((a, b) => a.place - b.place)
    .map(({ worked }) => worked);
  return withDrafts(listing(withWorksheet(cleared, { problems }), unworked), { table: undefined });
}

/** A list replaces the default of all worked problems, so one that is begun here starts with those. */
function listing(project: Project, problems: readonly string[]): Project {
  if (problems.length === 0) return project;
  const { problems: own } = project.notebook;
  const listed = own.length > 0 ? own : rowsOf(project).map(({ problem }) => problem);
  return withNotes(withoutTypedList(project), { problems: [...new Set([...listed, ...problems])] });
}

/** The layout that the table's columns call for, if it is not the present one. New boxes go below the others. */
function changesIn(project: Project, { columns, base }: TableDraft): Change[] | undefined {
  const { fields } = subjectIn(project).worksheet!;
  const unnamed = columns.findIndex(({ name }) => !name.trim());
  if (unnamed >= 0) throw new InputError(`column ${unnamed + 1} needs a heading`);
  if (columns.every(({ given }) => given)) throw new InputError('make at least one column an Answer');
  if (!columns.some(({ given }) => given)) throw new InputError('make at least one column a Question');
  const changes = columns.map(({ name, given, was }): Change => {
    const old = fields.find((field) => field.name === was);
    return { field: { ...old, name: name.trim(), kind: given ? 'given' : 'input' }, was };
  });
  const sameBoxes = JSON.stringify(columns.map(({ was }) => was)) === JSON.stringify(base.columns);
  const isKept = ({ field }: Change): boolean => fields.some((old) => JSON.stringify(old) === JSON.stringify(field));
  if (sameBoxes && changes.every(({ field, was }) => field.name === was && isKept({ field }))) return undefined;
  const cells = cellsOf(fields);
  const inOneRow = cells.every(({ row }) => row === 1) && !fields.some(({ kind }) => kind === 'label');
  if (inOneRow) return changes.map(({ field, was }, i) => ({ field: { ...field, row: 1, column: i + 1 }, was }));
  let below = Math.max(...cells.map(({ row }) => row));
  const labels = fields.flatMap((field, i) => (field.kind === 'label' ? { field: { ...field, ...cells[i] } } : []));
  const boxes = changes.map(({ field, was }) => {
    const cell = cells[fields.findIndex(({ name }) => name === was)] ?? { row: ++below, column: 1 };
    return { field: { ...field, ...cell }, was };
  });
  return [...boxes, ...labels];
}
