// Stops a user's tutor that never returns. Such a call blocks its thread, so no timer could.
import { createContext, Script } from 'node:vm';
import { InputError } from '../../base/errors.ts';
import type { Step } from '../../tutoring/tutor.ts';
import { MOST } from './limits.ts';
import type { ExperimentTutor } from './tutors.ts';

/** Ends the message of every call that was stopped. */
export const STOPPED = 'and was stopped. It may have an endless loop';

const context = createContext({ call: undefined });
const callIt = new Script('call()');

/** The tutor, with each call stopped after `seconds`. A call on which it once stuck fails at once thereafter. */
export function withTimeLimit(tutor: ExperimentTutor, seconds: number = MOST.tutorSeconds): ExperimentTutor {
  const stuck = new Map<string, InputError>();
  const limited = <T>(method: string, input: unknown, call: () => T): T => {
    const key = JSON.stringify([method, input]);
    if (stuck.has(key)) throw stuck.get(key);
    try {
      context.call = call;
      return callIt.runInContext(context, { timeout: seconds * 1000 });
    } catch (error) {
      if ((error as NodeJS.ErrnoException | undefined)?.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      stuck.set(key, new InputError(`the tutor's ${method}() took over ${seconds} seconds, ${STOPPED}`));
      throw stuck.get(key);
    }
  };
  const originals = new WeakMap<Step, Step>();
  const limitedStep = (step: Step, problem: string): Step => {
    let shown: ReturnType<Step['demonstrations']> | undefined;
    const wrapped: Step = {
      state: step.state,
      demonstrations() {
        shown ??= limited('demonstrations', problem, () => step.demonstrations());
        return shown;
      },
      attempt(action) {
        const feedback = limited('attempt', [problem, action], () => step.attempt(action));
        return feedback.correct ? { ...feedback, next: limitedStep(feedback.next, problem) } : feedback;
      },
    };
    originals.set(wrapped, step);
    return wrapped;
  };
  const { name, curriculum, operators, generate, typeOf, skillOf } = tutor;
  return {
    name,
    curriculum,
    operators,
    start: (problem) =>
      limitedStep(
        limited('start', problem, () => tutor.start(problem)),
        problem,
      ),
    generate: generate && ((count, random) => limited('generate', count, () => tutor.generate!(count, random))),
    typeOf: typeOf && ((problem) => limited('typeOf', problem, () => tutor.typeOf!(problem))),
    skillOf:
      skillOf &&
      ((problem, step, field) =>
        limited('skillOf', [problem, field], () => tutor.skillOf!(problem, originals.get(step)!, field))),
  };
}
