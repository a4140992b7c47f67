import { at, InputError } from '../base/errors.ts';
import { inUsualCharacters } from './plain-text.ts';
import { rowText } from './row-text.ts';
import { hasRow, parseTable } from './table.ts';

interface Line {
  readonly number: number;
  readonly text: string;
}

const COLUMN_NAME = /^(problem|equation|question|exercise|sentence)s?:?$/i;
const NUMBERING = /^\d+[.)]\s+/;
/** It has a word, no `=` and no gap to fill, and does not begin with a quantity. */
const PROSE = /^(?![-.\d]+(?![\d.]|st |nd |rd |th ))(?!.*[=_]).*\p{L}{3}/u;
const NOTATION = /[=_]|\d ?[+*/×] ?\d/;

/**
 * Reads one problem from each line, or from a spreadsheet's one column, or from the column of a table that is headed
 * "problem" or the like. Blank lines, `#` comments, titles and numbering are passed over. If `check` is given, such as
 * a tutor's `start`, its faults get their line's number.
 */
export function parseProblemList(typed: string, check?: (problem: string) => unknown): string[] {
  const text = inUsualCharacters(typed);
  const body = hasRow(text, isHeader) ? problemColumn(text) : problemLines(text, check);
  if (body.length === 0) throw new InputError('there are no problems in the list');
  const numbered = body.every((line) => NUMBERING.test(line.text));
  return body.map((line) => {
    const problem = numbered ? line.text.replace(NUMBERING, '') : line.text;
    at(`line ${line.number}`, () => check?.(problem));
    return problem;
  });
}

function problemLines(text: string, check?: (problem: string) => unknown): Line[] {
  const lines = rowText(text)
    .split('\n')
    .map((line, index) => ({ number: index + 1, text: cellText(line) }))
    .filter((line) => line.text && !/^(#( |$)|sep=.?$)/.test(line.text));
  return lines.slice(countTitles(lines, check));
}

/** A title such as "Equations, week 3" is no header, so the name must be singular. */
function isHeader(cells: readonly string[]): boolean {
  return cells.filter(Boolean).length > 1 && cells.some(namesColumn);
}

function namesColumn(cell: string): boolean {
  return COLUMN_NAME.test(cell) && !/s:?$/i.test(cell);
}

function problemColumn(text: string): Line[] {
  const { header, rows } = parseTable(text, isHeader);
  const names = header.cells.filter(namesColumn);
  if (names.length > 1) {
    throw new InputError(
      `line ${header.line}: "${names[0]}" and "${names[1]}" could each hold the problems. Rename one`,
    );
  }
  const column = header.cells.findIndex(namesColumn);
  return rows.map(({ line, cells }) => ({ number: line, text: cellText(cells[column]!) })).filter((row) => row.text);
}

/** Undoes what a spreadsheet adds: empty cells beside, quotes around, and an apostrophe that keeps `-3x` text. */
function cellText(line: string): string {
  const start = line.search(/[^\s,;]/);
  if (start < 0) return '';
  let end = line.length;
  while (/[\s,;]/.test(line[end - 1]!)) end--;
  const cell = line.slice(start, end);
  const inner = cell.slice(1, -1);
  const quoted = cell === `"${inner}"` && !inner.replaceAll('""', '').includes('"');
  return (quoted ? inner.replaceAll('""', '"').trim() : cell).replace(/^'(?=[-+=@])/, '');
}

/** A title is prose that is plainly no problem. A mistyped first problem must not pass for one. */
function countTitles(lines: readonly Line[], check?: (problem: string) => unknown): number {
  const isProblem = (text: string): boolean => {
    if (!check) return !NOTATION.test(lines.at(-1)!.text);
    try {
      check(text);
      return true;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  const firstProblem = lines.findIndex(({ text }) => !PROSE.test(text) || isProblem(text));
  return Math.max(firstProblem, lines.slice(0, 5).findIndex(({ text }) => COLUMN_NAME.test(text)) + 1);
}
