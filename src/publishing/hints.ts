// A step's hints, from the first source that has them: the teacher, the worksheet or tutor, the student's rule, an example.
import { plainText } from '../answers/plain.ts';
import type { Part, State } from '../perception/state.ts';
import { calculationOf, operandsIn, valueOfNumeral } from '../tutoring/errors/operands.ts';
import type { SolutionEdge } from '../tutoring/solution-graph.ts';
import type { Authoring } from './authoring.ts';
import { LOOKS } from './looks.ts';
import { fieldName, inWords } from './names.ts';
import { perTeaching, type TutorStep } from './steps.ts';
import { answerFor, howInGraph, LIST, MOST_QUOTES, NO_METHOD, quoted, textOf, usualHints } from './usual-hints.ts';

/** `type` is the problem's type. */
export function hintsFor(
  project: Authoring,
  step: TutorStep,
  state: State,
  parts: readonly Part[],
  type = '',
): SolutionEdge['hints'] {
  const { action, skill } = step;
  const domain = project.subject.domain.name;
  const texts = parts.map((part) => textOf(part, state));
  const slots: Record<string, string> = {
    field: fieldName(domain, action.selection),
    answer: answerFor(action, state),
    parts: LIST.format(texts),
  };
  const fillIn = (wording?: string): string | undefined =>
    wording?.replace(
      /\{(field|answer|parts|\d)\}/gi,
      (_, slot: string) => slots[slot.toLowerCase()] ?? quoted(texts[Number(slot) - 1] ?? ''),
    );
  const usual = usualHints(
    domain,
    action,
    state,
    parts,
    () => fillIn(authoredHow(project, step, type)) ?? howInGraph(step.known) ?? derivedHow(project, step, state, parts),
  );
  const hint = (level: 0 | 1 | 2): string =>
    fillIn(project.notebook.hints.find((each) => each.skill === skill && each.level === level)?.text) ?? usual[level];
  return [hint(0), hint(1), hint(2)];
}

/** The worksheet's wording, or else a built-in domain's. */
function authoredHow({ subject, notebook }: Authoring, { action, known }: TutorStep, type: string): string | undefined {
  const label = `${action.selection} ${known?.skill ?? type}`;
  const builtIn = known && notebook.checked ? LOOKS.get(subject.domain.name)?.hints : undefined;
  return (
    subject.worksheet?.fields.find(({ name }) => name === action.selection)?.hint ||
    builtIn?.find(([pattern]) => pattern.test(label))?.[1]
  );
}

function derivedHow(project: Authoring, step: TutorStep, state: State, parts: readonly Part[]): string {
  const fromRule = step.explained ? step.hint?.() : undefined;
  if (fromRule) return inWords(project.subject.domain.name, fromRule);
  return simpleCalculation(step, state, parts) ?? workedExample(project, step, state, parts);
}

/** One operation on the parts that gives the answer, if there is one. */
function simpleCalculation({ action, known }: TutorStep, state: State, parts: readonly Part[]): string | undefined {
  const [numeral, another] = plainText(action.input).match(/-?[\d,]*\.?\d+/g) ?? [];
  const calculation = numeral && !another && calculationOf(valueOfNumeral(numeral), operandsIn(state, parts));
  // Some last digit matches by chance, unless the author has said what the step reads.
  if (!calculation || (calculation.kept !== 'all' && !known?.foci)) return undefined;
  const { operation, operands, kept } = calculation;
  const sum = operands.map(({ value }) => (value < 0 ? `(${value})` : value)).join(` ${operation.shown} `);
  return `Work out ${sum}${kept === 'all' ? '' : `, and keep only the ${kept}`}.`;
}

/** The same step in another problem. */
function workedExample(project: Authoring, { action }: TutorStep, state: State, parts: readonly Part[]): string {
  const read = new Set(parts.map(({ field }) => field));
  const shown = (fields: State): State =>
    fields
      .filter(({ id, value, type }) => value && type !== 'Label' && (read.size === 0 || read.has(id)))
      .slice(-MOST_QUOTES);
  const isOther = ({ id, value }: State[number]): boolean =>
    !state.some((field) => field.id === id && field.value === value);
  const example = soundExamples(project.student).find(
    (other) =>
      other.action.selection === action.selection &&
      other.action.input !== action.input &&
      shown(other.state).some(isOther),
  );
  if (!example) return NO_METHOD;
  const given = shown(example.state).map(({ id, value }, _, all) =>
    all.length > 1 ? `${fieldName(project.subject.domain.name, id)} ${quoted(value)}` : quoted(value),
  );
  return `Here is one like it. For ${LIST.format(given)}, the answer is ${quoted(example.action.input)}.`;
}

const soundExamples = perTeaching((student) => {
  const doubted = new Set(student.anomalies().flatMap(({ kind, example }) => (kind === 'unexplained' ? [] : example)));
  return student.examples.filter(({ correct }, i) => correct && !doubted.has(i));
});
