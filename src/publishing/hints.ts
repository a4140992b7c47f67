// Three hints for a step, in sentences for a child: where to look, how to do it, and what to type.
import { checkAnswer } from '../answers/check.ts';
import { plainText, typable } from '../answers/plain.ts';
import { isDone, type Part, type State } from '../perception/state.ts';
import { calculationOf, operandsIn, valueOfNumeral, wholeFields } from '../tutoring/errors/operands.ts';
import type { SolutionEdge } from '../tutoring/solution-graph.ts';
import { fieldName, howIn, inWords } from './arrangement.ts';
import { LOOKS } from './looks.ts';
import { usualSteps } from './order.ts';
import type { Project } from './project.ts';
import { perTeaching, type TutorStep } from './steps.ts';

const LIST = new Intl.ListFormat('en');
const BLANK = '□';
/** A longer text is pointed at on the sheet, and not quoted. */
const LONGEST_QUOTE = 40;
const MOST_QUOTES = 4;
/** A longer sentence describes a program, and would not help a child. */
const LONGEST_HOW = 220;
/** A word, a LaTeX command, or a number with its letters and power. A minus belongs to it unless it is set apart. */
const TERM = /[-−]?\p{Sc}?(?:\d{1,3}(?:,\d{3})+|\d*\.\d+|[\\\p{L}\p{N}])+(?:\^(?:\{[^{}]*\}|\d+))?%?/gu;

/** What a step reads, widened to whole terms. A built-in tutor knows that better than the student does. */
export function partsOf({ subject }: Project, step: TutorStep, state: State): Part[] {
  const foci =
    step.known?.foci ?? (subject.worksheet && usualSteps(subject.worksheet).get(step.action.selection)?.from);
  const isWorded = subject.worksheet?.fields.some(({ name, hint }) => hint && name === step.action.selection);
  if (foci && (!subject.solved || !step.explained || isWorded)) return foci.flatMap((id) => wholeFields(state, [id]));
  const widened = step.parts.flatMap(({ field, start, end }): Part[] => {
    const value = state.find(({ id }) => id === field)?.value ?? '';
    const terms = [...value.matchAll(TERM)].filter(({ 0: term, index }) => index < end && index + term.length > start);
    if (terms.length === 0) return [];
    const spans = terms.map(({ 0: term, index }) => ({ field, start: index, end: index + term.length }));
    const [from, to] = [spans[0]!.start, spans.at(-1)!.end];
    // What lies between the terms is kept if its brackets close, and LaTeX is never cut inside a command.
    const whole = [
      { field, start: from, end: to },
      { field, start: Math.min(start, from), end: Math.max(end, to) },
    ];
    const closed = whole.find((part) => isClosed(value.slice(part.start, part.end)));
    return closed ? [closed] : spans.filter((span) => /\d/.test(value.slice(span.start, span.end)));
  });
  const holds = (a: Part, b: Part): boolean => a.field === b.field && a.start <= b.start && a.end >= b.end;
  return widened.filter((b, i) => !widened.some((a, j) => j !== i && holds(a, b) && (j < i || !holds(b, a))));
}

function isClosed(text: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const isCut = /^[^([{]*[)\]}]|\\[a-z]+$/.test(text) || count(/\\left/g) !== count(/\\right/g);
  return !isCut && count(/[([{]/g) === count(/[)\]}]/g);
}

/** `type` is the problem's type. The teacher's wording comes first, then the worksheet's, then the source tutor's. */
export function hintsFor(
  project: Project,
  step: TutorStep,
  state: State,
  parts: readonly Part[],
  type = '',
): SolutionEdge['hints'] {
  const { subject, notebook } = project;
  const { action, known } = step;
  const domain = subject.domain.name;
  const texts = parts.map(({ field, start, end }) => state.find(({ id }) => id === field)!.value.slice(start, end));
  const field = state.find(({ id }) => id === action.selection)!;
  const name = fieldName(domain, action.selection);
  const answer =
    field.options || checkAnswer(action.input, typable(action.input)).verdict !== 'right'
      ? action.input
      : typable(action.input);
  const fillIn = (wording: string): string =>
    wording.replace(/\{(field|answer|parts|\d)\}/gi, (_, slot: string) => {
      const values: Record<string, string> = { field: name, answer, parts: LIST.format(texts) };
      return values[slot.toLowerCase()] ?? quoted(texts[Number(slot) - 1] ?? '');
    });

  const label = `${action.selection} ${known?.skill ?? type}`;
  const how = (): string => {
    const authored =
      subject.worksheet?.fields.find((each) => each.name === action.selection)?.hint ??
      (known && notebook.checked ? LOOKS.get(domain)?.hints.find(([pattern]) => pattern.test(label))?.[1] : undefined);
    if (authored) return fillIn(authored);
    // A graph's last hint gives the answer away.
    return (
      known?.hints?.slice(0, -1).at(-1) ?? ownHow(step, state, parts, texts, domain) ?? likeStep(project, step, state)
    );
  };
  const seen = [...new Set(texts)].filter((text) => text.trim());
  const look =
    seen.length > MOST_QUOTES || seen.some(({ length }) => length > LONGEST_QUOTE)
      ? 'what is marked'
      : LIST.format(seen.map(quoted));
  const usual = isDone(action)
    ? ['See whether anything is left to do.', 'The problem is solved.', 'Press Done.']
    : [
        `Work on ${name} next.${look && ` Look at ${look}.`}`,
        how(),
        field.type === 'Button' ? `Press ${name}.` : `${field.options ? 'Choose' : 'Type'} “${answer}” in ${name}.`,
      ];
  const hint = (level: number): string => {
    const own = notebook.hints.find((each) => each.skill === step.skill && each.level === level);
    return own ? fillIn(own.text) : usual[level]!;
  };
  return [hint(0), hint(1), hint(2)];
}

