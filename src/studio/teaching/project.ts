import { remembered } from '../../base/memo.ts';
import { writeProblem } from '../../domains/worksheet/problem-text.ts';
import type { FieldValues, Worksheet } from '../../domains/worksheet/worksheet.ts';
import { worksheetRecord } from '../../formats/worksheet/record.ts';
import { isDone, type State } from '../../perception/state.ts';
import { type Position, positionAt } from '../../publishing/position.ts';
import { type Subject, subjectOf } from '../../publishing/subject.ts';
import type { Example } from '../../skills/learner.ts';
import type { DomainRecord, StudentSettings } from '../../student/student.ts';
import type { Drafts } from './drafts.ts';
import type { Notebook } from './notebook.ts';

/** A student's settings as plain data. */
export interface Settings extends Omit<StudentSettings, 'preset' | 'operators' | 'domain'> {
  readonly preset: string;
}

/**
 * One version of a teacher's work. It is plain data and never changes: an edit is a function from one project to the
 * next, which shares all that it leaves alone. It holds no student, so no edit waits for learning.
 */
export interface Project {
  readonly settings: Settings;
  readonly domain: DomainRecord;
  readonly examples: readonly Example[];
  readonly notebook: Notebook;
  readonly drafts: Drafts;
}

/** The problem that is being worked, and how far. */
export interface Sheet extends Position {
  readonly problem: string;
  readonly start: State;
  readonly solved: boolean;
}

/** The examples from `from` up to `to`, which were taught on one problem at one go. */
export interface Span {
  /** It may be unknown for what was taught from the command line. */
  readonly problem?: string;
  readonly from: number;
  readonly to: number;
}

const subjects = remembered((domain: DomainRecord) => subjectOf(domain));

export function subjectIn({ domain }: Pick<Project, 'domain'>): Subject {
  return subjects(domain);
}

export function titleOf(project: Project): string {
  return project.notebook.title || subjectIn(project).title;
}

/** There is none before the first problem. */
export const sheetOf = remembered((project: Project): Sheet | undefined => {
  const { sittings, steps } = project.notebook;
  const problem = sittings.at(-1)?.problem;
  if (problem === undefined) return undefined;
  const start = subjectIn(project).domain.start(problem);
  return { ...positionAt(start, steps), problem, start: start.state, solved: steps.some(isDone) };
});

/** Every example is in one span. */
export const spansOf = remembered((project: Project): Span[] => {
  const { examples, notebook } = project;
  const { sittings } = notebook;
  return [
    ...cutAtDone(project, 0, sittings[0]?.from ?? examples.length),
    ...sittings.map((sitting, i) => ({ ...sitting, to: sittings[i + 1]?.from ?? examples.length })),
  ];
});

/**
 * The command line adds examples to a project, but no sittings. On a worksheet, those that it added get theirs, lest
 * they pass for work on the problem on the sheet.
 */
export function withMissingSittings(project: Project): Project {
  const { examples, notebook } = project;
  const last = notebook.sittings.at(-1);
  if (!last || !subjectIn(project).worksheet) return project;
  const { start } = sheetOf(project)!;
  const isOther = ({ state }: Example): boolean =>
    state.some(({ id, value }) => start.some((field) => field.id === id && field.locked && field.value !== value));
  const first = examples.findIndex((example, position) => position >= last.from && isOther(example));
  const added = first < 0 ? [] : cutAtDone(project, first, examples.length);
  const sittings = added.flatMap(({ problem, from }) => (problem === undefined ? [] : { problem, from }));
  if (sittings.length === 0) return project;
  // The sheet stays as it was left.
  const resumed = { problem: last.problem, from: examples.length };
  return withNotes(project, {
    sittings: [...notebook.sittings.filter(({ from }) => from < first), ...sittings, resumed],
  });
}

/** Examples that belong to no sitting, as a span for each problem. */
function cutAtDone(project: Project, first: number, last: number): Span[] {
  const { examples } = project;
  const { worksheet } = subjectIn(project);
  const ends = examples
    .slice(first, last)
    .flatMap(({ action, correct }, i, all) =>
      (correct && isDone(action)) || i === all.length - 1 ? first + i + 1 : [],
    );
  return ends.map((to, i) => {
    const from = ends[i - 1] ?? first;
    const { state } = examples[from]!;
    const known = worksheet && fits(worksheet, state);
    return { problem: known ? writeProblem(worksheet, valuesIn(worksheet, state)) : undefined, from, to };
  });
}

/** Whether a state shows only this worksheet's boxes. A student may also have been taught on another. */
export function fits({ fields }: Worksheet, state: State): boolean {
  return state.every(({ id, type }) => type === 'Button' || fields.some(({ name }) => name === id));
}

export function spanAt(project: Project, position: number): Span {
  return spansOf(project).find(({ to }) => position < to)!;
}

/** The positions of all that was taught on a span's problem, at that time or any other. */
export function positionsOn(project: Project, span: Pick<Span, 'problem'>): number[] {
  return spansOf(project)
    .filter((each) => each === span || (span.problem !== undefined && each.problem === span.problem))
    .flatMap(({ from, to }) => Array.from({ length: to - from }, (_, i) => from + i));
}

/** What is written in a worksheet's boxes. */
export function valuesIn({ fields }: Pick<Worksheet, 'fields'>, state: State): FieldValues {
  const boxes = new Set(fields.flatMap(({ name, kind }) => (kind === 'label' ? [] : name)));
  return Object.fromEntries(state.flatMap(({ id, value }) => (value && boxes.has(id) ? [[id, value]] : [])));
}

export function withNotes(project: Project, notes: Partial<Notebook>): Project {
  return { ...project, notebook: { ...project.notebook, ...notes } };
}

export function withDrafts(project: Project, drafts: Drafts): Project {
  const kept = Object.entries({ ...project.drafts, ...drafts }).filter(([, draft]) => draft !== undefined);
  return { ...project, drafts: Object.fromEntries(kept) };
}

/** Forgets the typed list of problems where the list says the same, so that the two cannot drift apart. */
export function withoutTypedList(project: Project): Project {
  return project.drafts.unread ? project : withDrafts(project, { problems: undefined });
}

/** Throws if the worksheet makes no sense. */
export function withWorksheet(project: Project, changes: Partial<Worksheet>): Project {
  const next = { ...project, domain: worksheetRecord({ ...subjectIn(project).worksheet!, ...changes }) };
  subjectIn(next);
  return next;
}

/** Changes each example, or drops it for `undefined`, and keeps the sittings in step. */
export function mapExamples(
  project: Project,
  change: (example: Example, position: number) => Example | undefined,
): Project {
  const examples: Example[] = [];
  const moved = project.examples.map((example, position) => {
    const kept = change(example, position);
    return kept ? examples.push(kept) - 1 : examples.length;
  });
  const sittings = project.notebook.sittings
    .map(({ problem, from }) => ({ problem, from: moved[from] ?? examples.length }))
    .filter(({ from }, i, all) => from !== all[i + 1]?.from);
  return withNotes({ ...project, examples }, { sittings });
}
