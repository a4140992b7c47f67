// A behaviour graph may take inputs that it does not demonstrate, such as any common factor, and its later steps may
// follow from them. No list of paths holds those, so the page traces the graph itself.
import { InputError } from '../../base/errors.ts';
import type { Action, State } from '../../perception/state.ts';
import type { SolutionEdge, SolutionGraph } from '../../tutoring/solution-graph.ts';
import type { Demonstration, Feedback, Step } from '../../tutoring/tutor.ts';
import { graphHints } from '../usual-hints.ts';

/** What the graph makes of some inputs in turn. One after which it cannot go on is refused. */
export function traced(start: Step, actions: readonly Action[]): Feedback {
  let feedback: Feedback = { correct: true, next: start };
  try {
    for (const action of actions) {
      if (!feedback.correct) return { correct: false };
      const step: Step = feedback.next;
      // A box sends what the graph expects of it, which for a number line or a menu is not text.
      const shown = step.demonstrations().find((each) => each.action.selection === action.selection);
      feedback = step.attempt({ ...action, ...shown?.action, input: action.input });
    }
    if (feedback.correct) feedback.next.demonstrations();
    return feedback;
  } catch (error) {
    if (error instanceof InputError) return { correct: false };
    throw error;
  }
}

/** The steps that are due at a point of the graph, as a solution graph of one step. `listed` lends what still holds. */
export function stepsAt(step: Step, listed: SolutionGraph, domain: string): SolutionGraph {
  const { state } = step;
  const valueIn = (fields: State, id: string): string | undefined => fields.find((field) => field.id === id)?.value;
  const edgeFor = (shown: Demonstration): SolutionEdge => {
    const { action } = shown;
    const inBox = listed.edges.filter((edge) => edge.action.selection === action.selection);
    const same = inBox.find(
      ({ from, parts, action: { input } }) =>
        input === action.input &&
        parts.every(({ field }) => valueIn(listed.nodes[from]!.state, field) === valueIn(state, field)),
    );
    const { skill = action.selection, topic } = inBox[0] ?? {};
    const own = { action, rule: '', skill, topic, certainty: 1, parts: [], hints: graphHints(domain, shown, state) };
    return { ...(same ?? own), from: 0, to: 1, working: false };
  };
  return { nodes: [{ state }, { state }], edges: step.demonstrations().map(edgeFor), deadEnds: [], truncated: false };
}
