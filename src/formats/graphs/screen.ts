import { ImmutableMap } from '../../base/immutable-map.ts';
import type { Action } from '../../perception/state.ts';
import { evaluate, scopeOf } from './formula/evaluate.ts';
import type { Value } from './formula/values.ts';
import { isPressing, isWriting } from './graph.ts';

/** What the messages and steps so far have done to the interface. */
export interface Screen {
  readonly values: ImmutableMap<string, string>;
  readonly options: ImmutableMap<string, readonly string[]>;
  /** For the fields and containers that were shown or hidden: whether they are shown. */
  readonly shown: ImmutableMap<string, boolean>;
  readonly locked: ImmutableMap<string, boolean>;
  /** The fields' values, and whatever formulas have assigned. */
  readonly variables: ImmutableMap<string, Value>;
}

export const BLANK_SCREEN: Screen = {
  values: new ImmutableMap(),
  options: new ImmutableMap(),
  shown: new ImmutableMap(),
  locked: new ImmutableMap(),
  variables: new ImmutableMap(),
};

/** Whether a message shows its selection (true), hides it (false), or does neither. */
export function shows({ actionType, input }: Action): boolean | undefined {
  const type = actionType.toLowerCase();
  if (type === 'setvisible' || type === 'setdisplay') return !/^(false|none)$/i.test(input);
  if (!/(^|\s)hidden(\s|$)/.test(input)) return undefined;
  return type === 'removeclass' ? true : type === 'addclass' ? false : undefined;
}

export function setsOptions({ actionType }: Pick<Action, 'actionType'>): boolean {
  return actionType.toLowerCase() === 'setlabels';
}

/** The screen after a message of the tutor's. One that only changes the looks changes nothing. */
export function perform(screen: Screen, action: Action): Screen {
  const { selection, input } = action;
  const type = action.actionType.toLowerCase();
  const shown = shows(action);
  if (shown !== undefined) return { ...screen, shown: screen.shown.with([selection, shown]) };
  if (isWriting(type) || isPressing(type)) return enter(screen, action);
  if (setsOptions(action)) {
    const labels = input.split(',').map((label) => label.trim());
    return { ...screen, options: screen.options.with([selection, labels.filter(Boolean)]) };
  }
  if (type === 'lock' || type === 'unlock') {
    return { ...screen, locked: screen.locked.with([selection, type === 'lock']) };
  }
  if (type !== 'eval') return screen;
  const scope = scopeOf(screen.variables);
  evaluate(input, scope);
  return assign(screen, scope.own);
}

/** The screen with an input in its field. */
export function enter(screen: Screen, { selection, input }: Action): Screen {
  return {
    ...assign(screen, [[selection, input === '' ? null : input]]),
    values: screen.values.with([selection, input]),
  };
}

export function assign(screen: Screen, variables: Iterable<readonly [string, Value]>): Screen {
  return { ...screen, variables: screen.variables.with(...variables) };
}
