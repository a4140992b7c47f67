import { createRandom } from '../base/random.ts';
import { DOMAINS } from '../catalog/domains.ts';
import type { State } from '../perception/state.ts';
import type { Pupil } from '../student/student.ts';
import { rollOut } from '../tutoring/rollout.ts';
import type { SolutionEdge, SolutionGraph } from '../tutoring/solution-graph.ts';
import type { Step } from '../tutoring/tutor.ts';
import { fieldName, howIn, inWords } from './arrangement.ts';
import type { Course } from './course.ts';
import { howForPupil } from './hints.ts';
import { LOOKS } from './looks.ts';
import { inDeclaredOrder } from './order.ts';
import type { Project } from './project.ts';

const DEFAULT_COUNT = 20;

export type Rolled = Course['problems'][number];

/** The teacher's list. Without one: the domain's generator, or the problems that were worked and taught. */
export function problemsToExport({ notebook, subject }: Project, seed: number, count?: number): string[] {
  const { problems, sittings } = notebook;
  if (problems.length > 0 && count === undefined) return [...problems];
  const { domain, solved } = subject;
  const random = createRandom(seed, 'export');
  if (!solved) return [...new Set(domain.generate(count ?? DEFAULT_COUNT, random))];
  const known = [...new Set([...solved, ...sittings.map(({ problem }) => problem), ...problems])];
  // Files list their problems kind by kind, so the first few would all be alike.
  const drawn = new Set(random.shuffled(known).slice(0, count));
  return known.filter((problem) => drawn.has(problem));
}

/** Every path through a problem, with the teacher's wording of the hints. A tutor cannot use one that has a `failure`. */
export function rollProblem(project: Project, name: string, format: 'html' | 'brd'): Rolled {
  const { student, subject, notebook } = project;
  const { domain } = subject;
  const start = domain.start(name);
  // Graphs are a record of the student's own steps, wrong ones included.
  const { nodes, edges, truncated, failure } = rollOut(
    format === 'html' ? heldToMethod(project, start) : student,
    start,
  );
  const reworded = (edge: SolutionEdge): SolutionEdge => {
    const hint = (level: 0 | 1 | 2): string => {
      const own = notebook.hints.find((each) => each.skill === edge.skill && each.level === level);
      const seen = textsSeen(edge, nodes[edge.from]!.state);
      if (own) return fillIn(own.text, edge, seen, domain.name);
      return inWords(domain.name, level === 1 ? howForPupil(howIn(edge.hints[level]), seen) : edge.hints[level]);
    };
    return { ...edge, hints: [hint(0), hint(1), hint(2)] };
  };
  // With paths missing, the tutor would mark right steps wrong.
  const why = failure ?? (truncated ? 'it has too many solution paths to list' : undefined);
  const graph: SolutionGraph = { nodes, edges: edges.map(reworded), deadEnds: [], truncated };
  return { name, graph: why ? { ...graph, failure: inWords(domain.name, why) } : graph };
}

/** The teacher's choices, or the domain's own where the teacher has made none. */
export function choicesOf({ notebook, subject }: Pick<Project, 'notebook' | 'subject'>): {
  instructions: string;
  spellings: boolean;
} {
  const look = LOOKS.get(subject.domain.name);
  return {
    instructions: notebook.instructions ?? look?.instructions ?? '',
    spellings: notebook.spellings ?? look?.spellings ?? false,
  };
}

export function courseOf(project: Project, rolled: readonly Rolled[]): Course {
  const problems = rolled.filter(({ graph }) => !graph.failure);
  const skills = new Set(problems.flatMap(({ graph }) => graph.edges.map(({ skill }) => skill)));
  for (const skill of project.notebook.exact) skills.delete(skill);
  const { instructions, spellings } = choicesOf(project);
  const lenient = spellings ? [...skills] : [];
  return { title: project.title, instructions, domain: project.subject.domain.name, lenient, problems };
}

function textsSeen({ parts }: SolutionEdge, state: State): string[] {
  return parts.map(({ field, start, end }) => state.find(({ id }) => id === field)?.value.slice(start, end) ?? '');
}

function fillIn(wording: string, { action }: SolutionEdge, texts: readonly string[], domain: string): string {
  const values: Record<string, string> = {
    field: fieldName(domain, action.selection),
    answer: action.input,
    parts: new Intl.ListFormat('en').format(texts),
  };
  return wording.replace(/\{(field|answer|parts)\}/gi, (_, name: string) => values[name.toLowerCase()]!);
}

function heldToMethod({ student, subject, notebook }: Project, start: Step): Pick<Pupil, 'propose'> {
  const { domain, worksheet } = subject;
  if (worksheet)
    return inDeclaredOrder(student, worksheet, student.examples.slice(notebook.sittings[0]?.from ?? Infinity));
  return notebook.checked && DOMAINS.has(domain.name) ? overseen(student, start) : student;
}

/** The student, held to the steps that the tutor accepts. */
function overseen(student: Pupil, start: Step): Pick<Pupil, 'propose'> {
  return {
    propose(state) {
      const step = stepShowing(start, state);
      return student.propose(state).filter(({ action }) => step?.attempt(action).correct);
    },
  };
}

/** The tutor's step at which the fields hold what they do in `state`. */
function stepShowing(step: Step, state: State): Step | undefined {
  const filled = new Set(step.state.flatMap(({ id, value }) => (value ? id : [])));
  const missing = state.filter(({ id, value }) => value && !filled.has(id));
  for (const { id, value } of missing) {
    const feedback = step.attempt({ selection: id, actionType: 'UpdateTextField', input: value });
    if (feedback.correct) return stepShowing(feedback.next, state);
  }
  return missing.length === 0 ? step : undefined;
}
