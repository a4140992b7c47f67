// Student model discovery (Li, Matsuda, Cohen and Koedinger, 2011), joined to Learning Factors Analysis.
//
// 1. Simulated students label each kind of step with a rule, and with features of their rules and parses.
// 2. The start is whichever predicts held-out students best: a model of the table, the rules or the outlines.
// 3. The search splits its skills. The splits are dropped if, judged by cross-validation, searching predicts worse.
// 4. If a baseline still predicts clearly better, the search is made from that instead.
// 5. All this is done again with nothing that came from the students, to show what they added.
import { bestOf } from '../../base/counting.ts';
import { InputError } from '../../base/errors.ts';
import { createRandom, DEFAULT_SEED } from '../../base/random.ts';
import { positions } from '../../formats/datashop/columns.ts';
import type { Log } from '../../formats/datashop/read.ts';
import type { SkillModel } from '../../formats/datashop/skill-model.ts';
import {
  type AfmOptions,
  type AfmResult,
  afmResult,
  DEFAULT_FOLDS,
  type FittedModel,
  fitModel,
  observations,
} from '../afm/afm.ts';
import { crossValidate, errorDifference } from '../afm/cross-validation.ts';
import { logistic, logit } from '../afm/fit.ts';
import type { FieldMatch } from '../logs/fields.ts';
import { Naming } from '../logs/shapes.ts';
import { excludesZero } from '../statistics.ts';
import { type Findings, type Searched, searchFrom, TIE } from './findings.ts';
import { type FeatureTable, featureTable, sortIntoKinds, withoutLearned } from './kinds.ts';
import type { RuleInUse } from './labeller.ts';
import { BASELINES, BUILT_MODELS, builtModels, RULES, tableModels } from './starts.ts';
import { type LabellingOptions, labelByStudents } from './students.ts';
import { startChooser } from './validation.ts';

export const DISCOVERED = 'discovered';
export const UNAIDED = 'discovered without students';
/** On a larger log, the search sees a sample of the students. */
const MOST_SEARCHED = { steps: 60_000, butStudents: 30 };

export type DiscoveryOptions = AfmOptions & LabellingOptions;

export interface DiscoveryResult extends AfmResult {
  readonly discovery: Findings & {
    /** The model that wins by each measure. */
    readonly best: { readonly aic: string; readonly studentBlocked?: string };
    /** `null` where the log showed nothing to learn from. */
    readonly learnedFrom: string | null;
    readonly stepsWithoutRule: number;
    readonly fieldMatches: readonly FieldMatch[];
    /** The rules that the discovered model uses, each with its skill if it is one. */
    readonly rules: readonly (RuleInUse & { readonly skill?: string })[];
  };
}

export interface Discovery {
  readonly result: DiscoveryResult;
  readonly model: SkillModel;
  /** The fitted model's chance of an error at each step. */
  readonly predicted: Float64Array;
}

