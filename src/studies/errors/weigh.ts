// Decides which causes explain wrong inputs better than chance does.
//
// A hypothesis predicts some inputs in a state. Among inputs of the wrong one's kind, each has a likelihood under the
// hypothesis and a chance under guessing.
// 1. A prediction counts only if its likelihood is well above its chance.
// 2. A hypothesis is borne out, in the whole log or in the states of one form, if people made its predictions well above
//    chance, and too often for luck, given how many hypotheses were tested.
// 3. Each predicted input is credited to the likeliest of the hypotheses that are borne out. One that is not well above
//    chance on its own credits owed its standing to another, and they are dropped.
// 4. An input is explained if it is still credited. The control is the chance that a guess would have been.
import { addTo, appendTo, bestOf } from '../../base/counting.ts';
import { memoized } from '../../base/memo.ts';
import { diagnose } from '../../tutoring/errors/common-errors.ts';
import { binomialTail } from '../statistics.ts';
import { plainSpelling } from './chance.ts';
import { situationOf } from './forms.ts';
import type { Diagnosis, Prediction } from './predictions.ts';
import type { WrongInput } from './wrong-inputs.ts';

/** What "well above" means. */
export const TIMES_CHANCE = 2;
/** One student's one input bears nothing out. */
const FEWEST_MADE = 2;
/** Of the hypotheses that are borne out, at most this share is expected to be so by luck. */
const FALSE_SHARE = { whole: 0.1, byForm: 0.05 };

export interface Verdict {
  readonly wrong: WrongInput;
  /** Likeliest first. `odds` is how many times likelier than a guess the cause makes the input. */
  readonly diagnoses: readonly (Diagnosis & { readonly odds: number })[];
  /** For each cause, the chance that a guess would have been put down to it. */
  readonly chances: ReadonlyMap<string, number>;
}

interface Weighed extends Prediction {
  readonly likelihood: number;
  readonly chance: number;
  readonly made: boolean;
}

/** Each student counts once for an input, however often it repeated it. */
interface Test {
  readonly byForm: boolean;
  trials: number;
  made: number;
  expected: number;
}

export function weighCauses(wrongs: readonly WrongInput[], predict: (wrong: WrongInput) => Prediction[]): Verdict[] {
  const tests = new Map<string, Test>();
  const testsOf = (wrong: WrongInput, hypothesis: string): Test[] =>
    [undefined, situationOf(wrong)].map((form) => {
      const key = JSON.stringify([hypothesis, wrong.guess.kind, form]);
      if (!tests.has(key)) tests.set(key, { byForm: form !== undefined, trials: 0, made: 0, expected: 0 });
      return tests.get(key)!;
    });
  const cases = wrongs.map((wrong) => {
    const hypotheses = [...weighed(wrong, predict(wrong))].map(([hypothesis, predictions]) => {
      const own = testsOf(wrong, hypothesis);
      for (const test of own) {
        test.trials += wrong.students.size;
        test.made += predictions.some(({ made }) => made) ? wrong.students.size : 0;
        test.expected += wrong.students.size * predictions.reduce((sum, { chance }) => sum + chance, 0);
      }
      return { predictions, own };
    });
    return { wrong, hypotheses };
  });

  const family = (byForm: boolean): Test[] => [...tests.values()].filter((test) => test.byForm === byForm);
  const borneOut = new Set([
    ...significant(family(false), FALSE_SHARE.whole),
    ...significant(family(true), FALSE_SHARE.byForm),
  ]);
  const isBorneOut = (test: Test): boolean => borneOut.has(test) && test.made >= TIMES_CHANCE * test.expected;
  const ranked = cases.map(({ wrong, hypotheses }) => {
    const standing = hypotheses
      .flatMap(({ predictions, own }) => {
        const test = bestOf(own.filter(isBorneOut), excess);
        return test ? predictions.map((each) => ({ ...each, test })) : [];
      })
      .sort((a, b) => excess(b.test) * b.likelihood - excess(a.test) * a.likelihood);
    const credited = standing.filter(({ input }, i) => standing.findIndex((other) => other.input === input) === i);
    return { wrong, standing, credited };
  });

  const margins = new Map<Test, number>();
  for (const { wrong, credited } of ranked) {
    for (const { test, made, chance } of credited)
      addTo(margins, test, wrong.students.size * (Number(made) - TIMES_CHANCE * chance));
  }
  return ranked.map(({ wrong, standing, credited }) => {
    const kept = credited.filter(({ test }) => margins.get(test)! >= 0);
    const chances = new Map<string, number>();
    for (const { chance, diagnosis } of kept) addTo(chances, diagnosis.cause, chance);
    const best = kept.find(({ made }) => made);
    const causes = best ? [best, ...standing.filter((each) => each.made && each !== best)] : [];
    return {
      wrong,
      chances,
      diagnoses: causes.map(({ diagnosis, likelihood, chance }) => ({ ...diagnosis, odds: likelihood / chance })),
    };
  });
}

/** The share of the errors that a hypothesis accounts for, beyond chance. */
function excess({ made, expected, trials }: Test): number {
  return (made - expected) / trials;
}

/** Each hypothesis's predictions that are of the wrong input's kind, and that it makes well above chance. */
function weighed({ input: typed, guess }: WrongInput, predictions: readonly Prediction[]): Map<string, Weighed[]> {
  const ofKind = new Map<string, (Prediction & { chance: number })[]>();
  for (const prediction of predictions) {
    const [input, chance] = [plainSpelling(prediction.input), guess.chanceOf(prediction.input)];
    const repeated = ofKind.get(prediction.hypothesis)?.some((other) => other.input === input);
    if (chance > 0 && !repeated) appendTo(ofKind, prediction.hypothesis, { ...prediction, input, chance });
  }
  const isTyped = memoized((input) => !!diagnose([{ input, kind: '', cause: '' }], plainSpelling(typed)));
  return new Map(
    [...ofKind].flatMap(([hypothesis, own]) => {
      const total = own.reduce((sum, { weight }) => sum + weight, 0);
      const likely = own
        .map((each) => ({ ...each, likelihood: each.weight / total, made: isTyped(each.input) }))
        .filter(({ likelihood, chance }) => likelihood >= TIMES_CHANCE * chance);
      return likely.length > 0 ? [[hypothesis, likely] as const] : [];
    }),
  );
}

/** Benjamini and Hochberg's procedure. A test with too few trials ever to pass is not counted. */
function significant(tests: readonly Test[], level: number): Test[] {
  const tail = ({ trials, expected }: Test, made: number): number => binomialTail(made, trials, expected / trials);
  const sorted = tests
    .filter((test) => tail(test, test.trials) <= level)
    .map((test) => ({ test, luck: tail(test, test.made) }))
    .sort((a, b) => a.luck - b.luck);
  const last = sorted.findLastIndex(({ luck }, i) => luck <= (level * (i + 1)) / sorted.length);
  return sorted.slice(0, last + 1).flatMap(({ test }) => (test.made >= FEWEST_MADE ? test : []));
}
