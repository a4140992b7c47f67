import { writeProblem } from './problem-text.ts';
import type { Worksheet } from './worksheet.ts';

/**
 * The problems and facts of two worksheets with the same fields. The later one wins where both have a problem or a
 * table of facts. Worksheets with other fields make no one tutor, and give `undefined`.
 */
export function mergeWorksheets(earlier: Worksheet, later: Worksheet): Worksheet | undefined {
  const interfaceOf = ({ fields }: Worksheet): string =>
    JSON.stringify(fields.flatMap(({ name, kind }) => (kind === 'label' ? [] : [`${kind} ${name}`])).sort());
  if (interfaceOf(earlier) !== interfaceOf(later)) return undefined;
  // A few more rows are often given under bare names, which must not undo the layout.
  const fields = earlier.fields.map((field) => {
    const { choices: more, formula } = later.fields.find(({ name }) => name === field.name) ?? {};
    const choices = field.choices && more && [...new Set([...field.choices, ...more])];
    return { ...field, ...(choices && { choices }), ...(formula && { formula }) };
  });
  const problems = overlaid(earlier.problems, later.problems, ({ given }) => writeProblem(earlier, given));
  const facts = mergeFacts(earlier.facts, later.facts);
  return { ...earlier, ...later, title: earlier.title ?? later.title, fields, problems, ...(facts && { facts }) };
}

/** A later table replaces an earlier one of the same name. */
export function mergeFacts(earlier: Worksheet['facts'], later: Worksheet['facts']): Worksheet['facts'] {
  return later?.length ? overlaid(earlier ?? [], later, ({ name }) => name) : earlier;
}

function overlaid<T>(earlier: readonly T[], later: readonly T[], keyOf: (item: T) => string): T[] {
  const replaced = new Set(later.map(keyOf));
  return [...earlier.filter((item) => !replaced.has(keyOf(item))), ...later];
}
