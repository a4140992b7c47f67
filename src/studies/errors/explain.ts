// Traces people's wrong inputs to the learning that produces them (Matsuda et al. 2009).
import { InputError } from '../../base/errors.ts';
import { DEFAULT_SEED } from '../../base/random.ts';
import { VERSION } from '../../base/version.ts';
import type { Log } from '../../formats/datashop/read.ts';
import type { Curriculum } from '../../grammar/notation.ts';
import type { Domain } from '../../tutoring/tutor.ts';
import { trainingFromLog } from '../logs/log-tutor.ts';
import { Naming } from '../logs/shapes.ts';
import { builtInDomain, checkDomain, fittingCurriculum, trainingFromDomain } from '../logs/training.ts';
import { weakStudents } from './cohort.ts';
import { type Diagnosis, examine, type Match } from './examine.ts';
import { type ErrorForm, errorForms } from './wrong-inputs.ts';

export interface ErrorOptions {
  /** The tutor that made the log. Default: a built-in one that has its steps, or else the log's correct inputs. */
  readonly domain?: Domain;
  readonly curriculum?: Curriculum;
  readonly seed?: number;
  readonly progress?: (done: number, total: number) => void;
}

export interface ExplainedError {
  readonly form: string;
  readonly count: number;
  readonly students: number;
  /** How many of these wrong inputs some simulated student made. */
  readonly explained: number;
  readonly example: Diagnosis['example'];
  /** The best diagnosis of each cause, the best first. */
  readonly diagnoses: readonly Diagnosis[];
}

export interface ErrorsResult {
  readonly version: string;
  readonly rows: number;
  readonly leftOut: Readonly<Record<string, number>>;
  readonly learnedFrom: string;
  readonly wrongInputs: number;
  readonly unexplained: number;
  readonly shareUnexplained: number;
  /** Of the unexplained, those whose step the tutor cannot pose, or whose form is too rare to be tried. */
  readonly untried: number;
  /** Commonest first. */
  readonly errors: readonly ExplainedError[];
}

const MOST_FORMS = 500;

export function explainErrors(log: Log, options: ErrorOptions = {}): ErrorsResult {
  const { seed = DEFAULT_SEED, progress } = options;
  const naming = new Naming(log.step);
  const domain = options.domain ? checkDomain(log, naming, options.domain) : builtInDomain(log, naming);
  const training = domain ? trainingFromDomain(log, naming, domain, seed) : trainingFromLog(log, naming, seed);
  const forms = errorForms(log, naming, training.tutor);
  if (forms.length === 0) {
    throw new InputError('the table has no wrong inputs. It needs an "Input" column, as a transaction export has.');
  }
  const tried = forms.filter(({ cases }) => cases.some(({ state }) => state)).slice(0, MOST_FORMS);
  const curriculum = options.curriculum ?? training.curriculum ?? fittingCurriculum(log, naming, seed) ?? [];
  const cohort = weakStudents(curriculum);
  const matches: Map<ErrorForm, Match>[] = [];
  for (const weakling of cohort) {
    matches.push(examine(weakling, training, tried, seed, weakling.cause === 'less practice' ? undefined : matches[0]));
    progress?.(matches.length, cohort.length);
  }

  const errors = forms.map((form): ExplainedError => {
    const found = matches.flatMap((each) => each.get(form) ?? []);
    const ranked = found.sort((a, b) => merit(b) - merit(a) || b.weight - a.weight).map(({ diagnosis }) => diagnosis);
    const { input, on } = form.cases[0]!;
    return {
      form: form.form,
      count: form.count,
      students: new Set(form.cases.flatMap(({ students }) => [...students])).size,
      explained: countOf(new Set(found.flatMap(({ cases }) => [...cases]))),
      example: { input, on },
      diagnoses: ranked.filter(({ cause }, i) => ranked.findIndex((other) => other.cause === cause) === i),
    };
  });
  const wrongInputs = countOf(forms);
  const unexplained = errors.reduce((sum, { explained }) => sum - explained, wrongInputs);
  return {
    version: VERSION,
    rows: log.records.rows,
    leftOut: log.records.leftOut,
    learnedFrom: training.source ?? 'nothing',
    wrongInputs,
    unexplained,
    shareUnexplained: unexplained / wrongInputs,
    untried: wrongInputs - countOf(tried.flatMap(({ cases }) => cases.filter(({ state }) => state))),
    errors,
  };
}

/** A student's first choice is better evidence than an afterthought, and too little practice is the plainest cause. */
function merit({ diagnosis }: Match): number {
  return 2 * Number(diagnosis.firstChoice) + Number(diagnosis.cause === 'less practice');
}

function countOf(some: Iterable<{ readonly count: number }>): number {
  return [...some].reduce((sum, { count }) => sum + count, 0);
}
