// Names skills after what their steps share.
import { addTo, commonest } from '../../base/counting.ts';
import type { Feature } from './features.ts';
import type { Kind, Label } from './kinds.ts';
import type { Skill } from './search.ts';

/** A rule's name lists this many of its fields. */
const FIELDS_NAMED = 3;
const AND = new Intl.ListFormat('en-GB');

/** In DataShop's tables, two tildes would make two skills of one. */
export function skillName(text: string): string {
  return text.replace(/~+/g, '~');
}

/** The kinds that one rule takes, by their outline or their fields. `outlines` holds that for every kind. */
export function nameOfRule(
  members: readonly number[],
  kinds: readonly Kind[],
  labels: readonly Label[],
  outlines: readonly string[],
): string {
  const sizes = new Map<string, number>();
  for (const kind of members) addTo(sizes, outlines[kind]!, kinds[kind]!.steps);
  const listed = commonest(sizes).slice(0, kinds[0]!.problem === undefined ? 1 : FIELDS_NAMED);
  const taken = new Set(members);
  const names = listed.map(([outline]) => {
    const own = members.filter((kind) => outlines[kind] === outline);
    const others = [...outlines.keys()].filter((kind) => outlines[kind] === outline && !taken.has(kind));
    if (others.length === 0) return outline;
    // Other rules fill this field too, so the problems must tell them apart.
    const types = new Set(own.map((kind) => labels[kind]!.type));
    return types.has(undefined) || others.some((kind) => types.has(labels[kind]!.type))
      ? `${outline} in problems such as ${kinds[own[0]!]!.problem}`
      : `${outline} in ${AND.format([...types].sort() as string[])} problems`;
  });
  return sizes.size > names.length ? `${names.join(', ')}, and steps worked the same way` : AND.format(names);
}

/** A skill is named after its start and the features that set it apart. What a split left behind is "the rest". */
export function nameOfSkill({ conditions }: Skill, start: string, features: readonly Feature[]): string {
  const held = conditions.flatMap(({ feature, holds }) => (holds ? features[feature]!.text : []));
  const where = held.length > 0 ? `, where the step ${AND.format(held)}` : '';
  return start + skillName(where) + (conditions.at(-1)?.holds === false ? ' (the rest)' : '');
}

/** The steps of a skill, exactly. */
export function define({ conditions }: Skill, start: string, features: readonly Feature[]): string {
  const tests = conditions.map(
    ({ feature, holds }) => `${holds ? 'if' : 'unless'} the step ${features[feature]!.text}`,
  );
  return [start, ...tests].join('; ');
}
