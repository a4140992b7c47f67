import { memoized, remembered } from '../base/memo.ts';
import type { FieldValues, WorkedProblem, WorkedStep, Worksheet } from '../domains/worksheet/worksheet.ts';
import { applyAction, isDone, type State } from '../perception/state.ts';
import type { Example, Proposal } from '../skills/learner.ts';
import type { Pupil } from '../student/student.ts';
import { stateKey } from './position.ts';

/** How one field's step stands to another's in every worked problem that has both. */
type Relation = 'before' | 'together' | 'other';
type Order = (a: string, b: string) => Relation;

/** Steps that may be taken in any order, and the state in which they fall due. */
interface Group {
  readonly start: State;
  readonly steps: readonly Proposal[];
}

/**
 * The student's steps, in the orders that a worksheet declares. Tutoring takes one path through each problem, so
 * the rules alone may allow an order that the worksheet does not, or wait on a step of the same group.
 * `lessons` are a teacher's own examples, which can free the order further.
 */
export function inDeclaredOrder(
  student: Pick<Pupil, 'propose'>,
  worksheet: Worksheet,
  lessons: readonly Example[],
): Pick<Pupil, 'propose'> {
  const order = declaredOrder(worksheet);
  const taught = byPair((a, b) => (order(a, b) === 'before' && !freed(lessons, a, b) ? 'before' : 'other'));
  const notAfter = (earlier: readonly Proposal[], proposals: readonly Proposal[]): Proposal[] =>
    proposals.filter((b) => !earlier.some((a) => taught(fieldOf(a), fieldOf(b)) === 'before'));
  const due = (state: State): Proposal[] => {
    const proposals = student.propose(state);
    return notAfter(proposals, proposals);
  };

  const groupAt = (start: State, first: readonly Proposal[]): Group => {
    const steps: Proposal[] = [];
    for (let [state, open] = [start, first]; ; open = due(state)) {
      const next = open.find(
        (b) => !isDone(b.action) && steps.every((a) => order(fieldOf(a), fieldOf(b)) === 'together'),
      );
      if (!next) return { start, steps };
      steps.push(...open.filter((other) => fieldOf(other) === fieldOf(next)));
      state = applyAction(state, next.action);
    }
  };

  const groups: Group[] = [];
  return {
    propose(state) {
      const own = due(state);
      let group = groups.findLast((each) => isUnderWay(each, state));
      if (!group) {
        group = groupAt(state, own);
        groups.push(group);
      }
      const left = group.steps.filter((step) => !isFilled(state, fieldOf(step)));
      if (left.length === 0) return own;
      const others = own.filter((b) => !isDone(b.action) && !left.some((a) => fieldOf(a) === fieldOf(b)));
      return [...left, ...notAfter(left, others)];
    },
  };
}

/** Each field's skill and foci, where all its worked steps agree on them. */
export const usualSteps = remembered(({ problems }: Worksheet) => {
  const usual = new Map<string, Pick<WorkedStep, 'skill' | 'from'>>();
  for (const { field, skill, from } of problems.flatMap(({ steps }) => steps.flat())) {
    const earlier = usual.get(field) ?? { skill, from };
    usual.set(field, {
      skill: earlier.skill === skill ? skill : undefined,
      from: `${earlier.from}` === `${from}` ? from : undefined,
    });
  }
  return usual;
});

/** A problem with these answers, whose steps are ordered, grouped and labelled as the worksheet's own are. */
export function workedAs(worksheet: Worksheet, given: FieldValues, answers: FieldValues): WorkedProblem {
  const order = declaredOrder(worksheet);
  const left = worksheet.fields.flatMap(({ name }) => (Object.hasOwn(answers, name) && answers[name] ? name : []));
  const steps: WorkedStep[][] = [];
  while (left.length > 0) {
    const next = left.findIndex((b) => !left.some((a) => order(a, b) === 'before'));
    const field = left.splice(Math.max(next, 0), 1)[0]!;
    if (!steps.at(-1)?.every((step) => order(step.field, field) === 'together')) steps.push([]);
    steps.at(-1)!.push({ field, value: answers[field]!, ...usualSteps(worksheet).get(field) });
  }
  return { given, steps };
}

function fieldOf({ action }: Proposal): string {
  return action.selection;
}

function isFilled(state: State, field: string): boolean {
  return state.some(({ id, value }) => id === field && value);
}

/** Whether some of the group's steps, but not all, lead from its start to this state. */
function isUnderWay({ start, steps }: Group, state: State): boolean {
  const written = ({ id, value }: State[number]): boolean =>
    steps.some(({ action }) => action.selection === id && action.input === value);
  return (
    state.every((field, i) => field.value === start[i]!.value || written(field)) &&
    steps.some((step) => !isFilled(state, fieldOf(step)))
  );
}

/** Whether the teacher has accepted a step in `a` after one in `b`, or both at one point. */
function freed(lessons: readonly Example[], a: string, b: string): boolean {
  const statesOf = (field: string): State[] =>
    lessons.flatMap(({ correct, action, state }) => (correct && action.selection === field ? [state] : []));
  const ofB = new Set(statesOf(b).map(stateKey));
  return statesOf(a).some((state) => isFilled(state, b) || ofB.has(stateKey(state)));
}

const declaredOrder: (worksheet: Worksheet) => Order = remembered((worksheet: Worksheet) => {
  const places = worksheet.problems.map(
    ({ steps }) => new Map(steps.flatMap((group, place) => group.map(({ field }) => [field, place] as const))),
  );
  return byPair((a, b) => {
    const gaps = places.flatMap((place) => (place.has(a) && place.has(b) ? place.get(b)! - place.get(a)! : []));
    if (a === b || gaps.length === 0) return 'other';
    return gaps.every((gap) => gap > 0) ? 'before' : gaps.every((gap) => gap === 0) ? 'together' : 'other';
  });
});

/** Works out each pair's relation once. */
function byPair(order: Order): Order {
  const from = memoized((a: string) => memoized((b: string) => order(a, b)));
  return (a, b) => from(a)(b);
}