function quoted(text: string): string {
  return /^[\d.]+$/.test(text) ? text : `“${text}”`;
}

/** The student's reason, if a child could follow it. Otherwise the calculation, if there is a simple one. */
function ownHow(
  step: TutorStep,
  state: State,
  parts: readonly Part[],
  texts: readonly string[],
  domain: string,
): string | undefined {
  const reason = step.explained ? inWords(domain, howForPupil(howIn(step.reason()), texts)) : '';
  if (reason && reason.length <= LONGEST_HOW && !/(?<![\\\w])(?!sin|cos|tan|log|ln)[a-z]\w+\(/.test(reason))
    return reason;
  const [numeral, another] = plainText(step.action.input).match(/-?[\d,]*\.?\d+/g) ?? [];
  const calculation = numeral && !another && calculationOf(valueOfNumeral(numeral), operandsIn(state, parts));
  if (!calculation) return undefined;
  const { operation, operands, kept } = calculation;
  const sum = operands.map(({ value }) => (value < 0 ? `(${value})` : value)).join(` ${operation.shown} `);
  return `Work out ${sum}${kept === 'all' ? '' : `, and keep only the ${kept}`}.`;
}

/** The same step in another problem, for a rule that cannot be put simply. */
function likeStep({ student }: Project, { action }: TutorStep, state: State): string {
  const filled = (fields: State): State => fields.filter(({ value, type }) => value && type !== 'Label');
  const isSame = ({ id, value }: State[number]): boolean =>
    state.some((field) => field.id === id && field.value === value);
  const example = soundExamples(student).find(
    (other) =>
      other.action.selection === action.selection &&
      other.action.input !== action.input &&
      !filled(other.state).every(isSame),
  );
  const given =
    example &&
    filled(example.state)
      .slice(-MOST_QUOTES)
      .map(({ value }) => quoted(value));
  return given?.length
    ? `Here is one like it. From ${LIST.format(given)}, you would get ${quoted(example!.action.input)}.`
    : 'The next hint gives the answer.';
}

const soundExamples = perTeaching((student) => {
  const doubted = new Set(student.anomalies().flatMap(({ kind, example }) => (kind === 'unexplained' ? [] : example)));
  return student.examples.filter(({ correct }, i) => correct && !doubted.has(i));
});

/**
 * A how, reworded so that it leaves the pupil something to do, and never says to write what would be refused.
 * `seen` holds the texts that the first hint points to.
 */
export function howForPupil(how: string, seen: readonly string[]): string {
  const list = /^Write (.*)\.$/s.exec(how)?.[1];
  if (list === undefined) return how;
  const pieces: readonly string[] = list.match(/(?<=^|, then )(?:"[^"]*"|[^"])+?(?=, then |$)/gs) ?? [];
  const inner = (piece: string): string => piece.replace(/^"([^"]*)"$/s, '$1');
  // A bare number was read from the sheet, and leaves nothing to work out.
  const isCopied = (piece: string): boolean =>
    seen.includes(inner(piece)) || (pieces.length > 1 && /^-?[\d.]+$/.test(piece));
  const isFixed = (piece: string): boolean => inner(piece) !== piece && !isCopied(piece);
  if (pieces.length < 2)
    return isFixed(list) || /^-?[\d.]+$/.test(list)
      ? ''
      : isCopied(list)
        ? 'Copy what you looked at.'
        : `Work out ${list}.`;
  const worked = pieces.filter((piece) => !isCopied(piece) && !isFixed(piece));
  const work = worked.length > 0 ? `Work out ${LIST.format(worked)}` : '';
  const form = pieces.map((piece) => (isFixed(piece) ? inner(piece) : BLANK)).join('');
  if (plainText(form).replaceAll(BLANK, '').trim()) {
    return work ? `${work}, and use the form “${form}”.` : `Put what you looked at into the form “${form}”.`;
  }
  if (!work) return 'Put together the parts that you looked at.';
  if (!pieces.some(isCopied) && worked.length === 1) return `${work}.`;
  return pieces.some(isCopied) ? `${work}, and keep the rest.` : `${work}, and write the results in that order.`;
}
