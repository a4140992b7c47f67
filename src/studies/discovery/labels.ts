// Asks simulated students which rule takes each kind of step. They see the state, and never an outcome.

import { applyAction, type State } from '../../perception/state.ts';
import type { Proposal } from '../../skills/learner.ts';
import type { Student } from '../../student/student.ts';
import { workedSolution } from '../../tutoring/loop.ts';
import type { Step, Tutor } from '../../tutoring/tutor.ts';
import { type Naming, shapeOf } from '../logs/shapes.ts';
import { fieldNamed, unlessRefused } from '../logs/training.ts';
import { described, nameFeatures, parseFeatures } from './features.ts';
import type { Kind, Label } from './kinds.ts';
import type { Feature } from './splits.ts';

const UNLABELLED: Label = { features: [] };
/** Students are asked about this many forms of state, or problems, the commonest first. */
const MOST_ASKED = 3000;
/** Of the other rules whose conditions hold in a state, this many become features. */
const RIVALS = 3;
/** This many states are searched for one that shows which rule takes a kind of step. */
const TRIES = 20;

export function labelKinds(
  kinds: readonly Kind[],
  naming: Naming,
  tutor: Tutor,
  name: string,
  student: Student,
): Label[] {
  const forms = kinds.map((kind) => kind.problem ?? naming.ordered(kind.name, (side) => shapeOf(side, 'detailed')));
  const groups = new Map<string, { steps: number; members: number[] }>();
  for (const [kind, form] of forms.entries()) {
    const group = groups.get(form) ?? { steps: 0, members: [] };
    group.steps += kinds[kind]!.steps;
    group.members.push(kind);
    groups.set(form, group);
  }
  const labels = kinds.map(() => UNLABELLED);
  for (const { members } of [...groups.values()].sort((a, b) => b.steps - a.steps).slice(0, MOST_ASKED)) {
    const first = kinds[members[0]!]!;
    if (first.problem !== undefined) {
      const solution = unlessRefused(() => workedSolution(tutor, first.problem!)) ?? [];
      for (const kind of members) labels[kind] = labelField(solution, kinds[kind]!.name, naming, name, student);
    } else if (naming.isState(first.name)) {
      const posed = members
        .slice(0, TRIES)
        .flatMap((kind) => unlessRefused(() => tutor.start(kinds[kind]!.name)) ?? []);
      const step = posed.find((each) => each.demonstrations().length > 0) ?? posed[0];
      const label = step && labelState(step, name, student);
      for (const kind of members) labels[kind] = label ?? UNLABELLED;
    }
  }
  return labels;
}

/** The features come from the state alone. The rule must also write what the log shows next, or it is only a guess. */
function labelState(step: Step, name: string, student: Student): Label {
  const { state } = step;
  const candidates = student.candidates(state);
  const values = state.flatMap(({ value }) => value || []);
  const parses = values.flatMap((value) => parseFeatures(student.notation(), value));
  const taking = candidates.find(({ action }) => step.attempt(action).correct);
  // A row of two sides takes two rules.
  const second = candidates[0] && student.candidates(applyAction(state, candidates[0].action))[0];
  const follows = described('detail', [!!second && `is finished by ${ruleName(name, second)}`]);
  return {
    rule: taking && ruleName(name, taking),
    features: [...ruleFeatures(state, candidates, name), ...follows, ...parses],
  };
}

function labelField(
  solution: readonly Step[],
  stepName: string,
  naming: Naming,
  name: string,
  student: Student,
): Label {
  const chances = solution.flatMap((step) => {
    const field = fieldNamed(step.state, stepName);
    const shown = step.demonstrations().find(({ action }) => action.selection === field);
    return shown ? [{ step, shown }] : [];
  });
  // Where fields may be filled in any order, the student may wait for another before it fills this one.
  const takers = ({ step, shown }: (typeof chances)[number]): Proposal[] =>
    student
      .candidates(step.state)
      .filter(({ action }) => action.selection === shown.action.selection && step.attempt(action).correct);
  const chance = chances.slice(0, TRIES).find((each) => takers(each).length > 0) ?? chances[0];
  if (!chance) return UNLABELLED;
  const { step, shown } = chance;
  const taking = takers(chance);
  const read = new Set(shown.foci ?? taking[0]?.parts.map((part) => part.field));
  const seen = step.state
    .filter(({ id, value }) => read.has(id) && value)
    .flatMap(({ value }) => [...nameFeatures(naming, value), ...parseFeatures(student.notation(), value)])
    .map(({ family, text }) => ({ family, text: `reads a field that ${text}` }));
  return {
    title: shown.skill ?? shown.action.selection,
    rule: taking[0] && ruleName(name, taking[0]),
    features: [...ruleFeatures(step.state, taking, name), ...seen],
  };
}

function ruleFeatures(state: State, [best, ...others]: readonly Proposal[], name: string): Feature[] {
  if (!best) return described('rule', [`is taken by no rule of the ${name} student`]);
  const read = best.parts.map(({ field, start, end }) => state.find(({ id }) => id === field)!.value.slice(start, end));
  const rivals = others.filter(({ certainty }) => certainty >= 0.5).slice(0, RIVALS);
  return [
    ...described('rule', [`is taken by ${ruleName(name, best)}`]),
    ...described('detail', [
      ...[best, ...rivals].map((proposal) => `meets the conditions of ${ruleName(name, proposal)}`),
      ...read.map((part) => `is worked from a part like ${shapeOf(part, 'signed')}`),
    ]),
  ];
}

export function ruleName(student: string, { rule }: Pick<Proposal, 'rule'>): string {
  return `rule ${rule} of the ${student} student`;
}
