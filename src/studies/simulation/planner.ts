// Reads all that an experiment names, and checks it before any student starts.
import { existsSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { at, InputError } from '../../base/errors.ts';
import { createRandom } from '../../base/random.ts';
import { DOMAINS } from '../../catalog/domains.ts';
import { createStudent } from '../../catalog/students.ts';
import { openSource, readCurriculum, readProblems } from '../../io/sources.ts';
import { workedSolution } from '../../tutoring/loop.ts';
import type { Domain } from '../../tutoring/tutor.ts';
import type { Condition, Experiment, Problems } from './experiment.ts';
import type { Plan, PlannedCondition, ProblemSource } from './plan.ts';
import { generated, practiceProblems, repeatedTo, typed } from './sequence.ts';
import { type ExperimentTutor, type OpenTutor, openModule } from './tutors.ts';

const DEFAULTS = { problems: 20, posttest: 10, mostProblems: 200 } as const;

type Locate = (path: string) => string;

/** Paths in the experiment are taken from `folder`. */
export async function planExperiment(experiment: Experiment, folder: string): Promise<{ plan: Plan; module?: string }> {
  const { name, seed, students, variation } = experiment;
  const locate: Locate = (path) => (isAbsolute(path) ? path : join(folder, path));
  const tutor = await openTutor(experiment.tutor, folder);
  const { domain } = tutor;
  const preset = createStudent({ preset: experiment.preset }).settings.preset.name;
  const lessons = experiment.curriculum;
  const curriculum = lessons ? readCurriculum(existsSync(locate(lessons)) ? locate(lessons) : lessons) : undefined;
  if (variation.missedLessons !== undefined && !(curriculum ?? domain.curriculum)?.length) {
    throw new InputError('variation.missedLessons: there is no curriculum, so there are no lessons to miss');
  }

  const { pretest, posttest, stock } = planTests(experiment, tutor, locate);
  if (variation.earlierPractice !== undefined && !stock) {
    at('variation.earlierPractice', () => generated(domain, 1, createRandom(seed)));
  }
  const conditions = Object.entries(experiment.conditions).map(([name, condition]) =>
    at(`conditions.${name}`, () => {
      const asked = condition.problems ?? experiment.problems ?? stock?.length ?? DEFAULTS.problems;
      const problems =
        stock && typeof asked === 'number'
          ? solvable(domain, repeatedTo(asked, stock)).map((text) => typed(domain, text))
          : at('problems', () => problemSource(domain, asked, locate));
      return planCondition(domain, name, condition, problems);
    }),
  );
  return {
    plan: { name, tutor: tutor.record, stock, preset, curriculum, seed, students, pretest, posttest, conditions },
    module: tutor.module,
  };
}

/** A built-in name comes before a folder of that name, which may well be this run's own output. */
async function openTutor(named: string, folder: string): Promise<OpenTutor> {
  const domain = DOMAINS.get(named.toLowerCase());
  if (domain) return { domain, record: { name: domain.name } };
  const path = resolve(folder, named);
  return /\.[cm]?[jt]s$/i.test(path) ? openModule(path) : openSource([path]);
}

/** A tutor with only so many problems keeps its tests' problems out of the stock for practice. */
function planTests(
  experiment: Experiment,
  { domain, problems }: OpenTutor,
  locate: Locate,
): Pick<Plan, 'pretest' | 'posttest' | 'stock'> {
  let stock = problems;
  const plan = (test: 'pretest' | 'posttest', fallback: number): ProblemSource =>
    at(test, () => {
      const source = problemSource(domain, experiment[test] ?? fallback, locate);
      if (!stock) {
        if (typeof source === 'number') generated(domain, source, createRandom(experiment.seed));
        return source;
      }
      const drawn = createRandom(experiment.seed, test).shuffled(stock);
      const held =
        typeof source === 'number'
          ? solvable(domain, drawn.slice(0, source)).map((text) => typed(domain, text))
          : source;
      stock = stock.filter((problem) => !held.some(({ text }) => text === problem));
      if (stock.length === 0)
        throw new InputError(`the tests leave none of the ${problems!.length} problems for practice`);
      return held;
    });
  const posttest = plan('posttest', !problems && domain.generate ? DEFAULTS.posttest : 0);
  return { posttest, pretest: plan('pretest', 0), stock };
}

function planCondition(
  domain: ExperimentTutor,
  name: string,
  condition: Condition,
  problems: ProblemSource,
): PlannedCondition {
  const { order, blocks } = condition;
  const count = typeof problems === 'number' ? problems : problems.length;
  if (count === 0) throw new InputError('there are no problems to practise');
  if (blocks && order !== 'blocked') throw new InputError('blocks needs "order: blocked"');
  const asked = condition.mastery === true ? {} : condition.mastery || undefined;
  const mastery = asked && { mostProblems: Math.max(count, DEFAULTS.mostProblems), ...asked };
  const planned = { ...condition, name, problems, mastery };
  const sample = practiceProblems(domain, planned, createRandom(0));
  if (order === 'blocked' && sample.every(({ type }) => type === '')) {
    throw new InputError(
      'the tutor gives its problems no types to block by. List the problems under a name for each type',
    );
  }
  return planned;
}

function problemSource(domain: ExperimentTutor, problems: Problems, locate: Locate): ProblemSource {
  const read = (listed: string | readonly string[]): readonly string[] =>
    solvable(domain, typeof listed === 'string' ? readProblems(locate(listed), domain as Domain) : listed);
  if (typeof problems === 'number') return problems;
  if (typeof problems === 'string' || Array.isArray(problems)) return read(problems).map((text) => typed(domain, text));
  return Object.entries(problems).flatMap(([type, listed]) => read(listed).map((text) => ({ text, type })));
}

/** A problem that the tutor cannot finish would fail every student. */
function solvable(domain: ExperimentTutor, problems: readonly string[]): readonly string[] {
  for (const problem of new Set(problems)) {
    at(problem, () => {
      if (workedSolution(domain, problem).length === 0) throw new InputError('the tutor has no solution to it');
    });
  }
  return problems;
}
