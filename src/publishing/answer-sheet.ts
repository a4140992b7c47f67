// The author's copy of a tutor's answers. A row that the author corrects or approves is taught to the student.
import Papa from 'papaparse';
import { at, InputError } from '../base/errors.ts';
import { deriveSeed } from '../base/random.ts';
import { readProblem, writeProblem } from '../domains/worksheet/problem-text.ts';
import { type FieldValues, findField, type Worksheet } from '../domains/worksheet/worksheet.ts';
import { parseTable } from '../formats/table.ts';
import { fieldName } from './names.ts';
import type { Rolled } from './roll.ts';
import type { Subject } from './subject.ts';

export interface AnswerRow extends Pick<Rolled, 'status' | 'answers'> {
  readonly problem: string;
  /** Why it is held back. */
  readonly reason?: string;
}

/** A problem with the answers that its author stands by. A field that is absent or empty has no step. */
export type Approval = Pick<AnswerRow, 'problem' | 'answers'>;

const [STATUS, APPROVE, REASON, MARK] = ['[status]', '[approve]', '[why]', '[row mark]'];
const YES = /^(y|yes|x|ok|true|1|approved?|✓|✔)$/i;
const NO = /^(n|no|false|0|)$/i;
/** Formulas; numbers, prices, dates and times; and truth values. */
const REWRITTEN =
  /^['=+\-@\t\r]|^\(?\p{Sc}?[ .]*\d[\d .,:/+-]*(e[\d+-]+|[ap]m|[%)]|(?<!^\$.*)\p{Sc})?$|^(true|false)$|^(\d+[- /])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\d ,/-]*$/iu;
const ORDER: readonly Rolled['status'][] = ['held back', 'predicted', 'checked'];

export function answerRows(rolled: readonly Rolled[]): AnswerRow[] {
  return rolled.map(({ name, status, answers, graph }) => ({ problem: name, status, answers, reason: graph.failure }));
}

export function isAnswerSheet(text: string): boolean {
  return text.includes(MARK);
}

/** A table with the rows that most need reading first. A row's mark shows later whether it was changed. */
export function writeAnswerSheet({ domain, worksheet }: Subject, rows: readonly AnswerRow[]): string {
  const names = worksheet ? boxesOf(worksheet) : ['problem', 'solution'];
  const cellsOf = ({ problem, answers }: AnswerRow): string[] => {
    const steps = Object.entries(answers);
    if (!worksheet) return [problem, steps.map(([id, value]) => `${fieldName(domain.name, id)}: ${value}`).join('; ')];
    const values = new Map([...Object.entries(readProblem(worksheet, problem)), ...steps]);
    return names.map((name) => values.get(name) ?? '');
  };
  const lines = rows
    .toSorted((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status))
    .map((row) => [...cellsOf(row), row.status, '', row.reason ?? '', markOf(cellsOf(row))]);
  const table = [[...names, STATUS, APPROVE, REASON, MARK], ...lines].map((cells) => cells.map(guarded));
  return `\uFEFF${Papa.unparse(table)}\r\n`;
}

/** The rows that the author changed, added or marked as approved. */
export function readAnswerSheet(worksheet: Worksheet, text: string): Approval[] {
  if (!isAnswerSheet(text))
    throw new InputError(`this is not an answer sheet from tutee export: it has no column ${MARK}`);
  const { header, rows } = parseTable(text, (cells) => cells.includes(MARK));
  const names = boxesOf(worksheet);
  const columnOf = (name: string): number => {
    const column = header.cells.map(unguarded).indexOf(name);
    if (column < 0) throw new InputError(`there is no column "${name}". Is this the sheet of another student?`);
    return column;
  };
  const [columns, approve, mark] = [names.map(columnOf), columnOf(APPROVE), columnOf(MARK)];
  const taught = new Map(worksheet.problems.map(({ given }) => [markOf(givensOf(worksheet, given)), given]));
  return rows.flatMap(({ line, cells }) =>
    at(`line ${line}`, () => {
      const values = columns.map((column) => unguarded(cells[column]!));
      const answer = cells[approve]!;
      if (!YES.test(answer) && !NO.test(answer))
        throw new InputError(`write yes, no or nothing in ${APPROVE}, not "${answer}"`);
      if (!YES.test(answer) && (answer || markOf(values) === cells[mark])) return [];
      const all: FieldValues = Object.fromEntries(names.map((name, i) => [name, values[i]!]));
      const givens = names.filter((name) => findField(worksheet.fields, name)!.kind === 'given');
      // A worked row may also come with some of its boxes filled.
      const given =
        taught.get(markOf(givensOf(worksheet, all))) ?? Object.fromEntries(givens.map((name) => [name, all[name]!]));
      const answers = Object.fromEntries(
        Object.entries(all).filter(([name, value]) => value && !Object.hasOwn(given, name)),
      );
      if (Object.keys(answers).length === 0) throw new InputError('the row has no answer to approve');
      return [{ problem: writeProblem(worksheet, given), answers }];
    }),
  );
}

/** Whether a file is an answer sheet that can be replaced: nothing in it is the author's that is not yet taught. */
export function isTaught({ worksheet }: Subject, text: string): boolean {
  if (!isAnswerSheet(text)) return false;
  const { header, rows } = parseTable(text, (cells) => cells.includes(MARK));
  const [status, approve, mark] = [STATUS, APPROVE, MARK].map((name) => header.cells.indexOf(name));
  if (rows.every(({ cells }) => !cells[approve!] && markOf(cells.slice(0, status).map(unguarded)) === cells[mark!]))
    return true;
  const listed = (answers: readonly (readonly string[])[]): string => JSON.stringify(answers.toSorted());
  const worked = new Map(
    worksheet?.problems.map(({ given, steps }) => [
      writeProblem(worksheet, given),
      listed(steps.flat().map(({ field, value }) => [field, value])),
    ]),
  );
  return (
    worksheet !== undefined &&
    readAnswerSheet(worksheet, text).every(
      ({ problem, answers }) => worked.get(problem) === listed(Object.entries(answers)),
    )
  );
}

function boxesOf({ fields }: Worksheet): string[] {
  return (['given', 'input'] as const).flatMap((wanted) =>
    fields.flatMap(({ name, kind }) => (kind === wanted ? name : [])),
  );
}

export function givensOf({ fields }: Worksheet, values: FieldValues): string[] {
  return fields.flatMap(({ name, kind }) => (kind === 'given' ? (values[name] ?? '') : []));
}

function markOf(cells: readonly string[]): string {
  return `row${deriveSeed(0, ...cells.map((cell) => cell.trim())).toString(36)}`;
}

/** An apostrophe keeps a spreadsheet from running `=1+1`, and from rewriting `1/2`, `0.50` or `true`. */
function guarded(cell: string): string {
  const isSafe = String(Number(cell)) === cell && /^-?[\d.]{1,11}$/.test(cell);
  return !isSafe && REWRITTEN.test(cell) ? `'${cell}` : cell;
}

function unguarded(cell: string): string {
  return cell.replace(/^'/, '');
}
