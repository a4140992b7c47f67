import { checkAnswer } from '../../answers/check.ts';
import { InputError } from '../../base/errors.ts';
import { type Action, applyAction, cellBox, DONE, type Field, type State } from '../../perception/state.ts';
import type { Demonstration, Feedback, Step } from '../../tutoring/tutor.ts';
import { blank, doneButton, filled } from '../fields.ts';
import { entry, followScript, WRONG } from '../script.ts';
import { parseEquation } from './parse.ts';
import { spellSide } from './spell.ts';
import type { Equation } from './terms.ts';
import {
  correctTransformations,
  solutionOf,
  spellTransformation,
  type Transformation,
  transform,
} from './transformations.ts';

const ROWS = 9;
const INTERFACE: State = [
  ...Array.from({ length: ROWS }, (_, i) => rowFields(i + 1)).flat(),
  doneButton(cellBox(ROWS, 2)),
];

/** The first step of an equation. Throws for one that is malformed or has not exactly one solution. */
export function startEquation(problem: string): Step {
  const equation = parseEquation(problem);
  const solution = solutionOf(equation);
  if (solution === 'no solution') throw new InputError('the equation has no solution');
  if (solution === 'every number') throw new InputError('every number solves the equation');
  const { left, right, style } = equation;
  const sides = new Map([
    ['lhs1', spellSide(left, style)],
    ['rhs1', spellSide(right, style)],
  ]);
  return transformationStep(filled(INTERFACE, sides), 1, equation);
}

function rowFields(row: number): Field[] {
  return ['lhs', 'rhs', 'op'].map((name, column) => blank(name + row, row - 1, column));
}

/** A solution that outgrows the interface gets one more row. */
function withRow(state: State, row: number): State {
  return row <= ROWS ? state : [...state.slice(0, -1), ...rowFields(row), doneButton(cellBox(row, 2))];
}

function transformationStep(state: State, row: number, equation: Equation): Step {
  const foci = [`lhs${row}`, `rhs${row}`];
  const choices = new Map(
    correctTransformations(equation).map((each) => [spellTransformation(each, equation.style), each]),
  );
  if (choices.size === 0) return followScript(state, [], { action: DONE, foci, skill: 'done' });
  const demonstrations = [...choices].map(([text, { verb }]) => entry(`op${row}`, text, foci, verb));
  return step(state, demonstrations, (action) =>
    sidesStep(withRow(applyAction(state, action), row + 1), row + 1, equation, choices.get(action.input)!),
  );
}

function sidesStep(start: State, row: number, before: Equation, transformation: Transformation): Step {
  const { style } = before;
  const after = { left: transform(before.left, transformation), right: transform(before.right, transformation), style };
  const typeIn = (name: string, text: string): Demonstration =>
    entry(name + row, text, [name + (row - 1), `op${row - 1}`], `${transformation.verb}-typein`);
  const awaiting = (state: State, pending: readonly Demonstration[]): Step =>
    pending.length === 0
      ? transformationStep(state, row, after)
      : step(state, pending, (action) =>
          awaiting(
            applyAction(state, action),
            pending.filter((other) => other.action !== action),
          ),
        );
  return awaiting(start, [typeIn('lhs', spellSide(after.left, style)), typeIn('rhs', spellSide(after.right, style))]);
}

/** Accepts any spelling of a demonstration, and goes on with the tutor's own. */
function step(state: State, demonstrations: readonly Demonstration[], next: (accepted: Action) => Step): Step {
  return {
    state,
    demonstrations: () => demonstrations,
    attempt({ selection, input }: Action): Feedback {
      const actions = demonstrations.map(({ action }) => action).filter((action) => action.selection === selection);
      const accepted =
        actions.find((action) => action.input === input) ??
        actions.find((action) => checkAnswer(action.input, input, { anyNumbers: true }).verdict === 'right');
      return accepted ? { correct: true, next: next(accepted) } : WRONG;
    },
  };
}

/** The last row of a solved equation, with the variable first: `x = -2`. */
export function answerIn(state: State): string {
  const sides = state.filter(({ id, value }) => value && /^[lr]hs/.test(id)).map(({ value }) => value);
  const [left, right] = sides.slice(-2);
  return /\d/.test(left!) ? `${right} = ${left}` : `${left} = ${right}`;
}
