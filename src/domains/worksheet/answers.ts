import { isDone } from '../../perception/state.ts';
import type { Solution } from '../../tutoring/solve.ts';
import type { FieldValues } from './worksheet.ts';

/** A solution held against the answers that a file gives, in any order. It ends before its first wrong step. */
export function checkedAgainst(solution: Solution, answers: FieldValues): Solution {
  const expected = new Map(Object.entries(answers));
  if (expected.size === 0) return solution;
  const { steps } = solution;
  const checked = solution.checked || steps.every(({ action }) => isDone(action) || expected.has(action.selection));
  for (const [i, { action, rule, skill }] of steps.entries()) {
    const { selection, input } = action;
    const answer = expected.get(selection) ?? input;
    const unfilled = [...expected].find(([, value]) => value);
    expected.delete(selection);
    if (isDone(action) ? !unfilled : answer === input) continue;
    const fault = isDone(action)
      ? `pressed done, but the file has "${unfilled![1]}" in ${unfilled![0]}`
      : `wrote "${input}" in ${selection}, but the file has ${answer ? `"${answer}"` : 'nothing there'}`;
    const failure = `step ${i + 1} is wrong: the student ${fault} (rule ${rule}, ${skill})`;
    return { ...solution, checked, steps: steps.slice(0, i), failure };
  }
  return { ...solution, checked };
}
