import { at, InputError } from '../../base/errors.ts';
import { readProblem, writeProblem } from '../../domains/worksheet/problem-text.ts';
import { type FieldValues, findField, type Worksheet, type WorksheetField } from '../../domains/worksheet/worksheet.ts';
import { inUsualCharacters } from '../plain-text.ts';
import { parseProblemList } from '../problems.ts';
import { refuseLostValues } from '../spreadsheet/damage.ts';
import { hasExponent, withoutExponents } from '../spreadsheet/exponents.ts';
import { hasRow, parseTable } from '../table.ts';
import { parseCsvWorksheet } from './csv.ts';
import { columnName, readAnswer } from './notes.ts';
import { parseYamlWorksheet } from './yaml.ts';

/** YAML and JSON are known by their keys. */
const YAML_KEY = /(^\uFEFF? *|")(fields|problems)"? *: *([[#]|$)/im;

/** Reads a worksheet in either form. */
export function parseWorksheet(typed: string): Worksheet {
  const text = inUsualCharacters(typed);
  return YAML_KEY.test(text) ? parseYamlWorksheet(text) : parseCsvWorksheet(text);
}

type Named = readonly (readonly [name: string, value: string])[];

/** A problem from a file, with what the file says of its answers. */
export interface ListedProblem {
  readonly problem: string;
  /** By field. An empty value says that the field stays empty, and a field that is not here may hold anything. */
  readonly answers: FieldValues;
}

/**
 * Reads problems for a worksheet's interface: a table with a column for each given field, another worksheet, or a list
 * with a problem on each line. A table's columns for other fields hold answers, and any others are passed over.
 */
export function parseListedProblems(sheet: Worksheet, typed: string): ListedProblem[] {
  const text = inUsualCharacters(typed);
  const given = sheet.fields.filter(({ kind }) => kind === 'given');
  const listed = (problem: string, values: Named): ListedProblem => {
    const answers = valuesOf(sheet, 'input', values);
    return { problem, answers: Object.values(answers).some(Boolean) ? answers : {} };
  };
  if (YAML_KEY.test(text) && /fields"? *:/.test(text)) {
    const other = parseYamlWorksheet(text);
    return other.problems.map(({ given, steps }, i) => {
      const problem = at(`problem ${i + 1}`, () => writeProblem(sheet, readProblem(sheet, writeProblem(other, given))));
      const blanks = other.fields
        .filter(({ name }) => !Object.hasOwn(given, name))
        .map(({ name }) => [name, ''] as const);
      return listed(problem, [...blanks, ...steps.flat().map(({ field, value }) => [field, value] as const)]);
    });
  }
  const isHeader = (cells: readonly string[]): boolean =>
    given.length > 0 &&
    Object.keys(
      valuesOf(
        sheet,
        'given',
        cells.map((cell) => [columnName(cell), '']),
      ),
    ).length === given.length;
  if (!hasRow(text, isHeader)) {
    return parseProblemList(text, (problem) => readProblem(sheet, problem)).map((problem) => listed(problem, []));
  }
  const table = parseTable(text, isHeader);
  const names = table.header.cells.map(columnName);
  const fields = names.map((name) => findField(sheet.fields, name));
  const { header, rows } = withoutExponents(table, (column) => valuesIn(sheet, fields[column]).some(hasExponent));
  if (rows.length === 0) throw new InputError('there are no problems under the header');
  refuseLostValues({ header, rows }, (column) => fields[column] !== undefined);
  return rows.map(({ cells }) => {
    const values = names.map((name, i) => [name, cells[i]!] as const);
    return listed(writeProblem(sheet, valuesOf(sheet, 'given', values)), values);
  });
}

/** What the worked problems have in a field. */
function valuesIn({ problems }: Worksheet, field: WorksheetField | undefined): string[] {
  if (!field) return [];
  return problems.map(
    ({ given, steps }) => given[field.name] ?? steps.flat().find((step) => step.field === field.name)?.value ?? '',
  );
}

/** The values of those names that mean one of the sheet's fields of a kind. */
function valuesOf(sheet: Worksheet, kind: WorksheetField['kind'], values: Named): FieldValues {
  return Object.fromEntries(
    values.flatMap(([name, value]) => {
      const field = findField(sheet.fields, name);
      return field?.kind === kind ? [[field.name, kind === 'input' ? readAnswer(value).value : value]] : [];
    }),
  );
}

export function parseWorksheetProblems(sheet: Worksheet, text: string): string[] {
  return parseListedProblems(sheet, text).map(({ problem }) => problem);
}
