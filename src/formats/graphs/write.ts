import { distinct } from '../../base/counting.ts';
import { at, InputError } from '../../base/errors.ts';
import { type Action, isDone, type State } from '../../perception/state.ts';
import type { SolutionEdge, SolutionGraph } from '../../tutoring/solution-graph.ts';
import { isPressing, isWriting } from './graph.ts';
import { changes, interfaceAction, partsOf, startMessages } from './messages.ts';
import { element, type Lines, leaf } from './xml.ts';

/** The category that CTAT wants after each skill's name. */
const CATEGORY = 'tutee';
const NAME_LENGTH = 60;
/** The room that a node takes in CTAT's editor, in pixels. */
const NODE = { width: 220, height: 110 };

/** An edge of the file: one of the student's steps, or a change that the tutor makes to the interface after it. */
interface Link {
  readonly from: number;
  readonly to: number;
  readonly action: Action;
  readonly step?: SolutionEdge;
  /** What a buggy edge says. It leads to a node of its own. */
  readonly bug?: string;
}

/** Wrong inputs for a step, each with what the tutor says to it. */
type Bugs = (graph: SolutionGraph, step: SolutionEdge) => readonly { input: string; feedback: string }[];

/** A safely named file for each problem that the rules finish. The files' name order is the problems' order. */
export function graphFiles(
  problems: readonly { readonly name: string; readonly graph: SolutionGraph }[],
  bugs?: Bugs,
): { name: string; text: string }[] {
  const digits = Math.max(2, String(problems.length).length);
  return problems.flatMap(({ name, graph }, i) => {
    const file = `${String(i + 1).padStart(digits, '0')}-${name.replace(/[^\w+=().-]+/g, '_').slice(0, NAME_LENGTH)}.brd`;
    return graph.failure ? [] : [{ name: file, text: at(name, () => writeGraph(graph, name, bugs)) }];
  });
}

/** The text of a `.brd` file whose correct steps are exactly those of a solution graph. */
export function writeGraph(solution: SolutionGraph, problem: string, bugs: Bugs = () => []): string {
  if (solution.failure) throw new InputError(solution.failure);
  const links = withBugs(linksOf(solution), (step) => bugs(solution, step));
  const ids = new Map(links.map(({ step }, i) => [step, i + 1]));
  const link = (position: number): Lines => element('link', [], { id: ids.get(solution.edges[position])! });
  const groups = solution.nodes.flatMap(({ strands }, node) => {
    const members = strands?.flatMap((strand, i) =>
      strand.length === 1 ? link(strand[0]!) : group(`strand${node}_${i}`, true, strand.flatMap(link)),
    );
    return members ? group(`anyOrder${node}`, false, members) : [];
  });
  const firstFrom = new Map(links.toReversed().map((each) => [each.from, each]));
  const body = [
    ...element('startNodeMessages', startMessages(solution, problem)),
    ...nodes(links, problem),
    ...links.flatMap((each, i) => edge(each, i + 1, firstFrom.get(each.from) === each)),
    ...productionRules(solution.edges),
    ...element('EdgesGroups', groups, { ordered: true }),
  ];
  const root = element('stateGraph', body, {
    firstCheckAllStates: true,
    caseInsensitive: false,
    unordered: false,
    lockWidget: true,
    hintPolicy: 'Use Both Kinds of Bias',
    version: '4.0',
    suppressStudentFeedback: 'Show All Feedback',
    highlightRightSelection: true,
    startStateNodeName: problem,
    tutorType: 'Example-tracing Tutor',
  });
  return `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${root.join('\n')}\n`;
}

function linksOf({ nodes, edges }: SolutionGraph): Link[] {
  let spare = nodes.length;
  return edges.flatMap((step) => {
    const [before, after] = [nodes[step.from]!.state, nodes[step.to]!.state];
    const actions = [
      inCtatTerms(step.action, before),
      ...changes(before, after).filter(
        ({ selection, actionType }) => selection !== step.action.selection || actionType === 'addClass',
      ),
    ];
    const stops = [step.from, ...actions.slice(1).map(() => spare++), step.to];
    return actions.map((action, i) => ({
      from: stops[i]!,
      to: stops[i + 1]!,
      action,
      step: i === 0 ? step : undefined,
    }));
  });
}

