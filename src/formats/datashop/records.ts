import { at, InputError } from '../../base/errors.ts';
import type { Row } from '../table.ts';
import { type Column, ColumnBuilder, IntList } from './columns.ts';
import { Header, type ModelColumns } from './header.ts';
import { timeOrder } from './order.ts';
import { LOG_LIMITS } from './rows.ts';
import { parseTime } from './time.ts';

export const LOG_LANDMARKS = ['Anon Student Id', 'Problem Name', 'Step Name'];
/** Joins the skills of one step, and their opportunities. */
export const JOINER = '~~';

export const OUTCOME = { incorrect: 0, correct: 1, hint: 2 } as const;
/** The words of DataShop, of the KDD Cup and of older Cognitive Tutor logs. */
const OUTCOME_WORDS = new Map<string, number>([
  ...['correct', '1', '1.0', 'true', 'ok', 'ok_ambiguous'].map((word) => [word, OUTCOME.correct] as const),
  ...['incorrect', '0', '0.0', 'false', 'error', 'bug'].map((word) => [word, OUTCOME.incorrect] as const),
  ...['hint', 'initial_hint', 'hint_level_change', 'help'].map((word) => [word, OUTCOME.hint] as const),
]);

/** The first that has a value places a row. DataShop places a step at its correct attempt, or else at its last. */
const TIME_COLUMNS = [
  'Time',
  'Correct Transaction Time',
  'Step End Time',
  'First Transaction Time',
  'Step Start Time',
  'Problem Start Time',
];

const TEXT_COLUMNS = ['student', 'hierarchy', 'problem', 'view', 'step', 'selection', 'action', 'input'] as const;

/** The usable rows of a table, by column. A column that the table lacks is empty text. */
export interface Records extends Readonly<Record<(typeof TEXT_COLUMNS)[number], Column>> {
  readonly kind: 'transactions' | 'steps';
  readonly outcome: Int32Array;
  /** DataShop's count of the attempts at a step, from 1. It is 0 in a row without one, and empty in a table without. */
  readonly attempt: Int32Array;
  /** Each record's position among the table's rows. */
  readonly row: Int32Array;
  /** The records by student, and in time order for each. */
  readonly order: Int32Array;
  readonly models: ReadonlyMap<string, { readonly skills: Column; readonly opportunities: Column }>;
  readonly rows: number;
  /** For each reason, the number of rows left out. */
  readonly leftOut: Record<string, number>;
}

