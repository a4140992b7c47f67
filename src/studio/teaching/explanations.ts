import type { Explanation } from '../../skills/learner.ts';
import type { Student } from '../../student/student.ts';

const MOST = 6;

/** An example's explanations as plain data, the one in use first. Of those that read the same, one is kept. */
export function explanationsOf(student: Student, position: number): Explanation[] {
  const all = student.explanations(position).map(({ id, text, parts }) => ({ id, text, parts }));
  return all.filter(({ text }, i) => i === all.findIndex((other) => other.text === text)).slice(0, MOST);
}
