/** Where a teacher has shorter words for constructs together than for each of them alone. */
import { distinct } from '../../../base/counting.ts';
import { HOLE, NUMBER_HOLE } from '../../../grammar/induction/forms.ts';
import { MOD, ROUND } from '../language/arithmetic.ts';
import { AMOUNT, LIKE, TERM } from '../language/counted.ts';
import { ANY_LETTER, EITHER } from '../language/loops.ts';
import { OUTLINE } from '../language/nodes.ts';
import { COEFFICIENT, SUM_IN } from '../language/powers.ts';
import { call, evaluate, type Program, type Scope } from '../language/program.ts';

/** Words with a slot for each input, as a construct has them. */
interface Phrase {
  readonly words: string;
  readonly args: readonly Program[];
}

/** A comparison with a constant, by the construct that is compared. The slots are that construct's inputs. */
const TESTS: Readonly<Record<string, string>> = {
  'REPEATS = 0': '{0} has no like terms to combine',
  'REPEATS > 0': '{0} has like terms to combine',
  'REPEATS <> 0': '{0} has like terms to combine',
  'UNIT = ': '{0} is a plain number',
  'UNIT <> ': '{0} is not a plain number',
  'UNITS HAS ': '{0} is a plain number',
  'UNITS LACKS ': '{0} is not a plain number',
  'MOD = 0': '{0} is a multiple of {1}',
  'MOD <> 0': '{0} is not a multiple of {1}',
  'MOD > 0': '{0} is not a multiple of {1}',
};
const HOW_MANY: Readonly<Record<string, string>> = {
  '=': '',
  '<>': 'other than ',
  '>': 'more than ',
  '<': 'fewer than ',
  '>=': 'at least ',
  '<=': 'at most ',
};

export function phraseFor(program: Program, scopes: readonly Scope[]): Phrase {
  const { construct, args } = program;
  const test = construct.output === 'truth' && args[1]?.value !== undefined ? testPhrase(program) : undefined;
  return test ?? { words: wordsFor(program, scopes) ?? construct.words, args };
}

function testPhrase({ construct: { name }, args }: Program): Phrase | undefined {
  const [subject, { value }] = args as [Program, Program];
  const { construct, args: inner } = subject;
  const not = name === '=' ? '' : 'not ';
  const words = TESTS[`${construct.name} ${name} ${value}`];
  if (words) return { words, args: inner };
  if (!(name in HOW_MANY)) return undefined;
  if (construct === AMOUNT && inner[0]!.construct === LIKE && value === 0 && /^[<>]$/.test(name))
    return {
      words: `{0} is ${name === '>' ? 'positive' : 'negative'} and {1} has a term like it`,
      args: inner[0]!.args,
    };
  if (construct === OUTLINE)
    return { words: `{0} is ${not}of the form {1}`, args: [inner[0]!, { ...args[1]!, value: blanked(String(value)) }] };
  if (construct.name === 'SOUND') return { words: `{0} is ${not}${value}`, args };
  if (construct.name === 'AMOUNTOF' && inner[1]!.value === '' && value === 0 && /^(=|<>)$/.test(name))
    return { words: `{0} has ${not ? 'a' : 'no'} plain number`, args: inner };
  if (construct.id !== 'COUNT(terms)') return undefined;
  const terms = `${HOW_MANY[name]}${value} term${value === 1 ? '' : 's'}`;
  return inner[0]!.construct === LIKE
    ? { words: `{0} has ${terms} like one in {1}`, args: inner[0]!.args }
    : { words: `{0} has ${terms}`, args: inner };
}

function wordsFor({ construct, args }: Program, scopes: readonly Scope[]): string | undefined {
  const setting = args[1]?.value;
  if (construct === TERM && setting === '') return '{0}';
  if (construct === ROUND && typeof setting === 'number' && setting < 0) return `{0} to the nearest ${10 ** -setting}`;
  if (construct === MOD && setting === 10) return 'the ones digit of {0}';
  if (/^(AMOUNTOF|HOWMANY)$/.test(construct.name) && setting === '') return 'the plain number in {0}';
  if (construct.name === 'MAP' && isElement(args[1]!)) return '{0}';
  if (construct === SUM_IN || construct === COEFFICIENT) {
    const isOnly = scopes.every((scope) => evaluate(call(SUM_IN, args[0]!, 2), scope) === undefined);
    const sum = isOnly ? '{0}' : SUM_IN.words;
    const unit = args[2]?.value;
    const amount =
      unit === '' ? 'the plain number' : `the number in front of ${unit === ANY_LETTER ? 'the letter' : '{2}'}`;
    return construct === SUM_IN ? sum : `${amount} in ${sum}`;
  }
  if (!/^(REST|FRONT)\(text\)$/.test(construct.id)) return undefined;
  const ends = scopes.flatMap((scope) => {
    const text = evaluate(args[0]!, scope) as string | undefined;
    return (text && scope.scene.reader.read(text).tokens.at(construct.name === 'REST' ? 0 : -1)) || [];
  });
  const [end, other] = distinct(ends);
  return end !== undefined && other === undefined && !/[{}\d]/.test(end) ? `{0} without its "${end}"` : undefined;
}

/** Whether a loop's body only writes the element at hand. */
export function isElement({ construct, args }: Program): boolean {
  return construct.name === 'SPELL' ? isElement(args[0]!) : construct.name.startsWith('EACH');
}

/** The patterns of a rewrite, in the order in which they are tried. */
export function patternsIn(ranks: readonly string[]): string {
  const shown = (pattern: string): string => `"${blanked(pattern).replace(/(?<=[([{]) | (?=[)\]}])/g, '')}"`;
  return ranks.map((rank) => rank.split(EITHER).map(shown).join(' or ')).join(', or else ');
}

function blanked(form: string): string {
  return form.replaceAll('#', HOLE).replaceAll(NUMBER_HOLE, HOLE);
}
