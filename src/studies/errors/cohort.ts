// Students that each lack one thing. What they get wrong is left to their learning.
import { CURRICULA } from '../../catalog/curricula.ts';
import { EXTENDED, paperPreset } from '../../catalog/paper-presets.ts';
import type { StudentOptions } from '../../catalog/students.ts';
import type { Curriculum } from '../../grammar/notation.ts';

export type Weakness = 'less practice' | 'weaker grammar' | 'weaker operators';

export interface WeakStudent {
  readonly cause: Weakness;
  /** What sets it apart, in a few words. */
  readonly description: string;
  readonly options: StudentOptions;
  /** In how many orders it takes the problems. */
  readonly orders: number;
}

/**
 * The first lacks only practice, and each impaired one is the same student less some lessons or one operator. They are
 * the paper's, whose errors are more like people's. The default student joins in for what the paper's cannot learn.
 */
export function weakStudents(curriculum: Curriculum): WeakStudent[] {
  const preset = paperPreset(EXTENDED);
  const weakStudent = (cause: Weakness, lack: string, orders: number, options: StudentOptions): WeakStudent => ({
    cause,
    description: `the ${preset.name} student${lack}`,
    options: { preset, curriculum, ...options },
    orders,
  });
  return [
    weakStudent('less practice', '', 10, {}),
    ...weakerCurricula(curriculum).map(([lack, lessons]) =>
      weakStudent('weaker grammar', lack, 3, { curriculum: lessons }),
    ),
    ...preset.operators.map(({ name }) =>
      weakStudent('weaker operators', ` without the operator "${name}"`, 2, { withoutOperators: [name] }),
    ),
    { cause: 'less practice', description: 'the default student', options: { curriculum }, orders: 2 },
  ];
}

/** A curriculum broken off before each lesson. A shipped one also has shipped relatives, whole or broken off. */
function weakerCurricula(curriculum: Curriculum): [lack: string, lessons: Curriculum][] {
  const others = [...CURRICULA].filter(([, lessons]) => lessons !== curriculum);
  const relatives = others.length < CURRICULA.size ? others : [];
  const brokenOff = (lessons: Curriculum, of: string): [string, Curriculum][] =>
    lessons.slice(0, -1).map(({ name }, i) => [` with the lessons${of} up to "${name}"`, lessons.slice(0, i + 1)]);
  return [
    ...relatives.map(([name, lessons]): [string, Curriculum] => [` with the curriculum ${name}`, lessons]),
    ...brokenOff(curriculum, ''),
    ...relatives.flatMap(([name, lessons]) => brokenOff(lessons, ` of ${name}`)),
    ...(curriculum.length > 0 ? [[' with no lessons', []] as [string, Curriculum]] : []),
  ];
}
