// Chooses what simulated students are trained on, for a log that may come with no tutor.
import { countOf } from '../../base/counting.ts';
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
  const known = naming.namesStates ? [] : log.problem.names.filter((name) => unlessRefused(() => domain.start(name)));
  const own = sample(known, (problem) => `${domain.typeOf?.(problem)} ${shapeOf(problem)}`, seed);
  const drawn = own.length < PROBLEMS / 3 ? domain.generate(PROBLEMS, createRandom(seed, 'training')) : [];
  const problems = [...drawn, ...own];
  return {
    tutor: domain,
    problems: problems.filter((problem) => unlessRefused(() => workedSolution(domain, problem))),
    curriculum: domain.curriculum,
    source: `the ${domain.name} tutor`,
  };
}

/** The built-in tutor that has most of the log's steps by name, if there is one. */
export function builtInDomain(log: Log, naming: Naming): Domain | undefined {
  const hasStep = (domain: Domain, step: number): boolean => {
    const state = posed(log, naming, domain, step);
    return !!state && (naming.namesStates || fieldNamed(state, cellAt(log.step, step)) !== undefined);
  };
  const steps = probes(log);
  return [...DOMAINS.values()].find((domain) => countOf(steps, (step) => hasStep(domain, step)) * 2 > steps.length);
}

/** A tutor that the user gave need only pose the problems: it may have other names for the fields. */
export function checkDomain(log: Log, naming: Naming, domain: Domain): Domain {
  if (probes(log).some((step) => posed(log, naming, domain, step))) return domain;
  const example = `"${cellAt(log.step, 0)}" of the problem "${cellAt(log.problem, 0)}"`;
  throw new InputError(`the ${domain.name} tutor does not have the log's steps, such as ${example}`);
}

function posed(log: Log, naming: Naming, domain: Domain, step: number): State | undefined {
  return unlessRefused(() => domain.start(cellAt(naming.namesStates ? log.step : log.problem, step)).state);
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
