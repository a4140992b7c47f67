// Plants slips in a worksheet's taught rows, and sees what a student makes of them.
import type { Random } from '../src/base/random.ts';
import { createStudent } from '../src/catalog/students.ts';
import type { Worksheet } from '../src/domains/worksheet/worksheet.ts';
import { score, TAUGHT, teach } from './corpus.ts';

export interface SlipResult {
  readonly right: number;
  readonly planted: number;
  readonly named: number;
  /** Steps that were called slips and are not. */
  readonly accused: number;
}

/** Changes one digit in each of one or two steps, in different rows. */
export function withSlips(worksheet: Worksheet, random: Random): SlipResult {
  const problems = structuredClone(worksheet.problems);
  const rows = problems.slice(0, TAUGHT).map(({ steps }) => steps.flat().filter(({ value }) => /\d/.test(value)));
  const chosen = random.shuffled(rows.filter(({ length }) => length > 0)).slice(0, random.int(1, 2));
  const slips = chosen.map((steps) => {
    const step = random.shuffled(steps)[0]!;
    const { index, 0: digit } = random.shuffled([...step.value.matchAll(/\d/g)])[0]!;
    const other = random.shuffled([...'123456789'].filter((each) => each !== digit))[0]!;
    return Object.assign(step, { value: step.value.slice(0, index) + other + step.value.slice(index + 1) });
  });
  const student = createStudent();
  teach(student, { ...worksheet, problems });
  const called = student
    .anomalies()
    .flatMap(({ kind, example }) => (kind === 'exception' ? student.examples[example]!.action : []));
  const named = called.filter(({ selection, input }) =>
    slips.some(({ field, value }) => field === selection && value === input),
  );
  return {
    right: score(student, worksheet).right,
    planted: slips.length,
    named: named.length,
    accused: called.length - named.length,
  };
}
