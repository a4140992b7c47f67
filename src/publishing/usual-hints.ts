// Three hints for a step, in sentences for a child: where to look, how to do it, and what to type.
// They need no student, so a tutor's page can make them too.
import { checkAnswer } from '../answers/check.ts';
import { typable } from '../answers/plain.ts';
import { type Action, isDone, type Part, type State } from '../perception/state.ts';
import type { SolutionEdge } from '../tutoring/solution-graph.ts';
import type { Demonstration } from '../tutoring/tutor.ts';
import { fieldName } from './names.ts';

export const LIST = new Intl.ListFormat('en-GB');
/** A longer text is pointed at on the sheet, and not quoted. */
const LONGEST_QUOTE = 40;
export const MOST_QUOTES = 4;

const DONE_HINTS = ['See whether anything is left to do.', 'The problem is solved.', 'Press Done.'] as const;
export const NO_METHOD = 'The next hint gives the answer.';

/** The hints of a step that only a behaviour graph knows. */
export function graphHints(domain: string, shown: Demonstration, state: State): SolutionEdge['hints'] {
  return usualHints(domain, shown.action, state, [], () => howInGraph(shown) ?? NO_METHOD);
}

export function usualHints(
  domain: string,
  action: Action,
  state: State,
  parts: readonly Part[],
  how: () => string,
): SolutionEdge['hints'] {
  if (isDone(action)) return DONE_HINTS;
  const { type, options } = state.find(({ id }) => id === action.selection)!;
  const name = fieldName(domain, action.selection);
  return [
    `Work on ${name} next.${whereToLook(parts, state)}`,
    how(),
    type === 'Button' ? `Press ${name}.` : `${options ? 'Choose' : 'Type'} “${answerFor(action, state)}” in ${name}.`,
  ];
}

/** The input as a pupil would type it. */
export function answerFor({ selection, input }: Action, state: State): string {
  const isChoice = state.some(({ id, options }) => id === selection && options);
  return !isChoice && checkAnswer(input, typable(input)).verdict === 'right' ? typable(input) : input;
}

/** A graph's last hint gives the answer away. */
export function howInGraph(shown: Demonstration | undefined): string | undefined {
  return shown?.hints?.at(-2);
}

export function quoted(text: string): string {
  return /^-?[\d.]+$/.test(text) ? text : `“${text}”`;
}

function whereToLook(parts: readonly Part[], state: State): string {
  const place = ({ field }: Part): number => state.findIndex(({ id }) => id === field);
  const inOrder = parts.toSorted((a, b) => place(a) - place(b) || a.start - b.start);
  const texts = [...new Set(inOrder.map((part) => textOf(part, state).trim()))].filter(Boolean);
  if (texts.length === 0) return '';
  const isLong = texts.length > MOST_QUOTES || texts.some(({ length }) => length > LONGEST_QUOTE);
  return ` Look at ${isLong ? 'what is marked' : LIST.format(texts.map(quoted))}.`;
}

export function textOf({ field, start, end }: Part, state: State): string {
  return state.find(({ id }) => id === field)!.value.slice(start, end);
}
