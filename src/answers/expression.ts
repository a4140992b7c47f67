// School mathematics as a tree that keeps how it was written. The input is `plainText`.
import { LIMITS } from '../base/limits.ts';

export type Expression =
  | { readonly kind: 'number' | 'name'; readonly text: string }
  /** `signs[i]` stands before `items[i]`. The first may be empty, as is that between `2` and `x`. */
  | { readonly kind: 'sum' | 'product' | 'relation'; readonly signs: readonly string[]; readonly items: Items }
  /** A call's items are its argument, and then the base of a logarithm or the index of a root. */
  | { readonly kind: 'call'; readonly name: string; readonly items: Items }
  /** `open` is the bracket, and is empty for a bare list. */
  | { readonly kind: 'group' | 'list'; readonly open: string; readonly close: string; readonly items: Items }
  /** Base and exponent; or the whole part, numerator and denominator. */
  | { readonly kind: 'power' | 'mixed'; readonly items: Items };

type Items = readonly Expression[];

const FUNCTIONS = 'arcsin|arccos|arctan|sqrt|cbrt|root|frac|abs|sin|cos|tan|log|ln|exp';
const TOKEN = new RegExp(`\\d+\\.?\\d*|\\.\\d+|${FUNCTIONS}|pi|(?<![a-z])(?:or|and)(?![a-z])|<=|>=|\\S`, 'gi');
const KEYWORD = new RegExp(`${FUNCTIONS}|pi|\\b(?:or|and)\\b`, 'gi');
const FUNCTION = new RegExp(`^(?:${FUNCTIONS})$`, 'i');
/** More letters in a row than this are a word, and not a product. */
const MOST_LETTERS = 3;

class Unreadable extends Error {}

/** The runs of letters that are not the names of functions. */
export function lettersIn(text: string): string[] {
  return text.replace(KEYWORD, ' ').match(/\p{L}+/gu) ?? [];
}

