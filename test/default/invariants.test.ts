import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DOMAINS } from '../../src/catalog/domains.ts';
import { loadStudent } from '../../src/catalog/load.ts';
import { createStudent } from '../../src/catalog/students.ts';
import { sameAction, write } from '../../src/perception/state.ts';
import { saveStudent } from '../../src/student/saved.ts';
import { tutorProblem } from '../../src/tutoring/loop.ts';
import { answerTo, stateOf, taught, tutored } from './support.ts';

const numRuns = Number(process.env.FUZZ_RUNS ?? 60);
const text = fc.oneof(
  fc.integer({ min: -20, max: 120 }).map(String),
  fc.string({ unit: fc.constantFrom(...'0123xy+-/.( )'), maxLength: 9 }),
  fc.constantFrom('cat', 'Cats', '3x+5', '4-2x', 'x', '1/0', '007', '__proto__', '%&¬', '9'.repeat(70)),
  fc.string({ unit: 'grapheme', maxLength: 4 }),
);
const example = fc
  .tuple(
    text,
    text,
    text,
    fc.constantFrom('c1', 'c2', 'done'),
    fc.boolean(),
    fc.subarray(['a', 'b', 'c2', 'gone']),
    fc.nat(5),
  )
  .map(([a, b, input, selection, correct, foci, kind]) => ({
    state: stateOf({ a, b }, 'c1', 'c2'),
    action: write(selection, kind === 0 ? a : kind === 1 ? a + b : input),
    correct,
    demonstrated: correct && kind % 2 === 0,
    foci,
    parts: kind === 2 ? [{ field: 'a', start: 0, end: a.length }] : undefined,
    explanation: kind === 3 ? 'none such' : undefined,
  }));
const lessons = fc.array(example, { minLength: 1, maxLength: 14, size: 'max' });
const view = (student, state) =>
  student.candidates(state).map(({ action, certainty, rule }) => [action, certainty, rule]);

test('any examples are taken in, accounted for and described', () => {
  fc.assert(
    fc.property(lessons, (examples) => {
      const student = createStudent().retaught(examples);
      const accounted = student.rules().flatMap((rule) => {
        expect([rule.where, rule.when, rule.untested, rule.counterexamples].every(Array.isArray)).toBe(true);
        return rule.examples;
      });
      expect(accounted.sort((a, b) => a - b)).toEqual([...examples.keys()].filter((at) => examples[at].correct));
      for (const [at, { state, action, correct }] of examples.entries()) {
        expect(student.explanations(at).length > 0).toBe(correct);
        expect(student.whyNot(state, action)).toBeInstanceOf(Array);
        const candidates = student.candidates(state);
        const certainties = candidates.map(({ certainty }) => certainty);
        expect(certainties.every((each, i) => each >= 0 && each <= (certainties[i - 1] ?? 1) + 1e-9)).toBe(true);
        for (const candidate of candidates) expect(candidate.reason()).toMatch(/\.$/);
      }
    }),
    { numRuns },
  );
});

test('a rejected step is never proposed again in that state', () => {
  fc.assert(
    fc.property(lessons, (examples) => {
      const student = createStudent().retaught(examples);
      const { state } = examples[0];
      const rejected = [];
      for (let [next] = student.propose(state); next && rejected.length < 60; [next] = student.propose(state)) {
        expect(rejected.some((action) => sameAction(action, next.action))).toBe(false);
        rejected.push(next.action);
        student.learn({ state, action: next.action, correct: false });
      }
      expect(rejected.length).toBeLessThan(60);
    }),
    { numRuns },
  );
});

test('asking it things does not change what it learns', () => {
  fc.assert(
    fc.property(lessons, (examples) => {
      const asked = createStudent();
      for (const [at, each] of examples.entries()) {
        for (const { state } of examples) asked.candidates(state);
        asked.learn(each);
        asked.explanations(at);
        asked.notation();
      }
      const quiet = asked.retaught(examples);
      for (const { state } of examples) expect(view(asked, state)).toEqual(view(quiet, state));
    }),
    { numRuns: numRuns / 2 },
  );
});

test.each([...DOMAINS.values()].map((domain) => [domain.name, domain]))(
  'a saved %s student goes on exactly as the original',
  (_, domain) => {
    const { student, random } = tutored(domain, 14);
    const loaded = loadStudent(saveStudent(student));
    for (const problem of domain.generate(8, random))
      for (const each of [student, loaded]) tutorProblem(each, domain, problem);
    expect(saveStudent(loaded)).toBe(saveStudent(student));
    expect(JSON.stringify(loaded.rules())).toBe(JSON.stringify(student.rules()));
  },
);

test('the names of the fields and of the words in them make no difference', () => {
  const pair = fc.tuple(fc.integer({ min: 2, max: 99 }), fc.integer({ min: 2, max: 99 }));
  fc.assert(
    fc.property(fc.array(pair, { minLength: 4, maxLength: 8 }), (pairs) => {
      const answers = [
        ['length', 'width', 'area'],
        ['quonk', 'vrell', 'zupa'],
      ].map(([first, second, word]) => {
        const given = ([a, b]) => ({ [first]: a, [second]: b });
        return answerTo(taught(pairs.map(([a, b]) => [given([a, b]), `${word} ${a * b}`])), given([13, 7]))?.replace(
          word,
          '',
        );
      });
      expect(answers[0]).toBe(answers[1]);
    }),
    { numRuns: 10 },
  );
});