/** Finds a skill model for a log, and compares it with the log's own models and with some that need no expert. */
export function discoverSkills(log: Log, options: DiscoveryOptions = {}): Discovery {
  const { folds = DEFAULT_FOLDS, seed = DEFAULT_SEED, progress } = options;
  const students = log.student.names.length;
  if (students < Math.max(folds, 2)) {
    const need = folds ? `cross-validation in ${folds} folds needs at least ${folds}` : 'discovery needs at least 2';
    throw new InputError(`${need} students, and the log has ${students}`);
  }
  const notes: string[] = [];
  const own = tableModels(log, options.models, notes);
  const stages = 5;
  let done = 0;
  const advance = (): void => progress?.(done++, stages);
  advance();

  const naming = new Naming(log.step);
  const kinds = sortIntoKinds(log, naming);
  const { labels, learnedFrom, matches, rules } = labelByStudents(log, naming, kinds.kinds, { ...options, seed });
  const table = featureTable(naming, kinds.kinds, labels);
  const built = builtModels(log, naming, kinds, labels);
  const inTable = (name: string): string =>
    [DISCOVERED, UNAIDED, ...BUILT_MODELS].includes(name) ? `${name} (in the table)` : name;
  const models = new Map([...[...own].map(([name, model]) => [inTable(name), model] as const), ...built.models]);
  advance();
  const rivals = [...models].map(([name, model]) =>
    fitModel(log, name, model, folds ? crossValidate(observations(log, model), log.item, folds, seed) : undefined),
  );
  advance();
  const searched = sampleOfStudents(log, seed);
  // An earlier run's model has seen every student, so nothing could be held out from it.
  const starts = [...models].filter(([name]) => name !== inTable(DISCOVERED) && !BASELINES.includes(name));
  const bestStart = startChooser(log, starts, searched);
  advance();

  const search = (name: string, barred: string | undefined, features: FeatureTable): Searched => {
    const from = (start: FittedModel): Searched => {
      const problem = { ...features, log, kindOfStep: kinds.kindOfStep, start: start.data.model };
      return searchFrom(name, start, problem, searched, folds, seed);
    };
    const first = bestStart(barred) ?? BASELINES[0];
    const found = from(rivals.find((rival) => rival.name === first)!);
    const baseline = clearlyBetter(
      rivals.filter((rival) => BASELINES.includes(rival.name)),
      found.fitted,
    );
    const result = baseline ? from(baseline) : found;
    advance();
    return result;
  };
  const { fitted, findings } = search(DISCOVERED, undefined, table);
  const unaided = table.features.some(({ learned }) => learned)
    ? [search(UNAIDED, RULES, withoutLearned(table)).fitted]
    : [];
  progress?.(stages, stages);

  // A tie goes to the later model, so that `discovered` never wins by being listed first.
  const winner = (measure: (model: FittedModel) => number): string =>
    [fitted, ...rivals].reduce((a, b) => (measure(b) <= measure(a) + TIE ? b : a)).name;
  const skillOf = (rule: string): string | undefined => {
    const skill = findings.start === RULES ? built.skillOfRule.get(rule) : undefined;
    return models.get(findings.start)!.skills.find((name) => name === skill);
  };
  const discovery = {
    best: {
      aic: winner(({ fit }) => fit.aic),
      studentBlocked: folds ? winner(({ heldOut }) => heldOut!.summary.studentBlocked!) : undefined,
    },
    ...findings,
    learnedFrom,
    stepsWithoutRule: built.stepsWithoutRule,
    fieldMatches: matches,
    rules: rules
      .map((rule) => ({ ...rule, skill: skillOf(rule.name) }))
      .filter(({ name, skill }) => skill || findings.splits.some(({ feature }) => feature.endsWith(name))),
  };
  const { data, parameters } = fitted;
  return {
    result: { ...afmResult(log, [fitted, ...unaided, ...rivals], fitted, notes), discovery },
    model: data.model,
    predicted: Float64Array.from(data.steps, (step) => 1 - logistic(logit(data, parameters, step))),
  };
}

/** The best of the `rivals` that beat a model on held-out students by more than chance. */
function clearlyBetter(rivals: readonly FittedModel[], { data, heldOut }: FittedModel): FittedModel | undefined {
  if (!heldOut) return undefined;
  const leads = rivals.map((rival) => ({
    rival,
    ...errorDifference(data, heldOut.byStudent!, rival.heldOut!.byStudent!),
  }));
  return bestOf(
    leads.filter((lead) => lead.value > TIE && excludesZero(lead)),
    ({ value }) => value,
  )?.rival;
}

function sampleOfStudents({ size, student }: Log, seed: number): Int32Array {
  const count = Math.max(MOST_SEARCHED.butStudents, Math.ceil((student.names.length * MOST_SEARCHED.steps) / size));
  const chosen = new Set(
    createRandom(seed, 'searched')
      .shuffled([...student.names.keys()])
      .slice(0, count),
  );
  return positions(size).filter((step) => chosen.has(student.codes[step]!));
}
