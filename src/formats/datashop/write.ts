// DataShop's tab-delimited transaction import. It has no quoting and no escapes: the importer doubles backslashes itself.
import { deriveSeed } from '../../base/random.ts';

/** The columns whose names depend on the log. Each list gives the names in parentheses. */
export interface LogLayout {
  /** The curriculum's levels, outermost first. DataShop needs at least one. */
  readonly levels: readonly string[];
  readonly models: readonly string[];
  readonly customFields: readonly string[];
}

/** One attempt or hint request. `levels`, `skills` and `custom` follow the order of the layout's lists. */
export interface LoggedTransaction {
  readonly student: string;
  readonly session: string;
  /** Milliseconds since 1970, written as UTC. */
  readonly time: number;
  readonly levels: readonly string[];
  readonly problem: string;
  /** Counts this student's encounters with this problem, from 1. */
  readonly problemView: number;
  readonly problemStart: number;
  readonly step: string;
  readonly outcome: 'correct' | 'incorrect' | 'hint';
  readonly selection: string;
  readonly action: string;
  readonly input: string;
  readonly feedback?: string;
  readonly helpLevel?: number;
  readonly totalHints?: number;
  readonly condition?: string;
  /** One skill for each model; empty where the model has none for this step. */
  readonly skills: readonly string[];
  readonly custom?: readonly string[];
}

/** The longest values that DataShop takes. */
export const LONGEST = { student: 55, condition: 80, level: 100, name: 255, text: 65_000 } as const;

const RESPONSES = {
  correct: 'ATTEMPT\tRESULT\tCORRECT',
  incorrect: 'ATTEMPT\tRESULT\tINCORRECT',
  hint: 'HINT_REQUEST\tHINT_MSG\tHINT',
} as const;

/** A whole log. For one too large to hold, write the header and the lines apart. */
export function writeTransactions(layout: LogLayout, transactions: readonly LoggedTransaction[]): string {
  return transactionHeader(layout) + transactions.map((each) => transactionLine(layout, each)).join('');
}

export function transactionHeader({ levels, models, customFields }: LogLayout): string {
  const titled = (kind: string, names: readonly string[]): string[] =>
    names.map((name) => `${kind} (${name.replace(/[^\w -]/g, '_')})`);
  const titles = [
    ['Anon Student Id', 'Session Id', 'Time', 'Time Zone', 'Student Response Type', 'Tutor Response Type', 'Outcome'],
    titled('Level', levels),
    ['Problem Name', 'Problem View', 'Problem Start Time', 'Step Name', 'Selection', 'Action', 'Input'],
    ['Feedback Text', 'Help Level', 'Total Num Hints', 'Condition Name', 'Condition Type'],
    titled('KC', models),
    titled('CF', customFields),
  ];
  return `${titles.flat().join('\t')}\n`;
}

export function transactionLine(layout: LogLayout, row: LoggedTransaction): string {
  return (
    `${cell(row.student, LONGEST.student)}\t${cell(row.session)}\t${timeCell(row.time)}\tUTC\t${RESPONSES[row.outcome]}` +
    `${cells(layout.levels, row.levels, LONGEST.level)}\t${cell(row.problem)}\t${row.problemView}` +
    `\t${timeCell(row.problemStart)}\t${cell(row.step)}\t${cell(row.selection)}\t${cell(row.action)}\t${cell(row.input)}` +
    `\t${cell(row.feedback ?? '', LONGEST.text)}\t${row.helpLevel ?? ''}\t${row.totalHints ?? ''}` +
    `\t${cell(row.condition ?? '', LONGEST.condition)}\t${cells(layout.models, row.skills, LONGEST.text)}` +
    `${cells(layout.customFields, row.custom ?? [], LONGEST.text)}\n`
  );
}

function cells(names: readonly string[], values: readonly string[], longest: number): string {
  let text = '';
  for (let i = 0; i < names.length; i++) text += `\t${cell(values[i] ?? '', longest)}`;
  return text;
}

/** A value on one line. One that is too long is cut and ends in a hash, so that different values stay different. */
export function cell(value: string, longest: number = LONGEST.name): string {
  const kept =
    value.length > longest
      ? `${value.slice(0, longest - 10).replace(/[\ud800-\udbff]$/, '')}...${deriveSeed(0, value).toString(36)}`
      : value;
  return /[\t\r\n]/.test(kept) ? kept.replace(/[\t\r\n]+/g, ' ') : kept;
}

const HOUR = 3_600_000;
const SEXAGESIMAL = Array.from({ length: 60 }, (_, i) => String(i).padStart(2, '0'));
// Formatting each date anew would take half the time of writing a log.
let latest = { hour: Number.NaN, text: '' };

/** `yyyy-MM-dd HH:mm:ss`, with milliseconds where there are any. */
export function timeCell(time: number): string {
  const hour = Math.floor(time / HOUR);
  if (hour !== latest.hour) latest = { hour, text: new Date(time).toISOString().slice(0, 14).replace('T', ' ') };
  const past = Math.floor(time - hour * HOUR);
  const fraction = past % 1000 ? `.${String(past % 1000).padStart(3, '0')}` : '';
  return `${latest.text}${SEXAGESIMAL[Math.floor(past / 60_000)]}:${SEXAGESIMAL[Math.floor(past / 1000) % 60]}${fraction}`;
}
