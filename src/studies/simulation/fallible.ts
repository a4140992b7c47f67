import type { Random } from '../../base/random.ts';
import { isDone, type State, sameAction } from '../../perception/state.ts';
import type { Example, Proposal } from '../../skills/learner.ts';
import type { Pupil } from '../../student/student.ts';
import type { Traits } from './traits.ts';

/** Stands for the rule in a proposal that was mistyped. */
export const SLIP = 'slip';

/**
 * A pupil that slips and forgets. Neither changes what it has learned: a slip mistypes the step that it meant, and a
 * forgotten rule is out of reach until the next problem, or until the tutor shows its step again.
 */
export class FalliblePupil implements Pupil {
  readonly #pupil: Pupil;
  readonly #traits: Pick<Traits, 'slip' | 'forgetting'>;
  readonly #random: Random;
  /** `idle` counts the problems over which a rule has faded since its last use. */
  readonly #practised = new Map<string, { uses: number; idle: number }>();
  /** Whether each rule comes to mind during this problem. */
  readonly #recalled = new Map<string, boolean>();
  /** The rules that fade as problems go by. */
  readonly #fading = new Set<string>();
  #tried: Proposal | undefined;

  constructor(pupil: Pupil, traits: Pick<Traits, 'slip' | 'forgetting'>, random: Random) {
    this.#pupil = pupil;
    this.#traits = traits;
    this.#random = random;
  }

  /** Call after each problem. No time passes during a test, so that its length does not change its score. */
  endProblem(elapsed: 0 | 1): void {
    for (const rule of this.#fading) this.#practised.get(rule)!.idle += elapsed;
    this.#recalled.clear();
  }

  /** Earlier practice was days ago, so a lesson's minutes add nothing to what has been forgotten of it. */
  beginLesson(): void {
    this.#fading.clear();
  }

  propose(state: State): Proposal[] {
    const { slip, forgetting } = this.#traits;
    const known = this.#pupil.propose(state);
    const proposals = forgetting ? known.filter(({ rule }) => this.#recalls(rule)) : known;
    const [meant] = proposals;
    const slips = slip > 0 && meant && this.#random.float() < slip && !isDone(meant.action);
    this.#tried = slips ? this.#mistyped(meant) : meant;
    return slips ? proposals.with(0, this.#tried!) : proposals;
  }

  learn(example: Example): void {
    const { state, action, correct, demonstrated } = example;
    if (!correct && this.#tried?.rule === SLIP) return;
    this.#pupil.learn(example);
    if (!correct || !this.#traits.forgetting) return;
    const used = demonstrated
      ? this.#pupil.propose(state).find((proposal) => sameAction(proposal.action, action))
      : this.#tried;
    if (!used) return;
    this.#practised.set(used.rule, { uses: (this.#practised.get(used.rule)?.uses ?? 0) + 1, idle: 0 });
    this.#fading.add(used.rule);
    this.#recalled.set(used.rule, true);
  }

  /** A rule fades with each problem since its last use, and the more slowly the more often it has been used. */
  #recalls(rule: string): boolean {
    const practice = this.#practised.get(rule);
    if (!practice) return true;
    if (!this.#recalled.has(rule)) {
      const chance = (1 - this.#traits.forgetting) ** (practice.idle / practice.uses);
      this.#recalled.set(rule, this.#random.float() < chance);
    }
    return this.#recalled.get(rule)!;
  }

  /** The last digit is off by one. With no digit, the last character is typed twice. */
  #mistyped(meant: Proposal): Proposal {
    const { input } = meant.action;
    const at = [...input.matchAll(/\d/g)].at(-1)?.index;
    const typed =
      at === undefined
        ? input + ([...input].at(-1) ?? '')
        : `${input.slice(0, at)}${(Number(input[at]) + this.#random.pick([1, 9])) % 10}${input.slice(at + 1)}`;
    return {
      action: { ...meant.action, input: typed },
      certainty: meant.certainty,
      rule: SLIP,
      skill: SLIP,
      parts: [],
      reason: () => `It meant to write "${input}".`,
    };
  }
}
