import type { Action, Field, State } from '../../perception/state.ts';
import type { SolutionGraph } from '../../tutoring/solution-graph.ts';
import { element, type Lines, leaf } from './xml.ts';

const WIDGETS = new Map([
  ['Label', 'JCommLabel'],
  ['Button', 'JCommButton'],
]);

/** The messages that turn one state into another. */
export function changes(before: State, after: State): Action[] {
  const earlier = new Map(before.map((field) => [field.id, field]));
  const later = new Set(after.map(({ id }) => id));
  return [
    ...before.filter(({ id }) => !later.has(id)).map(({ id }) => message(id, 'addClass', 'hidden')),
    ...after.flatMap((field) => [
      ...(earlier.has(field.id) ? [] : [message(field.id, 'removeClass', 'hidden')]),
      ...filling(field, earlier.get(field.id)),
    ]),
  ];
}

function filling({ id, value, locked, options }: Field, before?: Field): Action[] {
  const isBarred = locked && value === '';
  const wasBarred = before?.locked === true && before.value === '';
  return [
    ...(options && options.join() !== before?.options?.join() ? [message(id, 'setLabels', options.join())] : []),
    ...(value === (before?.value ?? '') ? [] : [message(id, 'UpdateTextField', value)]),
    ...(isBarred === wasBarred ? [] : [message(id, isBarred ? 'lock' : 'unlock', 'true')]),
  ];
}

function message(selection: string, actionType: string, input: string): Action {
  return { selection, actionType, input };
}

export function startMessages({ nodes }: SolutionGraph, problem: string): Lines {
  const start = nodes[0]!.state;
  const given = new Set(start.map(({ id }) => id));
  const fields = new Map(nodes.flatMap(({ state }) => state.map((field) => [field.id, field])));
  const hidden = [...fields.keys()].filter((id) => !given.has(id)).map((id) => message(id, 'addClass', 'hidden'));
  return [
    ...note('StartProblem', leaf('ProblemName', problem)),
    // Hidden rows take no room, so boxes are to be trusted only where nothing is hidden.
    ...[...fields.values()].flatMap((field) => description(field, hidden.length === 0)),
    ...[...start.flatMap((field) => filling(field)), ...hidden].flatMap(interfaceAction),
    ...note('StartStateEnd', []),
  ];
}

/** The only place in the format for empty fields and for positions. */
function description({ id, type, box, options }: Field, placed: boolean): Lines {
  return note('InterfaceDescription', [
    ...leaf('WidgetType', options ? 'JCommComboBox' : (WIDGETS.get(type) ?? 'JCommTextField')),
    ...leaf('CommName', id),
    ...(box && placed ? leaf('ComponentDescription', `v=true,x=${Math.round(box.x)},y=${Math.round(box.y)}`) : []),
  ]);
}

function note(type: string, properties: Lines): Lines {
  return element('message', [
    ...leaf('verb', 'NotePropertySet'),
    ...element('properties', [...leaf('MessageType', type), ...properties]),
  ]);
}

export function partsOf({ selection, actionType, input }: Action): [string, string][] {
  return Object.entries({ Selection: selection, Action: actionType, Input: input });
}

export function interfaceAction(action: Action): Lines {
  return note(
    'InterfaceAction',
    partsOf(action).flatMap(([name, text]) => element(name, leaf('value', text))),
  );
}
