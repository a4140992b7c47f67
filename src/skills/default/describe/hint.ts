/**
 * How to take one step, in sentences for a pupil, or nothing where a rule cannot be put simply.
 *
 * 1. What the rule writes is cut into pieces. Those that must be worked out are blanks, and the rest are the answer's form.
 * 2. Each blank gets a sentence. A named result inside a calculation is stated first, so that no sentence nests.
 * 3. A rule that always writes the same says instead what its choice depends on.
 */
import { HOLE } from '../../../grammar/induction/forms.ts';
import { EMPTY, EXISTS, FILLED, MISSING } from '../language/logic.ts';
import { scopesOver } from '../language/loops.ts';
import { QUANTITY, VALUE } from '../language/nodes.ts';
import { COLUMN, HERE, isPlace, ROW } from '../language/places.ts';
import { evaluate, type Program, partsOf, type Scope, type Value } from '../language/program.ts';
import { JOIN, SURD, TEXT } from '../language/writing.ts';
import type { Rule } from '../rule.ts';
import { isElement } from './idioms.ts';
import { branchTaken, elementsOf, instanceOf, isLoop, rewrittenIn } from './instance.ts';
import { isRead, partsRead, textAt } from './parts.ts';
import { blanksIn, formOf, type Piece, piecesOf } from './pieces.ts';
import { inReadingOrder, isCalculation, rounding, say, valueInWords } from './wording.ts';

/** Past any of these, a hint describes a program and would not help a child. */
const MOST = { characters: 240, sentences: 5, operands: 9, tests: 2, decimals: 4 };
/** A piece that was the same in this many examples is wording, wherever the rule gets it from. */
const FEWEST_ALIKE = 3;

const VERB = /^(Work|Find|Give|Rewrite|Simplify)/;
/** A blank with a word's ending. One letter that may be a variable is not that. */
const AFFIX = /^□(?![xyzπ]$)\p{Ll}+$/u;
const NUMERAL = /^-?[\d.]+$/;

/** `rules` are all that write in the field, and `earlier` the scopes of some of the rule's own examples. */
export function hintFor(
  rule: Rule,
  scope: Scope,
  rules: readonly Rule[],
  earlier: readonly Scope[],
): string | undefined {
  const isWording = (piece: Program): boolean =>
    earlier.length >= FEWEST_ALIKE && earlier.every((other) => evaluate(piece, other) === evaluate(piece, scope));
  const piecesIn = (program: Program): Piece[] =>
    piecesOf(program).flatMap((piece) => {
      if (typeof piece === 'string') return piece;
      const branch = branchTaken(piece, scope);
      return branch ? piecesIn(branch) : isWording(piece) ? textOf(piece, scope) : instanceOf(piece, scope);
    });
  const pieces = piecesIn(inReadingOrder(rule.program, scope));
  const sentences = blanksIn(pieces).length > 0 ? howToWrite(pieces, scope) : whatDecides([rule, ...rules], scope);
  const text = sentences.join(' ').replace(/"([^"]*)"/g, '“$1”');
  const isSimple = sentences.every(Boolean) && sentences.length <= MOST.sentences && text.length <= MOST.characters;
  return isSimple ? text : undefined;
}

function textOf(piece: Program, scope: Scope): string {
  return valueInWords(piece, scope)?.replace(/^"(.*)"$/s, '$1') ?? '';
}

