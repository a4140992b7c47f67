// Asks the tutor and simulated students what each kind of step calls for. They see the state, and never an outcome.
import { applyAction } from '../../perception/state.ts';
import type { Proposal } from '../../skills/learner.ts';
import { workedSolution } from '../../tutoring/loop.ts';
import type { Demonstration, Step, Tutor } from '../../tutoring/tutor.ts';
import { type FieldMatch, fieldOfStep } from '../logs/fields.ts';
import type { Training } from '../logs/log-tutor.ts';
import { type Naming, shapeOf } from '../logs/shapes.ts';
import { fieldNamed, unlessRefused } from '../logs/training.ts';
import { described, type Feature, nameFeatures, parseFeatures } from './features.ts';
import type { Kind, Label } from './kinds.ts';
import { type Labeller, written } from './labeller.ts';

const UNLABELLED: Label = { features: [] };
/** Students are asked about this many forms of state, or problems, the commonest first. */
const MOST_ASKED = 3000;
/** This many states are searched for one that shows which rule takes a kind of step. */
const TRIES = 20;

/** A student's view of a kind of step. Its features wait until each rule is named after a step that it really takes. */
interface StudentLabel {
  readonly rule?: string;
  features(): Feature[];
}

export function labelKinds(
  kinds: readonly Kind[],
  naming: Naming,
  tutor: Training['tutor'],
  matches: readonly FieldMatch[],
  labellers: readonly Labeller[],
): Label[] {
  const asked: { members: readonly number[]; own: Label; byStudents: StudentLabel[] }[] = [];
  for (const members of commonGroups(kinds, naming)) {
    const { name, problem } = kinds[members[0]!]!;
    if (problem !== undefined) {
      const solution = unlessRefused(() => workedSolution(tutor, problem)) ?? [];
      for (const kind of members) {
        const occasions = occasionsToFill(solution, kinds[kind]!.name, matches);
        if (occasions.length === 0) continue;
        const own = tutorLabel(tutor, kinds[kind]!, occasions[0]!, matches, naming);
        const byStudents = labellers.map((each) => labelOfField(occasions, `${own.field} in ${problem}`, naming, each));
        asked.push({ members: [kind], own, byStudents });
      }
    } else if (naming.isState(name)) {
      const posed = posedState(
        tutor,
        members.slice(0, TRIES).map((kind) => kinds[kind]!.name),
      );
      if (posed)
        asked.push({ members, own: UNLABELLED, byStudents: labellers.map((each) => labelOfState(posed, each)) });
    }
  }
  const labels = kinds.map(() => UNLABELLED);
  for (const { members, own, byStudents } of asked) {
    const label = combined(own, byStudents);
    for (const kind of members) labels[kind] = label;
  }
  return labels;
}

/** The kinds of one problem, or of one form of state, are asked about together. The commonest come first. */
function commonGroups(kinds: readonly Kind[], naming: Naming): number[][] {
  const groups = new Map<string, { steps: number; members: number[] }>();
  for (const [kind, { name, problem, steps }] of kinds.entries()) {
    const form = problem ?? naming.ordered(name, (side) => shapeOf(side, 'detailed'));
    const group = groups.get(form) ?? { steps: 0, members: [] };
    group.steps += steps;
    group.members.push(kind);
    groups.set(form, group);
  }
  const common = [...groups.values()].sort((a, b) => b.steps - a.steps).slice(0, MOST_ASKED);
  return common.map(({ members }) => members);
}

/** The first student to have a rule gives it, and all give their features. */
function combined(own: Label, byStudents: readonly StudentLabel[]): Label {
  const learned = byStudents.flatMap(({ features }) => features().map((feature) => ({ ...feature, learned: true })));
  return { ...own, rule: byStudents.find(({ rule }) => rule)?.rule, features: [...own.features, ...learned] };
}

function posedState(tutor: Tutor, names: readonly string[]): { step: Step; on: string } | undefined {
  const posed = names.flatMap((on) => unlessRefused(() => ({ step: tutor.start(on), on })) ?? []);
  return posed.find(({ step }) => step.demonstrations().length > 0) ?? posed[0];
}

/** The features come from the state alone. The rule must also write what the log shows next, or it is only a guess. */
function labelOfState({ step, on }: { step: Step; on: string }, labeller: Labeller): StudentLabel {
  const { state } = step;
  const { student } = labeller;
  const candidates = student.candidates(state);
  const parses = state.flatMap(({ value }) => (value ? parseFeatures(student.notation(), value) : []));
  const taking = candidates.find(({ action }) => step.attempt(action).correct);
  // A row of two sides takes two rules.
  const second = candidates[0] && student.candidates(applyAction(state, candidates[0].action))[0];
  const follows = (): Feature[] => described('detail', [!!second && `is finished by ${labeller.ruleName(second, on)}`]);
  return {
    rule: taking && labeller.ruleName(taking, on),
    features: () => [...labeller.ruleFeatures(state, candidates, on), ...follows(), ...parses],
  };
}

/** A point of the tutor's solution at which a field may be filled. */
interface Occasion {
  readonly step: Step;
  readonly shown: Demonstration;
}

function occasionsToFill(solution: readonly Step[], name: string, matches: readonly FieldMatch[]): Occasion[] {
  return solution.flatMap((step) => {
    const field = fieldOfStep(step.state, name, matches);
    const shown = step.demonstrations().find(({ action }) => action.selection === field);
    return shown ? [{ step, shown }] : [];
  });
}

/** A match by order may be mistaken, so such a step keeps the log's name for it. */
function tutorLabel(
  tutor: Training['tutor'],
  { name, problem }: Kind,
  { step, shown }: Occasion,
  matches: readonly FieldMatch[],
  naming: Naming,
): Label {
  const type = tutor.typeOf?.(problem!) || undefined;
  const guessed = matches.some((match) => match.step === name && match.by === 'order');
  const own = shown.skill ?? tutor.skillOf?.(problem!, step, shown.action.selection);
  const read = (shown.foci ?? []).flatMap((focus) => nameFeatures(naming, written(step.state, focus)));
  return {
    field: fieldNamed(step.state, name) ?? name,
    type,
    skill: own && guessed ? [type, name].filter(Boolean).join(' ') : own,
    features: [...described('trait', [!!type && `is in a problem of type ${type}`]), ...read.map(ofField)],
  };
}

function labelOfField(occasions: readonly Occasion[], on: string, naming: Naming, labeller: Labeller): StudentLabel {
  const { student } = labeller;
  // Where fields may be filled in any order, the student may wait for another before it fills this one.
  const takers = ({ step, shown }: Occasion): Proposal[] =>
    student
      .candidates(step.state)
      .filter(({ action }) => action.selection === shown.action.selection && step.attempt(action).correct);
  const occasion = occasions.slice(0, TRIES).find((each) => takers(each).length > 0) ?? occasions[0]!;
  const { step, shown } = occasion;
  const taking = takers(occasion);
  const values = (shown.foci ?? taking[0]?.parts.map(({ field }) => field) ?? []).map((id) => written(step.state, id));
  const read = values
    .filter(Boolean)
    .flatMap((value) => [...nameFeatures(naming, value), ...parseFeatures(student.notation(), value)]);
  return {
    rule: taking[0] && labeller.ruleName(taking[0], on),
    features: () => [...labeller.ruleFeatures(step.state, taking, on), ...read.map(ofField)],
  };
}

function ofField({ family, text }: Feature): Feature {
  return { family, text: `reads a field that ${text}` };
}