/** Reads transactions or student-steps from a header and its rows. */
export function readRecords(table: IterableIterator<Row>): Records {
  const names: readonly string[] = table.next().value.cells;
  const header = new Header(names);
  const outcomeAt = header.require('First Attempt', 'Correct First Attempt', 'Outcome');
  const kind = outcomeAt === header.find('Outcome') ? 'transactions' : 'steps';
  const sources = {
    student: [header.require('Anon Student Id')],
    hierarchy: [...header.all('Problem Hierarchy'), ...header.labelled('Level').map(({ position }) => position)],
    problem: [header.require('Problem Name')],
    view: header.all('Problem View', 'Problem Start Time').slice(0, 1),
    step: header.all('Step Name'),
    selection: header.all('Selection'),
    action: header.all('Action'),
    input: header.all('Input'),
  };
  header.require('Step Name', 'Selection');
  const performerAt = header.find('Student Response Subtype');
  const timesAt = header.all(...TIME_COLUMNS);
  const attemptAt = header.find('Attempt At Step');
  const builders = TEXT_COLUMNS.map((name) => ({ name, from: sources[name], builder: new ColumnBuilder() }));
  const models = header.models().map((at) => ({ at, skills: new ColumnBuilder(), counts: new ColumnBuilder() }));
  const [outcomes, attempts, kept] = [new IntList(), new IntList(), new IntList()];
  const times: [number[], number[]] = [[], []];
  const leftOut: Record<string, number> = {};
  let rows = 0;

  const read = (cells: readonly string[]): string | undefined => {
    if (cells.length > names.length && cells.slice(names.length).some((cell) => cell.trim())) {
      throw new InputError(`the row has ${cells.length} cells, but the header has ${names.length}`);
    }
    if (cells.length <= outcomeAt) return 'the row is cut short';
    const word = value(cells[outcomeAt]).toLowerCase();
    const outcome = OUTCOME_WORDS.get(word) ?? OUTCOME_WORDS.get(word.normalize('NFKC').replace(/\.$/, ''));
    if (!joined(cells, sources.student)) return 'no student';
    if (value(cells[performerAt]).toLowerCase() === 'tutor-performed') return 'done by the tutor';
    if (outcome === undefined) return word ? 'the outcome is not correct, incorrect or hint' : 'no outcome';
    // An export has both columns, and leaves the step's name empty on actions that are not steps.
    const step = joined(cells, sources.step.length > 0 ? sources.step : [...sources.selection, ...sources.action]);
    if (!step) return 'no step name';
    for (const { name, from, builder } of builders) builder.push(name === 'step' ? step : joined(cells, from));
    for (const { at, skills, counts } of models) readSkills(cells, at, skills, counts);
    if (timesAt.length > 0) {
      const text = timesAt.map((position) => value(cells[position])).find(Boolean);
      // A row with no time stays after the row above it.
      const readings = text ? parseTime(text) : times.map((each) => each.at(-1) ?? 0);
      times[0].push(readings[0]!);
      times[1].push(readings[1]!);
    }
    outcomes.push(outcome);
    if (attemptAt >= 0) attempts.push(Number(value(cells[attemptAt])) || 0);
    kept.push(rows);
    return undefined;
  };
  for (const { line, cells } of table) {
    if (rows === LOG_LIMITS.rows) throw new InputError(`the table is over the limit of ${LOG_LIMITS.rows} rows`);
    const reason = at(`line ${line}`, () => read(cells));
    if (reason) leftOut[reason] = (leftOut[reason] ?? 0) + 1;
    rows++;
  }
  if (kept.length === 0) throw new InputError(`the table has no steps. ${describeLeftOut(rows, leftOut)}`);

  const columns = Object.fromEntries(builders.map(({ name, builder }) => [name, builder.column])) as Pick<
    Records,
    (typeof TEXT_COLUMNS)[number]
  >;
  return {
    ...columns,
    kind,
    outcome: outcomes.values,
    attempt: attempts.values,
    row: kept.values,
    order: timeOrder(columns.student.codes, times),
    models: new Map(
      models.map(({ at, skills, counts }) => [at.name, { skills: skills.column, opportunities: counts.column }]),
    ),
    rows,
    leftOut,
  };
}

export function describeLeftOut(rows: number, leftOut: Readonly<Record<string, number>>): string {
  const reasons = Object.entries(leftOut);
  const total = reasons.reduce((sum, [, count]) => sum + count, 0);
  const why = reasons.map(([reason, count]) => `${reason}: ${count}`).join('; ');
  return `Of ${rows} rows, ${total ? `${total} ${total === 1 ? 'was' : 'were'} left out (${why})` : 'none was left out'}.`;
}

/** DataShop writes a missing value as a dot, and R as `NA`. */
function value(cell: string | undefined): string {
  const text = cell?.trim() ?? '';
  return text === '.' || text === 'NA' ? '' : text;
}

function joined(cells: readonly string[], from: readonly number[], separator: string = ' '): string {
  if (from.length <= 1) return from.length === 0 ? '' : value(cells[from[0]!]);
  return from
    .map((position) => value(cells[position]))
    .filter(Boolean)
    .join(separator);
}

function readSkills(cells: readonly string[], at: ModelColumns, skills: ColumnBuilder, counts: ColumnBuilder): void {
  const names = joined(cells, at.skills, JOINER);
  const opportunities = names && joined(cells, at.opportunities, JOINER);
  if (opportunities && !(/^[1-9]\d{0,8}$/.test(opportunities) && !names.includes(JOINER))) {
    const numbers = opportunities.split(JOINER).map(Number);
    if (
      numbers.length !== names.split(JOINER).length ||
      !numbers.every((n) => Number.isInteger(n) && n >= 1 && n < 1e9)
    ) {
      throw new InputError(
        `Opportunity (${at.name}) is "${opportunities}", but needs a whole number from 1 for each skill of "${names}"`,
      );
    }
  }
  skills.push(names);
  counts.push(opportunities);
}
