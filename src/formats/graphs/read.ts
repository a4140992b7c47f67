import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Action } from '../../perception/state.ts';
import {
  type BehaviourGraph,
  type Edge,
  GRAPH_LIMITS,
  type Group,
  type Matcher,
  VARIABLE,
  type Widget,
} from './graph.ts';
import { child, children, type Element, flag, parseRoot, textAt } from './xml.ts';

/** Older files give a table's corner but not the size of its cells. */
const CELL_PIXELS = 30;

/** Reads the text of a `.brd` file. */
export function readGraph(text: string): BehaviourGraph {
  if (text.length > GRAPH_LIMITS.characters) {
    throw new InputError(`the graph is over the limit of ${GRAPH_LIMITS.characters / 2 ** 20} MB`);
  }
  const root = parseRoot(text);
  if (root.name !== 'stateGraph')
    throw new InputError(`not a behaviour graph: its root is <${root.name}>, not <stateGraph>`);
  const start = textAt(root, 'node', 'uniqueID');
  if (!start) throw new InputError('the graph has no start node');
  const edges = children(root, 'edge');
  if (edges.length > GRAPH_LIMITS.edges) {
    throw new InputError(`the graph has ${edges.length} edges; the limit is ${GRAPH_LIMITS.edges}`);
  }
  const messages = startMessages(child(root, 'startNodeMessages'));
  if (messages.length > GRAPH_LIMITS.messages) {
    throw new InputError(`the start state has ${messages.length} messages; the limit is ${GRAPH_LIMITS.messages}`);
  }
  const ofType = (...types: string[]): Element[] =>
    messages.filter((each) => types.includes(textAt(each, 'MessageType')));
  const { groups, groupOf } = readGroups(root);
  const name = root.attributes.startStateNodeName?.trim();
  const named = children(root, 'node').find((node) => textAt(node, 'text') === name);
  const studentStart = name ? textAt(named, 'uniqueID') : '';
  const warnings: string[] = [];
  return {
    caseInsensitive: flag(root, 'caseInsensitive') ?? true,
    setup: ofType('InterfaceAction', 'CorrectAction').map(readAction),
    widgets: readWidgets(ofType('InterfaceDescription')),
    start,
    ...(studentStart && studentStart !== start && { studentStart }),
    edges: edges.map((edge) => readEdge(edge, groupOf, warnings)),
    groups,
    warnings,
  };
}

/** The properties of each message, those of nested messages included. */
function startMessages(parent: Element | undefined): Element[] {
  return children(parent, 'message').flatMap((message) => [
    ...children(message, 'properties'),
    ...startMessages(message),
  ]);
}

function readAction(properties: Element | undefined): Action {
  const part = (name: string): string =>
    child(properties, name, 'value') ? textAt(properties, name, 'value') : textAt(properties, name);
  return { selection: part('Selection'), actionType: part('Action'), input: part('Input') };
}

function readWidgets(descriptions: readonly Element[]): Widget[] {
  const widgets: Widget[] = [];
  for (const description of descriptions) {
    if (widgets.push(...widgetsIn(description)) > GRAPH_LIMITS.messages) {
      throw new InputError(`the start state describes over ${GRAPH_LIMITS.messages} widgets`);
    }
  }
  return widgets;
}

function widgetsIn(properties: Element): Widget[] {
  const id = textAt(properties, 'CommName') || textAt(properties, 'DorminName');
  const type = textAt(properties, 'WidgetType');
  const corner = /x=(\d{1,6}),y=(\d{1,6})/.exec(textAt(properties, 'ComponentDescription'));
  const widget = (name: string, row: number, column: number): Widget =>
    corner
      ? {
          id: name,
          type,
          position: { x: Number(corner[1]) + column * CELL_PIXELS, y: Number(corner[2]) + row * CELL_PIXELS },
        }
      : { id: name, type };
  if (!id) return [];
  if (!/table$/i.test(type)) return [widget(id, 0, 0)];
  const columns = Number(textAt(properties, 'Columns'));
  const cells = Number(textAt(properties, 'Rows')) * columns;
  if (cells > LIMITS.fieldsPerState) throw new InputError(`table ${id} has over ${LIMITS.fieldsPerState} cells`);
  return Array.from({ length: cells }, (_, i) => {
    const [row, column] = [Math.floor(i / columns), i % columns];
    return widget(`${id}.R${row}C${column}`, row, column);
  });
}

function readGroups(root: Element): { groups: Group[]; groupOf: Map<string, number> } {
  const groups: Group[] = [];
  const groupOf = new Map<string, number>();
  const add = (element: Element | undefined, parent: number, depth: number, otherwise: boolean): void => {
    if (depth > LIMITS.nesting) throw new InputError(`groups are nested over ${LIMITS.nesting} deep`);
    const position = groups.length;
    const unordered = flag(element, 'unordered');
    const ordered = flag(element, 'ordered') ?? (unordered === undefined ? otherwise : !unordered);
    groups.push({ parent, ordered, reenterable: flag(element, 'reenterable') ?? true });
    for (const link of children(element, 'link')) groupOf.set(link.attributes.id?.trim() ?? '', position);
    for (const group of children(element, 'group')) add(group, position, depth + 1, false);
  };
  add(child(root, 'EdgesGroups'), 0, 0, !flag(root, 'unordered'));
  return { groups, groupOf };
}

