import { distinct } from '../../base/counting.ts';
import { InputError } from '../../base/errors.ts';
import { parseTable } from '../table.ts';
import { type BehaviourGraph, GRAPH_LIMITS, VARIABLE } from './graph.ts';
import { escapeXml } from './xml.ts';

/** One column of a mass-production table. */
export interface ProblemValues {
  readonly name: string;
  readonly values: ReadonlyMap<string, string>;
}

const VARIABLES = new RegExp(VARIABLE, 'g');
const ROW_VARIABLES = new RegExp(`^[ \\t,;"]*${VARIABLE.source}`, 'gm');
const NAMES_SHOWN = 8;
/** CTAT fills these with the problem's name. */
const NAME_VARIABLES = ['Problem Name', 'startStateNodeName'];

/** A table has a row that begins `Problem Name`, and a row that begins with a variable. */
export function isProblemTable(text: string): boolean {
  return /^[ \t,;"]*problem ?name/im.test(text) && /^[ \t,;"]*%[({]/m.test(text);
}

/** The table is transposed: a column for each problem, and a row for each variable. */
export function readProblemTable(text: string): ProblemValues[] {
  const { header, rows } = parseTable(text, (cells) => /^problem ?name$/i.test(cells.find(Boolean) ?? ''));
  const variables = new Map<string, readonly string[]>();
  for (const { line, cells } of rows) {
    const name = VARIABLE.exec(cells[0]!)?.[1];
    if (name === undefined) continue;
    if (variables.get(name)?.some((cell, i) => cell !== cells[i])) {
      throw new InputError(`line ${line}: ${cells[0]} has other values in an earlier row`);
    }
    variables.set(name, cells);
  }
  if (variables.size === 0) throw new InputError('no row begins with a variable such as %(name)%');
  if (header.cells.length < 2) throw new InputError(`line ${header.line} names no problems`);
  return header.cells.slice(1).map((name, i) => ({
    name,
    values: new Map([...variables].map(([variable, cells]) => [variable, cells[i + 1]!])),
  }));
}

/** The variables that begin a table's rows. They are found even in a table that cannot be read. */
export function variablesOfTable(text: string): Set<string> {
  return new Set(Array.from(text.matchAll(ROW_VARIABLES), (match) => match[1]!));
}

/** How many of a table's variables a graph holds. Finished problems keep stray variables, but none of their table's. */
export function countVariables(graph: string, variables: ReadonlySet<string>): number {
  const held = new Set(Array.from(graph.matchAll(VARIABLES), (match) => match[1]!));
  return [...held].filter((name) => variables.has(name) && !NAME_VARIABLES.includes(name)).length;
}

/** Refuses a graph most of whose answers are still variables, which would otherwise be taught as they are. */
export function finished(graph: BehaviourGraph): BehaviourGraph {
  const steps = graph.edges.filter(
    ({ kind, performer, max }) => kind === 'correct' && performer === 'student' && max > 0,
  );
  const unfilled = steps.flatMap(({ input }) => ('text' in input && VARIABLE.test(input.text) ? input.text : []));
  if (2 * unfilled.length <= steps.length) return graph;
  const names = distinct(unfilled.flatMap((text) => text.match(VARIABLES)!));
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
  throw new InputError(
    `this is a mass-production template, and no table fills ${names.slice(0, NAMES_SHOWN).join(', ')}${more}. Put a table that does beside it`,
  );
}

/** The text of one problem's graph. */
export function expandTemplate(template: string, { name, values }: ProblemValues): string {
  let length = template.length;
  return template.replace(VARIABLES, (written, variable: string) => {
    const value = values.get(variable) ?? (NAME_VARIABLES.includes(variable) ? name : undefined);
    length += value?.length ?? 0;
    if (length > GRAPH_LIMITS.characters) {
      throw new InputError(`the expanded graph is over the limit of ${GRAPH_LIMITS.characters / 2 ** 20} MB`);
    }
    return value === undefined ? written : escapeXml(value);
  });
}
