import { appendTo } from '../base/counting.ts';
import { createRandom } from '../base/random.ts';
import type { SolutionEdge } from '../tutoring/solution-graph.ts';
import type { ExportedTutor } from './exported-tutor.ts';
import { LOOKS } from './looks.ts';
import { newProblems } from './new-problems.ts';
import type { Project } from './project.ts';
import type { Rolled } from './roll.ts';

export { type Rolled, rollProblem } from './roll.ts';

const DEFAULT_COUNT = 20;
/** A skill cannot be mastered on fewer problems than this. */
const FEWEST_FOR_MASTERY = 3;

/**
 * The teacher's list. Without one: the domain's generator, or the problems that were worked and taught. A `count`
 * draws from those, and makes up as many more as it takes.
 */
export function problemsToExport(project: Project, seed: number, count?: number): string[] {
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

/** The teacher's choices, or the domain's own where the teacher has made none. */
export function choicesOf({ notebook, subject }: Pick<Project, 'notebook' | 'subject'>): {
  instructions: string;
  spellings: boolean;
  everyStep: boolean;
  fixedList: boolean;
} {
  const look = LOOKS.get(subject.domain.name);
  return {
    instructions: notebook.instructions ?? subject.worksheet?.instructions ?? look?.instructions ?? '',
    spellings: notebook.spellings ?? look?.spellings ?? false,
    // A graph's author has already said which steps may be skipped.
    everyStep: notebook.everyStep ?? (!look && !subject.worksheet),
    fixedList: notebook.fixedList ?? false,
  };
}

/** The tutor of the problems that are not held back. */
export function tutorOf(project: Project, rolled: readonly Rolled[]): ExportedTutor {
  const { subject, notebook, title } = project;
  const { spellings: anyNumbers, ...choices } = choicesOf(project);
  const shipped = rolled.filter(({ status }) => status !== 'held back').map(({ name, graph }) => ({ name, graph }));
  const problems = subject.worksheet ? withTopicsByRule(shipped) : shipped;
  const { exact, feedback = [] } = notebook;
  return { title, domain: subject.domain.name, ...choices, anyNumbers, exact, feedback, problems };
}

/** A column of words that takes several rules, as plurals do, is several things to master. Each is named by an example. */
function withTopicsByRule(problems: ExportedTutor['problems']): ExportedTutor['problems'] {
  const keyOf = ({ topic, rule }: SolutionEdge): string => `${topic}\n${rule}`;
  const uses = new Map<string, SolutionEdge[]>();
  for (const { graph } of problems) {
    for (const [key, edge] of new Map(graph.edges.map((edge) => [keyOf(edge), edge]))) appendTo(uses, key, edge);
  }
  const common = [...uses.values()].filter((edges) => edges.length >= FEWEST_FOR_MASTERY).map(([first]) => first!);
  const split = common.filter(
    (edge) =>
      edge.topic &&
      /^[\p{L} ]+$/u.test(edge.action.input) &&
      common.some((other) => other !== edge && other.topic === edge.topic),
  );
  const names = new Map(split.map((edge) => [keyOf(edge), `${edge.topic}, like ${edge.action.input}`]));
  // A rule that is too rare to master counts with the first of its column.
  const renamed = (edge: SolutionEdge): SolutionEdge => {
    const like = names.has(keyOf(edge)) ? edge : split.find(({ topic }) => topic === edge.topic);
    return like ? { ...edge, topic: names.get(keyOf(like)) } : edge;
  };
  return problems.map(({ name, graph }) => ({ name, graph: { ...graph, edges: graph.edges.map(renamed) } }));
}
