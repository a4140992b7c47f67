import { InputError } from '../../base/errors.ts';
import { validate } from '../../base/validate.ts';
import { curriculumSchema } from '../../grammar/curriculum.ts';
import { learnNotation } from '../../grammar/learn.ts';
import { textOf } from '../../grammar/marks.ts';
import type { LessonExample, ParseNode } from '../../grammar/notation.ts';
import { NUMBERS } from '../../grammar/numerals.ts';
import { nodesOf } from '../../grammar/trees.ts';
import { NAMED_PARTS_LESSON, type NamedPart } from './notebook.ts';
import { type Project, withNotes } from './project.ts';

/** Teaches a feature. One that the grammar cannot set apart is refused, since it would change nothing. */
export function namePart(project: Project, part: NamedPart): Project {
  const chosen = part.text.slice(part.start, part.end);
  if (!part.name) throw new InputError(`type a name for "${chosen}"`);
  const refusal = `Tutee cannot set "${chosen}" apart. Select whole words, numbers and signs`;
  const others = project.notebook.parts.filter(
    ({ text, start, end }) => text !== part.text || start !== part.start || end !== part.end,
  );
  const cuts = (at: number): boolean => /^(\d\d|\p{L}\p{L})$/u.test(part.text.slice(Math.max(at - 1, 0), at + 1));
  if (cuts(part.start) || cuts(part.end)) throw new InputError(refusal);
  const next = withParts(project, [...others, part]);
  const notation = learnNotation(next.settings.curriculum, next.settings.seed);
  const isPart = ({ start, end, feature, symbol }: ParseNode): boolean =>
    start === part.start && end === part.end && (feature === part.name || symbol === part.name);
  if (!nodesOf(notation.parse(part.text)).some(isPart)) throw new InputError(refusal);
  return next;
}

export function forgetPart(project: Project, part: NamedPart): Project {
  return withParts(
    project,
    project.notebook.parts.filter((other) => other !== part),
  );
}

/** The project with `parts` in place of the teacher's earlier ones. */
function withParts(project: Project, parts: readonly NamedPart[]): Project {
  const { curriculum: before } = project.settings;
  const own = before.find(({ name }) => name === NAMED_PARTS_LESSON)?.examples ?? [];
  const examples = [...own.filter((example) => example === textOf(example)), ...lessonOn(parts)];
  const others = before.filter(({ name }) => name !== NAMED_PARTS_LESSON);
  // A student with no lessons knows numbers, and must not lose them to its first.
  const base = others.length > 0 ? others : [NUMBERS];
  const onlyNumbers = JSON.stringify(base) === JSON.stringify([NUMBERS]);
  const lessons = [...base, { name: NAMED_PARTS_LESSON, examples }];
  const curriculum = examples.length > 0 ? validate(curriculumSchema, lessons) : onlyNumbers ? [] : others;
  return withNotes({ ...project, settings: { ...project.settings, curriculum } }, { parts: [...parts] });
}

/**
 * A lesson marks a part by its text alone. Where that text comes twice, as 4 does in `4x+4`, the lesson's string has
 * other digits outside the part, so that only one place fits.
 */
function lessonOn(parts: readonly NamedPart[]): LessonExample[] {
  const features = new Map<string, Record<string, string>>();
  const shifted = (text: string): string =>
    text.replace(/[1-9]/g, (digit) => `${digit === '9' ? 2 : Number(digit) + 1}`);
  for (const { name, text, start, end } of parts) {
    const part = text.slice(start, end);
    const variants = [(same: string) => same, shifted, (other: string) => shifted(shifted(other))].map(
      (vary) => vary(text.slice(0, start)) + part + vary(text.slice(end)),
    );
    const plain = variants.find((each) => each.indexOf(part) === each.lastIndexOf(part)) ?? text;
    features.set(plain, { ...features.get(plain), [name]: part });
  }
  return [...features].map(([text, marks]) => ({ text, features: marks }));
}
