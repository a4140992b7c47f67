// What a hint points at: whole terms, and never a piece of one or of a LaTeX command.
import { splitAtMaths } from '../answers/plain.ts';
import type { Part, State } from '../perception/state.ts';
import { wholeFields } from '../tutoring/errors/operands.ts';
import type { Authoring } from './authoring.ts';
import { usualSteps } from './order.ts';
import type { TutorStep } from './steps.ts';

const GROUP = String.raw`\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}`;
const COMMAND = String.raw`\\(?:[dt]?frac|sqrt(?:\[[^\]]*\])?|pi|log_)(?:${GROUP})*`;
/** A number keeps a lone letter or a root that stands after a space, as LaTeX often has them. */
const NUMBER = String.raw`(?:\d{1,3}(?:,\d{3})+|\d*\.\d+|\d+)(?: (?=\p{L}(?!\p{L})|\\sqrt))?`;
/** A word, or numbers, letters and commands that touch, with their powers. A minus belongs to it unless it is set apart. */
const TERM = new RegExp(
  String.raw`[-−]?\p{Sc}?(?:(?:${NUMBER}|${COMMAND}|(?<!\\\p{L}*)\p{L}|\p{N})(?:\^(?:${GROUP}|\d+))?)+%?`,
  'gu',
);

/** What a step reads. A built-in tutor knows that better than the student does. */
export function partsOf({ subject }: Authoring, step: TutorStep, state: State): Part[] {
  const foci =
    step.known?.foci ?? (subject.worksheet && usualSteps(subject.worksheet).get(step.action.selection)?.from);
  const isWorded = subject.worksheet?.fields.some(({ name, hint }) => hint && name === step.action.selection);
  if (foci && (!subject.solved || !step.explained || isWorded)) return foci.flatMap((id) => wholeFields(state, [id]));
  const parts = step.parts.flatMap((part) => widened(part, state.find(({ id }) => id === part.field)?.value ?? ''));
  const holds = (a: Part, b: Part): boolean => a.field === b.field && a.start <= b.start && a.end >= b.end;
  return parts.filter((b, i) => !parts.some((a, j) => j !== i && holds(a, b) && (j < i || !holds(b, a))));
}

function widened({ field, start, end }: Part, value: string): Part[] {
  // Dollar signs that mark mathematics are no currency.
  const text = splitAtMaths(value).join('\0');
  const terms = [...text.matchAll(TERM)]
    .map(({ 0: term, index }) => ({ field, start: index, end: index + term.length }))
    .filter((term) => term.start < end && term.end > start);
  if (terms.length === 0) return [];
  // What lies between the terms is kept if its brackets close.
  const [from, to] = [terms[0]!.start, terms.at(-1)!.end];
  const closed = [
    { field, start: Math.min(start, from), end: Math.max(end, to) },
    { field, start: from, end: to },
  ].find((part) => isClosed(value.slice(part.start, part.end), text.slice(part.start, part.end)));
  return closed ? [closed] : terms.filter((term) => /\d/.test(value.slice(term.start, term.end)));
}

/** `marked` is the text with a NUL for each dollar sign that opens or closes mathematics. */
function isClosed(text: string, marked: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const isCut = /^[^([{]*[)\]}]|\\[a-z]+$/.test(text.replace(/\\pi$/, '')) || count(/\\left/g) !== count(/\\right/g);
  return !isCut && count(/[([{]/g) === count(/[)\]}]/g) && marked.split('\0').length % 2 === 1;
}
