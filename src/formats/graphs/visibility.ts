import { targetOf } from './demonstrate.ts';
import type { BehaviourGraph, Edge } from './graph.ts';
import type { Layout } from './interface.ts';
import { cellOf } from './layout.ts';
import { reachable, solutionEdges } from './paths.ts';
import { type Screen, shows } from './screen.ts';

/** Whether a field can be seen, given what has been shown and hidden so far. */
export type Visibility = (id: string, shown: Screen['shown']) => boolean;

/**
 * What is hidden at first, and what each container holds, is in the tutor's HTML. Without that, whatever the graphs
 * go on to show was hidden, and a container holds the fields named after it that are used only once it is shown.
 */
export function visibilityOf(graphs: readonly BehaviourGraph[], ids: readonly string[], layout: Layout): Visibility {
  const paths = graphs.map((graph) => ({ start: graph.start, edges: solutionEdges(graph) }));
  const showing = (edge: Edge): boolean | undefined =>
    edge.performer === 'student' || edge.max === 0
      ? undefined
      : shows({ ...targetOf(edge), input: edge.input.type === 'exact' ? edge.input.text : edge.demonstrated.input });
  const targets = (edges: readonly Edge[], wanted: (edge: Edge) => boolean): Set<string> =>
    new Set(edges.filter(wanted).map((edge) => targetOf(edge).selection));
  const isStep = ({ performer, max }: Edge): boolean => performer === 'student' && max > 0;
  const all = paths.flatMap(({ edges }) => edges);
  const inputs = targets(all, isStep);
  const revealed = targets(all, (edge) => showing(edge) === true);

  const hidden = new Set(layout.hidden);
  const containers = new Map(ids.map((id) => [id, [id]]));
  for (const name of revealed) {
    const isReveal = (edge: Edge): boolean => showing(edge) === true && targetOf(edge).selection === name;
    const before = paths.flatMap(({ start, edges }) =>
      reachable(
        edges.filter((edge) => !isReveal(edge)),
        start,
      ),
    );
    const early = targets(before, (edge) => isStep(edge) || showing(edge) === false);
    if (early.has(name)) continue;
    hidden.add(name);
    if (containers.has(name) || layout.containers?.[name]) continue;
    const members = ids.filter((id) => isNamedAfter(id, name) && !revealed.has(id));
    const steps = members.filter((id) => inputs.has(id));
    if (steps.length > 0 && !steps.some((id) => early.has(id)))
      for (const id of members) containers.get(id)!.push(name);
  }
  for (const [name, members] of Object.entries(layout.containers ?? {}))
    for (const id of members) containers.get(id)?.push(name);

  // Spare rows, such as `mid9` after a hidden `mid8`, are hidden too, though no graph gets as far as to show them.
  const hiddenColumns = new Set<string>();
  const cells = ids.flatMap((id) => (cellOf(id) ? [{ id, ...cellOf(id)! }] : [])).sort((a, b) => a.row - b.row);
  for (const { id, column } of cells) {
    if (containers.get(id)!.some((name) => hidden.has(name))) hiddenColumns.add(column);
    else if (hiddenColumns.has(column) && !inputs.has(id)) hidden.add(id);
  }
  return (id, shown) => (containers.get(id) ?? []).every((name) => shown.get(name) ?? !hidden.has(name));
}

/** `row2_total` is named after `row2`, and so is `left2` after `eqn2`. */
function isNamedAfter(id: string, container: string): boolean {
  if (id.startsWith(container)) return !/\d/.test(id[container.length]!);
  const numbers = (name: string): string => name.match(/\d+/g)?.join() ?? '';
  return numbers(container) !== '' && numbers(id) === numbers(container);
}
