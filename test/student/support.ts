import { InputError } from '../../src/base/errors.ts';
import { createStudent } from '../../src/catalog/students.ts';
import { writeProblem } from '../../src/domains/worksheet/problem-text.ts';
import { worksheetDomain } from '../../src/domains/worksheet/tutor.ts';
import { parseWorksheet } from '../../src/formats/worksheet/read.ts';
import { DONE, isDone, write } from '../../src/perception/state.ts';
import { tutorCourse } from '../../src/tutoring/course.ts';

/**
 * A learner with one possible rule: `b` is twice `a`. It holds the rule once two rows show it, and doubts it for a
 * number above 100, and more so above 1000.
 */
function doubler(examples, counts) {
  const twice = (state) => String(2 * Number(state[0].value));
  const rows = (fits) =>
    examples.flatMap(({ state, action, correct }, at) =>
      correct && !isDone(action) && (action.input === twice(state)) === fits ? at : [],
    );
  const holds = () => rows(true).length >= 2;
  const odd = () => rows(false).filter((at) => !examples[at].confirmed);
  return {
    learn(example) {
      counts.learned++;
      examples.push(example);
    },
    candidates(state) {
      const size = state[1].value ? 0 : Number(state[0].value);
      const certainty = size > 10_000 ? 0.2 : size > 1000 ? 0.5 : size > 100 ? 0.7 : 1;
      const doubt = certainty < 1 ? 'It has seen no number so large.' : undefined;
      const action = state[1].value ? DONE : write('b', twice(state));
      return holds() ? [{ action, certainty, doubt, rule: 'r', skill: 'double', parts: [], reason: () => '' }] : [];
    },
    rules: () => (holds() ? [{ id: 'r', when: [], examples: rows(true) }] : []),
    unexplained: () => (holds() ? [] : odd()),
    exceptions: () => (holds() ? odd().map((at) => ({ example: at, expected: twice(examples[at].state) })) : []),
    save: () => ({ seen: examples.length }),
  };
}

export function doublingPreset(counts = { learned: 0 }) {
  return {
    name: 'doubling',
    operators: [],
    threshold: 0.45,
    createLearner: () => doubler([], counts),
    restoreLearner(_prior, saved, examples) {
      if (saved.seen !== examples.length) throw new InputError('it saw other examples');
      return doubler([...examples], counts);
    },
    checkFormula(formula, fields) {
      if (!fields.includes(formula.split('*')[0])) throw new InputError('no such field');
    },
  };
}

/** A student taught each row of a worksheet as it is written. */
export function taught(text, preset = doublingPreset()) {
  const worksheet = parseWorksheet(text);
  const domain = worksheetDomain(worksheet);
  const student = createStudent({ preset, facts: worksheet.facts });
  const course = worksheet.problems.map((worked) => ({
    tutor: { start: () => domain.startWorked(worked) },
    problem: writeProblem(worksheet, worked.given),
  }));
  return { student, domain, worksheet, result: tutorCourse(student, course) };
}
