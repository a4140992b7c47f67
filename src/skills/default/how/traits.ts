import { distinct, groupBy } from '../../../base/counting.ts';
import { remembered } from '../../../base/memo.ts';
import type { Step } from '../history.ts';

export interface Division {
  readonly trait: string;
  readonly groups: Step[][];
}

const MOST_FIELDS = 4;
const MOST_WORDS = 24;

/** What kind of step this is, at a glance: its field, and the forms, words and marks that it looks at. */
export const traitsOf: (step: Step) => ReadonlyMap<string, string> = remembered((step) => {
  const { scene, target, foci, output } = step;
  const { layout, reader } = scene;
  const traits = new Map([['field', scene.state[target]!.id]]);
  const own = layout.places[target]!;
  const wordy = layout
    .around(target)
    .filter((field) => scene.isFilled(field) && /\D/.test(scene.value(field)) && scene.state[field]!.type !== 'Label');
  // What the problem gave may be further off than the working since.
  const given = layout.repeats(target)
    ? []
    : wordy.filter((field) => !step.visit.problem.accepted.has(scene.state[field]!.id));
  const worded = wordy.filter((field) => /\p{L}{3}/u.test(scene.value(field))).slice(0, 1);
  for (const field of distinct([
    ...foci,
    ...given.slice(0, MOST_FIELDS),
    ...wordy.slice(0, MOST_FIELDS / 2),
    ...worded,
  ])) {
    const { outline, leaves, words } = reader.read(scene.value(field));
    const { row, column, stem } = layout.places[field]!;
    const name = `${row - own.row} ${column === own.column ? '' : stem}`;
    if (layout.repeats(field) && own.row - row > 1) continue;
    traits.set(`words ${name}`, words.filter(({ length }) => length > 1).join());
    traits.set(`form ${name}`, outline);
    for (const { kind, text } of leaves.slice(0, MOST_WORDS))
      if (kind === 'word' || kind === 'mark') traits.set(`has ${name} ${text}`, 'yes');
  }
  const { outline, words } = reader.read(output);
  return traits.set('output words', words.filter(({ length }) => length > 2).join()).set('output', outline);
});

/** For each trait that divides the steps, the groups that it makes. Those that divide them alike count once. */
export function divisionsOf(steps: readonly Step[]): Division[] {
  const traits = distinct(steps.flatMap((step) => [...traitsOf(step).keys()]));
  const divisions = traits.map((trait) => ({
    trait,
    groups: [...groupBy(steps, (step) => traitsOf(step).get(trait)).values()],
  }));
  const keyOf = ({ trait, groups }: Division): string =>
    groups.map((group) => group.map(({ position }) => position)).join('|') + trait.startsWith('output');
  return [...groupBy(divisions, keyOf).values()].flatMap(([first]) => (first!.groups.length > 1 ? first! : []));
}
