// What fields and skills are called in front of people.
import { DONE } from '../perception/state.ts';
import { LOOKS } from './looks.ts';

/** SimStudent's tutors label the writing of an operation's result as `divide-typein`. */
const TYPE_IN = /-typein\b/g;

/** A cell of one of CTAT's tables, counted from 0. */
const CELL = /\bJCommTable(\d*)\.R(\d+)C(\d+)\b/g;

export function fieldName(domain: string, id: string): string {
  if (id.toLowerCase() === DONE.selection) return 'Done';
  return domain === 'worksheet'
    ? id.replace(/(?<=\w{2})_(?=\w)/g, ' ')
    : builtInName(domain, id.replace(CELL, cellName));
}

/** A sentence of the student's, or a skill's label, with a tutor's own ids put into words. */
export function inWords(domain: string, text: string): string {
  return text
    .replace(TYPE_IN, ' and simplify')
    .replace(CELL, cellName)
    .replace(/\w+/g, (word) => builtInName(domain, word));
}

function builtInName(domain: string, id: string): string {
  const entry = LOOKS.get(domain)?.fields.find(([pattern]) => pattern.test(id));
  return entry ? id.replace(entry[0], entry[1]).trim() : id;
}

function cellName(_: string, table: string, row: string, column: string): string {
  return `table ${table || 1} row ${Number(row) + 1}${column === '0' ? '' : ` column ${Number(column) + 1}`}`;
}