function withBugs(links: readonly Link[], bugsOf: (step: SolutionEdge) => ReturnType<Bugs>): Link[] {
  let last = links.reduce((most, { to }) => Math.max(most, to), 0);
  const buggy = links.flatMap(({ from, action, step }) =>
    (step ? bugsOf(step) : []).map(({ input, feedback }) => ({
      from,
      to: ++last,
      action: { ...action, input },
      bug: feedback,
    })),
  );
  return [...links, ...buggy];
}

/** CTAT shows messages as HTML and runs the formulas in them. A space after `<` keeps one plain text. */
function plain(message: string): string {
  return message.replace(/<(?=[a-z/!?%])/gi, '< ');
}

function inCtatTerms(action: Action, state: State): Action {
  if (isDone(action)) return { selection: action.selection, actionType: 'ButtonPressed', input: '-1' };
  if (isPressing(action.actionType)) return { ...action, actionType: 'ButtonPressed' };
  if (!isWriting(action.actionType)) return action;
  if (state.find(({ id }) => id === action.selection)?.options) return { ...action, actionType: 'UpdateComboBox' };
  return action.actionType.startsWith('Update') ? action : { ...action, actionType: 'UpdateTextField' };
}

function nodes(links: readonly Link[], problem: string): Lines {
  const depths = new Map([[0, 0]]);
  for (const { from, to } of links) if (!depths.has(to)) depths.set(to, depths.get(from)! + 1);
  const ends = new Set(links.filter(({ action }) => isDone(action)).map(({ to }) => to));
  const widths: number[] = [];
  return [...depths].flatMap(([node, depth]) => {
    widths[depth] = (widths[depth] ?? 0) + 1;
    const place = [...leaf('x', widths[depth] * NODE.width), ...leaf('y', depth * NODE.height + 30)];
    const content = [
      ...leaf('text', node === 0 ? problem : `state${node}`),
      ...leaf('uniqueID', node + 1),
      ...element('dimension', place),
    ];
    return element('node', content, { locked: false, doneState: ends.has(node) });
  });
}

function edge({ from, to, action, step, bug }: Link, id: number, preferred: boolean): Lines {
  const matcherFor = (name: string, text: string): Lines =>
    // Each widget names its own action, and the author may build a field from any of them.
    (step || bug) && name === 'Action' && isWriting(text)
      ? leaf('matcherType', 'AnyMatcher')
      : [...leaf('matcherType', 'ExactMatcher'), ...leaf('matcherParameter', text, { name: 'single' })];
  const matchers = partsOf(action).flatMap(([name, text]) => element(name, element('matcher', matcherFor(name, text))));
  const actor = leaf('Actor', step || bug ? 'Student' : 'Tutor (unevaluated)', { linkTriggered: false });
  const label = [
    ...leaf('uniqueID', id),
    ...interfaceAction(action),
    ...leaf('buggyMessage', plain(bug ?? '')),
    ...leaf('successMessage', ''),
    ...(step?.hints ?? []).flatMap((hint) => leaf('hintMessage', plain(hint))),
    ...leaf('actionType', bug ? 'Buggy Action' : 'Correct Action'),
    ...element('matchers', [...matchers, ...actor], { Concatenation: true }),
  ];
  return element('edge', [
    ...element('actionLabel', label, { preferPathMark: preferred, minTraversals: 1, maxTraversals: 1 }),
    ...element('rule', [
      ...leaf('text', step ? `${skillName(step)} ${CATEGORY}` : 'unnamed'),
      ...leaf('indicator', -1),
    ]),
    ...leaf('sourceID', from + 1),
    ...leaf('destID', to + 1),
  ]);
}

/** CTAT reads a label as two words. */
function skillName({ skill, rule }: SolutionEdge): string {
  return (skill.trim() || rule).replace(/\s+/g, '-');
}

function productionRules(edges: readonly SolutionEdge[]): Lines {
  return distinct(edges.map(skillName)).flatMap((name) =>
    element('productionRule', [...leaf('ruleName', name), ...leaf('productionSet', CATEGORY)]),
  );
}

function group(name: string, ordered: boolean, members: Lines): Lines {
  return element('group', members, { name, ordered, reenterable: true });
}
