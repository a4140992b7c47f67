import { appendTo } from '../base/counting.ts';
import type { SolutionEdge } from '../tutoring/solution-graph.ts';
import type { ExportedTutor } from './exported-tutor.ts';

/** A skill cannot be mastered on fewer problems than this. */
const FEWEST_FOR_MASTERY = 3;

/** A column of words that takes several rules, as plurals do, is several things to master. Each is named by an example. */
export function withTopicsByRule(problems: ExportedTutor['problems']): ExportedTutor['problems'] {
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
