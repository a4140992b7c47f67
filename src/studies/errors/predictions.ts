// The wrong inputs that each cause would give in a state: by the tutor's error feedback, and by weak students.
import { checkAnswer } from '../../answers/check.ts';
import { appendTo, bestOf } from '../../base/counting.ts';
import { remembered } from '../../base/memo.ts';
import { commonErrors, feedbackFor } from '../../tutoring/errors/common-errors.ts';
import { plainSpelling } from './chance.ts';
import type { WeakStudent } from './cohort.ts';
import type { Attempts, StudentTrace } from './examine.ts';
import { carriedOver, numbersIn, situationOf } from './forms.ts';
import type { WrongInput } from './wrong-inputs.ts';

/** How an error comes about: what an exported tutor would say of it, or a simulated student that makes it. */
export type Diagnosis = { readonly cause: string } & (
  | { readonly feedback: string; readonly example: StudentTrace['example']; readonly right: string }
  | StudentTrace
);

export interface Prediction {
  /** Predictions that stand or fall together. It is finer than the cause: each pair of verbs confused is one. */
  readonly hypothesis: string;
  readonly input: string;
  /** Against the hypothesis's other predictions for this state. */
  readonly weight: number;
  readonly diagnosis: Diagnosis;
}

/** Students are asked about one state of each of the commonest forms. */
const MOST_SITUATIONS = 100;

/** The common errors of each step that was due, which are those that an exported tutor answers. */
export function feedbackPredictions({ due, on }: WrongInput, nameOf: (field: string) => string): Prediction[] {
  return due.flatMap((step) =>
    commonErrors(step.state, step, { nameOf }).map((error) => ({
      hypothesis: `${error.kind}: ${error.cause.replace(/-?[\d.]+\p{Ll}?\b|\b\p{Ll}\b/gu, '…')}`,
      input: error.input,
      weight: 1,
      diagnosis: {
        cause: error.kind,
        feedback: feedbackFor(error),
        example: { input: error.input, on },
        right: step.action.input,
      },
    })),
  );
}

/**
 * Examines the cohort, whose first student is unimpaired. A weakness is credited only with how much more often than
 * that student it makes an error.
 */
export function studentPredictions(
  wrongs: readonly WrongInput[],
  cohort: readonly WeakStudent[],
  examined: (weakStudent: WeakStudent, probes: readonly WrongInput[]) => Attempts,
): (wrong: WrongInput) => Prediction[] {
  const probes = probesOf(wrongs);
  const attempts = probes.size > 0 ? cohort.map((weakStudent) => examined(weakStudent, [...probes.values()])) : [];
  const atProbe = remembered((probe: WrongInput): Prediction[] => {
    const found = new Map<string, Prediction[]>();
    for (const [i, { cause }] of cohort.entries()) {
      for (const [input, { rate, trace }] of attempts[i]!.get(probe)!) {
        const weight = rate - (cause === cohort[0]!.cause ? 0 : (attempts[0]!.get(probe)!.get(input)?.rate ?? 0));
        if (weight <= 0 || probe.due.some(({ action }) => checkAnswer(action.input, input).verdict === 'right'))
          continue;
        appendTo(found, `${cause} ${input}`, { hypothesis: cause, input, weight, diagnosis: { cause, ...trace } });
      }
    }
    return [...found.values()].map((alike) => bestOf(alike, ({ weight }) => weight)!);
  });
  return (wrong) => {
    const probe = wrong.state && probes.get(keyOf(wrong));
    if (!probe) return [];
    return atProbe(probe).map((each) => ({
      ...each,
      input: plainSpelling(carriedOver(each.input, probe.on, wrong.on)),
    }));
  };
}

function keyOf(wrong: WrongInput): string {
  return `${wrong.field} ${wrong.open} ${situationOf(wrong)}`;
}

/** The state whose numbers are most distinct shows best which of them a student used. */
function probesOf(wrongs: readonly WrongInput[]): Map<string, WrongInput> {
  const situations = new Map<string, WrongInput[]>();
  for (const wrong of wrongs) if (wrong.open) appendTo(situations, keyOf(wrong), wrong);
  const size = (cases: readonly WrongInput[]): number => cases.reduce((sum, { count }) => sum + count, 0);
  const common = [...situations].sort(([, a], [, b]) => size(b) - size(a)).slice(0, MOST_SITUATIONS);
  return new Map(common.map(([key, cases]) => [key, bestOf(cases, ({ on }) => new Set(numbersIn(on)).size)!]));
}
