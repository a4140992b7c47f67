// Judges starts and searches by students that they did not see.
import { bestOf } from '../../base/counting.ts';
import type { Log } from '../../formats/datashop/read.ts';
import type { SkillModel } from '../../formats/datashop/skill-model.ts';
import { observations } from '../afm/afm.ts';
import { dealFolds, type HeldOut, heldOutErrors, itemFolds, rootMeanError } from '../afm/cross-validation.ts';
import { modelOf, type SearchProblem, searchFolds, searchSkills } from './search.ts';

/** Names the best model, or the best but one that is barred. Each is scored once, on the search's own folds. A tie goes to the earlier. */
export function startChooser(
  log: Log,
  models: readonly (readonly [name: string, model: SkillModel])[],
  steps: Int32Array,
): (barred?: string) => string | undefined {
  const folds = searchFolds(log, steps);
  const foldOfStep = log.student.codes.map((student) => folds.findIndex((fold) => fold.has(student)));
  const errors = models.map(([name, model]) => {
    const error = rootMeanError(heldOutErrors({ ...observations(log, model), steps }, foldOfStep), steps.length);
    return { name, error: Number(error.toFixed(8)) };
  });
  return (barred) =>
    bestOf(
      errors.filter(({ name }) => name !== barred),
      ({ error }) => -error,
    )?.name;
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
