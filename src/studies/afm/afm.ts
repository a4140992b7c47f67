import { bestOf, distinct } from '../../base/counting.ts';
import { InputError } from '../../base/errors.ts';
import type { OnProgress } from '../../base/progress.ts';
import { DEFAULT_SEED } from '../../base/random.ts';
import { VERSION } from '../../base/version.ts';
import { positions } from '../../formats/datashop/columns.ts';
import type { Log } from '../../formats/datashop/read.ts';
import { type SkillModel, skillModel } from '../../formats/datashop/skill-model.ts';
import type { Interval } from '../statistics.ts';
import { type CrossValidation, crossValidate, errorDifference, type HeldOut } from './cross-validation.ts';
import { fitAfm, type Observations, type Parameters } from './fit.ts';
import { describeSkills, type SkillFit } from './skill-fits.ts';

export const DEFAULT_FOLDS = 3;
export const SINGLE_SKILL = 'Single-KC';

export interface AfmOptions {
  /** The names of the models to fit. Default: all that the log has. */
  readonly models?: readonly string[];
  /** 0 for no cross-validation. Default 3. */
  readonly folds?: number;
  readonly seed?: number;
  readonly progress?: OnProgress;
}

export interface ModelFit {
  readonly steps: number;
  readonly stepsWithoutSkill: number;
  readonly students: number;
  readonly kcs: number;
  readonly parameters: number;
  /** Includes the penalty on proficiencies, as DataShop's does. */
  readonly logLikelihood: number;
  readonly aic: number;
  readonly bic: number;
  readonly crossValidation?: CrossValidation;
  readonly skills: Readonly<Record<string, SkillFit>>;
  readonly proficiencies: Readonly<Record<string, number>>;
}

/** A fit, with what is too bulky for the result. */
export interface FittedModel {
  readonly name: string;
  readonly data: Observations;
  readonly parameters: Parameters;
  readonly heldOut?: HeldOut;
  readonly fit: ModelFit;
}

/** The RMSE of `model` on held-out students, less that of `baseline`, with its 95% interval. */
export interface ModelDifference extends Interval {
  readonly model: string;
  readonly baseline: string;
}

export interface AfmResult {
  readonly version: string;
  readonly rows: number;
  readonly leftOut: Readonly<Record<string, number>>;
  readonly steps: number;
  readonly students: number;
  readonly models: Readonly<Record<string, ModelFit>>;
  readonly differences: readonly ModelDifference[];
  readonly notes: readonly string[];
}

/** Fits the Additive Factors Model to a log's skill models. */
export function fitSkillModels(log: Log, options: AfmOptions = {}): AfmResult {
  const { folds = DEFAULT_FOLDS, seed = DEFAULT_SEED, progress } = options;
  const notes: string[] = [];
  const chosen = chooseModels(log, options.models, notes);
  if (chosen.size === 0) {
    notes.push(
      'The table has no skill model, so one skill for everything is fitted. `tutee discover` can find a model.',
    );
    chosen.set(SINGLE_SKILL, singleSkill(log));
  }
  const fits = [...chosen].map(([name, model], i) => {
    progress?.(i, chosen.size);
    return fitModel(
      log,
      name,
      model,
      folds ? crossValidate(observations(log, model), log.item, folds, seed) : undefined,
    );
  });
  if (fits.some(({ data }) => !sameSteps(data, fits[0]!.data))) {
    notes.push('The models cover different steps. Compare their figures only where the steps are the same.');
  }
  const most = Math.max(...fits.map(({ fit }) => fit.steps));
  const fullest = fits.filter(({ fit }) => fit.steps === most);
  return afmResult(log, fits, bestOf(fullest, ({ heldOut }) => -(heldOut?.summary.studentBlocked ?? 1))!, notes);
}

/** Each model that has the steps of `baseline` is compared with it. */
export function afmResult(
  log: Log,
  fits: readonly FittedModel[],
  baseline: FittedModel,
  notes: readonly string[],
): AfmResult {
  const differences = fits.flatMap(({ name, data, heldOut }) => {
    const [own, base] = [heldOut?.byStudent, baseline.heldOut?.byStudent];
    if (name === baseline.name || !own || !base || !sameSteps(data, baseline.data)) return [];
    return { model: name, baseline: baseline.name, ...errorDifference(data, own, base) };
  });
  return {
    version: VERSION,
    rows: log.records.rows,
    leftOut: log.records.leftOut,
    steps: log.size,
    students: log.student.names.length,
    models: Object.fromEntries(fits.map(({ name, fit }) => [name, fit])),
    differences,
    notes: [...new Set([...notes, ...fits.flatMap(({ fit }) => fit.crossValidation?.note ?? [])])],
  };
}

function sameSteps(a: Observations, b: Observations): boolean {
  return a.steps.length === b.steps.length && a.steps.every((step, i) => step === b.steps[i]);
}

/** The log's models by name. Those that give no step a skill are left out, with a note. */
export function chooseModels(log: Log, asked: readonly string[] | undefined, notes: string[]): Map<string, SkillModel> {
  const all = [...log.models.keys()];
  const names = (asked ?? all).map((name) => {
    const found =
      all.find((each) => each === name) ?? all.find((each) => each.toLowerCase() === name.trim().toLowerCase());
    if (found !== undefined) return found;
    throw new InputError(`the table has no skill model "${name}". It has: ${all.join(', ') || 'none'}`);
  });
  const empty = names.filter((name) => log.models.get(name)!.skills.length === 0);
  if (asked && empty.length > 0) throw new InputError(`the model "${empty[0]}" gives no step a skill`);
  notes.push(...empty.map((name) => `The model "${name}" gives no step a skill, and is not fitted.`));
  return new Map(names.filter((name) => !empty.includes(name)).map((name) => [name, log.models.get(name)!]));
}

export function singleSkill(log: Log): SkillModel {
  return skillModel(log.student.codes, { names: ['every step'], codes: new Int32Array(log.size) });
}

export function observations(log: Log, model: SkillModel): Observations {
  const steps = positions(log.size).filter((step) => model.starts[step]! < model.starts[step + 1]!);
  return { students: log.student.names.length, student: log.student.codes, correct: log.correct, model, steps };
}

export function fitModel(log: Log, name: string, model: SkillModel, heldOut?: HeldOut): FittedModel {
  const data = observations(log, model);
  const { parameters, logLikelihood } = fitAfm(data);
  const students = distinct(data.steps.map((step) => data.student[step]!));
  const count = students.length + 2 * model.skills.length;
  const fit = {
    steps: data.steps.length,
    stepsWithoutSkill: log.size - data.steps.length,
    students: students.length,
    kcs: model.skills.length,
    parameters: count,
    logLikelihood,
    aic: -2 * logLikelihood + 2 * count,
    bic: -2 * logLikelihood + count * Math.log(data.steps.length),
    crossValidation: heldOut?.summary,
    skills: Object.fromEntries(describeSkills(log, data, parameters).map((fit, skill) => [model.skills[skill]!, fit])),
    proficiencies: Object.fromEntries(students.map((student) => [log.student.names[student]!, parameters[student]!])),
  };
  return { name, data, parameters, heldOut, fit };
}
