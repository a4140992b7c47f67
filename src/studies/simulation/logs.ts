// A student's lines in each of the four tables.

import Papa from 'papaparse';
import { addTo } from '../../base/counting.ts';
import { memoized } from '../../base/memo.ts';
import { createRandom } from '../../base/random.ts';
import {
  cell,
  LONGEST,
  type LogLayout,
  timeCell,
  transactionHeader,
  transactionLine,
} from '../../formats/datashop/write.ts';
import type { CountedStep, StudentHistory } from './history.ts';
import { type Job, type Plan, studentId } from './plan.ts';
import type { Measures } from './result.ts';

const LAYOUT: LogLayout = { levels: ['Unit'], models: ['Default'], customFields: ['Rule'] };

const STEP_TITLES = [
  ['Row', 'Sample', 'Anon Student Id', 'Problem Hierarchy', 'Problem Name', 'Problem View', 'Step Name'],
  ['Step Start Time', 'First Transaction Time', 'Correct Transaction Time', 'Step End Time', 'Step Duration (sec)'],
  ['Correct Step Duration (sec)', 'Error Step Duration (sec)', 'First Attempt', 'Incorrects', 'Hints', 'Corrects'],
  ['Condition', 'KC (Default)', 'Opportunity (Default)', 'Predicted Error Rate (Default)'],
];

export const HEADERS = {
  'transactions.txt': transactionHeader(LAYOUT),
  'student-steps.txt': `${STEP_TITLES.flat().join('\t')}\n`,
  'steps.csv': 'student,condition,problem_number,problem,problem_type,step,skill,opportunity,first_attempt,error\n',
  'students.csv':
    'student,condition,earlier_problems,lessons,missing_operators,slip,forgetting,' +
    'pretest_accuracy,practice_problems,practice_error,posttest_accuracy,mastered,failure\n',
} as const;

export type Table = keyof typeof HEADERS;

/** The lines of student-steps.txt lack their `Row`, which only the writer of the whole file knows. */
export type Lines = Partial<Record<Table, string>>;

/** The simulated clock. Its only purpose is to order the steps. */
const FIRST_MORNING = Date.UTC(2020, 0, 6, 8);
const SECONDS_PER_ATTEMPT = [2, 12] as const;

export function linesOf(plan: Plan, job: Job, history: StudentHistory, measures: Measures): Lines {
  const student = studentId(plan, job);
  const condition = plan.conditions[job.condition]!.name;
  const [session, levels] = [`${student}-practice`, [plan.tutor.name]];
  const clock = createRandom(history.seed, 'clock');
  const views = new Map<string, number>();
  const quoted = memoized(csv);
  let [transactions, studentSteps, steps] = ['', '', ''];
  let time = FIRST_MORNING;

  for (const [position, { text: problem, type, steps: taken }] of history.problems.entries()) {
    const problemStart = time;
    const problemView = addTo(views, problem);
    const repeats = new Map<string, number>();
    const stepRow = `\tAll Data\t${student}\tUnit ${cell(levels[0]!, LONGEST.level)}\t${cell(problem)}\t${problemView}`;
    const tidyRow = `${student},${quoted(condition)},${position + 1},${quoted(problem)},${quoted(type)}`;
    for (const counted of taken) {
      const { action, attempts, opportunity, error } = counted;
      // A step with no skill is left out of DataShop's learning curves, and of AFM.
      const skill = opportunity ? counted.skill : '';
      // DataShop would merge two steps of one name within a problem.
      const repeat = addTo(repeats, action.selection);
      const step = `${action.selection} ${action.actionType}${repeat > 1 ? ` ${repeat}` : ''}`;
      const times = [time];
      for (const { action: tried, outcome, message, cause } of attempts) {
        time += 1000 * clock.int(...SECONDS_PER_ATTEMPT);
        times.push(time);
        const hint = outcome === 'hint';
        transactions += transactionLine(LAYOUT, {
          student,
          session,
          time,
          levels,
          problem,
          problemView,
          problemStart,
          step,
          outcome,
          selection: tried.selection,
          action: tried.actionType,
          input: hint ? '' : tried.input,
          feedback: hint ? `Enter ${tried.input}` : message,
          condition,
          skills: [skill],
          custom: cause && [cause.rule],
        });
      }
      const labels = `${cell(condition, LONGEST.condition)}\t${cell(skill, LONGEST.text)}\t${opportunity ?? ''}\t`;
      studentSteps += `${stepRow}\t${cell(step)}\t${timesAndCounts(counted, times)}\t${labels}\n`;
      if (!opportunity) continue;
      steps += `${tidyRow},${quoted(step)},${quoted(skill)},${opportunity},${attempts[0]!.outcome},${error}\n`;
    }
  }

  const { earlierProblems, lessons, withoutOperators, slip, forgetting } = history.traits;
  const { pretestAccuracy, problems, practiceError, posttestAccuracy, mastered } = measures;
  const traits = [earlierProblems, lessons, withoutOperators.join(' '), slip, forgetting];
  const scores = [pretestAccuracy, problems, practiceError, posttestAccuracy, mastered];
  return {
    'transactions.txt': transactions,
    'student-steps.txt': studentSteps,
    'steps.csv': steps,
    'students.csv': `${[student, condition, ...traits, ...scores, ''].map(csv).join(',')}\n`,
  };
}

/** A student that failed has only its row in students.csv. */
export function failureLines(plan: Plan, job: Job, failure: string): Lines {
  const blanks = ','.repeat(HEADERS['students.csv'].split(',').length - 2);
  const condition = plan.conditions[job.condition]!.name;
  return { 'students.csv': `${studentId(plan, job)},${csv(condition)}${blanks}${csv(failure)}\n` };
}

/** The columns from `Step Start Time` to `Corrects`. `times` holds the step's start, then each attempt's time. */
function timesAndCounts({ attempts, error }: CountedStep, times: readonly number[]): string {
  const counts = { incorrect: 0, hint: 0, correct: 0 };
  for (const { outcome } of attempts) counts[outcome]++;
  const end = timeCell(times.at(-1)!);
  const duration = (times.at(-1)! - times[0]!) / 1000;
  return (
    `${timeCell(times[0]!)}\t${timeCell(times[1]!)}\t${counts.correct ? end : ''}\t${end}` +
    `\t${duration}\t${error ? '.' : duration}\t${error ? duration : '.'}` +
    `\t${attempts[0]!.outcome}\t${counts.incorrect}\t${counts.hint}\t${counts.correct}`
  );
}

function csv(value: string | number | undefined): string {
  if (typeof value === 'string') return Papa.unparse([[value]], { escapeFormulae: true });
  return value === undefined ? '' : String(Number(value.toFixed(6)));
}
