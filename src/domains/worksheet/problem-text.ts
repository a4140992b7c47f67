import { InputError } from '../../base/errors.ts';
import { escaped } from '../../grammar/induction/leaves.ts';
import { type FieldValues, findField, type Worksheet } from './worksheet.ts';

type Sheet = Pick<Worksheet, 'fields'>;

/** `name=value`, up to a semicolon. A value in quotes may hold one, and doubles its own quotes. A field's name may hold either mark. */
function assignmentsIn({ fields }: Sheet, text: string): RegExpExecArray[] {
  const marked = fields.flatMap(({ name }) => (/[=;]/.test(name) ? `${escaped(name)} *|` : []));
  const names = marked.sort((a, b) => b.length - a.length).join('');
  return [...text.matchAll(new RegExp(`(${names}[^=;]*)=(?:\\s*"((?:[^"]|"")*)"\\s*|([^;]*))(?:;\\s*|$)`, 'giy'))];
}

/** A problem as one line: `a=3; b=4`, or just the value when there is one given field. */
export function writeProblem(sheet: Sheet, values: FieldValues): string {
  const byName = new Map(Object.entries(values));
  const entries = sheet.fields
    .filter(({ name, kind }) => kind === 'given' || byName.get(name))
    .map(({ name }) => [name, byName.get(name) ?? ''] as const);
  const value = entries[0]?.[1];
  const alone = entries.length === 1 && givenNames(sheet).length === 1;
  if (alone && value && value === value.trim() && !namesAField(sheet, value)) return value;
  const quoted = (text: string): string => (/[;"]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return entries.map(([name, text]) => `${name}=${quoted(text)}`).join('; ');
}

/** Reads what `writeProblem` writes, and also the given values alone in their order: `3; 4`. */
export function readProblem(sheet: Sheet, problem: string): FieldValues {
  const text = problem.trim();
  const names = givenNames(sheet);
  const fault = (cause: string): InputError =>
    new InputError(`${cause}. Write a problem as "${names.map((name) => `${name}=...`).join('; ')}"`);
  if (!namesAField(sheet, text)) {
    const values = names.length === 1 ? [text] : text.split(';').map((value) => value.trim());
    if (!text || values.length !== names.length) throw fault('the given values do not match the fields');
    const named = names.length > 1 && /^([^=;]+)=[^;]*(;[^=;]+=[^;]*)+$/.exec(text);
    if (named) throw fault(`there is no field "${named[1]!.trim()}"`);
    return Object.fromEntries(names.map((name, i) => [name, values[i]!]));
  }

  const values = new Map<string, string>();
  let read = 0;
  for (const [whole, name, quoted, plain] of assignmentsIn(sheet, text)) {
    const field = findField(sheet.fields, name!.trim());
    if (!field || field.kind === 'label') throw fault(`there is no field "${name!.trim()}"`);
    if (values.has(field.name)) throw fault(`"${field.name}" is given twice`);
    values.set(field.name, quoted?.replaceAll('""', '"') ?? plain!.trim());
    read += whole.length;
  }
  if (read < text.length) throw fault(`"${text.slice(read)}" has no field name`);
  const missing = names.find((name) => !values.has(name));
  if (missing) throw fault(`"${missing}" has no value`);
  return Object.fromEntries(values);
}

function givenNames({ fields }: Sheet): string[] {
  return fields.filter(({ kind }) => kind === 'given').map(({ name }) => name);
}

/** With one given field, `y=2x+1` is a value even if an input is called `y`: only a list may begin with an input. */
function namesAField(sheet: Sheet, text: string): boolean {
  const field = findField(sheet.fields, assignmentsIn(sheet, text)[0]?.[1]?.trim() ?? '');
  return field !== undefined && (field.kind === 'given' || text.includes(';') || givenNames(sheet).length !== 1);
}
