import { at, InputError } from '../../base/errors.ts';
import type { OnProgress } from '../../base/progress.ts';
import { createRandom } from '../../base/random.ts';
import { DOMAINS, domainFor } from '../../catalog/domains.ts';
import { loadStudent } from '../../catalog/load.ts';
import { createStudent, named } from '../../catalog/students.ts';
import { algebra } from '../../domains/algebra/domain.ts';
import { lookalikes } from '../../domains/algebra/lookalikes.ts';
import { parseEquation } from '../../domains/algebra/parse.ts';
import { spellEquation } from '../../domains/algebra/spell.ts';
import { solutionOf } from '../../domains/algebra/transformations.ts';
import { answerIn } from '../../domains/algebra/tutor.ts';
import { checkedAgainst } from '../../domains/worksheet/answers.ts';
import type { ListedProblem } from '../../formats/worksheet/read.ts';
import { readStudent } from '../../io/files.ts';
import { readListedProblems } from '../../io/sources.ts';
import { isDone } from '../../perception/state.ts';
import type { Student } from '../../student/student.ts';
import { MOST_PRACTICE, practise } from '../../tutoring/course.ts';
import { solveProblem } from '../../tutoring/solve.ts';
import type { Domain } from '../../tutoring/tutor.ts';
import { type CommonOptions, columns, print } from '../command.ts';
import { withProgress } from '../progress.ts';

interface SolveOptions extends CommonOptions {
  readonly student?: string;
  readonly domain?: string;
  readonly problems?: string;
}

interface Result {
  readonly problem: string;
  /** How many other problems a new student practised on first. */
  readonly practice?: number;
  readonly solved: boolean;
  readonly checked: boolean;
  /** Where a file of problems has answers for only some fields. */
  readonly checkedFields?: readonly string[];
  readonly steps: readonly {
    selection: string;
    input: string;
    skill: string;
    rule: string;
    certainty: number;
    reason: string;
    doubt?: string;
  }[];
  /** For an equation: `x = -2`, `no solution` or `every number`. */
  readonly answer?: string;
  /** An equation without a single solution is answered by the tutor, and the student takes no step. */
  readonly answeredBy?: 'student' | 'tutor';
  readonly failure?: string;
}

export async function solve(problem: string, options: SolveOptions): Promise<void> {
  if (!problem.trim() === !options.problems)
    throw new InputError('give either a problem, such as 3x+4=10, or --problems FILE');
  const student = options.student ? readStudent(options.student, loadStudent) : undefined;
  const record = student?.settings.domain ?? { name: algebra.name };
  const domain = options.domain
    ? named('domain', options.domain, DOMAINS)
    : at(options.student ?? '', () => domainFor(record));
  const check = domain === algebra ? parseEquation : (each: string): unknown => domain.start(each);
  if (!options.problems) at(problem.length > 80 ? `${problem.slice(0, 80)}...` : problem, () => check(problem));
  const problems = options.problems ? readListedProblems(options.problems, domain, check) : [{ problem, answers: {} }];

  const workAll = (report?: OnProgress): Result[] =>
    problems.map((each, done) => {
      const result = work(domain, each, options.seed, student);
      report?.(done + 1, problems.length);
      return result;
    });
  const results = options.problems ? await withProgress('Solving', workAll) : workAll();
  print(options, options.problems ? { problems: results } : results[0], () => results.map(describe).join('\n\n'));
  for (const { problem: name, failure } of results) {
    if (failure === undefined) continue;
    process.stderr.write(`tutee: ${name}: ${failure}\n`);
    process.exitCode = 1;
  }
}

/** A new student that has practised on generated problems like this one, but never on this one. */
function practised(domain: Domain, problem: string, seed: number): Pick<Result, 'practice'> & { student: Student } {
  const student = createStudent({ seed, curriculum: domain.curriculum });
  const random = createRandom(seed, 'practice');
  const others =
    domain === algebra
      ? lookalikes(problem, random)
      : domain.generate(MOST_PRACTICE, random).filter((other) => other !== problem);
  return { student, practice: practise(student, domain, others) };
}

function work(domain: Domain, { problem: typed, answers }: ListedProblem, seed: number, saved?: Student): Result {
  const equation = domain === algebra ? parseEquation(typed) : undefined;
  const problem = equation ? spellEquation(equation) : typed;
  const solutions = equation && solutionOf(equation);
  if (typeof solutions === 'string')
    return { problem, solved: false, checked: true, steps: [], answer: solutions, answeredBy: 'tutor' };
  const { student, practice } = saved ? { student: saved } : practised(domain, typed, seed);
  const { checked, steps, state, failure } = checkedAgainst(solveProblem(student, domain, typed), answers);
  return {
    problem,
    practice,
    solved: !failure,
    checked,
    checkedFields: !checked && Object.keys(answers).length > 0 ? Object.keys(answers) : undefined,
    steps: steps.map((step) => {
      const { action, skill, rule, certainty, doubt } = step;
      return {
        selection: action.selection,
        input: isDone(action) ? '' : action.input,
        skill,
        rule,
        certainty,
        reason: step.reason(),
        doubt,
      };
    }),
    answer: equation && !failure ? answerIn(state) : undefined,
    answeredBy: failure ? undefined : 'student',
    failure,
  };
}

function describe({ problem, practice, checked, checkedFields, steps, answer, answeredBy, failure }: Result): string {
  if (answeredBy === 'tutor') return `${problem}\nThe tutor gives this answer. The student took no step.\n${answer}`;
  const rows = steps.map(({ selection, input, skill, rule, certainty, doubt }) => [
    `  ${selection}`,
    input,
    `rule ${rule}: ${skill}`,
    checked ? '' : `${Math.floor(100 * certainty)}% sure`,
    checked ? '' : (doubt ?? ''),
  ]);
  const partly = `Only the answers in the file were checked: ${checkedFields?.join(', ')}.`;
  const unchecked = checkedFields ? partly : 'No tutor checked these steps.';
  const verdict = checked ? 'Solved. The tutor checked every step.' : unchecked;
  const ending = failure ? `Not solved.${checked ? '' : ` ${verdict}`}` : (answer ?? verdict);
  const preface = practice && `A new student practised on ${practice} other problems like this one.`;
  return [preface, problem, columns(rows), ending].filter(Boolean).join('\n');
}
