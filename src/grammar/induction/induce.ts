/**
 * Induces a notation from strings alone, from the smallest parts up: numerals and signs, then words and enclosures,
 * then the ranks of the separators, and from the trees that those give, the forms of ratios, terms and lists.
 */
import { distinct, groupBy } from '../../base/counting.ts';
import type { ParseNode } from '../notation.ts';
import { extendWordedEnclosures, induceEnclosures, inducePrefixes, induceWordedEnclosures } from './brackets.ts';
import { induceBareUnits, induceCountings, inducePower, induceRatios } from './countings.ts';
import { unspaced } from './forms.ts';
import { type Leaf, scanner } from './leaves.ts';
import { alternatingLetters } from './letter-classes.ts';
import { induceNumerals, induceSigns } from './numerals.ts';
import { SCHOOLING } from './schooling.ts';
import { rankSeparators } from './separators.ts';
import { BLANK, type Syntax } from './syntax.ts';
import { parseTree } from './tree.ts';

/** Longer strings are prose, which shows no more of a notation than its start does. */
const MOST_CHARACTERS = 300;
/** Strings that differ only in their digits say the same, except about ratios, which need a few. */
const ALIKE = 8;
const MOST_STRINGS = 100;

let school: Syntax | undefined;

/** What a student knows of notation before its first problem. */
export function schoolSyntax(): Syntax {
  school ??= { ...induceSyntax(SCHOOLING, BLANK), usage: BLANK.usage };
  return school;
}

/** `fields` has the strings that each kind of field has held. Where they say nothing, the result is as `base`. */
export function induceSyntax(fields: readonly (readonly string[])[], base: Syntax): Syntax {
  const all = [...new Set(fields.flat())].map((text) => text.slice(0, MOST_CHARACTERS));
  const { groupsDigits, ...numerals } = induceNumerals(all, base);
  let syntax: Syntax = {
    ...base,
    ...numerals,
    signs: induceSigns(fields, base),
    usage: { ...base.usage, groupsDigits },
  };

  const shapes = [
    ...groupBy(
      all.filter((text) => !/^(?:\p{L}+|\d+)$/u.test(text)),
      (text) => text.replace(/\d+/g, '0'),
    ).values(),
  ];
  const strings = [...Array(ALIKE).keys()]
    .flatMap((nth) => shapes.flatMap((alike) => alike[nth] ?? []))
    .slice(0, MOST_STRINGS);
  let scanned = strings.map(scanner(syntax));
  const extend = <Key extends 'prefixes' | 'enclosures'>(
    key: Key,
    find: (strings: (readonly Leaf[])[]) => Syntax[Key],
  ): void => {
    const found = find(scanned);
    if (found.length === 0) return;
    syntax = { ...syntax, [key]: [...syntax[key], ...found] };
    scanned = strings.map(scanner(syntax));
  };
  extend('prefixes', inducePrefixes);
  extend('enclosures', (leaves) => extendWordedEnclosures(leaves, syntax));
  extend('enclosures', (leaves) => induceEnclosures(leaves, syntax));
  extend('enclosures', induceWordedEnclosures);

  const parsed = (binding: readonly string[]): ParseNode[] => {
    syntax = { ...syntax, separators: rankSeparators(scanned, { ...syntax, separators: base.separators }, binding) };
    return strings.map((text, i) => parseTree(text, scanned[i]!, syntax));
  };
  let trees = parsed([]);
  const ratios = induceRatios(trees, base);
  const binding = ratios.filter((form) => !base.ratios.includes(form)).map((form) => unspaced(form).slice(1, -1));
  if (binding.length > 0) trees = parsed(binding);
  const usage = { ...syntax.usage, writesRatios: ratios.length > 0, bareUnits: induceBareUnits(scanned, syntax) };
  syntax = { ...syntax, usage, ratios: distinct([...ratios, ...base.ratios]) };
  return {
    ...syntax,
    countings: induceCountings(trees, syntax, base),
    power: inducePower(scanned, syntax) ?? base.power,
    vowels: base.vowels || alternatingLetters(all.filter((text) => /^\p{L}+$/u.test(text))),
  };
}