/** Here and below, a sentence is empty where there is no simple one. */
function howToWrite(all: readonly Piece[], scope: Scope): string[] {
  const keeping = (isBlank: (piece: Program) => boolean): Piece[] =>
    all.map((piece) => (typeof piece === 'string' || isBlank(piece) ? piece : textOf(piece, scope)));
  const worked = keeping((piece) => !isCopied(piece, scope));
  if (blanksIn(worked).length > 0) {
    const [first, ...later] = blanksIn(worked).flatMap((piece) => stepsFor(piece, scope));
    const then = (sentence: string): string => sentence.replace(VERB, (verb) => `Then ${verb.toLowerCase()}`);
    return [first!, ...later.map(then), ...formSentence(formOf(worked))];
  }
  // All is copied. Numbers alone are left blank if there are any, so that the rest shows the form.
  const numbers = keeping((piece) => NUMERAL.test(textOf(piece, scope)));
  const copied = blanksIn(numbers).length > 0 ? numbers : all;
  const [form, [piece, other]] = [formOf(copied), blanksIn(copied)];
  const shape = formSentence(form);
  if (shape.length > 0 && !AFFIX.test(form))
    return [...shape, `Fill in the blank${other ? 's' : ''} from what you looked at.`];
  if (copied === numbers && !isWritten(piece!, scope)) return [''];
  if (copied === numbers) return ['There is nothing to work out. Copy the number, with any minus sign.', ...shape];
  return [...(isPlace(piece!) ? [`Copy ${valueInWords(piece!, scope)}.`] : stepsFor(piece!, scope)), ...shape];
}

/** Whether a piece stands on the sheet as it is to be written. */
export function isCopied(piece: Program, scope: Scope): boolean {
  const value = textOf(piece, scope);
  const sources = partsRead(piece, scope).map((part) => textAt(part, scope));
  if (!isRead(piece)) return /\p{L}/u.test(value) && !isLoop(piece) && sources.some((source) => source.includes(value));
  const numerals = (text: string): string[] => text.match(/\d+/g) ?? [];
  const [source = ''] = sources;
  // A ratio is read for its value, which may be written more simply.
  const isRatio = [VALUE, QUANTITY].includes(piece.construct) && scope.scene.reader.read(source).numerals.length > 1;
  return !isRatio || numerals(value).every((numeral) => numerals(source).includes(numeral));
}

/** An unwritten 1 or 0 is read, but is not there to copy. */
function isWritten(number: Program, scope: Scope): boolean {
  const size = Math.abs(Number(textOf(number, scope)));
  return partsRead(number, scope)
    .flatMap((part) => scope.scene.reader.read(textAt(part, scope)).numbers)
    .some((each) => Math.abs(each) === size);
}

function formSentence(form: string): string[] {
  const [before, after, ...others] = form.replace(/^\$(.*)\$$/s, '$1').split(HOLE) as [string, string];
  if (others.length === 0) {
    // The checker asks for neither a currency sign nor the sentence round an answer.
    if (/^\p{Sc}?$/u.test(before + after) || /(\p{L}{2,} +){2}/u.test(before + after)) return [];
    if (AFFIX.test(form)) return [`Then put "${after}" on the end.`];
  }
  return [`Your answer should look like "${form.replace(/\+( ?)-/g, '-$1')}".`];
}

function stepsFor(piece: Program, scope: Scope): string[] {
  const { construct, args } = piece;
  const rewritten = rewrittenIn(piece, scope)?.text;
  if (rewritten !== undefined) {
    const rest = rewritten === evaluate(args[0]!, scope) ? '' : ' first, and keep the rest as it is';
    return [`Work out "${rewritten}"${rest}.`];
  }
  if (construct.name === 'MAP' && !isElement(args[1]!)) return byExample(piece, scope);
  if (construct === JOIN || construct.name === 'MAP') return stepsFor(args[0]!, scope);
  const elements = isRead(piece) ? undefined : elementsOf(piece, scope);
  if (elements) return elements.flatMap((element) => stepsFor(element, scope));

  const core = construct.words === '{0}' && !isRead(piece) ? args[0]! : piece;
  const manner = construct === SURD ? '. Give the exact value, in its simplest form' : rounding(piece);
  if (isRead(core) && core.construct.output !== 'text') return [respelling(piece, manner, scope)];
  if (core.construct.name.startsWith('FOLD')) return [`Work out ${valueInWords(core.args[0]!, scope)}${manner}.`];
  if (partsOf(core).filter(isCalculation).length >= MOST.operands) return [''];
  const { facts, text } = unnested(core, scope);
  // A page typesets what is quoted.
  if (isCalculation(core)) return [...facts, `Work out ${/[\p{L}^√²!|]/u.test(text) ? `"${text}"` : text}${manner}.`];
  const verb = /^(the|how|those|all|letter|entry|what) /.test(text)
    ? 'Find'
    : text.startsWith('"')
      ? 'Rewrite'
      : 'Give';
  return [...facts, `${verb} ${text}${manner}.`];
}

