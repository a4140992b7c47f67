import { sumOf } from '../../../base/counting.ts';
import type { Step } from '../history.ts';
import { evidenceIn, textBits } from '../language/bits.ts';
import { printFormula } from '../language/print.ts';
import { evaluate, type Program, type Scope } from '../language/program.ts';
import { CONCATENATE } from '../language/writing.ts';
import type { Priced } from '../search/bank.ts';
import type { Explanation } from '../search/explain.ts';
import { type Choice, fieldsRead, scopesAt } from '../where.ts';

/** So many examples show all the evidence that a program needs. */
const MOST_WEIGHED = 16;

/** A literal is believed for being the same in another problem. */
export const REPEAT_BITS = 3;

function literalsIn({ construct, args, value }: Program): string[] {
  return construct === CONCATENATE ? args.flatMap(literalsIn) : typeof value === 'string' ? [value] : [];
}

/** A program that may be a rule's, with what it is known to explain. */
export class Hypothesis {
  readonly program: Program;
  readonly choice: Choice | undefined;
  /** Equal keys mean equal hypotheses. */
  readonly key: string;
  cost: number;
  pieces: readonly Priced[];
  /** An author gave it, so it needs no evidence. */
  isGiven = false;
  /** How many steps it had when it was last looked over for needless parts. */
  checkedOn = 0;
  readonly #scopes = new Map<Step, readonly Scope[]>();

  #margin: { key: string; bits: number } | undefined;

  constructor({ program, cost, pieces }: Explanation, choice: Choice | undefined) {
    this.program = program;
    this.choice = choice;
    this.key = [program, ...(choice?.among ?? [])].map(printFormula).join('\n');
    this.cost = cost;
    this.pieces = pieces;
  }

  /** The scopes in which it gives the step's input. */
  scopesGiving(step: Step): readonly Scope[] {
    let scopes = this.#scopes.get(step);
    if (!scopes) {
      scopes = scopesAt(step, this.choice).filter(
        (scope) => evaluate(this.program, scope) === step.output && this.#keepsToFoci(step, scope),
      );
      this.#scopes.set(step, scopes);
    }
    return scopes;
  }

  #keepsToFoci({ foci, scene }: Step, scope: Scope): boolean {
    return (
      foci.length === 0 ||
      this.isGiven ||
      fieldsRead(this.program, scope).every((field) => foci.includes(field) || !scene.isFilled(field))
    );
  }

  explains(step: Step): boolean {
    return this.scopesGiving(step).length > 0;
  }

  /** After the notation has changed. */
  forget(): void {
    this.#scopes.clear();
    this.#margin = undefined;
  }

  /** The bits that its weakest piece saves on some steps that it explains, less what any others lose. */
  margin(steps: readonly Step[]): number {
    const key = `${steps.length} ${steps[0]?.position} ${steps.at(-1)?.position} ${this.cost} ${this.isGiven}`;
    if (this.#margin?.key !== key) this.#margin = { key, bits: this.#weigh(steps.slice(-MOST_WEIGHED)) };
    return this.#margin.bits;
  }

  #weigh(weighed: readonly Step[]): number {
    const scopes = weighed.flatMap((step) => this.scopesGiving(step).slice(0, 1));
    const choosing = this.choice ? sumOf(weighed, (step) => Math.log2(scopesAt(step, this.choice).length)) : 0;
    const margins = this.pieces.map(
      ({ program, cost }) => evidenceIn(scopes.map((scope) => String(evaluate(program, scope)))) - cost - choosing,
    );
    const problems = new Set(weighed.map(({ visit }) => visit.problem)).size;
    const numbers = literalsIn(this.program).flatMap((text) => text.match(/\d+/g) ?? []);
    const all = [
      ...margins,
      ...numbers.map((number) => REPEAT_BITS * (problems - 1) - Math.min(textBits(number), 2 * REPEAT_BITS)),
    ];
    return this.isGiven
      ? Infinity
      : Math.min(...all, Infinity) - sumOf(all.toSorted((a, b) => a - b).slice(1), (margin) => Math.max(0, -margin));
  }
}
