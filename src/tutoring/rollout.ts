// From a student's rules to the graph of all the solutions that they allow.
//
// 1. From the start, follow every proposal, depth first. A state that is reached again is not explored again.
// 2. Where the steps ahead are independent strands, follow one order only, and note the strands.
// 3. Keep the moves from which done can be reached, and number what is left.

import { distinct } from '../base/counting.ts';
import { type Action, applyAction, isDone, type State } from '../perception/state.ts';
import type { Proposal } from '../skills/learner.ts';
import type { SolutionEdge, SolutionGraph, SolutionNode } from './solution-graph.ts';
import { findStrands } from './strands.ts';
import type { Step } from './tutor.ts';

/** A rollout visits no more states than this. */
const MAX_STATES = 2000;

/** A student, or anything else that lists steps. It is also given the tutor's step, while there is one. */
export interface Proposer<P extends Proposal = Proposal> {
  propose(state: State, step?: Step): readonly P[];
}

/** What an edge gets besides its proposal's action, rule, skill, certainty and parts, which it may replace. */
type Describe<P> = (proposal: P, state: State) => Pick<SolutionEdge, 'hints'> & Partial<SolutionEdge>;

interface Visit {
  readonly state: State;
  /** The tutor's step at this state, for as long as the tutor has accepted the path. */
  readonly step?: Step;
  readonly moves: { readonly proposal: Proposal; readonly to: Visit }[];
  /** The lengths of the strands that start here. */
  strands?: number[];
  finishes: boolean;
}

/**
 * Applies a student's rules from a start state in every way that they allow, and keeps the paths that reach done.
 * Start from a tutor's step where the tutor reveals or fills fields as the work goes on. It grades nothing.
 */
export function rollOut<P extends Proposal>(
  student: Proposer<P>,
  start: State | Step,
  maxStates: number = MAX_STATES,
  describe: Describe<P> = (proposal, state) => ({ hints: hintsFor(proposal, state) }),
): SolutionGraph {
  const visits = new Map<string, Visit>();
  const deadEnds: State[] = [];
  let truncated = false;
  // Each step locks its field, so no path comes back to a state.
  const propose = ({ state, step }: Visit): Proposal[] =>
    student
      .propose(state, step)
      .filter(({ action }) => state.some(({ id, locked }) => id === action.selection && (!locked || isDone(action))));

  const explore = (fresh: Visit, done: boolean): Visit => {
    const key = `${done}${keyOf(fresh.state)}`;
    const known = visits.get(key);
    if (known) return known;
    if (visits.size >= maxStates) {
      truncated = true;
      return fresh;
    }
    visits.set(key, fresh);
    if (done) fresh.finishes = true;
    else if (!exploreStrands(fresh)) exploreEach(fresh);
    return fresh;
  };

  const exploreEach = (visit: Visit): void => {
    const proposals = propose(visit);
    if (proposals.length === 0) deadEnds.push(visit.state);
    for (const proposal of proposals) {
      const to = explore(after(visit, proposal.action), isDone(proposal.action));
      if (to.finishes) visit.moves.push({ proposal, to });
    }
    visit.finishes = visit.moves.length > 0;
  };

  const exploreStrands = (visit: Visit): boolean => {
    const strands = findStrands(visit, { propose, after });
    if (!strands) return false;
    const steps = strands.flat();
    const chain = [visit];
    for (const { action } of steps) chain.push(after(chain.at(-1)!, action));
    const untouched = ({ action }: Proposal, i: number): boolean =>
      keyOf(applyAction(chain[i]!.state, action)) === keyOf(chain[i + 1]!.state);
    // The tutor may change the interface when the strands are done, but not on the way.
    if (visit.step && !steps.slice(0, -1).every(untouched)) return false;
    chain.push(explore(chain.pop()!, false));
    if (!chain.at(-1)!.finishes) return true;
    for (const [i, proposal] of steps.entries()) chain[i]!.moves.push({ proposal, to: chain[i + 1]! });
    visit.strands = strands.map(({ length }) => length);
    visit.finishes = true;
    return true;
  };

  const origin = 'state' in start ? { state: start.state, step: start } : { state: start };
  const root = explore({ ...origin, moves: [], finishes: false }, false);
  const failure = root.finishes ? {} : { failure: whyUnfinished(root.state, deadEnds[0], truncated, maxStates) };
  return { ...numbered(root, describe as Describe<Proposal>), deadEnds, truncated, ...failure };
}

function keyOf(state: State): string {
  return JSON.stringify(state.map(({ id, value, locked }) => (value || locked ? [id, value] : id)));
}

/** What the student wrote stays as it was written. The rest of the interface is the tutor's. */
function after({ state, step }: Visit, action: Action): Visit {
  const written = isDone(action) ? state : applyAction(state, action);
  const feedback = step?.attempt(action);
  if (!feedback?.correct) return { state: written, moves: [], finishes: false };
  const kept = new Map(written.filter(({ locked, value }) => locked && value).map((field) => [field.id, field]));
  const shown = feedback.next.state.map((field) => kept.get(field.id) ?? field);
  return { state: isDone(action) ? state : shown, step: feedback.next, moves: [], finishes: false };
}

function numbered(root: Visit, describe: Describe<Proposal>): Pick<SolutionGraph, 'nodes' | 'edges'> {
  const numbers = new Map<Visit, number>();
  const nodes: SolutionNode[] = [];
  const edges: SolutionEdge[] = [];
  const add = (visit: Visit): void => {
    const { state, strands } = visit;
    const from = nodes.length;
    numbers.set(visit, from);
    // Depth first, the edges of a chain get consecutive positions.
    let position = edges.length;
    nodes.push(
      strands ? { state, strands: strands.map((length) => Array.from({ length }, () => position++)) } : { state },
    );
    for (const { proposal, to } of visit.moves) {
      const { action, rule, skill, certainty, parts } = proposal;
      edges.push({
        from,
        to: numbers.get(to) ?? nodes.length,
        action,
        rule,
        skill,
        certainty,
        parts,
        ...describe(proposal, state),
      });
      if (!numbers.has(to)) add(to);
    }
  };
  add(root);
  return { nodes, edges };
}

function hintsFor(proposal: Proposal, state: State): SolutionEdge['hints'] {
  const { action, parts } = proposal;
  if (isDone(action)) return ['See whether anything is left to do.', 'The problem is solved.', 'Press Done.'];
  const texts = parts.map(({ field, start, end }) => state.find(({ id }) => id === field)?.value.slice(start, end));
  const seen = distinct(texts)
    .filter(Boolean)
    .map((text) => `"${text}"`);
  const look = seen.length > 0 ? ` Look at ${new Intl.ListFormat('en').format(seen)}.` : '';
  const pressed = state.some(({ id, type }) => id === action.selection && type === 'Button');
  return [
    `Work on ${action.selection} next.${look}`,
    proposal.reason(),
    pressed ? `Press ${action.selection}.` : `Enter "${action.input}" in ${action.selection}.`,
  ];
}

function whyUnfinished(start: State, deadEnd: State | undefined, truncated: boolean, maxStates: number): string {
  if (truncated || !deadEnd) return `the rules do not reach done within ${maxStates} states`;
  const given = new Map(start.map(({ id, value }) => [id, value]));
  const written = deadEnd.filter(({ id, value }) => value !== (given.get(id) ?? ''));
  if (written.length === 0) return 'no rule gives a first step';
  return `no rule gives a step after ${written.map(({ id, value }) => `"${value}" in ${id}`).join(', ')}`;
}
