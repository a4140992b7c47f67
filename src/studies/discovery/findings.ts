// One search from one start: its model, judged by cross-validation, and what it found in words.
import { addTo, commonest } from '../../base/counting.ts';
import { cellAt } from '../../formats/datashop/columns.ts';
import type { Log } from '../../formats/datashop/read.ts';
import { type FittedModel, fitModel } from '../afm/afm.ts';
import { define, nameOfSkill } from './names.ts';
import { type MadeSplit, modelOf, type SearchProblem, searchSkills, startingSkills } from './search.ts';
import { validateSearch } from './validation.ts';

/** Fits of one model that differ by less than this differ only in rounding. */
export const TIE = 1e-6;

export interface DiscoveredSplit extends Pick<MadeSplit, 'gain' | 'foldsWon' | 'folds'> {
  readonly skill: string;
  /** Finishes the sentence "The step ...". */
  readonly feature: string;
  readonly having: { readonly steps: number; readonly errorRate: number; readonly example: string };
  readonly lacking: DiscoveredSplit['having'];
}

export interface Findings {
  /** The name of the model that the search started from. */
  readonly start: string;
  readonly splits: readonly DiscoveredSplit[];
  /** Splits that were found, and dropped because the search as a whole had this error, above its start's. */
  readonly dropped?: { readonly splits: readonly DiscoveredSplit[]; readonly studentBlocked: number };
  /** For each discovered skill, its steps. */
  readonly definitions: Readonly<Record<string, readonly string[]>>;
}

export interface Searched {
  readonly fitted: FittedModel;
  readonly findings: Findings;
}

export function searchFrom(
  name: string,
  start: FittedModel,
  problem: SearchProblem,
  searched: Int32Array,
  folds: number,
  seed: number,
): Searched {
  const { log, features } = problem;
  const found = searchSkills(problem, searched);
  const heldOut = folds ? validateSearch(problem, searched, folds, seed) : undefined;
  const error = heldOut?.summary.studentBlocked ?? 0;
  const worse = error > (start.heldOut?.summary.studentBlocked ?? 0) + TIE;
  const keep = found.splits.length > 0 && !worse;
  const skills = keep ? found.skills : startingSkills(problem.start);
  const startOf = (skill: { start: number }): string => problem.start.skills[skill.start]!;
  const names = skills.map((skill) => nameOfSkill(skill, startOf(skill), features));
  const splits = found.splits.map(({ parent, feature, steps, ...evidence }) => ({
    skill: nameOfSkill(parent, startOf(parent), features),
    feature: features[feature]!.text,
    having: describeSteps(log, steps[0]!),
    lacking: describeSteps(log, steps[1]!),
    ...evidence,
  }));
  return {
    fitted: fitModel(log, name, modelOf(problem, skills, names), keep ? heldOut : start.heldOut),
    findings: {
      start: start.name,
      splits: keep ? splits : [],
      dropped: worse && splits.length > 0 ? { splits, studentBlocked: error } : undefined,
      definitions: Object.fromEntries(skills.map((skill, i) => [names[i]!, [define(skill, startOf(skill), features)]])),
    },
  };
}

function describeSteps(log: Log, steps: Int32Array): DiscoveredSplit['having'] {
  const counts = new Map<string, number>();
  for (const step of steps) addTo(counts, cellAt(log.step, step));
  return {
    steps: steps.length,
    errorRate: 1 - steps.reduce((sum, step) => sum + log.correct[step]!, 0) / steps.length,
    example: commonest(counts)[0]![0],
  };
}
