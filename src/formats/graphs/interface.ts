// Works out a tutor's page from its graphs, since the HTML is not at hand.
//
// 1. Group the graphs into families that share most of their fields.
// 2. Take a field's type, and whether the student may write in it, from all that its family does with it.
// 3. Place the fields in rows and columns.

import { distinct, groupBy } from '../../base/counting.ts';
import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { remembered } from '../../base/memo.ts';
import { type Action, DONE } from '../../perception/state.ts';
import { targetOf } from './demonstrate.ts';
import { type BehaviourGraph, isPressing, isWriting, type Widget } from './graph.ts';
import { type Grid, gridFromNames, gridFromPositions } from './layout.ts';
import { solutionEdges } from './paths.ts';
import { type Screen, setsOptions } from './screen.ts';
import { type Visibility, visibilityOf } from './visibility.ts';

/** What a layout file says about an interface. Whatever it leaves out is worked out from the graphs. */
export interface Layout {
  readonly rows?: Grid;
  /** The fields and containers that are hidden until a graph shows them. */
  readonly hidden?: readonly string[];
  /** For each container that graphs show and hide, the fields in it. */
  readonly containers?: Readonly<Record<string, readonly string[]>>;
}

/** The page that a family of graphs shares. A graph names only the fields that it uses, which would give it away. */
export interface Interface {
  readonly isShown: Visibility;
  /** The fields that can be seen, and those in `also`, in reading order. */
  visible(shown: Screen['shown'], also: ReadonlySet<string>): readonly Slot[];
}

export interface Slot {
  readonly id: string;
  readonly type: string;
  readonly row: number;
  readonly column: number;
  /** Only the tutor writes here. */
  readonly readOnly: boolean;
}

/** How a graph uses a field. */
interface Use extends Pick<Action, 'selection' | 'actionType'> {
  readonly by: 'student' | 'tutor' | 'description';
}

/** The interface of each graph. Graphs that have most of their fields in common are taken to share one. */
export function interfacesOf(graphs: readonly BehaviourGraph[], layout: Layout = {}): Interface[] {
  const families: { graphs: BehaviourGraph[]; uses: Use[]; ids: Set<string> }[] = [];
  const memberships = graphs.map((graph) => {
    const uses = usesOf(graph);
    const ids = distinct(uses.map(({ selection }) => selection)).filter((id) => !isDoneButton(id));
    const overlap = (known: ReadonlySet<string>): number => ids.filter((id) => known.has(id)).length;
    let family = families.find(({ ids: known }) => 2 * overlap(known) > Math.min(ids.length, known.size));
    if (!family) {
      family = { graphs: [], uses: [], ids: new Set() };
      families.push(family);
    }
    family.graphs.push(graph);
    for (const use of uses) family.uses.push(use);
    for (const id of ids) family.ids.add(id);
    return family;
  });
  const built = new Map(families.map((family) => [family, interfaceOf(family.graphs, family.uses, layout)]));
  return memberships.map((family) => built.get(family)!);
}

function isDoneButton(id: string): boolean {
  return id.toLowerCase() === DONE.selection;
}

/** In the order in which the problem is worked, which becomes the order of the columns. */
function usesOf(graph: BehaviourGraph): Use[] {
  const isField = (action: Pick<Action, 'actionType'>): boolean => isWriting(action.actionType) || setsOptions(action);
  const setup = (wanted: (action: Action) => boolean): Use[] =>
    graph.setup.filter(wanted).map((action) => ({ ...action, by: 'tutor' }));
  const steps = solutionEdges(graph).filter(({ max }) => max > 0);
  const described = graph.widgets.filter(({ id, type }) => /text|table|label|combo/i.test(type) && !/hint/i.test(id));
  return [
    ...setup((action) => isWriting(action.actionType)),
    ...steps.flatMap((edge): Use[] => {
      const target = targetOf(edge);
      return edge.performer === 'student'
        ? [{ ...target, by: 'student' }]
        : isField(target)
          ? [{ ...target, by: 'tutor' }]
          : [];
    }),
    ...setup(setsOptions),
    ...described.map(({ id, type }): Use => ({ selection: id, actionType: type, by: 'description' })),
  ].filter(({ selection }) => selection !== '');
}

function interfaceOf(graphs: readonly BehaviourGraph[], uses: readonly Use[], layout: Layout): Interface {
  const fields = groupBy(uses, ({ selection }) => selection);
  if (fields.size > LIMITS.fieldsPerState) {
    throw new InputError(`the interface has ${fields.size} fields; the limit is ${LIMITS.fieldsPerState}`);
  }
  const usedBy = (id: string, by: Use['by']): boolean => fields.get(id)!.some((use) => use.by === by);
  const ids = [...fields.keys()];
  const rows = arrange(
    ids,
    graphs.flatMap(({ widgets }) => widgets),
    layout,
    (id) => usedBy(id, 'student'),
  );
  const slots = rows.flatMap((cells, row) =>
    cells.flatMap((id, column): Slot[] => {
      if (!fields.has(id)) return [];
      const type = typeOf(id, fields.get(id)!);
      const readOnly =
        !usedBy(id, 'student') && (type === 'Label' || (usedBy(id, 'tutor') && !usedBy(id, 'description')));
      return [{ id, type, row, column, readOnly }];
    }),
  );
  const isShown = visibilityOf(graphs, ids, layout);
  // Most steps show and hide nothing.
  const shownIn = remembered((shown: Screen['shown']) => slots.filter(({ id }) => isShown(id, shown)));
  return {
    isShown,
    visible: (shown, also) =>
      also.size > 0 ? slots.filter(({ id }) => also.has(id) || isShown(id, shown)) : shownIn(shown),
  };
}

/** The layout file comes first, then recorded positions, then names. Each field that is left gets a row to itself. */
function arrange(
  ids: readonly string[],
  widgets: readonly Widget[],
  layout: Layout,
  isInput: (id: string) => boolean,
): Grid {
  const left = new Set(ids);
  const place = (grid: Grid): Grid => grid.map((row) => row.map((id) => (left.delete(id) ? id : '')));
  const positioned = new Map(widgets.toReversed().map((widget) => [widget.id, widget]));
  const body = [
    ...place(layout.rows ?? []),
    ...place(gridFromPositions([...left].flatMap((id) => (isDoneButton(id) ? [] : (positioned.get(id) ?? []))))),
    ...place(gridFromNames([...left])),
  ];
  const loose = [...left].sort((a, b) => Number(isDoneButton(a)) - Number(isDoneButton(b)));
  return [...loose.filter((id) => !isInput(id)).map((id) => [id]), ...body, ...loose.filter(isInput).map((id) => [id])];
}

function typeOf(id: string, uses: readonly Use[]): string {
  const has = (pattern: RegExp): boolean => uses.some(({ actionType }) => pattern.test(actionType));
  if (isDoneButton(id) || uses.some(({ actionType }) => isPressing(actionType))) return 'Button';
  if (has(/combo|^setlabels$/i)) return 'ComboBox';
  if (has(/checkbox/i)) return 'CheckBox';
  if (has(/radio/i)) return 'RadioButton';
  return has(/label$|^updatetext$/i) && !uses.some(({ by }) => by === 'student') ? 'Label' : 'TextField';
}
