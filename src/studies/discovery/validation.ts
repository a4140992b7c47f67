// Judges starts and searches by students that they did not see.
import { bestOf } from '../../base/counting.ts';
import type { Log } from '../../formats/datashop/read.ts';
import type { SkillModel } from '../../formats/datashop/skill-model.ts';
import { observations } from '../afm/afm.ts';
import {
  dealFolds,
  errorDifference,
  type HeldOut,
  heldOutErrors,
  itemFolds,
  rootMeanError,
} from '../afm/cross-validation.ts';
import { modelOf, type SearchProblem, searchFolds, searchSkills } from './search.ts';

/** The margin of a 95% interval is about this many standard errors. */
const ERRORS_IN_MARGIN = 2;

/**
 * Names the model to start from, of all but one that is barred. Each is scored once, on the search's own folds. Of
 * those within a standard error of the best, it takes the one with the fewest skills (Breiman's rule): splits can add
 * a distinction that is missing, and never take away one that is needless. A tie goes to the earlier.
 */
export function startChooser(
  log: Log,
  models: readonly (readonly [name: string, model: SkillModel])[],
  steps: Int32Array,
): (barred?: string) => string | undefined {
  const folds = searchFolds(log, steps);
  const foldOfStep = log.student.codes.map((student) => folds.findIndex((fold) => fold.has(student)));
  const scored = models.map(([name, model]) => {
    const data = { ...observations(log, model), steps };
    const errors = heldOutErrors(data, foldOfStep);
    return { name, data, errors, rmse: Number(rootMeanError(errors, steps.length).toFixed(8)) };
  });
  return (barred) => {
    const allowed = scored.filter(({ name }) => name !== barred).sort((a, b) => a.rmse - b.rmse);
    const asGood = allowed.filter(({ data, errors }) => {
      const { value, high = value } = errorDifference(data, errors, allowed[0]!.errors);
      return value <= (high - value) / ERRORS_IN_MARGIN;
    });
    return bestOf(asGood, ({ data }) => -data.model.skills.length)?.name;
  };
}

/** The search is run again without each fold, and only that fold's students are scored. */
export function validateSearch(problem: SearchProblem, searched: Int32Array, folds: number, seed: number): HeldOut {
  const { log } = problem;
  const foldOfStep = dealFolds(log.student.codes, folds, seed);
  const [byStudent, byItem] = [new Float64Array(log.student.names.length), new Float64Array(log.student.names.length)];
  for (let fold = 0; fold < folds; fold++) {
    const { skills } = searchSkills(
      problem,
      searched.filter((step) => foldOfStep[step] !== fold),
    );
    const data = observations(log, modelOf(problem, skills));
    const unseen = data.steps.filter((step) => foldOfStep[step] === fold);
    const score = (sums: Float64Array, held: Int32Array): void => {
      for (const [student, error] of heldOutErrors(data, held, unseen).entries()) sums[student]! += error;
    };
    score(byStudent, foldOfStep);
    score(byItem, itemFolds(data, log.item, folds, seed));
  }
  const itemBlocked = new Set(log.item).size < folds ? null : rootMeanError(byItem, log.size);
  return { summary: { folds, studentBlocked: rootMeanError(byStudent, log.size), itemBlocked }, byStudent };
}
