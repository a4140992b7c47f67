// Decides which causes explain wrong inputs better than chance does.
//
// A hypothesis predicts some inputs in a state. Among inputs of the wrong one's kind, each has a likelihood under the
// hypothesis and a chance under guessing.
// 1. A prediction counts only if its likelihood is well above its chance.
// 2. A hypothesis is borne out, in the whole log or in the states of one form, if people made its predictions well above
//    chance, and more often than luck would give in any of the tests made.
// 3. An input is explained by the hypotheses that are borne out and predict it, the likeliest first.
// 4. The control is the chance that a guess in the same state would have been explained so.
import { addTo, appendTo, tally } from '../../base/counting.ts';
import { memoized } from '../../base/memo.ts';
import { diagnose } from '../../tutoring/errors/common-errors.ts';
import { plainSpelling } from './chance.ts';
import { situationOf } from './forms.ts';
import type { Diagnosis, Prediction } from './predictions.ts';
import type { WrongInput } from './wrong-inputs.ts';

/** What "well above" means. */
export const TIMES_CHANCE = 2;
/** At most this is the risk that any hypothesis is borne out by guesses, in the whole log and again by form. */
const RISK = 0.05;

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

  const counts = tally([...tests.values()].map(({ byForm }) => byForm));
  const isBorneOut = (test: Test): boolean =>
    test.made >= TIMES_CHANCE * test.expected && surprise(test) >= Math.log(counts.get(test.byForm)! / RISK);
  return cases.map(({ wrong, hypotheses }) => {
    const standing = hypotheses
      .flatMap(({ predictions, own }) => {
        // The share of these errors that the hypothesis accounts for, beyond chance.
        const share = Math.max(
          0,
          ...own.filter(isBorneOut).map(({ made, expected, trials }) => (made - expected) / trials),
        );
        return share > 0 ? predictions.map((each) => ({ ...each, score: share * each.likelihood })) : [];
      })
      .sort((a, b) => b.score - a.score);
    const chances = new Map<string, number>();
    for (const [i, { input, chance, diagnosis }] of standing.entries()) {
      if (standing.findIndex((other) => other.input === input) === i) addTo(chances, diagnosis.cause, chance);
    }
    const made = standing.filter((each) => each.made);
    return {
      wrong,
      chances,
      diagnoses: made.map(({ diagnosis, likelihood, chance }) => ({ ...diagnosis, odds: likelihood / chance })),
    };
  });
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

/** Minus the log of a bound on the chance that guesses do as well (Chernoff and Hoeffding). */
function surprise({ trials, made, expected }: Test): number {
  const term = (seen: number, chance: number): number => seen && seen * Math.log(seen / chance);
  return term(made, expected) + term(trials - made, trials - expected);
}
