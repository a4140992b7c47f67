// Chooses what simulated students are trained on, for a log that may come with no tutor.
import { InputError } from '../../base/errors.ts';
import { createRandom } from '../../base/random.ts';
import { CURRICULA } from '../../catalog/curricula.ts';
import { DOMAINS } from '../../catalog/domains.ts';
import { cellAt } from '../../formats/datashop/columns.ts';
import type { Log } from '../../formats/datashop/read.ts';
import { learnNotation } from '../../grammar/learn.ts';
import type { Curriculum } from '../../grammar/notation.ts';
import type { State } from '../../perception/state.ts';
import { workedSolution } from '../../tutoring/loop.ts';
import type { Domain } from '../../tutoring/tutor.ts';
import { sample, type Training } from './log-tutor.ts';
import { type Naming, shapeOf } from './shapes.ts';

const PROBES = 60;
const PROBLEMS = 48;

/** Students get the log's own problems. Where those are few, or a log of states hides them, the tutor draws more. */
export function trainingFromDomain(log: Log, naming: Naming, domain: Domain, seed: number): Training {
  const posed = naming.namesStates ? [] : log.problem.names.filter((name) => unlessRefused(() => domain.start(name)));
  const own = sample(posed, (problem) => `${domain.typeOf?.(problem)} ${shapeOf(problem)}`, seed);
  const drawn = own.length < PROBLEMS / 3 ? domain.generate(PROBLEMS, createRandom(seed, 'training')) : [];
  const problems = [...drawn, ...own];
  return {
    tutor: domain,
    problems: problems.filter((problem) => unlessRefused(() => workedSolution(domain, problem))),
    curriculum: domain.curriculum,
    source: `the ${domain.name} tutor`,
  };
}

/** The built-in tutor that can pose most of the log's steps, if there is one. */
export function builtInDomain(log: Log, naming: Naming): Domain | undefined {
  return [...DOMAINS.values()].find((domain) => sharePosed(log, naming, domain) > 0.5);
}

export function checkDomain(log: Log, naming: Naming, domain: Domain): Domain {
  if (sharePosed(log, naming, domain) > 0) return domain;
  const example = `"${cellAt(log.step, 0)}" of the problem "${cellAt(log.problem, 0)}"`;
  throw new InputError(`the ${domain.name} tutor does not have the log's steps, such as ${example}`);
}

function sharePosed(log: Log, naming: Naming, domain: Domain): number {
  const posed = probes(log).filter((step) => {
    const name = cellAt(log.step, step);
    const state = unlessRefused(() => domain.start(naming.namesStates ? name : cellAt(log.problem, step)).state);
    return state && (naming.namesStates || fieldNamed(state, name) !== undefined);
  });
  return posed.length / probes(log).length;
}

/** The first shipped curriculum whose grammar parses most of the log's states. With none, students induce the notation. */
export function fittingCurriculum(log: Log, naming: Naming, seed: number): Curriculum | undefined {
  if (!naming.namesStates) return undefined;
  const names = probes(log).map((step) => cellAt(log.step, step));
  const states = names.filter((name) => naming.isState(name));
  return [...CURRICULA.values()].find((curriculum) => {
    const notation = learnNotation(curriculum, seed);
    const parsed = states.filter((name) => naming.sides(name).every((side) => notation.parse(side).symbol !== '?'));
    return parsed.length * 3 > states.length;
  });
}

/** Steps spread evenly through the log. */
function probes({ size }: Log): number[] {
  const count = Math.min(size, PROBES);
  return Array.from({ length: count }, (_, i) => Math.floor((i * size) / count));
}

/** Gives `undefined` for a problem that the tutor cannot pose. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The field that a step is named after. CTAT's habit is the field's id, a space, and the action. */
export function fieldNamed(state: State, step: string): string | undefined {
  return state.find(({ id }) => `${step} `.toLowerCase().startsWith(`${id} `.toLowerCase()))?.id;
}
