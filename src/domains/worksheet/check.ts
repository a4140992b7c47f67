import { at, InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Preset } from '../../skills/learner.ts';
import type { Operator } from '../../skills/operator.ts';
import { writeProblem } from './problem-text.ts';
import { cellsOf, type WorkedProblem, type Worksheet, type WorksheetField } from './worksheet.ts';

/** Refuses a worksheet that makes no sense. `placeOf` names a problem as its file does, such as by line. */
export function checkWorksheet(
  worksheet: Worksheet,
  placeOf: (problem: number) => string = (problem) => `problem ${problem + 1}`,
): Worksheet {
  checkFields(worksheet.fields);
  const fields = new Map(worksheet.fields.map((field) => [field.name, field]));
  for (const [i, problem] of worksheet.problems.entries()) at(placeOf(i), () => checkProblem(problem, fields));
  return worksheet;
}

/** Refuses a formula that a student of this kind cannot read, and would pass over without a word. */
export function checkFormulas({ fields }: Worksheet, preset: Preset, operators: readonly Operator[] = []): void {
  for (const { name, formula } of fields) {
    if (formula === undefined) continue;
    at(`the formula of "${name}"`, () => {
      if (!preset.checkFormula) throw new InputError(`the ${preset.name} student cannot use formulas`);
      preset.checkFormula(
        formula,
        fields.map((field) => field.name),
        operators,
      );
    });
  }
}

/** What is allowed in a worksheet, but is often a slip. */
export function doubtsAbout(worksheet: Worksheet): string[] {
  const { problems } = worksheet;
  const unworked = problems.find(({ steps }) => steps.length === 0);
  if (!unworked) return [];
  return [`"${writeProblem(worksheet, unworked.given)}" has no steps, so it teaches that there is nothing to do.`];
}

function checkFields(fields: readonly WorksheetField[]): void {
  if (fields.length >= LIMITS.fieldsPerState) {
    throw new InputError(`there are ${fields.length} fields; the limit is ${LIMITS.fieldsPerState - 1}`);
  }
  if (!fields.some(({ kind }) => kind === 'input')) throw new InputError('there is no field for the student to fill');
  const names = new Set<string>();
  const occupants = new Map<string, string>();
  for (const [i, { row, column }] of cellsOf(fields).entries()) {
    const { name, kind, formula } = fields[i]!;
    if (formula !== undefined && kind !== 'input')
      throw new InputError(`no step fills "${name}", so it takes no formula`);
    if (/^(done|__proto__)$/i.test(name)) throw new InputError(`a field cannot be called "${name}". Done is implied`);
    if (/^$|^\s|\s$/.test(name))
      throw new InputError(`"${name}" cannot name a field: a name is not empty, and has no outer spaces`);
    if (names.has(name)) throw new InputError(`two fields are called "${name}"`);
    names.add(name);
    const cell = `row ${row}, column ${column}`;
    if (occupants.has(cell)) throw new InputError(`"${occupants.get(cell)}" and "${name}" are both in ${cell}`);
    occupants.set(cell, name);
  }
}

function checkProblem({ given, steps }: WorkedProblem, fields: ReadonlyMap<string, WorksheetField>): void {
  const written = new Set<string>();
  const fieldNamed = (name: string): WorksheetField => {
    const field = fields.get(name);
    if (field) return field;
    throw new InputError(`there is no field "${name}". The fields are: ${[...fields.keys()].join(', ')}`);
  };
  const checkValue = (name: string, value: string): WorksheetField => {
    const field = fieldNamed(name);
    if (field.kind === 'label') throw new InputError(`"${name}" is a label, and takes no value`);
    if (value.length > LIMITS.fieldLength) {
      throw new InputError(`"${name}" has ${value.length} characters; the limit is ${LIMITS.fieldLength}`);
    }
    if (value && field.choices && !field.choices.includes(value)) {
      throw new InputError(`"${value}" is not among the choices of "${name}": ${field.choices.join(', ')}`);
    }
    if (written.has(name)) throw new InputError(`"${name}" is filled twice`);
    if (value) written.add(name);
    return field;
  };

  for (const [name, value] of Object.entries(given)) checkValue(name, value);
  if (written.size === 0) throw new InputError('nothing is given');
  for (const { field, value, from = [] } of steps.flat()) {
    if (checkValue(field, value).kind === 'given') throw new InputError(`"${field}" is given, so no step can fill it`);
    for (const name of from) fieldNamed(name);
  }
}
