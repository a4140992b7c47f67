import { createRandom } from '../base/random.ts';
import type { Edge } from '../formats/graphs/graph.ts';
import { isDone } from '../perception/state.ts';
import type { Authoring } from './authoring.ts';
import { choicesOf } from './choices.ts';
import type { ExportedTutor } from './exported-tutor.ts';
import { newProblems } from './new-problems.ts';
import type { Rolled } from './roll.ts';
import type { Subject } from './subject.ts';
import { withTopicsByRule } from './topics.ts';

export { type Rolled, rollProblem } from './roll.ts';

const DEFAULT_COUNT = 20;

/**
 * The teacher's list. Without one: the domain's generator, or the problems that were worked and taught. A `count`
 * draws from those, and makes up as many more as it takes.
 */
export function problemsToExport(project: Authoring, seed: number, count?: number): string[] {
  const { problems, sittings } = project.notebook;
  if (problems.length > 0 && count === undefined) return [...problems];
  const { domain, solved } = project.subject;
  const random = createRandom(seed, 'export');
  const known = solved
    ? [...new Set([...solved, ...sittings.map(({ problem }) => problem), ...problems])]
    : [...new Set(domain.generate(count ?? DEFAULT_COUNT, random))];
  // Files list their problems kind by kind, so the first few would all be alike.
  const drawn = new Set(random.shuffled(known).slice(0, count));
  const missing = (count ?? 0) - known.length;
  return [
    ...known.filter((problem) => drawn.has(problem)),
    ...(missing > 0 ? newProblems(project, known, missing, random) : []),
  ];
}

/** The tutor of the problems that are not held back. */
export function tutorOf(project: Authoring, rolled: readonly Rolled[]): ExportedTutor {
  const { subject, notebook, title } = project;
  const { spellings: anyNumbers, ...choices } = choicesOf(project);
  const shipped = rolled.filter(({ status }) => status !== 'held back').map(({ name, graph }) => ({ name, graph }));
  const problems = subject.worksheet ? withTopicsByRule(shipped) : shipped;
  const { exact, feedback = [] } = notebook;
  return {
    title,
    domain: subject.domain.name,
    ...choices,
    anyNumbers,
    exact,
    feedback,
    problems,
    source: sourceOf(subject, problems),
  };
}

/** The graphs, if any has an input, a message or a path that the problems do not list. */
function sourceOf({ graphs }: Subject, problems: ExportedTutor['problems']): ExportedTutor['source'] {
  const saysMore = ({ kind, performer, input, demonstrated }: Edge): boolean =>
    kind === 'buggy' || (performer === 'student' && input.type !== 'exact' && !isDone(demonstrated));
  const isNeeded =
    problems.some(({ graph }) => graph.truncated) || graphs?.graphs.some(({ graph }) => graph.edges.some(saysMore));
  return isNeeded ? graphs : undefined;
}
