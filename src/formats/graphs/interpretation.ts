import type { Action } from '../../perception/state.ts';
import { demonstrate, targetOf } from './demonstrate.ts';
import { evaluate } from './formula/evaluate.ts';
import { toText } from './formula/values.ts';
import type { BehaviourGraph, Edge } from './graph.ts';
import { faultOf, scopeFor } from './match.ts';
import { Order, type Progress, traversed } from './order.ts';
import { endsProblem, openingEdges } from './paths.ts';
import { assign, BLANK_SCREEN, enter, perform, type Screen } from './screen.ts';

/** One reading of the steps so far. There are several when a step matched more than one edge. */
export interface Interpretation {
  readonly progress: Progress;
  readonly screen: Screen;
  /** The student's edges that may come next, the one to hint at first. */
  readonly open: readonly Edge[];
  readonly solved: boolean;
}

/** Moves interpretations along one graph, performing the tutor's own edges as they fall due. */
export class Interpreter {
  readonly #graph: BehaviourGraph;
  readonly #order: Order;

  constructor(graph: BehaviourGraph) {
    this.#graph = graph;
    this.#order = new Order(graph);
  }

  start(): Interpretation {
    let [progress, screen] = [this.#order.start(), this.#graph.setup.reduce(perform, BLANK_SCREEN)];
    for (const edge of openingEdges(this.#graph)) {
      progress = this.#order.traverse(progress, edge, Math.max(1, edge.min));
      if (edge.max > 0) screen = recorded(screen, edge, this.#actionOf(edge, screen));
    }
    return this.#settle(progress, screen);
  }

  /** After the student's `action` has matched `edge`. */
  advance({ progress, screen }: Interpretation, edge: Edge, action: Action): Interpretation {
    return this.#settle(this.#order.traverse(progress, edge), recorded(screen, edge, action));
  }

  #settle(from: Progress, before: Screen): Interpretation {
    let [progress, screen] = [from, before];
    while (!this.#isSolved(progress)) {
      const open = this.#order.open(progress);
      const due = open.find((edge) => edge.performer !== 'student' && this.#isDue(edge, progress, open));
      if (!due) return { progress, screen, open: studentEdges(open), solved: false };
      progress = this.#order.traverse(progress, due);
      screen = recorded(screen, due, this.#actionOf(due, screen));
    }
    return { progress, screen, open: [], solved: true };
  }

  /** A graph without a done edge is solved at the end of a path. */
  #isSolved(progress: Progress): boolean {
    const { edges, counts } = progress;
    if (edges.length === 0) return false;
    if (endsProblem(edges.at(-1)!)) return counts.get(edges.at(-1)!) !== undefined;
    const settled = this.#order.settled(progress);
    const atEnd = [...settled].some((node) => !edges.some(({ from }) => from === node));
    return atEnd && traversed(progress).length > 0;
  }

  #isDue(edge: Edge, progress: Progress, open: readonly Edge[]): boolean {
    const { edges, counts } = progress;
    if (counts.get(edge)) return false;
    const triggered =
      edge.from === this.#graph.start || edges.some((each) => each.to === edge.from && counts.get(each));
    if (triggered && edge.performer === 'link') return true;
    if (!this.#order.settled(progress).has(edge.from)) return false;
    if (triggered) return true;
    // It follows an edge that was skipped. The path needs it, but it must not take a choice away from the student.
    const fields = (edges: readonly Edge[]): string[] =>
      studentEdges(edges)
        .filter((each) => !faultOf(each))
        .map((each) => targetOf(each).selection);
    const left = fields(this.#order.open(this.#order.traverse(progress, edge)));
    return edge.min > 0 && fields(open).every((field) => left.includes(field));
  }

  #actionOf(edge: Edge, { variables }: Screen): Action {
    const target = targetOf(edge);
    const { caseInsensitive } = this.#graph;
    const accepted = demonstrate(edge, { id: target.selection }, { variables, caseInsensitive });
    return accepted ?? { ...target, input: edge.demonstrated.input };
  }
}

function studentEdges(edges: readonly Edge[]): Edge[] {
  return edges.filter(({ performer }) => performer === 'student');
}

/** The screen after an edge. A replacement formula decides what the field shows, and may assign variables. */
function recorded(screen: Screen, edge: Edge, action: Action): Screen {
  if (endsProblem(edge)) return screen;
  const scope = scopeFor(action, screen.variables);
  const value = edge.replacement === undefined ? undefined : evaluate(edge.replacement, scope);
  const usable = value !== undefined && value !== null && !Number.isNaN(value);
  const shown = { ...action, input: usable ? toText(value) : action.input.trim() };
  const link = `link${edge.id}`;
  const assigned = assign(screen, [
    ...scope.own,
    [`${link}.selection`, shown.selection],
    [`${link}.action`, shown.actionType],
    [`${link}.input`, shown.input],
  ]);
  return (edge.performer === 'student' ? enter : perform)(assigned, shown);
}
