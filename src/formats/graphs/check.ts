import { appendTo } from '../../base/counting.ts';
import { workedSolution } from '../../tutoring/loop.ts';
import { graphDomain } from './domain.ts';
import { compileFormula } from './formula/evaluate.ts';
import { type BehaviourGraph, type Edge, isWriting } from './graph.ts';
import { faultOf } from './match.ts';
import { openingEdges, solutionEdges } from './paths.ts';
import { isRegex } from './regex.ts';

/** The number of steps in which a graph's own demonstrations reach done. Throws an `InputError` if they do not. */
export function walkGraph(graph: BehaviourGraph): number {
  return workedSolution(graphDomain([{ name: 'the graph', graph }]), 'the graph').length;
}

/** What the reader guessed, and each live correct edge that will not work as its author meant. */
export function warningsOf(graph: BehaviourGraph): string[] {
  const onPath = new Set(solutionEdges(graph));
  const live = graph.edges.filter(({ kind, max }) => kind !== 'buggy' && max > 0);
  const faults = live.flatMap((edge) => doubtsAbout(edge).map((doubt) => `edge ${edge.id}: ${doubt}`));
  const off = live.filter((edge) => !onPath.has(edge) && edge.performer === 'student').map(({ id }) => id);
  const stranded = off.length > 0 ? [`on no path to done, and so never accepted: edge ${off.join(', ')}`] : [];
  const unreached = graph.studentStart !== undefined && openingEdges(graph).length === 0;
  const start = unreached
    ? ['startStateNodeName names a state on no path to done, so the student starts at the first']
    : [];
  return [...graph.warnings, ...start, ...faults, ...stranded, ...actionClashes(live)];
}

/** Tutee takes any way of writing for any other. CTAT compares the names, and a widget sends only one. */
function actionClashes(edges: readonly Edge[]): string[] {
  const names = new Map<string, string[]>();
  for (const { performer, selection, action } of edges) {
    if (performer !== 'student' || selection.type !== 'exact' || action.type !== 'exact') continue;
    if (isWriting(action.text)) appendTo(names, selection.text, action.text.toLowerCase());
  }
  return [...names].flatMap(([field, all]) => {
    const distinct = [...new Set(all)];
    return distinct.length > 1
      ? `${field} has edges for ${distinct.join(' and ')}, and in CTAT it can send only one`
      : [];
  });
}

function doubtsAbout(edge: Edge): string[] {
  const fault = faultOf(edge);
  const replacement = edge.replacement === undefined ? undefined : compileFormula(edge.replacement);
  const patterns = [edge.selection, edge.action, edge.input].flatMap((matcher) =>
    matcher.type === 'regex' ? matcher.text : [],
  );
  return [
    ...(fault ? [`${fault}, so it matches nothing`] : []),
    ...(typeof replacement === 'string' ? [`its replacement formula is ignored: ${replacement}`] : []),
    ...patterns
      .filter((pattern) => !isRegex(pattern))
      .map(
        (pattern) =>
          `${pattern.slice(0, 80)} is no regular expression that runs in linear time, so it matches only itself`,
      ),
  ];
}
