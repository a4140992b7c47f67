import { LIMITS } from '../../base/limits.ts';
import { remembered } from '../../base/memo.ts';
import { type Box, cellBox, type Field, isDone, type State } from '../../perception/state.ts';
import { targetOf } from './demonstrate.ts';
import { type Edge, isPressing, isWriting } from './graph.ts';
import type { Interface, Slot } from './interface.ts';
import type { Interpretation } from './interpretation.ts';
import { type Context, matchesPart } from './match.ts';
import { isMet } from './order.ts';
import type { Screen } from './screen.ts';

/** An edge that the student may take under one interpretation. */
export interface Move {
  readonly reading: Interpretation;
  readonly edge: Edge;
  readonly context: Context;
}

/** The open edges whose fields the student can reach on the screen, which is that of the first interpretation. */
export function movesOf(readings: readonly Interpretation[], view: Interface, caseInsensitive: boolean): Move[] {
  const { values, shown, locked } = readings[0]!.screen;
  const moves = readings
    .flatMap((reading) => {
      const context = { variables: reading.screen.variables, caseInsensitive };
      return reading.open.map((edge) => ({ reading, edge, context }));
    })
    .filter((move) => !values.get(fieldOf(move)) || takesSeveral(move.edge) || reopens(move));
  const inReach = moves.filter((move) => view.isShown(fieldOf(move), shown) && !locked.get(fieldOf(move)));
  // Scripts in the tutor's page can reveal fields too. Where no step in reach is needed, one must have.
  return inReach.some(isRequired) ? inReach : moves;
}

/** What the student sees, and what that was made from. */
export interface Sight {
  readonly state: State;
  readonly screen: Screen;
  readonly slots: readonly Slot[];
  /** The fields that are unlocked because a move needs them. */
  readonly needed: ReadonlySet<string>;
}

/** A field that is as it was in the `previous` sight keeps its object, and is mostly not looked at again. */
export function sightOf(screen: Screen, view: Interface, moves: readonly Move[], previous?: Sight): Sight {
  const hidden = new Set(moves.map(fieldOf).filter((id) => !view.isShown(id, screen.shown)));
  const slots = view.visible(screen.shown, hidden);
  const isFree = ({ id, readOnly }: Slot): boolean => !readOnly && !screen.values.get(id) && !screen.locked.get(id);
  const needsOwnField = (move: Move): boolean =>
    !takesSeveral(move.edge) || (reopens(move) && !slots.some((slot) => isFree(slot) && takesField(move, slot.id)));
  const needed = new Set(moves.filter(needsOwnField).map(fieldOf));
  const fieldIn = (slot: Slot, box: Box, old: Field | undefined): Field => {
    const { id, type } = slot;
    const options = screen.options.get(id);
    const value = (screen.values.get(id) ?? '').slice(0, LIMITS.fieldLength);
    const locked = !(value === '' && isFree(slot)) && !needed.has(id);
    const isSame = old?.id === id && old.value === value && old.locked === locked && old.options === options;
    return isSame && old.box!.y === box.y ? old : { id, type, value, locked, box, ...(options && { options }) };
  };
  const sameFrame =
    previous?.slots === slots && previous.screen.locked === screen.locked && previous.screen.options === screen.options;
  const written = sameFrame && screen.values.keysChangedFrom(previous.screen.values);
  if (!written) {
    const state = boxesOf(slots).map((box, i) => fieldIn(slots[i]!, box, previous?.state[i]));
    return { state, screen, slots, needed };
  }
  const state = [...previous.state];
  for (const id of [...written, ...needed, ...previous.needed]) {
    const i = positionsOf(slots).get(id);
    if (i !== undefined) state[i] = fieldIn(slots[i]!, boxesOf(slots)[i]!, state[i]);
  }
  return { state, screen, slots, needed };
}

const positionsOf = remembered((slots: readonly Slot[]) => new Map(slots.map(({ id }, i) => [id, i])));

/** Hidden rows take no room, as in a web page. */
const boxesOf = remembered((slots: readonly Slot[]): Box[] => {
  let shownRow = -1;
  return slots.map(({ row, column }, i) => cellBox(row === slots[i - 1]?.row ? shownRow : ++shownRow, column));
});

export function unlockedField({ state, slots }: Sight, id: string): Field | undefined {
  const field = state[positionsOf(slots).get(id) ?? -1];
  return field?.locked ? undefined : field;
}

/** The field to demonstrate a move in: the edge's own if that is unlocked, or else the first other that it takes. */
export function fieldFor(move: Move, sight: Sight): Field | undefined {
  const own = unlockedField(sight, fieldOf(move));
  if (!takesSeveral(move.edge) || (own && takesField(move, own.id))) return own;
  return sight.state.find(({ id, locked }) => !locked && takesField(move, id));
}

function fieldOf({ edge }: Move): string {
  return targetOf(edge).selection;
}

function takesSeveral({ selection }: Edge): boolean {
  return selection.type !== 'exact';
}

function takesField({ edge, context }: Move, selection: string): boolean {
  const action = { ...edge.demonstrated, selection };
  return (!isDone(action) || isDone(edge.demonstrated)) && matchesPart(edge, 'selection', action, context);
}

function isRequired({ reading, edge }: Move): boolean {
  return !isMet(edge, reading.progress.counts);
}

/** A filled field is locked, unless the graph needs another entry there or it takes many, as a number line does. */
function reopens(move: Move): boolean {
  const { actionType } = targetOf(move.edge);
  return isRequired(move) || move.edge.max > 1 || !(isWriting(actionType) || isPressing(actionType));
}
