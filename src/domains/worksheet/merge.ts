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
    const more = later.fields.find(({ name }) => name === field.name)?.choices;
    return field.choices && more ? { ...field, choices: [...new Set([...field.choices, ...more])] } : field;
  });
  const problems = overlaid(earlier.problems, later.problems, ({ given }) => writeProblem(earlier, given));
  const facts = overlaid(earlier.facts ?? [], later.facts ?? [], ({ name }) => name);
  return { ...earlier, ...later, title: earlier.title ?? later.title, fields, problems, ...(facts[0] && { facts }) };
}

function overlaid<T>(earlier: readonly T[], later: readonly T[], keyOf: (item: T) => string): T[] {
  const replaced = new Set(later.map(keyOf));
  return [...earlier.filter((item) => !replaced.has(keyOf(item))), ...later];
}