/** A piece that has the value of something on the sheet, and is written in another way. */
function respelling(piece: Program, manner: string, scope: Scope): string {
  const [source, other] = partsRead(piece, scope).map((part) => textAt(part, scope));
  if (source === undefined || other !== undefined) return '';
  if (manner) return `Give "${source}"${manner}.`;
  if (piece.construct !== TEXT) return `Simplify "${source}".`;
  return scope.scene.reader.read(source).numerals.length > 1 ? `Rewrite "${source}" as a decimal.` : '';
}

/** A program's words with each named result inside it replaced by its value, and a sentence that states each. */
function unnested(core: Program, scope: Scope): { facts: string[]; text: string } {
  const facts = new Map<Program, string>();
  const words = (whole: Program): string =>
    say(whole, [scope], (part) => {
      if (part === whole) return undefined;
      const value = valueInWords(part, scope);
      if (isRead(part)) return value;
      if (isCalculation(part) || part.construct.words === '{0}') return undefined;
      const isPlain = value && !new RegExp(`\\.\\d{${MOST.decimals + 1}}`).test(value) && !isLoop(part);
      const verb = /^(numbers|texts)$/.test(part.construct.output) ? 'are' : 'is';
      const fact = isPlain ? `${words(part)} ${verb} ${value}.` : '';
      facts.set(
        part,
        fact.replace(/^\p{Ll}/u, (first) => first.toUpperCase()),
      );
      return value ?? '';
    });
  const text = words(core);
  return { facts: [...new Set(facts.values())], text };
}

/** What is done to each of a list, shown on the first. */
function byExample(loop: Program, scope: Scope): string[] {
  const [list, body] = loop.args as [Program, Program];
  const [first, second] = scopesOver(evaluate(list, scope) as Value[], scope, []);
  if (!first || !second) return [''];
  const element = partsOf(body).find(({ construct }) => construct.name.startsWith('EACH'));
  const noun =
    list.construct.name === 'CHARACTERS' ? 'letter' : list.construct.output.slice(0, -1).replace('text', 'part');
  const example = element && `The first, ${valueInWords(element, first)}, gives ${valueInWords(body, first)}.`;
  return [`Take one ${noun} at a time.`, example ?? ''];
}

/** The conditions of the first of the rules that has a few, and enough examples to bear them out. */
function whatDecides(rules: readonly Rule[], scope: Scope): string[] {
  // Beside a rule that works something out, a fixed answer is more likely a coincidence than a choice.
  if (rules.some(({ program }) => blanksIn(piecesOf(program)).length > 0)) return [''];
  const isAboutProblem = (test: Program): boolean =>
    !partsOf(test).some(({ construct }) => [FILLED, EMPTY, EXISTS, MISSING, HERE, ROW, COLUMN].includes(construct));
  const tests = rules
    .flatMap(({ examples, clauses: [clause, other] }) =>
      clause && !other && examples.length >= FEWEST_ALIKE ? [clause[0]!.tests] : [],
    )
    .map((all) => all.filter(isAboutProblem))
    .find(({ length }) => length > 0 && length <= MOST.tests);
  // A letter or word that is tested keeps its description, or the hint would ask whether "y" is "y".
  const isValue = (part: Program, test: Program): boolean =>
    isPlace(part) ? !test.args.includes(part) : isRead(part) && /^number/.test(part.construct.output);
  const words = tests
    ?.map((test) => instanceOf(inReadingOrder(test, scope), scope))
    .map((test) => say(test, [scope], (part) => (isValue(part, test) ? valueInWords(part, scope) : undefined)));
  return [words ? `The answer depends on whether ${words.join(' and ')}.` : ''];
}
