import { InputError } from '../../base/errors.ts';
import type { Row } from '../table.ts';
import { cellAt } from './columns.ts';
import { Header } from './header.ts';
import type { Log } from './read.ts';
import { JOINER } from './records.ts';
import { tabLine, tableRows } from './rows.ts';
import type { SkillModel } from './skill-model.ts';

/** The lines of a log's own table, with a model's skills, opportunities and `predicted` error rate for each step. */
export function* tableWithModel(
  table: IterableIterator<Row>,
  log: Log,
  name: string,
  model: SkillModel,
  predicted: ArrayLike<number>,
): Generator<string> {
  const names = (table.next().value as Row).cells;
  const added = [`KC (${name})`, `Opportunity (${name})`, `Predicted Error Rate (${name})`];
  const line = linesWithout(names, new Header(names).all(...added));
  yield line(names, added);
  let [row, record] = [0, 0];
  for (const { cells } of table) {
    if (log.records.row[record] !== row++) yield line(cells, ['', '', '']);
    else {
      const step = log.stepOfRecord[record++]!;
      const opportunities = model.opportunity.subarray(model.starts[step], model.starts[step + 1]);
      yield line(cells, [skillsOf(model, step).join(JOINER), opportunities.join(JOINER), predicted[step]!.toFixed(4)]);
    }
  }
}

function skillsOf({ skills, skill, starts }: SkillModel, step: number): string[] {
  return Array.from(skill.subarray(starts[step], starts[step + 1]), (code) => skills[code]!);
}

export interface Template {
  readonly names: readonly string[];
  readonly rows: readonly Row[];
}

/** DataShop's KC-model export: a row for each unique step, under an id that only DataShop can compute. */
export function parseTemplate(pieces: Iterable<string>): Template {
  const [first, ...rows] = tableRows(pieces, ['Step ID']);
  const header = new Header(first!.cells);
  for (const name of ['Problem Name', 'Step Name']) header.require(name);
  if (header.find('Step ID') !== 0) throw new InputError('"Step ID" must be the first column, as DataShop exports it');
  return { names: first!.cells, rows };
}

/** The template ready to import. Other models' columns are taken out, or the import would overwrite them. */
export function fillTemplate(
  { names, rows }: Template,
  log: Log,
  name: string,
  model: SkillModel,
): { text: string; filled: number; blank: number } {
  // A hierarchy reads "(Unit) Area" here and "Unit Area" in a student-step table, and transactions give only "Area".
  const key = (...parts: readonly string[]): string => parts.map((part) => part.trim()).join('\t');
  const spelling = (hierarchy: string): string => hierarchy.replace(/[\s(),]/g, '');
  const skills = new Map<string, string[]>();
  for (const [record, step] of log.stepOfRecord.entries()) {
    const item = key(cellAt(log.problem, step), cellAt(log.step, step));
    const skill = skillsOf(model, step);
    skills.set(key(spelling(cellAt(log.records.hierarchy, record)), item), skill).set(item, skill);
  }
  const header = new Header(names);
  const from = ['Problem Hierarchy', 'Problem Name', 'Step Name'].map((column) => header.find(column));
  const labels = rows.map(({ cells }) => {
    const [hierarchy = '', problem = '', step = ''] = from.map((position) => cells[position]);
    const item = key(problem, step);
    const spellings = [hierarchy, hierarchy.replace(/(^|, )\([^()]*\)/g, '')];
    return spellings.map((each) => skills.get(key(spelling(each), item))).find(Boolean) ?? skills.get(item) ?? [];
  });
  const line = linesWithout(
    names,
    header.labelled('KC').map(({ position }) => position),
  );
  // A step's several skills stand in repeats of the column.
  const width = labels.reduce((most, own) => Math.max(most, own.length), 1);
  const padded = (own: readonly string[]): string[] => Array.from({ length: width }, (_, i) => own[i] ?? '');
  const text =
    line(names, Array(width).fill(`KC (${name})`)) +
    rows.map(({ cells }, i) => line(cells, padded(labels[i]!))).join('');
  const filled = labels.filter((own) => own.length > 0).length;
  return { text, filled, blank: rows.length - filled };
}

function linesWithout(
  names: readonly string[],
  dropped: readonly number[],
): (cells: readonly string[], added: readonly string[]) => string {
  const kept = [...names.keys()].filter((position) => !dropped.includes(position));
  return (cells, added) => tabLine([...kept.map((position) => cells[position] ?? ''), ...added]);
}
