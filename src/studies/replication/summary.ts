// The tables and sentences that the terminal and the report share.

import { distinct } from '../../base/counting.ts';
import type { Replication, StudentResult } from './replicate.ts';

const MEASURES = ['firstAttempt', 'allAttempt', 'easyAllAttempt', 'hardAllAttempt'] as const;
export const ACCURACY_TITLES = ['Student', 'First attempt', 'All attempt', 'Categories 1-3', 'Category 4'];
export const LINES_TITLES = ['Student', 'Operators', 'Predicates', 'Algebra code that they call'];

export function share(value: number | null | undefined): string {
  return value?.toFixed(2) ?? '–';
}

/** The default student is no part of the paper, and is named so wherever it stands beside the four. */
export function labelOf(preset: string, { paper }: StudentResult): string {
  return paper ? preset : `${preset} (not in the paper)`;
}

/** Our figure, and then the paper's in brackets. */
export function accuracyRows({ students }: Replication): string[][] {
  return Object.entries(students).map(([preset, student]) => [
    labelOf(preset, student),
    ...MEASURES.map((measure) => beside(share(student[measure]), student.paper?.[measure]?.toFixed(2))),
  ]);
}

export function linesRows({ students }: Replication): string[][] {
  return Object.entries(students).flatMap(([preset, { linesOfCode: lines, paper }]) =>
    lines
      ? [
          [
            preset,
            beside(lines.operators, paper?.operatorLines),
            beside(lines.predicates, paper?.predicateLines),
            `${lines.algebra}`,
          ],
        ]
      : [],
  );
}

export function describeSets({ training, test, hardTestProblems }: Replication): string {
  const sizes = distinct(training.map(({ length }) => length)).join(' or ');
  const sets = training.length === 1 ? 'one set' : `each of ${training.length} sets`;
  return `Each student was tutored on ${sets} of ${sizes} equations, and tested on ${test.length} (${hardTestProblems} in category 4, the hard one).`;
}

export function overlapWarning({ testProblemsInTraining: count, test }: Replication): string | undefined {
  return count
    ? `The training holds ${count} of the ${test.length} test equations, which flatters every student.`
    : undefined;
}

function beside(ours: string | number, theirs: string | number | undefined): string {
  return theirs === undefined ? `${ours}` : `${ours} (${theirs})`;
}
