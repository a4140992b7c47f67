// Traces people's wrong inputs to a slip in the right step, or to the learning that produces them (Matsuda et al. 2009).
import { addTo, appendTo, commonest } from '../../base/counting.ts';
import { InputError } from '../../base/errors.ts';
import type { OnProgress } from '../../base/progress.ts';
import { DEFAULT_SEED } from '../../base/random.ts';
import { VERSION } from '../../base/version.ts';
import type { Log } from '../../formats/datashop/read.ts';
import type { Curriculum } from '../../grammar/notation.ts';
import { fieldName } from '../../publishing/names.ts';
import type { Domain } from '../../tutoring/tutor.ts';
import { matchFields } from '../logs/fields.ts';
import { trainingFromLog } from '../logs/log-tutor.ts';
import { Naming } from '../logs/shapes.ts';
import { builtInDomain, checkDomain, fittingCurriculum, trainingFromDomain } from '../logs/training.ts';
import { INPUT_KINDS, type InputKind } from './chance.ts';
import { weakStudents } from './cohort.ts';
import { examine } from './examine.ts';
import { formOf } from './forms.ts';
import { feedbackPredictions, studentPredictions } from './predictions.ts';
import { type Verdict, weighCauses } from './weigh.ts';
import { wrongInputs } from './wrong-inputs.ts';

export interface ErrorOptions {
  /** The tutor that made the log. Default: a built-in one that has its steps, or else the log's correct inputs. */
  readonly domain?: Domain;
  readonly curriculum?: Curriculum;
  readonly seed?: number;
  readonly progress?: OnProgress;
}

export interface Explained {
  readonly count: number;
  /** How many of these wrong inputs have a cause that is above chance. */
  readonly explained: number;
  /** How many would have, if each were a guess of its kind in its state. */
  readonly byChance: number;
}

export interface ExplainedError extends Explained {
  readonly form: string;
  readonly students: number;
  readonly example: { readonly input: string; readonly on: string };
  /** The best diagnosis of each cause, the best first. */
  readonly diagnoses: Verdict['diagnoses'];
}

export interface ErrorsResult {
  readonly version: string;
  readonly rows: number;
  readonly leftOut: Readonly<Record<string, number>>;
  /** `null` where the log showed nothing to learn from. */
  readonly learnedFrom: string | null;
  readonly wrongInputs: number;
  readonly unexplained: number;
  readonly shareUnexplained: number;
  readonly shareExplained: number;
  /** The share of guesses that the same causes would explain. */
  readonly chanceRate: number;
  /** Of the unexplained, those at a step whose right input neither the tutor nor the log shows. */
  readonly untried: number;
  readonly kinds: readonly (Explained & { readonly kind: InputKind })[];
  /** Each input counts under its likeliest cause. The commonest come first. */
  readonly causes: readonly (Omit<Explained, 'count'> & { readonly cause: string })[];
  /** Commonest first. */
  readonly errors: readonly ExplainedError[];
}

export function explainErrors(log: Log, options: ErrorOptions = {}): ErrorsResult {
  const { seed = DEFAULT_SEED, progress } = options;
  const naming = new Naming(log.step);
  const domain = options.domain ? checkDomain(log, naming, options.domain) : builtInDomain(log, naming);
  const training = domain ? trainingFromDomain(log, naming, domain, seed) : trainingFromLog(log, naming, seed);
  // A match by order alone might set an input against another field's answer.
  const matches = domain && !naming.namesStates ? matchFields(log, domain).filter(({ by }) => by === 'inputs') : [];
  const wrongs = wrongInputs(log, naming, training.tutor, matches);
  if (wrongs.length === 0) {
    throw new InputError('the table has no wrong inputs. It needs an "Input" column, as a transaction export has.');
  }

  const cohort = weakStudents(options.curriculum ?? training.curriculum ?? fittingCurriculum(log, naming, seed) ?? []);
  const byStudents = studentPredictions(wrongs, cohort, (weakStudent, probes) => {
    progress?.(cohort.indexOf(weakStudent), cohort.length);
    return examine(weakStudent, training, probes, seed, domain !== undefined);
  });
  const nameOf = (field: string): string => fieldName(domain?.name ?? '', field);
  const verdicts = weighCauses(wrongs, (wrong) => [...feedbackPredictions(wrong, nameOf), ...byStudents(wrong)]);
  progress?.(cohort.length, cohort.length);

  const { count, explained, byChance } = totals(verdicts);
  return {
    version: VERSION,
    rows: log.records.rows,
    leftOut: log.records.leftOut,
    learnedFrom: training.source ?? null,
    wrongInputs: count,
    unexplained: count - explained,
    shareUnexplained: (count - explained) / count,
    shareExplained: explained / count,
    chanceRate: byChance / count,
    untried: totals(verdicts.filter(({ wrong }) => !wrong.open && wrong.due.length === 0)).count,
    kinds: INPUT_KINDS.map((kind) => ({
      kind,
      ...totals(verdicts.filter(({ wrong }) => wrong.guess.kind === kind)),
    })).filter((each) => each.count > 0),
    causes: byCause(verdicts),
    errors: byForm(verdicts),
  };
}

function totals(verdicts: readonly Verdict[]): Explained {
  const sum = (of: (verdict: Verdict) => number): number =>
    verdicts.reduce((total, verdict) => total + verdict.wrong.count * of(verdict), 0);
  return {
    count: sum(() => 1),
    explained: sum(({ diagnoses }) => Number(diagnoses.length > 0)),
    byChance: sum(({ chances }) =>
      Math.min(
        1,
        [...chances.values()].reduce((total, chance) => total + chance, 0),
      ),
    ),
  };
}

function byCause(verdicts: readonly Verdict[]): ErrorsResult['causes'] {
  const [explained, byChance] = [new Map<string, number>(), new Map<string, number>()];
  for (const { wrong, diagnoses, chances } of verdicts) {
    if (diagnoses[0]) addTo(explained, diagnoses[0].cause, wrong.count);
    for (const [cause, chance] of chances) addTo(byChance, cause, wrong.count * chance);
  }
  return commonest(explained).map(([cause, count]) => ({ cause, explained: count, byChance: byChance.get(cause)! }));
}

/** Wrong inputs that differ only in their numbers and letters have one form. */
function byForm(verdicts: readonly Verdict[]): ExplainedError[] {
  const forms = new Map<string, Verdict[]>();
  for (const verdict of verdicts) appendTo(forms, formOf(verdict.wrong), verdict);
  const errors = [...forms].map(([form, cases]) => {
    cases.sort(
      (a, b) => Number(b.diagnoses.length > 0) - Number(a.diagnoses.length > 0) || b.wrong.count - a.wrong.count,
    );
    const { input, on } = cases[0]!.wrong;
    const { diagnoses } = cases[0]!;
    return {
      form,
      ...totals(cases),
      students: new Set(cases.flatMap(({ wrong }) => [...wrong.students])).size,
      example: { input, on },
      diagnoses: diagnoses.filter(({ cause }, i) => diagnoses.findIndex((other) => other.cause === cause) === i),
    };
  });
  return errors.sort((a, b) => b.count - a.count);
}
