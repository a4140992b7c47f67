/**
 * Bottom-up enumeration (as in Lee's Duet, POPL 2021). A bank holds programs, cheapest first, each with its values in
 * some scopes. Of programs that have the same values, only the cheapest is kept.
 *
 * Level by level of cost, each construct is applied to the entries whose costs add up to that level.
 * Each family of constructs may be tried only so many times, so that none crowds out the others.
 */
import { countOf } from '../../../base/counting.ts';
import { remembered } from '../../../base/memo.ts';
import type { Term } from '../../../perception/terms.ts';
import { DIVIDE, MULTIPLY, PI } from '../language/arithmetic.ts';
import { COMMON_CONSTANTS, constantBits, constructBits } from '../language/bits.ts';
import type { Language } from '../language/language.ts';
import { VALUE } from '../language/nodes.ts';
import {
  type Construct,
  call,
  constant,
  evaluate,
  type Program,
  type Scope,
  type Type,
  type Value,
  type ValueOf,
} from '../language/program.ts';
import { Fingerprints } from './fingerprints.ts';

/** A program with its description length. */
export interface Priced {
  readonly program: Program;
  readonly cost: number;
}

export interface Entry<T extends Type = Type> extends Program {
  readonly cost: number;
  /** In each scope. Where it does not apply, NaN for a number and otherwise `undefined`. */
  readonly values: readonly (T extends 'number' ? number : ValueOf<T> | undefined)[];
  /** It reads nothing. */
  readonly isFixed: boolean;
}

/** Constructs that make a list are `lists`, or `pairs` if they take two inputs. Those that make a number of one are `summaries`. */
type Family = 'arithmetic' | 'reading' | 'lists' | 'pairs' | 'summaries' | 'terms';

/** How many times each family of constructs may be tried, and the dearest program worth keeping. */
export interface Quota extends Readonly<Record<Family, number>> {
  readonly cost: number;
  readonly isGlance?: boolean;
}

interface Rule {
  readonly construct: Construct;
  readonly bits: number;
  readonly family: Family;
  /** The inputs that come from the bank. */
  readonly free: readonly Type[];
  /** It makes a list, or something to test, of a text. */
  readonly takesApart: boolean;
}

/** What is the same in this many examples is likelier to be a constant than something to read. */
const [STEADY, STEADY_BITS] = [3, 3];
/** Constants are combined only into such as 2π or 4/3. */
const DEAREST_FIXED = 15;
/** Past this, floating point overflows when values are multiplied. */
const LARGEST = 1e150;
/** Settings are suggested by so many of an entry's values. */
const MOST_CONSULTED = 12;
/** So many parts of texts are taken apart again, and words up to this cost. */
const [MOST_TAKEN_APART, DEAREST_WORD] = [10, 6];
const NOTHING: readonly never[] = [];
const FAILED_TRY = 0.05;

const rulesOf = remembered((language: Language): Rule[] =>
  language
    .filter(({ topDown }) => !topDown)
    .map((construct) => {
      const free = construct.inputs.slice(0, construct.inputs.length - (construct.settings?.count ?? 0));
      const family = familyOf(free, construct.output);
      const takesApart = free[0] === 'text' && (family !== 'reading' || construct.isFinal === true);
      return { construct, bits: Math.max(1, Math.round(constructBits(construct))), family, free, takesApart };
    }),
);

function familyOf(inputs: readonly Type[], output: Type): Family {
  const types = [...inputs, output];
  if (types.includes('terms')) return 'terms';
  if (!types.some((type) => type.endsWith('s'))) return types.includes('text') ? 'reading' : 'arithmetic';
  return inputs.length > 1 ? 'pairs' : output === 'number' ? 'summaries' : 'lists';
}

const CONSTANTS: readonly Priced[] = [
  ...COMMON_CONSTANTS.map((value) => ({ program: constant(value), cost: constantBits(value) })),
  { program: call(PI), cost: constructBits(PI) },
];

function listsByType<T>(): Record<Type, T[]> {
  return { number: [], text: [], truth: [], numbers: [], texts: [], terms: [], line: [] };
}

export class Bank {
  readonly scopes: readonly Scope[];
  /** How many values it worked out. */
  work = 0;
  /** Every number program up to this cost has been tried. */
  reach = 0;
  readonly #entries = listsByType<Entry>();
  readonly #levels = listsByType<Entry[]>();
  /** The parts of texts beyond the cheapest few. Lists made from them would crowd out all others. */
  readonly #fragments = new Set<Entry>();
  #parts = 0;
  readonly #prints = new Fingerprints();
  readonly #left: Record<Family, number>;
  /** What is to be tried at each later level. */
  readonly #waiting: (() => void)[][] = [];
  readonly #allowedGaps: number;
  /** There are only numerals and single characters to read, which a glance does not take apart. */
  readonly #isPlain: boolean;
  readonly #isGlance: boolean;
  readonly #scratch: number[];

