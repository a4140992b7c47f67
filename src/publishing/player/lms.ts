// Reports to a SCORM 1.2 LMS, and resumes from it.
import { deriveSeed } from '../../base/random.ts';
import type { ExportedTutor } from '../exported-tutor.ts';
import { type Entry, entriesAt, type Practice, progressOf, topicsOf } from './practice.ts';

export interface Lms {
  LMSInitialize(empty: ''): string;
  LMSFinish(empty: ''): string;
  LMSCommit(empty: ''): string;
  LMSGetValue(element: string): string;
  LMSSetValue(element: string, value: string): string;
}

/** What `cmi.suspend_data` may hold. The log does not fit, so its outcome is kept in its place. */
const ROOM = 4096;
const VERSION = 1;
const OUTCOMES = ['correct', 'incorrect', 'hint'] as const;

interface Suspended {
  readonly version: number;
  /** Tells whether positions in the list of problems still mean the same. */
  readonly list: number;
  /** A bit for each problem, in base 64. */
  readonly solved: string;
  /** Thousandths, by a hash of the topic. */
  readonly known: Record<string, number>;
  readonly at: number;
  readonly work: readonly (readonly [outcome: number, selection: string, input: string])[];
}

/** The standard's search: up through the frames, and then through those of the window that opened this one. */
export function findLms(start: Window): Lms | undefined {
  const above = (frame: Window | null | undefined): Lms | undefined => {
    if (!frame) return undefined;
    try {
      const { API } = frame as { API?: Lms };
      if (typeof API?.LMSInitialize === 'function') return API;
    } catch {
      // A frame from another site cannot be read, but one above it may be.
    }
    return frame.parent === frame ? undefined : above(frame.parent);
  };
  return above(start) ?? above(start.top?.opener);
}

const listOf = ({ problems }: ExportedTutor): number => deriveSeed(0, ...problems.map(({ name }) => name));
const hashOf = (topic: string): string => deriveSeed(0, topic).toString(36);

export function suspend(tutor: ExportedTutor, practice: Practice): string {
  const { solved, knowledge } = progressOf(tutor, practice);
  const bytes = new Uint8Array(Math.ceil(tutor.problems.length / 8));
  for (const [i, { name }] of tutor.problems.entries()) if (solved.has(name)) bytes[i >> 3]! |= 1 << (i % 8);
  const entries = practice.at ? entriesAt(practice, practice.at) : [];
  // A box's first attempt is kept so that a reload does not earn a second one.
  const work = entries
    .filter(
      ({ outcome, action }, i) =>
        outcome === 'correct' || entries.findIndex((other) => other.action.selection === action.selection) === i,
    )
    .map(
      ({ outcome, action }) =>
        [OUTCOMES.indexOf(outcome), action.selection, outcome === 'correct' ? action.input : ''] as const,
    );
  const known = topicsOf(tutor).flatMap((topic) =>
    knowledge.has(topic) ? [[hashOf(topic), Math.floor(1000 * knowledge.get(topic)!)] as const] : [],
  );
  const at = tutor.problems.findIndex(({ name }) => name === practice.at?.problem);
  for (;;) {
    const data: Suspended = {
      version: VERSION,
      list: listOf(tutor),
      solved: btoa(String.fromCharCode(...bytes)),
      known: Object.fromEntries(known),
      at,
      work,
    };
    // The standard promises to keep only ASCII.
    const text = JSON.stringify(data).replace(
      /[^ -~]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
    if (text.length <= ROOM) return text;
    if (!work.pop() && !known.pop()) return '';
  }
}

export function unsuspend(tutor: ExportedTutor, text: string): Practice {
  const data: Suspended | undefined =
    text.startsWith(`{"version":${VERSION},`) && text.endsWith('}') ? JSON.parse(text) : undefined;
  if (!data) return { log: [] };
  const knowledge = topicsOf(tutor).flatMap((topic): [string, number][] => {
    const thousandths = data.known[hashOf(topic)];
    return thousandths === undefined ? [] : [[topic, thousandths / 1000]];
  });
  if (data.list !== listOf(tutor)) return { log: [], earlier: { solved: [], knowledge } };
  const bits = atob(data.solved);
  const solved = tutor.problems.flatMap(({ name }, i) => (bits.charCodeAt(i >> 3) & (1 << (i % 8)) ? name : []));
  const problem = tutor.problems[data.at]?.name;
  if (problem === undefined) return { log: [], earlier: { solved, knowledge } };
  const at = { problem, problemView: 1 };
  // These steps are already part of the knowledge, so they have no topic.
  const log = data.work.map(
    ([outcome, selection, input]): Entry => ({
      ...at,
      time: Date.now(),
      problemStart: Date.now(),
      outcome: OUTCOMES[outcome]!,
      action: { selection, actionType: 'UpdateTextField', input },
      skill: '',
      topic: '',
    }),
  );
  return { log, at, earlier: { solved, knowledge } };
}

/** Starts a session. `save` says whether the LMS took the work. */
export function openLms(
  lms: Lms,
  tutor: ExportedTutor,
): { practice: Practice; save(practice: Practice): boolean; close(): void } {
  const opened = Date.now();
  lms.LMSInitialize('');
  let best = Number(lms.LMSGetValue('cmi.core.score.raw')) || 0;
  let completed = /^(completed|passed)$/.test(lms.LMSGetValue('cmi.core.lesson_status'));
  const report = (values: Record<string, string | number>): boolean =>
    [
      ...Object.entries(values).map(([name, value]) => lms.LMSSetValue(`cmi.${name}`, String(value))),
      lms.LMSCommit(''),
    ].every((result) => String(result) === 'true');
  const sessionTime = (): string => {
    const seconds = Math.round((Date.now() - opened) / 1000);
    return [Math.min(9999, seconds / 3600), (seconds / 60) % 60, seconds % 60]
      .map((part) => String(Math.floor(part)).padStart(2, '0'))
      .join(':');
  };
  report({ 'core.lesson_status': completed ? 'completed' : 'incomplete', 'core.exit': 'suspend' });
  return {
    practice: unsuspend(tutor, lms.LMSGetValue('cmi.suspend_data')),
    save(practice) {
      const { share } = progressOf(tutor, practice);
      // Practice after the end takes nothing away.
      best = Math.max(best, Math.floor(100 * share));
      completed ||= share === 1;
      return report({
        suspend_data: suspend(tutor, practice),
        'core.score.min': 0,
        'core.score.max': 100,
        'core.score.raw': best,
        'core.lesson_status': completed ? 'completed' : 'incomplete',
        'core.session_time': sessionTime(),
      });
    },
    close() {
      report({ 'core.session_time': sessionTime() });
      lms.LMSFinish('');
    },
  };
}
