import type { State } from '../../perception/state.ts';
import type { Proposal, RuleDescription } from '../../skills/learner.ts';
import type { Student } from '../../student/student.ts';
import { inWords, shapeOf } from '../logs/shapes.ts';
import { described, type Feature } from './features.ts';

/** Of the other rules whose conditions hold in a state, this many become features. */
const RIVALS = 3;

export interface RuleInUse extends Pick<RuleDescription, 'where' | 'when' | 'how'> {
  readonly name: string;
}

/** A student that is asked about steps. Each of its rules is named after the first step for which a name is asked. */
export class Labeller {
  readonly #title: string;
  readonly #names = new Map<string, string>();
  readonly student: Student;

  constructor(title: string, student: Student) {
    this.#title = title;
    this.student = student;
  }

  ruleName({ rule, action }: Proposal, on: string): string {
    if (!this.#names.has(rule)) {
      const name = `the ${this.#title} student's rule that writes ${action.input} for ${on}`;
      this.#names.set(rule, [...this.#names.values()].includes(name) ? `${name} (${this.#names.size + 1})` : name);
    }
    return this.#names.get(rule)!;
  }

  rules(): RuleInUse[] {
    return this.student.rules().flatMap(({ id, where, when, how }) => {
      const name = this.#names.get(id);
      return name === undefined ? [] : { name, where, when, how };
    });
  }

  ruleFeatures(state: State, [best, ...others]: readonly Proposal[], on: string): Feature[] {
    if (!best) return described('rule', [`is taken by no rule of the ${this.#title} student`]);
    const read = best.parts.map(({ field, start, end }) => written(state, field).slice(start, end));
    const rivals = others.filter(({ certainty }) => certainty >= 0.5).slice(0, RIVALS);
    return [
      ...described('rule', [`is taken by ${this.ruleName(best, on)}`]),
      ...described('detail', [
        ...[best, ...rivals].map((proposal) => `meets the conditions of ${this.ruleName(proposal, on)}`),
        ...read.map((part) => `is worked from a part like ${inWords(shapeOf(part, 'signed'))}`),
      ]),
    ];
  }
}

export function written(state: State, field: string): string {
  return state.find(({ id }) => id === field)?.value ?? '';
}