function readEdge(edge: Element, groupOf: ReadonlyMap<string, number>, warnings: string[]): Edge {
  const label = child(edge, 'actionLabel');
  const id = textAt(label, 'uniqueID');
  const [from, to] = [textAt(edge, 'sourceID'), textAt(edge, 'destID')];
  if (!label || !from || !to)
    throw new InputError(`edge ${id || 'without an id'} lacks its label, source or destination`);
  const demonstrated = readAction(child(label, 'message', 'properties'));
  const { actor, ...matchers } = child(label, 'matchers')
    ? readMatchers(label, demonstrated)
    : readOldMatcher(label, demonstrated);
  const type = textAt(label, 'actionType').toLowerCase();
  const kind =
    type.startsWith('correct') || type === '' ? 'correct' : /fireable|suboptimal/.test(type) ? 'suboptimal' : 'buggy';
  const linked = flag(child(label, 'matchers', 'Actor'), 'linkTriggered');
  const unfilled = VARIABLE.test(JSON.stringify([matchers.selection, matchers.input]));
  const { min, max, guessed } = readTraversals(label, unfilled);
  if (kind !== 'buggy' && guessed) {
    warnings.push(
      `edge ${id}: its traversal counts are not numbers, so it is ${max === 0 ? 'switched off' : min === 0 ? 'optional' : 'required'}`,
    );
  } else if (kind !== 'buggy' && unfilled && max > 0) {
    warnings.push(`edge ${id}: its matcher still holds a mass-production variable`);
  }
  return {
    id,
    from,
    to,
    kind,
    performer: /^(tutor|tool)/i.test(actor) ? (linked ? 'link' : 'state') : 'student',
    preferred: flag(label, 'preferPathMark') ?? false,
    min,
    max,
    group: groupOf.get(id) ?? 0,
    demonstrated,
    ...matchers,
    hints:
      kind === 'buggy'
        ? []
        : children(label, 'hintMessage')
            .map(({ text }) => text.trim())
            .filter(Boolean),
    ...(kind === 'buggy' && { buggyMessage: textAt(label, 'buggyMessage') }),
    // A label is the skill's name and then its category.
    skills: children(edge, 'rule')
      .map((rule) =>
        textAt(rule, 'text')
          .replace(/\s\S+$/, '')
          .trim(),
      )
      .filter((name) => name !== '' && name !== 'unnamed'),
  };
}

/** An edge whose counts and matcher were both left unfilled by mass production is no step of this problem. */
function readTraversals(label: Element, unfilled: boolean): { min: number; max: number; guessed: boolean } {
  const given = [label.attributes.minTraversals, label.attributes.maxTraversals];
  const [min, max] = given.map((text) =>
    text !== undefined && /^\d{1,9}$/.test(text.trim()) ? Number(text) : undefined,
  );
  const guessed = (given[0] !== undefined && min === undefined) || (given[1] !== undefined && max === undefined);
  if (guessed && unfilled) return { min: 0, max: 0, guessed };
  return { min: min ?? (flag(label, 'optional') || max === 0 ? 0 : 1), max: max ?? Math.max(1, min ?? 1), guessed };
}

type Matchers = Pick<Edge, 'selection' | 'action' | 'input' | 'replacement'> & { actor: string };

function readMatchers(label: Element, demonstrated: Action): Matchers {
  const element = (part: string): Element | undefined => child(label, 'matchers', part, 'matcher');
  const matcher = (part: string, shown: string): Matcher => {
    const parameters = children(element(part), 'matcherParameter').map(({ text }) => text.trim());
    return matcherOf(textAt(element(part), 'matcherType'), parameters[0] ?? shown, parameters[1]);
  };
  const replacement = element('Input')?.attributes.replacementFormula?.trim();
  return {
    selection: matcher('Selection', demonstrated.selection),
    action: matcher('Action', demonstrated.actionType),
    input: matcher('Input', demonstrated.input),
    ...(replacement && { replacement }),
    actor: textAt(label, 'matchers', 'Actor'),
  };
}

/** The older form has one matcher for the whole step. */
function readOldMatcher(label: Element, demonstrated: Action): Matchers {
  const type = textAt(label, 'matcher', 'matcherType');
  const parameters = children(child(label, 'matcher'), 'matcherParameter');
  const named = (name: string): string | undefined =>
    parameters.find(({ attributes }) => attributes.name?.toLowerCase() === name)?.text.trim();
  const typeOfOthers = /regex|wildcard/i.test(type) ? type : 'ExactMatcher';
  const input = named('minimum') ?? named('inputexpression') ?? named('input') ?? demonstrated.input;
  return {
    selection: matcherOf(typeOfOthers, named('selection') ?? demonstrated.selection),
    action: matcherOf(typeOfOthers, named('action') ?? demonstrated.actionType),
    input: matcherOf(type, input, named('maximum') ?? named('relation')),
    actor: named('actor') ?? '',
  };
}

function matcherOf(type: string, text: string, second?: string): Matcher {
  switch (type.slice(type.lastIndexOf('.') + 1)) {
    case '':
    case 'ExactMatcher':
      return { type: 'exact', text };
    case 'RegexMatcher':
      return { type: 'regex', text };
    case 'WildcardMatcher':
      return { type: 'wildcard', text };
    case 'AnyMatcher':
      return { type: 'any' };
    case 'RangeMatcher':
      return { type: 'range', low: text, high: second ?? text };
    case 'ExpressionMatcher':
      return { type: 'formula', text, relation: second || '=' };
    default:
      return { type: 'unknown', text: type };
  }
}
