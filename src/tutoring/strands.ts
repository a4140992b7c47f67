import { createRandom } from '../base/random.ts';
import { type Action, isDone, sameAction } from '../perception/state.ts';
import type { Proposal } from '../skills/learner.ts';

/** Strands with this many states or fewer are left for the rollout to spell out. */
const FEW_STATES = 8;
/** Up to this many states, every interleaving is checked. Past it, a sample is. */
const CHECKED_STATES = 1024;
const RANDOM_ORDERS = 4;

/** The steps that are open at a position in a problem, and where each leads. */
interface Moves<Position> {
  propose(position: Position): readonly Proposal[];
  after(position: Position, action: Action): Position;
}
type Strands = readonly (readonly Proposal[])[];

/**
 * Splits the work ahead into chains of steps that do not depend on each other, if it is of that shape.
 * Twenty independent steps pass through a million states, but make only twenty strands.
 */
export function findStrands<Position>(state: Position, moves: Moves<Position>): Strands | undefined {
  const { propose, after } = moves;
  const first = propose(state);
  const fields = new Set(first.map(({ action }) => action.selection));
  if (first.length < 2 || fields.size < first.length || first.some(({ action }) => isDone(action))) return undefined;
  const strands = first.map((head) => growStrand(state, head, first, moves));
  const steps = strands.flat();
  if (new Set(steps.map(({ action }) => action.selection)).size < steps.length) return undefined;
  const states = strands.reduce((product, strand) => product * (strand.length + 1), 1);
  if (states <= FEW_STATES) return undefined;

  for (const progress of states <= CHECKED_STATES ? everyProgress(strands) : sampledProgress(strands)) {
    const due = strands.flatMap((strand, i) => strand.slice(progress[i], progress[i]! + 1));
    if (due.length === 0) continue;
    const done = strands.flatMap((strand, i) => strand.slice(0, progress[i]));
    const proposals = propose(done.reduce((reached, { action }) => after(reached, action), state));
    if (proposals.length !== due.length || !proposals.every((proposal) => among(due, proposal))) return undefined;
  }
  return strands;
}

/** A step, and the steps that it alone leads to, one by one. */
function growStrand<Position>(
  start: Position,
  head: Proposal,
  first: readonly Proposal[],
  { propose, after }: Moves<Position>,
): Proposal[] {
  const strand = [head];
  for (let state = after(start, head.action); ; state = after(state, strand.at(-1)!.action)) {
    const fresh = propose(state).filter((proposal) => !among(first, proposal));
    if (fresh.length !== 1 || isDone(fresh[0]!.action)) return strand;
    strand.push(fresh[0]!);
  }
}

function among(proposals: readonly Proposal[], { action }: Proposal): boolean {
  return proposals.some((proposal) => sameAction(proposal.action, action));
}

/** Each way to be part-way through the strands, as the number of steps done in each. */
function everyProgress(strands: Strands): number[][] {
  return strands.reduce<number[][]>(
    (earlier, strand) =>
      earlier.flatMap((progress) => Array.from({ length: strand.length + 1 }, (_, done) => [...progress, done])),
    [[]],
  );
}

/** Each strand left for last, which shows a step that waits on some of the others, and a few whole orders. */
function* sampledProgress(strands: Strands): Generator<readonly number[]> {
  for (const [last, { length }] of strands.entries()) {
    for (let done = 0; done < length; done++) yield strands.map((strand, i) => (i === last ? done : strand.length));
  }
  const turns = strands.flatMap((strand, i) => strand.map(() => i));
  const random = createRandom(0, 'strands');
  for (const order of [turns, ...Array.from({ length: RANDOM_ORDERS }, () => random.shuffled(turns))]) {
    const progress = strands.map(() => 0);
    for (const i of order) {
      progress[i]!++;
      yield progress;
    }
  }
}
