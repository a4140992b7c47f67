// Without an LMS, a pupil's work is kept in the browser. A page inside a course site may be denied that.
import { deriveSeed } from '../../base/random.ts';
import type { ExportedTutor } from '../exported-tutor.ts';
import type { Practice } from './practice.ts';

export interface StoredPractice extends Practice {
  readonly id: string;
  readonly name?: string;
}

export function newPupil(): StoredPractice {
  return { id: `Stu_${crypto.getRandomValues(new Uint32Array(2)).join('')}`, log: [] };
}

export function stored(tutor: ExportedTutor): StoredPractice | undefined {
  try {
    return JSON.parse(localStorage.getItem(keyFor(tutor))!) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Whether the browser took it. */
export function store(tutor: ExportedTutor, pupil: StoredPractice): boolean {
  try {
    localStorage.setItem(keyFor(tutor), JSON.stringify(pupil));
    return true;
  } catch {
    return false;
  }
}

/** New wording or more problems leave this the same, so a tutor that is exported again finds the work done on it. */
function keyFor({ title, domain, problems }: ExportedTutor): string {
  const boxes = domain === 'worksheet' ? problems[0]!.graph.nodes[0]!.state.map(({ id }) => id) : [];
  return `tutee-practice-2-${deriveSeed(0, title, domain, ...boxes)}`;
}