  /** With `partial`, a program is kept even if it applies in only some of the scopes. */
  constructor(scopes: readonly Scope[], seeds: readonly Priced[], language: Language, quota: Quota, partial = false) {
    this.scopes = scopes;
    this.#left = { ...quota };
    const isPlain = (value: unknown): boolean => typeof value !== 'string' || /^(?:\d+|.)$/.test(value);
    this.#isGlance = quota.isGlance ?? false;
    this.#isPlain =
      this.#isGlance &&
      seeds.every(
        ({ program }) =>
          program.construct.output !== 'text' || scopes.every((scope) => isPlain(evaluate(program, scope))),
      );
    this.#allowedGaps = partial ? scopes.length - 1 : 0;
    this.#scratch = scopes.map(() => 0.5);
    for (const { program, cost } of seeds) this.#sow(program, cost, false);
    for (const { program, cost } of CONSTANTS) this.#sow(program, cost, true);
    const rules = rulesOf(language);
    for (let level = 0; level <= quota.cost; level++) {
      for (const attempt of this.#waiting[level] ?? []) attempt();
      for (const rule of rules)
        if (level >= rule.bits && this.#left[rule.family] > 0 && this.#levels[rule.free[0] ?? 'line'].length > 0)
          this.#combine(rule, level, level - rule.bits, NOTHING);
      if (this.#left.arithmetic > 0) this.reach = level;
    }
  }

  /** Cheapest first. */
  all<T extends Type>(type: T): readonly Entry<T>[] {
    return this.#entries[type] as unknown as Entry<T>[];
  }

  #later(level: number, attempt: () => void): void {
    this.#waiting[level] ??= [];
    this.#waiting[level].push(attempt);
  }

  #sow(program: Program, cost: number, isFixed: boolean): void {
    const missing = program.construct.output === 'number' ? NaN : undefined;
    this.#later(Math.round(cost), () => {
      const values = this.scopes.map((scope) => evaluate(program, scope) ?? missing);
      this.work += 4 * values.length;
      if (countOf(values, isMissing) <= this.#allowedGaps)
        this.#add(program.construct, program.args, program.value, Math.round(cost), values, isFixed);
    });
  }

  /** Chooses the rest of a construct's inputs, so that they cost just `rest`. */
  #combine(rule: Rule, level: number, rest: number, chosen: readonly Entry[]): void {
    const { construct, family, free } = rule;
    const levels = this.#levels[free[chosen.length]!];
    const isLast = chosen.length === free.length - 1;
    const most = construct.symmetric && !isLast ? rest >> 1 : rest;
    for (let cost = isLast ? rest : 0; cost <= most && levels; cost++) {
      for (const entry of levels[cost] ?? NOTHING) {
        if (this.#left[family] <= 0) return;
        if (rule.takesApart && this.#fragments.has(entry)) continue;
        if (!isLast) this.#combine(rule, level, rest - cost, [...chosen, entry]);
        else if (construct.settings) this.#trySettings(rule, level, entry);
        else this.#try(rule, level, chosen.length === 0 ? [entry] : [...chosen, entry], NOTHING);
        if (isLast && construct.symmetric && entry === chosen[0]) break;
      }
    }
  }

  #trySettings(rule: Rule, level: number, entry: Entry): void {
    const stride = Math.ceil(entry.values.length / MOST_CONSULTED);
    const values = entry.values.filter((value, row) => value !== undefined && (row % stride === 0 || stride < 2));
    if (values.length === 0) return;
    for (const { constants, bits } of rule.construct.settings!.suggest(values, this.scopes[0]!)) {
      const cost = level + Math.round(bits);
      if (cost === level) this.#try(rule, cost, [entry], constants);
      else this.#later(cost, () => this.#left[rule.family] > 0 && this.#try(rule, cost, [entry], constants));
    }
  }

