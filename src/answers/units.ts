// Takes the currency sign and the unit off an answer. The input is `plainText`.
import { lettersIn } from './expression.ts';

export interface Quantity {
  readonly amount: string;
  readonly currency: string;
  /** In one spelling: `square feet` and `ft^(2)` are `ft2`. */
  readonly unit: string;
}

/** Each symbol, and its names in the singular. */
const NAMES = Object.entries({
  mm: 'millimet(re|er)',
  cm: 'centimet(re|er)',
  km: 'kilomet(re|er)',
  m: 'met(re|er)',
  in: 'inch(es)?',
  ft: 'foot|feet',
  yd: 'yard',
  mi: 'mile',
  mg: 'milligram',
  kg: 'kilo(gram)?',
  g: 'gram',
  lb: 'lb',
  oz: 'ounce',
  mL: 'ml|millilit(re|er)',
  L: 'l|lit(re|er)',
  s: 'sec(ond)?',
  min: 'min(ute)?',
  h: 'hr|hour',
  year: 'yr|year',
  mol: 'mole',
  N: 'n|newton',
  J: 'j|joule',
  kJ: 'kj|kilojoule',
  W: 'w|watt',
  V: 'v|volt',
  A: 'amp(ere)?',
  K: 'k|kelvin',
  Pa: 'pa|pascal',
  Hz: 'hz|hertz',
  rad: 'radian',
  '°C': '(°|deg(ree)?s?) ?c(elsius)?',
  '°F': '(°|deg(ree)?s?) ?f(ahrenheit)?',
  '°': 'deg(ree)?',
  '%': 'per ?cent',
}).map(([symbol, names]) => ({
  symbol,
  // `ms` is not metres, so only a name takes a plural. Nor is `Ml` a millilitre, so a capital M is never folded.
  pattern: new RegExp(`(?<![a-z°])(?:${names})(?:(?<=[a-z]{2})s)?(?![a-z])`, 'gi'),
}));
const SYMBOLS = new Set(NAMES.map(({ symbol }) => symbol));
const CURRENCY = /\p{Sc}|(?<![a-z])(?:dollars?|euros?)$/giu;
const CURRENCY_NAMES: Readonly<Record<string, string>> = { d: '$', e: '€' };
/** An amount ends in a digit, a bracket or pi. The unit is all that follows. */
const SPLIT = /^(.*?(?:[\d)}]|pi))( ?)((?!pi\b)[\p{L}°%](?:[\p{L}°%/* ]|\^[({]?-?\d[)}]?|(?<=\p{L})[23])*)$/u;

/** `sure` says that any letters at the end are a unit. Otherwise those of `3m` and `8 x` are variables. */
export function readQuantity(text: string, sure = false): Quantity {
  const [sign = ''] = text.match(CURRENCY) ?? [];
  const currency = CURRENCY_NAMES[sign[0]?.toLowerCase() ?? ''] ?? sign;
  const rest = text.replace(CURRENCY, '').trim();
  const [, amount = '', space, written = ''] = SPLIT.exec(rest) ?? [];
  const unit = unitOf(written);
  const [first = ''] = /^[\p{L}°%]+/u.exec(unit) ?? [];
  const known = SYMBOLS.has(first) && (Boolean(space) || !/^\p{L}(?!\p{L})/u.test(written));
  const word = Boolean(space) && lettersIn(written).some(({ length }) => length > 2);
  const isUnit = unit && lettersIn(amount).length === 0 && (sure || known || word);
  return isUnit ? { amount: amount.trim(), currency, unit } : { amount: rest, currency, unit: '' };
}

/** An amount in several units, such as `1 hour and 16 mins`, in one spelling. Nothing for any other text. */
export function inMixedUnits(text: string): string | undefined {
  const pair = /([\d.]+) ?(\p{L}+)(?:,? (?:and )?|(?=\d)|$)/gu;
  const pairs = [...text.matchAll(pair)].map(([, amount, unit]) => [amount, unitOf(unit!)]);
  const isAll = pairs.length > 1 && text.replace(pair, '') === '' && pairs.every(([, unit]) => SYMBOLS.has(unit!));
  return isAll ? pairs.flat().join(' ') : undefined;
}

function unitOf(written: string): string {
  const powered = written
    .replace(/^(?:square|sq) (.+)|(.+) squared$/i, '$1$2^2')
    .replace(/^cubic (.+)|(.+) cubed$/i, '$1$2^3')
    .replace(/ per (?!cent)/gi, '/');
  return NAMES.reduce(
    (unit, { symbol, pattern }) => unit.replace(pattern, (name) => (/^M.$/.test(name) ? name : symbol)),
    powered,
  )
    .replace(/\p{L}{4,}/gu, (word) => word.toLowerCase().replace(/s$/, ''))
    .replace(/[\^(){} ]/g, '');
}
