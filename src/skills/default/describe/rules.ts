import { commonest, distinct, tally } from '../../../base/counting.ts';
import type { Example, RuleDescription } from '../../learner.ts';
import { operatorName } from '../language/language.ts';
import { FILLED } from '../language/logic.ts';
import { FIELD, isPlace, locate, placesIn } from '../language/places.ts';
import { printFormula } from '../language/print.ts';
import { call, evaluate, type Program, partsOf, type Scope } from '../language/program.ts';
import { conditionChance } from '../propose.ts';
import type { Rule } from '../rule.ts';
import type { Scene } from '../scene.ts';
import { scopesAt } from '../where.ts';
import { isCopied } from './hint.ts';
import { isRead } from './parts.ts';
import { piecesOf } from './pieces.ts';
import { inReadingOrder, inWords } from './wording.ts';

/** What descriptions are drawn from. */
export interface Memory {
  readonly examples: readonly Example[];
  readonly rules: readonly Rule[];
  sceneOf(example: Example): Scene;
}

const MOST_CONSULTED = 12;
const FEW = 6;
const MOST_LISTED = 6;
const LONGEST_NAME = 24;

function consulted(rule: Rule, { examples }: Memory): Example[] {
  return distinct([...rule.examples.slice(0, MOST_CONSULTED), ...rule.examples.slice(-MOST_CONSULTED)]).map(
    (at) => examples[at]!,
  );
}

/** The scopes of a few of a rule's examples. */
export function someScopes(rule: Rule, memory: Memory): Scope[] {
  return rule.examples.slice(0, FEW).map((at) => scopeOf(rule, memory.examples[at]!, memory));
}

function scopeOf(rule: Rule, example: Example, memory: Memory): Scope {
  const scene = memory.sceneOf(example);
  const place = { scene, target: scene.layout.find(example.action.selection) };
  return scopesAt(place, rule.choice).find((scope) => evaluate(rule.program, scope) === example.action.input) ?? place;
}

/**
 * The teacher's name for the skill: that of the examples in the same field that meet the same clause, where there are any.
 * Without one, the field and what is done there.
 */
export function skillName(rule: Rule, memory: Memory, scope?: Scope): string {
  const id = scope?.scene.state[scope.target]?.id;
  const named = rule.examples
    .map((at) => memory.examples[at]!)
    .filter(({ skill }) => skill !== undefined)
    .slice(0, 2 * MOST_CONSULTED);
  const clauseOf = (at: Scope): number =>
    rule.clauses.findIndex((clause) => conditionChance({ ...rule, clauses: [clause] }, at) > 1 / 2);
  const here = named.filter(({ action }) => action.selection === id);
  const near = here.length > 0 ? here : named;
  const isMixed = scope && rule.clauses.length > 1 && distinct(near.map(({ skill }) => skill)).length > 1;
  const alike = isMixed ? near.filter((example) => clauseOf(scopeOf(rule, example, memory)) === clauseOf(scope)) : [];
  const [label] = commonest(tally((alike.length > 0 ? alike : near).map(({ skill }) => skill!)));
  if (label) return label[0];
  const ids = rule.places.map((place) => place.id);
  if (isButton(rule, memory)) return ids[0]!;
  const stems = distinct(ids.map((each) => each.replace(/\d+/g, '').trim()));
  return `${(stems.length === ids.length ? ids : stems).toSorted().join('/')} ${doing(rule.program)}`;
}

function doing(program: Program): string {
  const parts = partsOf(program);
  const word = [program, ...parts.filter(({ construct }) => construct.name === '&').flatMap(({ args }) => args)].find(
    ({ value }) => typeof value === 'string' && (/\p{L}{3}/u.test(value) || parts.length === 1),
  );
  const work = parts.find(
    (part) =>
      part.args.length > 0 &&
      !isRead(part) &&
      !/^(&|SPELL|TEXT|JOIN|TERM|APPEND)$/.test(part.construct.name) &&
      parts.every((other) => !(isRead(other) && other.args.includes(part))),
  );
  const ending = program.construct.name === '&' ? program.args[1]!.value : undefined;
  if (word && String(word.value).length < LONGEST_NAME) return String(word.value).trim();
  if (work) return operatorName(work.construct);
  return /^\p{L}+$/u.test(String(ending ?? '')) ? String(ending) : 'copy';
}

function isButton({ examples: [first] }: Rule, memory: Memory): boolean {
  const { state, action } = memory.examples[first!]!;
  return state.some(({ id, type }) => id === action.selection && type === 'Button');
}

/** A program with the fields that are always the same one named outright. */
function withNames(program: Program, scopes: readonly Scope[]): Program {
  const [id, ...others] = isPlace(program)
    ? distinct(scopes.map((scope) => scope.scene.state[locate(program, scope)]?.id))
    : [];
  if (id !== undefined && others.length === 0) return call(FIELD, id);
  return program.args.length === 0 || isPlace(program)
    ? program
    : { construct: program.construct, args: program.args.map((arg) => withNames(arg, scopes)) };
}

/** Whether a program only reads a value, and yet some example has other numbers in it, as 3/4 has for 6/8. */
function simplifies(program: Program, scopes: readonly Scope[]): boolean {
  const [piece, other] = piecesOf(program);
  return typeof piece === 'object' && !other && isRead(piece) && scopes.some((scope) => !isCopied(piece, scope));
}

export function describeRule(rule: Rule, memory: Memory): RuleDescription {
  const scopes = consulted(rule, memory).map((example) => scopeOf(rule, example, memory));
  const say = (program: Program): string => inWords(program, scopes);
  const presses = isButton(rule, memory);
  const ids = rule.places.map(({ id }) => id);
  const clauses = distinct(rule.clauses.map(([best]) => best!.tests.map(say).join('\n'))).map((clause) =>
    clause.split('\n').filter(Boolean),
  );
  const tested = clauses.flat();
  const givenWay = memory.rules
    .filter(({ id }) => rule.yieldsTo.includes(id))
    .map((other) => `"${skillName(other, memory)}"`);
  return {
    id: rule.id,
    skill: skillName(rule, memory),
    where: [
      `${presses ? 'at' : 'write in'} ${ids.slice(0, MOST_LISTED).join(', ')}${ids.length > 1 && rule.transfer > 1 / 2 ? ' and boxes like them' : ''}`,
      ...(rule.choice ? [`choose any term of ${rule.choice.among.map(say).join(' or ')}`] : []),
      ...distinct(placesIn(rule.program).map((place) => `look at ${say(place)}`)),
    ],
    when: [
      ...(clauses.length === 1
        ? tested
        : clauses.map((tests, i) => `${i === 0 ? 'either' : 'or'} ${tests.join(' and ') || 'always'}`)),
      ...(givenWay.length > 0
        ? [`otherwise: not where ${distinct(givenWay).slice(0, MOST_LISTED).join(' or ')} applies`]
        : []),
      ...(presses ? ['no other step is due'] : []),
    ],
    how: presses
      ? 'press it'
      : `write ${say(rule.program)}${simplifies(rule.program, scopes) ? ' in its simplest form' : ''}`,
    ...(!presses && { formula: printFormula(withNames(inReadingOrder(rule.program, scopes[0]!), scopes)) }),
    examples: rule.examples,
    counterexamples: rule.counterexamples,
    untested: distinct(
      rule.assumptions
        .filter(({ kind, test }) => kind !== 'focus' && !(presses && test.construct === FILLED))
        .map(({ test }) => say(test)),
    )
      .filter((text) => !tested.includes(text))
      .slice(0, MOST_LISTED),
  };
}