  #try({ construct, family }: Rule, cost: number, args: readonly Entry[], constants: readonly Value[]): void {
    if (args[0] === args[1]) return;
    const isFixed = args.every((arg) => arg.isFixed);
    if (isFixed && (cost > DEAREST_FIXED || (construct !== MULTIPLY && construct !== DIVIDE))) return;
    if (this.#isGlance && family !== 'arithmetic' && args.some((arg) => arg.isFixed)) return;
    const before = this.work;
    const values =
      family === 'arithmetic' && args.length < 3
        ? this.#calculate(construct, args)
        : this.#apply(construct, args, constants);
    // A try that fails on its first example takes little time, and counts for as little.
    this.#left[family] -= values ? 1 : Math.min(1, FAILED_TRY + (this.work - before) / (4 * this.scopes.length + 20));
    if (values)
      this.#add(
        construct,
        constants.length > 0 ? [...args, ...constants.map(constant)] : args,
        undefined,
        cost,
        values,
        isFixed,
      );
  }

  /** The search spends most of its time here. */
  #calculate({ apply }: Construct, args: readonly Entry[]): number[] | undefined {
    const first = args[0]!.values as number[];
    const second = args[args.length - 1]!.values as number[];
    const results = this.#scratch;
    let gaps = 0;
    this.work += 2 + results.length / 3;
    for (let row = 0; row < results.length; row++) {
      const result = apply(first[row]!, second[row]!) as number;
      const applies = Math.abs(result) < LARGEST && !Number.isNaN(first[row]! + second[row]!);
      if (!applies && ++gaps > this.#allowedGaps) return undefined;
      results[row] = applies ? result : NaN;
    }
    return results;
  }

  #apply(
    { apply, output }: Construct,
    args: readonly Entry[],
    constants: readonly Value[],
  ): (Value | undefined)[] | undefined {
    const results: (Value | undefined)[] = [];
    let gaps = 0;
    const inputs: unknown[] = [...args, ...constants, undefined];
    for (let row = 0; row < this.scopes.length; row++) {
      let hasInputs = true;
      for (let i = 0; i < args.length; i++) {
        inputs[i] = args[i]!.values[row];
        hasInputs &&= !isMissing(inputs[i]);
      }
      inputs[inputs.length - 1] = this.scopes[row];
      const result = hasInputs ? apply(...inputs) : undefined;
      const applies = !isMissing(result) && (typeof result !== 'number' || Math.abs(result) < LARGEST);
      this.work += 4 + (Array.isArray(result) ? result.length : 0);
      if (!applies && ++gaps > this.#allowedGaps) return undefined;
      results.push(applies ? result : output === 'number' ? NaN : undefined);
    }
    return results;
  }

  #add(
    construct: Construct,
    args: readonly Program[],
    value: Value | undefined,
    cost: number,
    values: readonly unknown[],
    isFixed: boolean,
    isLate = false,
  ): void {
    const type = construct.output;
    if (
      !isFixed &&
      !isLate &&
      type === 'number' &&
      values.length >= STEADY &&
      values.every((each) => each === values[0])
    ) {
      const kept = [...values];
      this.#later(cost + STEADY_BITS, () => this.#add(construct, args, value, cost + STEADY_BITS, kept, false, true));
      return;
    }
    // Two fields that are equal in an example or two are not the same field.
    const isField = values.length < STEADY && cost <= 1 && (construct === VALUE || construct.control);
    if (!this.#isNew(type, values) && !isField) return;
    const entry = {
      construct,
      args,
      value,
      cost,
      values: values === this.#scratch ? values.slice() : values,
      isFixed,
    } as Entry;
    this.#entries[type].push(entry);
    if (construct.isFinal) return;
    const isPart = type === 'text' && !construct.control && /[^\p{L}\d]./u.test(String(values[0]));
    if (type === 'text' && !construct.control && (isPart ? ++this.#parts > MOST_TAKEN_APART : cost > DEAREST_WORD))
      this.#fragments.add(entry);
    if (type === 'text' && this.#isPlain) {
      this.#sow(call(VALUE, entry), cost + constructBits(VALUE), false);
      return;
    }
    this.#levels[type][cost] ??= [];
    this.#levels[type][cost].push(entry);
  }

  #isNew(type: Type, values: readonly unknown[]): boolean {
    const prints = this.#prints;
    prints.takeText(type);
    for (const value of values) {
      if (typeof value === 'number') prints.takeNumber(value);
      else if (typeof value === 'string') prints.takeText(value);
      else {
        for (const element of (value as readonly (number | string | Term)[] | undefined) ?? []) {
          if (typeof element !== 'string') prints.takeNumber(typeof element === 'number' ? element : element.amount);
          if (typeof element !== 'number') prints.takeText(typeof element === 'string' ? element : element.unit);
        }
        prints.takeNumber(value === undefined ? NaN : Math.E);
      }
    }
    return prints.isNew();
  }
}

function isMissing(value: unknown): boolean {
  return value === undefined || Number.isNaN(value);
}

/** An entry without its values, which would otherwise keep the bank alive. */
export function plain({ construct, args, value }: Program): Program {
  return value === undefined ? { construct, args: args.map(plain) } : constant(value);
}