/** Undefined for words, codes such as `8B40`, and anything malformed. */
export function parseExpression(text: string): Expression | undefined {
  if (text.length > LIMITS.fieldLength || lettersIn(text).some(({ length }) => length > MOST_LETTERS)) return undefined;
  try {
    return new Parser(text.replace(/\blog(\d+)(?= ?\()/gi, 'log_$1').match(TOKEN) ?? []).whole();
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

/** What is inside any brackets that go round the whole. */
export function bare(expression: Expression): Expression {
  return expression.kind === 'group' ? bare(expression.items[0]!) : expression;
}

export function isWhole(expression: Expression | undefined): boolean {
  const inner = expression && bare(expression);
  return inner?.kind === 'number' && !inner.text.includes('.');
}

/** Recursive descent, loosest first: list, relation, sum, product, power, atom. */
class Parser {
  readonly #tokens: readonly string[];
  #at = 0;
  #depth = 0;
  #inBars = false;

  constructor(tokens: readonly string[]) {
    this.#tokens = tokens;
  }

  whole(): Expression {
    const items = this.#items();
    if (this.#at < this.#tokens.length) throw new Unreadable();
    return items.length > 1 ? { kind: 'list', open: '', close: '', items } : items[0]!;
  }

  #sees(pattern: RegExp, ahead = 0): boolean {
    return pattern.test(this.#tokens[this.#at + ahead] ?? '');
  }

  #take(pattern: RegExp): string {
    return this.#sees(pattern) ? this.#tokens[this.#at++]! : '';
  }

  #need(pattern: RegExp): string {
    const token = this.#take(pattern);
    if (!token) throw new Unreadable();
    return token;
  }

  #items(): Expression[] {
    const items = [this.#relation()];
    while (this.#take(/^[,;]$/) + this.#take(/^(or|and)$/i)) items.push(this.#relation());
    return items;
  }

  #chain(kind: 'sum' | 'relation', first: string, sign: RegExp, item: () => Expression): Expression {
    const [signs, items] = [[first], [item()]];
    while (this.#sees(sign)) {
      signs.push(this.#take(sign));
      items.push(item());
    }
    return items.length > 1 || first ? { kind, signs, items } : items[0]!;
  }

  #relation(): Expression {
    return this.#chain('relation', '', /^([<>]=?|[=≠])$/, () => this.#sum());
  }

  #sum(): Expression {
    return this.#chain('sum', this.#take(/^[-+±]$/), /^[-+±]$/, () => this.#product());
  }

  #product(): Expression {
    const [signs, items] = [[''], [this.#signed()]];
    for (;;) {
      const sign = this.#take(/^[*/÷]$/);
      const follows = this.#sees(/^(?!(or|and)$)[\p{L}([{]/iu) || (this.#sees(/^\|$/) && !this.#inBars);
      const afterBracket = this.#sees(/^[\d.]/) && this.#sees(/^[)\]}!]$/, -1);
      if (!sign && !follows && !afterBracket) break;
      signs.push(sign);
      items.push(this.#signed());
    }
    return items.length > 1 ? { kind: 'product', signs, items } : items[0]!;
  }

  #signed(): Expression {
    if (++this.#depth > LIMITS.nesting) throw new Unreadable();
    const sign = this.#take(/^[-+]$/);
    const item = sign ? this.#signed() : this.#power();
    this.#depth--;
    return sign ? { kind: 'sum', signs: [sign], items: [item] } : item;
  }

  #power(): Expression {
    let base = this.#atom();
    for (let mark = this.#take(/^[!°]$/); mark; mark = this.#take(/^[!°]$/)) {
      base = { kind: 'call', name: mark, items: [base] };
    }
    return this.#take(/^\^$/) ? { kind: 'power', items: [base, this.#signed()] } : base;
  }

  #atom(): Expression {
    if (this.#sees(/^\.?\d/)) return this.#number();
    if (this.#sees(FUNCTION)) return this.#call(this.#take(FUNCTION).toLowerCase());
    if (this.#sees(/^pi$/i)) return { kind: 'name', text: this.#take(/./).toLowerCase() };
    if (this.#sees(/^\p{L}$/u)) return { kind: 'name', text: this.#take(/./) };
    const open = this.#need(/^[([{|]$/);
    const outer = this.#inBars;
    this.#inBars = open === '|';
    const items = this.#items();
    this.#inBars = outer;
    const close = this.#need(open === '|' ? /^\|$/ : /^[)\]}]$/);
    if (open === '|' && items.length > 1) throw new Unreadable();
    if (open === '|') return { kind: 'call', name: 'abs', items };
    return { kind: items.length > 1 ? 'list' : 'group', open, close, items };
  }

  #number(): Expression {
    const digits = (): Expression => ({ kind: 'number', text: this.#need(/^\.?\d/) });
    const whole = digits();
    if (!isWhole(whole)) return whole;
    if (this.#sees(/^\d+$/) && this.#sees(/^\/$/, 1)) {
      const top = digits();
      this.#at++;
      return { kind: 'mixed', items: [whole, top, digits()] };
    }
    if (!this.#sees(/^frac$/) || !this.#sees(/^\d+$/, 2) || !this.#sees(/^\}$/, 3)) return whole;
    if (!this.#sees(/^\d+$/, 5) || !this.#sees(/^\}$/, 6)) return whole;
    this.#at++;
    return { kind: 'mixed', items: [whole, bare(this.#atom()), bare(this.#atom())] };
  }

  #call(name: string): Expression {
    if (++this.#depth > LIMITS.nesting) throw new Unreadable();
    const call = this.#arguments(name);
    this.#depth--;
    return call;
  }

  #arguments(name: string): Expression {
    if (name === 'frac') {
      const quotient: Expression = { kind: 'product', signs: ['', '/'], items: [this.#atom(), this.#atom()] };
      return { kind: 'group', open: '{', close: '}', items: [quotient] };
    }
    if (name === 'cbrt') return { kind: 'call', name: 'sqrt', items: [this.#atom(), { kind: 'number', text: '3' }] };
    const hasIndex = name === 'log' ? this.#take(/^_$/) : name === 'sqrt' && this.#sees(/^\[$/);
    const index = hasIndex ? [this.#atom()] : [];
    const argument = this.#sees(/^[([{]$/) ? this.#atom() : this.#power();
    if (argument.kind === 'list') throw new Unreadable();
    return { kind: 'call', name: name === 'root' ? 'sqrt' : name, items: [argument, ...index] };
  }
}
