// Learning Factors Analysis (Cen, Koedinger and Junker, 2006), by greedy splits alone.
//
// A model has an entry for each skill of each step, and a skill is a set of entries. Each round:
// 1. Fit the whole model.
// 2. Find each skill's best split, if it has one that is sure and that recurs across folds of students.
// 3. Make those splits. Where two share steps, the second waits for the next round's fit.
//
// Skills are never merged. On the one real log where merging was tried, it lowered AIC and predicted worse.

import { distinct } from '../../base/counting.ts';
import { positions } from '../../formats/datashop/columns.ts';
import type { Log } from '../../formats/datashop/read.ts';
import type { SkillModel } from '../../formats/datashop/skill-model.ts';
import { fitAfm, logit } from '../afm/fit.ts';
import type { FeatureTable } from './kinds.ts';
import { divide, findSplits, type SearchSpace, type Split } from './splits.ts';

export interface SearchProblem extends FeatureTable {
  readonly log: Log;
  readonly kindOfStep: Int32Array;
  readonly start: SkillModel;
}

export interface Skill {
  /** The skill of the starting model that it is a part of. */
  readonly start: number;
  readonly conditions: readonly { readonly feature: number; readonly holds: boolean }[];
  /** Of every student, searched or not. */
  readonly entries: Int32Array;
}

export interface MadeSplit extends Pick<Split, 'feature' | 'gain' | 'foldsWon' | 'folds'> {
  readonly parent: Skill;
  /** The steps that have the feature, and those that lack it. */
  readonly steps: readonly Int32Array[];
}

const MOST_SPLITS = 100;
const MOST_ROUNDS = 8;
/** Enough that a majority means something, and few enough that a rare variant is in each. */
const FOLDS = 5;

/** Folds that depend on neither the seed nor the order of rows, so that the skills found do not either. */
export function searchFolds({ student }: Log, steps: Int32Array): Set<number>[] {
  const students = distinct(steps.map((step) => student.codes[step]!)).sort((a, b) =>
    student.names[a]! < student.names[b]! ? -1 : 1,
  );
  return Array.from(
    { length: Math.min(FOLDS, students.length) },
    (_, fold) => new Set(students.filter((_, i) => i % FOLDS === fold)),
  );
}

export function startingSkills(start: SkillModel): Skill[] {
  const entries = start.skills.map((): number[] => []);
  for (const [entry, skill] of start.skill.entries()) entries[skill]!.push(entry);
  return entries.map((own, skill) => ({ start: skill, conditions: [], entries: Int32Array.from(own) }));
}

/** Looks at the outcomes of the given steps alone. */
export function searchSkills(problem: SearchProblem, steps: Int32Array): { skills: Skill[]; splits: MadeSplit[] } {
  const { log, start, kindOfStep, features, featuresOfKind } = problem;
  const stepOf = stepOfEntry(start);
  const byEntry = (values: Int32Array): Int32Array => stepOf.map((step) => values[step]!);
  const space: SearchSpace = {
    features,
    featuresOfKind,
    kind: byEntry(kindOfStep),
    student: byEntry(log.student.codes),
    correct: byEntry(log.correct),
    others: new Float64Array(stepOf.length),
    proficiency: new Float64Array(log.student.names.length),
    folds: searchFolds(log, steps),
  };
  const searched = new Set(space.folds.flatMap((fold) => [...fold]));
  const skills = startingSkills(start);
  const splits: MadeSplit[] = [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    refit(space, log, modelOf(problem, skills), steps);
    const groups = skills.map(({ entries }) => entries.filter((entry) => searched.has(space.student[entry]!)));
    const changed = new Set<number>();
    for (const { group, ...split } of findSplits(space, groups).slice(0, MOST_SPLITS - splits.length)) {
      const parent = skills[group]!;
      if (parent.entries.some((entry) => changed.has(stepOf[entry]!))) continue;
      for (const entry of parent.entries) changed.add(stepOf[entry]!);
      const [having, lacking] = divide(space, parent.entries, split.feature).map((entries, side) => ({
        ...parent,
        conditions: [...parent.conditions, { feature: split.feature, holds: side === 0 }],
        entries,
      }));
      skills[group] = lacking!;
      skills.push(having!);
      const parts = [having!, lacking!].map(({ entries }) => entries.map((entry) => stepOf[entry]!));
      splits.push({ ...split, parent, steps: parts });
    }
    if (changed.size === 0) break;
  }
  return { skills, splits };
}

/** The skills as a model of the whole log. One that was never split keeps the opportunities that its start gave it. */
export function modelOf(
  { log, start }: Pick<SearchProblem, 'log' | 'start'>,
  skills: readonly Skill[],
  names: readonly string[] = skills.map((_, i) => String(i)),
): SkillModel {
  const [skill, opportunity, stepOf] = [start.skill.slice(), start.opportunity.slice(), stepOfEntry(start)];
  for (const [code, { entries, conditions }] of skills.entries()) {
    const practice = new Int32Array(conditions.length > 0 ? log.student.names.length : 0);
    for (const entry of entries) {
      skill[entry] = code;
      if (conditions.length > 0) opportunity[entry] = ++practice[log.student.codes[stepOf[entry]!]!]!;
    }
  }
  return { skills: names, starts: start.starts, skill, opportunity };
}

function stepOfEntry({ starts, skill }: SkillModel): Int32Array {
  const stepOf = new Int32Array(skill.length);
  for (const step of positions(starts.length - 1)) stepOf.fill(step, starts[step], starts[step + 1]);
  return stepOf;
}

function refit({ proficiency, others }: SearchSpace, log: Log, model: SkillModel, steps: Int32Array): void {
  const students = proficiency.length;
  const data = { students, student: log.student.codes, correct: log.correct, model, steps };
  const { parameters } = fitAfm(data);
  proficiency.set(parameters.subarray(0, students));
  for (const step of steps) {
    const skills = logit(data, parameters, step) - proficiency[data.student[step]!]!;
    for (let entry = model.starts[step]!; entry < model.starts[step + 1]!; entry++) {
      const at = students + 2 * model.skill[entry]!;
      others[entry] = skills - parameters[at]! - parameters[at + 1]! * (model.opportunity[entry]! - 1);
    }
  }
}
