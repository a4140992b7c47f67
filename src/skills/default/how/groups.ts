/** The groups of a family's steps that may share one program, and so are worth searching together. */
import { bestOf, countOf, distinct, sumOf } from '../../../base/counting.ts';
import type { Step } from '../history.ts';
import { evidenceIn, textBits } from '../language/bits.ts';
import type { Effort } from '../search/effort.ts';
import { repetitionOf } from '../where.ts';
import type { Hypothesis } from './hypothesis.ts';
import { type Division, divisionsOf, traitsOf } from './traits.ts';

type Group = readonly Step[];

/** How a family's steps stand with its programs. */
export interface Standing {
  readonly steps: Group;
  readonly chosen: ReadonlyMap<Hypothesis, Group>;
  /** The steps that stand for all, and those of them that no good program explains. */
  readonly sample: Group;
  readonly weak: Group;
  /** The programs that have proved themselves. */
  readonly strong: readonly Hypothesis[];
  readonly isFailing: boolean;
}

/** A slip spoils every group that it is in, so runs of steps of these lengths are tried too. */
const RUNS = [10, 6];
/** Where more steps than this have led to no good rule, smaller groups will only give coincidences. */
const FEW_STEPS = 4;
/** The words of a problem say more of its kind than any other trait. */
const WORDS_WEIGHT = 4;
/** Outputs that differ by more leaves are lists, in which every element is evidence for one program. */
const LIST_SPREAD = 4;

/** The likeliest first. A quick search is only of groups with the step in them. */
export function groupsFor(step: Step, standing: Standing, effort: Effort): Group[] {
  const { steps, sample, weak, strong } = standing;
  const isQuick = effort < 2;
  const isLost = strong.length === 0 && sample.length > FEW_STEPS && step.foci.length === 0;
  const ofRules = withRules(step, standing, isLost);
  const sharing = byTraits(step, sample, isQuick);
  // Fields of one kind that share a program have shown it at less effort.
  const ownField = sample.filter(({ target }) => target === step.target);
  const groups = [
    !isQuick && ownField.length < sample.length && !repetitionOf(step).rows ? ownField : undefined,
    isDivided(standing) ? undefined : sample,
    sharing[0],
    withSkill(step, standing),
    isQuick ? ofRules[0] : undefined,
    weak,
    sharing[1],
    ...runsOf(steps),
    ofRules[1],
    sharing[2],
    isQuick ? steps.slice(-2) : undefined,
    ofRules[2],
    ...sharing.slice(3),
  ];
  const isWorthTrying = (group: Group | undefined): group is Group =>
    group !== undefined &&
    (effort === 0 ? !mixesRules(group, strong) : skillsIn(group) < 2) &&
    !(isLost && group.length < FEW_STEPS - 1);
  return [
    ...new Map(
      groups.filter(isWorthTrying).map((group) => [group.map(({ position }) => position).join(), group]),
    ).values(),
  ];
}

/** The step with those of each rule, the most like it first. */
function withRules(step: Step, { chosen }: Standing, isLost: boolean): Group[] {
  const own = traitsOf(step);
  const likeness = (other: Step): number =>
    sumOf([...traitsOf(other)], ([trait, value]) =>
      own.get(trait) !== value ? 0 : trait.includes('words') ? WORDS_WEIGHT : 1,
    );
  return [...chosen]
    .filter(([each, steps]) => !each.choice && !steps.includes(step) && !(isLost && each.margin(steps) < 0))
    .map(([, steps]) => ({ group: [...steps, step], likeness: Math.max(...steps.slice(-3).map(likeness)) }))
    .sort((a, b) => b.likeness - a.likeness || b.group.length - a.group.length)
    .map(({ group }) => group);
}

/** A trait that makes a few groups, all large, is likeliest to mark kinds of problem. So are its words, and then its field. */
function byTraits(step: Step, sample: Group, isQuick: boolean): Group[] {
  const standingOf = ({ trait, groups }: Division): number => {
    if (trait === 'field') return repetitionOf(step).rows ? -1 : 2;
    return trait.includes('words') && 2 * groups.length <= sample.length + 2 ? 3 : 0;
  };
  const merit = (division: Division): number =>
    standingOf(division) + Math.min(...division.groups.map(({ length }) => length), FEW_STEPS) / division.groups.length;
  return divisionsOf(sample)
    .sort((a, b) => merit(b) - merit(a))
    .flatMap(({ groups }) =>
      isQuick ? groups.filter((group) => group.includes(step)) : groups.sort((a, b) => b.length - a.length),
    );
}

/** The steps of the rules that the teacher has given this step's name. */
function withSkill(step: Step, { chosen, sample }: Standing): Group | undefined {
  const { skill } = step.example;
  if (!skill) return undefined;
  const named = [...chosen.values(), [step]]
    .filter((steps) => steps.some(({ example }) => example.skill === skill))
    .flat();
  return sample.filter((each) => named.includes(each));
}

/** The latest whole run of each length, soon after it has ended. */
function runsOf(steps: Group): Group[] {
  return RUNS.flatMap((size) => {
    const since = steps.length % size;
    const run = steps.slice(0, steps.length - since).slice(-size);
    return since < size / 2 && run.length === size ? [run] : [];
  });
}

/** Once several rules have proved themselves, or the teacher has named several skills, one program for all is out of the question. */
function isDivided({ chosen, strong, sample, isFailing }: Standing): boolean {
  return (!isFailing && countOf(strong, (each) => chosen.get(each)!.length > 2) > 2) || skillsIn(sample) > 1;
}

/** The steps of two good rules were glanced at together when the second was made. */
function mixesRules(group: Group, strong: readonly Hypothesis[]): boolean {
  const owners = group.map((step) => strong.filter((each) => each.explains(step))).filter(({ length }) => length === 1);
  return distinct(owners.flat()).length > 1;
}

function skillsIn(group: Group): number {
  return distinct(group.flatMap(({ example }) => example.skill ?? [])).length;
}

/** What a program could save on each of the numbers or words in which these steps differ. */
export function evidenceOf(steps: Group): number {
  const all = steps.map(({ scene, output }) => scene.reader.read(output).leaves);
  const lengths = all.map(({ length }) => length);
  if (Math.max(...lengths) - Math.min(...lengths) > LIST_SPREAD) return evidenceIn(steps.map(({ output }) => output));
  const varying = all.map((leaves) =>
    leaves.filter(({ text }) => !all.every((others) => others.some((other) => other.text === text))),
  );
  return evidenceIn(varying.map((leaves) => bestOf(leaves, ({ text }) => textBits(text))?.text ?? ''));
}
