// Example tracing: a behaviour graph as a tutor.
//
// An interpretation is one way to match the steps so far to edges. For each attempt:
// 1. Find the open edges that match it, under every interpretation.
// 2. If there are any, it is correct, and each gives an interpretation for the next step.
// 3. If there are none, it is wrong, and a buggy edge that matches it gives the message.
import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Action, State } from '../../perception/state.ts';
import type { Demonstration, Feedback, Step } from '../../tutoring/tutor.ts';
import { demonstrate, targetOf } from './demonstrate.ts';
import { fillIn } from './formula/evaluate.ts';
import type { BehaviourGraph, Edge } from './graph.ts';
import type { Interface } from './interface.ts';
import { type Interpretation, Interpreter } from './interpretation.ts';
import { faultOf, matchesEdge, scopeFor } from './match.ts';
import { fieldFor, type Move, movesOf, type Sight, sightOf, unlockedField } from './moves.ts';
import { isMet, type Progress, traversed } from './order.ts';

/** Past this many readings of the same steps, the least preferred are dropped. */
const MAX_INTERPRETATIONS = 64;

interface Problem {
  readonly graph: BehaviourGraph;
  readonly view: Interface;
  readonly interpreter: Interpreter;
}

/** Example tracing: the first step of the problem that a graph poses in an interface. */
export function traceGraph(graph: BehaviourGraph, view: Interface): Step {
  const interpreter = new Interpreter(graph);
  return new GraphStep({ graph, view, interpreter }, [interpreter.start()]);
}

class GraphStep implements Step {
  readonly state: State;
  readonly #sight: Sight;
  readonly #problem: Problem;
  readonly #readings: readonly Interpretation[];
  readonly #moves: readonly Move[];
  #demonstrations: readonly Demonstration[] | undefined;

  constructor(problem: Problem, readings: readonly Interpretation[], previous?: Sight) {
    this.#problem = problem;
    this.#readings = readings;
    this.#moves = movesOf(readings, problem.view, problem.graph.caseInsensitive);
    this.#sight = sightOf(readings[0]!.screen, problem.view, this.#moves, previous);
    this.state = this.#sight.state;
  }

  demonstrations(): readonly Demonstration[] {
    this.#demonstrations ??= this.#readings[0]!.solved ? [] : this.#demonstrateMoves();
    return this.#demonstrations;
  }

  attempt(action: Action): Feedback {
    if (!unlockedField(this.#sight, action.selection) || action.input.length > LIMITS.fieldLength)
      return { correct: false };
    const readings: Interpretation[] = [];
    const taken: { move: Move; after: Interpretation }[] = [];
    for (const move of this.#moves) {
      const { reading, edge, context } = move;
      if (readings.length === MAX_INTERPRETATIONS || !matchesEdge(edge, action, context)) continue;
      // Of twin edges that stay open side by side, it makes no difference which one a step uses up.
      const isTwin = ({ move: other, after }: (typeof taken)[number]): boolean =>
        other.reading === reading && areTwins(other.edge, edge) && after.open.includes(edge);
      if (taken.some(isTwin)) continue;
      const after = this.#problem.interpreter.advance(reading, edge, action);
      taken.push({ move, after });
      if (!readings.some(({ progress }) => isSameWork(progress, after.progress))) readings.push(after);
    }
    if (readings.length === 0) return { correct: false, message: this.#buggyMessage(action) };
    const solved = readings.find((reading) => reading.solved);
    return { correct: true, next: new GraphStep(this.#problem, solved ? [solved] : readings, this.#sight) };
  }

  #demonstrateMoves(): Demonstration[] {
    const found = new Map<string, Demonstration>();
    for (const move of this.#moves) {
      const { edge, context } = move;
      const field = fieldFor(move, this.#sight);
      const action = field && demonstrate(edge, field, context);
      const key = `${action?.selection}\0${action?.input}`;
      if (!action || found.has(key)) continue;
      const hints = edge.hints.map((hint) => fillIn(hint, scopeFor(action, context.variables))?.trim() ?? '');
      found.set(key, { action, skill: edge.skills[0], hints: hints.filter(Boolean) });
    }
    if (found.size === 0) throw new InputError(this.#whyStuck());
    return [...found.values()];
  }

  #whyStuck(): string {
    const { progress } = this.#readings[0]!;
    const edge = this.#moves[0]?.edge ?? progress.edges.find((each) => !isMet(each, progress.counts));
    if (!edge) return 'the graph has no step that leads to done';
    const place = `edge ${edge.id} (${targetOf(edge).selection})`;
    if (this.#moves.length === 0) return `${place} is required, but its turn never comes`;
    const rule = 'text' in edge.input ? ` ${edge.input.text.replace(/\s+/g, ' ').slice(0, 200)}` : '';
    const rejected = `neither "${edge.demonstrated.input}" nor any other input that was tried passes its matcher${rule}`;
    return `${place}: ${faultOf(edge) ?? rejected}`;
  }

  /** Of the buggy edges that hang from a remaining path, those beside an open edge speak first, and catch-alls last. */
  #buggyMessage(action: Action): string | undefined {
    const { edges, caseInsensitive } = this.#problem.graph;
    const buggy = edges.filter(({ kind, max }) => kind === 'buggy' && max > 0);
    for (const { progress, open, screen } of this.#readings) {
      const { variables } = screen;
      const nodes = new Set(progress.edges.map(({ from }) => from));
      const rank = ({ from, input }: Edge): number =>
        2 * Number(input.type === 'any') + Number(!open.some((each) => each.from === from));
      const [edge] = buggy
        .filter((each) => nodes.has(each.from) && matchesEdge(each, action, { variables, caseInsensitive }))
        .sort((a, b) => rank(a) - rank(b));
      if (edge) return fillIn(edge.buggyMessage ?? '', scopeFor(action, variables)) || undefined;
    }
    return undefined;
  }
}

function isSameWork(a: Progress, b: Progress): boolean {
  const isWithin = (one: Progress, other: Progress): boolean =>
    traversed(one).every((edge) => one.counts.get(edge) === other.counts.get(edge));
  return isWithin(a, b) && isWithin(b, a);
}

function areTwins(a: Edge, b: Edge): boolean {
  const essence = ({ group, min, max, selection, action, input, replacement }: Edge): string =>
    JSON.stringify([group, min, max, selection, action, input, replacement]);
  return essence(a) === essence(b);
}
