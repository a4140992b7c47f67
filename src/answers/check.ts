// Judges a typed answer against its key, as a teacher would. It is no part of any learner.
//
// 1. Both are put into plain typing. A move, such as `subtract 4`, is judged by what it does.
// 2. The currency and unit come off. What is left is read as mathematics, or else as words.
// 3. The key's form is right. The key's value in another form, or with no unit, is "not yet". All else is wrong.
// 4. Where the key only respells something on the sheet, that spelling is the task, and nothing else is right.
import { lettersIn, parseExpression } from './expression.ts';
import { checkMathematics } from './mathematics.ts';
import { checkMove, isMove } from './moves.ts';
import { plainText, squeezed, typedText } from './plain.ts';
import { readQuantity } from './units.ts';
import { evaluate, near } from './value.ts';
import { type Judgement, notYet, RIGHT, type Setting, WRONG } from './verdict.ts';
import { checkWords } from './words.ts';

export type { Judgement, Setting };

const DECIMAL_COMMA = /^[^\d([{]*\d[\d. ]*,(\d{1,2}|\d{4,})[^\d,]*$/;
/** A name for the answer, as in `area = 12` or `f'(x) = 2x`. */
const LABEL = /^\p{L}(?:[\p{L}\d']+|(?=\())(?:\(\p{L}\))? ?= ?/u;
const UNREADABLE = notYet('I cannot read that. Check the brackets and signs, and write numbers in digits.');

export function checkAnswer(key: string, typed: string, setting: Setting = {}): Judgement {
  if (typedText(key) === typedText(typed)) return RIGHT;
  const judgement = checkLetterCase(plainText(key), plainText(typed), setting);
  if (judgement !== RIGHT) return judgement;
  const spelling = (text: string): string => squeezed(plainText(text));
  const respells = (text: string): boolean =>
    !isMove(key) &&
    !/=/.test(text) &&
    spelling(text).replace(/\p{Sc}/gu, '') !== spelling(key).replace(/\p{Sc}/gu, '') &&
    checkLetterCase(plainText(key), plainText(text), { others: setting.others }) === RIGHT;
  if (!setting.exact && (spelling(key) === spelling(typed) || !setting.seen?.some(respells))) return RIGHT;
  return notYet('Nearly. How it is written matters in this step, so look at it again.');
}

/** Capitals count where the box's keys use both cases of some letter, as `Aa` and `CO`, `Co` do. */
function checkLetterCase(key: string, typed: string, setting: Setting): Judgement {
  const others = (setting.others ?? []).map(plainText);
  const asWritten = checkPlain(key, typed, { ...setting, others });
  const { unit } = readQuantity(key);
  if (asWritten === RIGHT || (unit && /M/.test(unit + typed))) return asWritten;
  const lower = (text: string): string => text.toLowerCase();
  const folded = checkPlain(unit ? key : lower(key), lower(typed), { ...setting, others: others.map(lower) });
  if (folded !== RIGHT) return folded === WRONG ? asWritten : folded;
  if (others.includes(typed)) return WRONG;
  const words = [key, ...others].flatMap((text) => (text.includes(' ') ? [] : lettersIn(text)));
  const letters = new Set(words.join(''));
  const both = [...letters].some((letter) => letter !== lower(letter) && letters.has(lower(letter)));
  // Phones and shift keys change the case of all the letters, or of the first. Any other change is meant.
  const isMeant =
    ![lower(typed), typed.toUpperCase()].includes(typed) &&
    squeezed(typed).slice(1) !== lower(squeezed(typed).slice(1)) &&
    /\p{Lu}/u.test(key);
  return both || isMeant || /\p{Lu}\p{Ll}?\d*\p{Lu}\p{Ll}|\p{Ll}\d*\p{Lu}/u.test(key)
    ? notYet('Nearly. Check your capital letters.')
    : RIGHT;
}

function checkPlain(key: string, typed: string, setting: Setting): Judgement {
  if (squeezed(key) === squeezed(typed)) return RIGHT;
  if (isMove(key)) return checkMove(key, typed, setting);
  const wanted = readQuantity(key);
  const comma = hasDecimalComma(key, setting);
  const expression = isMathematics(wanted.amount, setting) && parseExpression(withPlainNumbers(wanted.amount, comma));
  if (!expression) return checkWords(key, typed, setting);

  const hasLetters = lettersIn(wanted.amount).length > 0;
  const isValue = expression.kind !== 'relation' && expression.kind !== 'list';
  const answer = (isValue ? typed.replace(LABEL, '') : typed).replace(/^= ?|(?<=[\d\p{L})])\.$/gu, '');
  const [, name = '', rest = ''] = /^(\p{L} ?= ?(?!.*=))?(.*)$/su.exec(answer)!;
  const given = readQuantity(rest, wanted.unit !== '');
  const amount = hasLetters || (!wanted.unit && /^\p{L}\d?$/u.test(given.unit)) ? answer : name + given.amount;
  const isList = expression.kind === 'list';
  const commaHere = !isList && (DECIMAL_COMMA.test(amount) || (comma && amount.includes(',')));
  let spelled = isList ? amount : withPlainNumbers(amount, commaHere);
  if (!/x/i.test(key)) spelled = spelled.replace(/(?<=[\d)!]) ?x ?(?=[\d(]|sqrt)/gi, '*');
  if (!/\*/.test(key) && key.includes('°')) spelled = spelled.replace(/(sin|cos|tan) ?(\(?[\d.]+)(?![\d.°])/g, '$1$2°');
  const read = parseExpression(spelled);
  if (!read) return /^[\dA-Za-z]*\d[A-Za-z]+\d[\dA-Za-z]*$/.test(typed) ? WRONG : UNREADABLE;

  const judgement = checkMathematics(expression, read, setting);
  if (
    judgement === WRONG &&
    key.includes('{') &&
    !typed.includes('(') &&
    withoutBrackets(key) === withoutBrackets(typed)
  ) {
    return notYet('Put brackets round all that belongs in a power, a root or a fraction.');
  }
  if (hasLetters) return judgement;
  const scale = (unit: string): number => (unit === '%' ? 0.01 : 1);
  const [a, b] = [evaluate(expression) * scale(wanted.unit), evaluate(read) * scale(given.unit)];
  if (scale(wanted.unit) !== scale(given.unit) && near(a, b) && !(wanted.unit && given.unit)) {
    return notYet(`That has the right value. Now write it ${wanted.unit ? 'as a percentage' : 'without the % sign'}.`);
  }
  if (judgement === WRONG || (wanted.currency && given.currency && wanted.currency !== given.currency)) return WRONG;
  if (wanted.unit === given.unit) return judgement;
  if (!given.unit) return judgement === RIGHT ? notYet('The number is right. Now add its unit.') : judgement;
  return wanted.unit ? WRONG : notYet('Write just the number here, with no unit.');
}

/** `2F` and `stwym` are not products: their letters cannot change places, and the 1 of `1F` cannot go. */
function isMathematics(text: string, { seen = [] }: Setting): boolean {
  const runs = lettersIn(text);
  if (runs.length === 0) return true;
  const hasNumber = /\d/.test(text);
  if (runs.some((run) => run.length > (hasNumber ? 3 : 2) || /\p{Lu}./u.test(run))) return false;
  if (/[-+*/÷^=<>]|sqrt|(frac|log|ln|sin|cos|tan) ?[_({]/.test(text) || /^[\d. ]*[x-z]+$/.test(text))
    return !/(^| )\p{L}{2,} /u.test(text.replace(/\b(or|and)\b/g, ','));
  const isVariable = (letter: string): boolean => seen.some((each) => /[-+*^(]/.test(each) && each.includes(letter));
  // Letters up to f may be digits.
  return /^[\d. ]+[a-z]+$/.test(text) && /[g-z]/.test(text) && [...runs.join('')].every(isVariable);
}

/** `3,5` alone might be two numbers. With a unit or a currency, here or elsewhere on the sheet, it is one. */
function hasDecimalComma(key: string, { others = [], seen = [] }: Setting): boolean {
  return [key, ...others, ...seen].some((text) => {
    const { unit, currency } = DECIMAL_COMMA.test(text) ? readQuantity(text) : { unit: '', currency: '' };
    return unit !== '' || currency !== '';
  });
}

/** Takes out the marks that group digits, and makes the decimal mark a point. */
function withPlainNumbers(text: string, decimalComma: boolean): string {
  if (/^[([{].*,.*[)\]}]$/.test(text) && !/, /.test(text)) return text;
  const grouped = decimalComma
    ? /(?<![\d.,])[1-9]\d{0,2}(?:[. ]\d{3})+(?![\d/])/g
    : /(?<![\d.])[1-9]\d{0,2}(?:[, ]\d{3})+(?![\d]|(?<= \d{3})\/)/g;
  const whole = text.replace(grouped, (number) => number.replace(/\D/g, ''));
  return decimalComma ? whole.replace(/(?<=\d),(?=\d)/g, '.') : whole;
}

function withoutBrackets(text: string): string {
  return text.replace(/frac ?\{([^{}]*)\}\{([^{}]*)\}/g, '$1/$2').replace(/[(){} ]/g, '');
}
