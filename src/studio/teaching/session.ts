import { at, InputError } from '../../base/errors.ts';
import { replayStudent } from '../../catalog/load.ts';
import type { Curriculum } from '../../grammar/notation.ts';
import { type Action, isDone } from '../../perception/state.ts';
import { advance, canPose, type Position, positionAt, type Subject, subjectOf } from '../../publishing/subject.ts';
import type { Example } from '../../skills/learner.ts';
import { parseSavedStudent, saveStudent } from '../../student/saved.ts';
import type { DomainRecord, Student } from '../../student/student.ts';
import { MAX_STEPS, tutorStep } from '../../tutoring/loop.ts';
import { type Notebook, notebookOf } from './notebook.ts';
import { offersAt } from './offers.ts';
import { Students, type Teaching } from './students.ts';

/** One version of the work. Versions share what they do not change, so undo keeps them all. */
interface Version extends Teaching {
  readonly subject: Subject;
  readonly notebook: Notebook;
}

/** The teacher's choices for the exported tutor. */
export type Notes = Partial<Pick<Notebook, 'title' | 'instructions' | 'problems' | 'spellings' | 'exact' | 'checked'>>;

/** An open project: everything that a teacher can do to it, with undo. An action that fails changes nothing. */
export class Session {
  readonly #students: Students;
  #now: Version;
  readonly #past: Version[] = [];
  #future: Version[] = [];

  constructor(student: Student, notebook: Notebook = notebookOf({})) {
    const { settings, examples } = student;
    this.#students = new Students(student);
    this.#now = { settings, examples: [...examples], subject: subjectOf(settings.domain), notebook };
    // A problem that the domain cannot pose would otherwise surface later, far from the file that held it.
    const { problems, sittings } = notebook;
    for (const problem of [...problems, ...sittings.map((each) => each.problem)]) this.subject.domain.start(problem);
  }

  static open(text: string): Session {
    const saved = parseSavedStudent(text);
    return new Session(replayStudent(saved), notebookOf(saved));
  }

  save(): string {
    return saveStudent(this.student, this.notebook);
  }

  get student(): Student {
    return this.#students.for(this.#now);
  }

  get subject(): Subject {
    return this.#now.subject;
  }

  get notebook(): Notebook {
    return this.#now.notebook;
  }

  get title(): string {
    return this.notebook.title || this.subject.title;
  }

  get problem(): string | undefined {
    return this.notebook.sittings.at(-1)?.problem;
  }

  /** Where the sheet is. There is none before the first problem. */
  get position(): Position | undefined {
    const { problem } = this;
    return problem === undefined ? undefined : positionAt(this.subject.domain.start(problem), this.notebook.steps);
  }

  get solved(): boolean {
    return this.notebook.steps.some(isDone);
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  pose(problem: string): void {
    this.#commit({}, this.#posed(problem));
  }

  demonstrate(typed: Action): void {
    const position = this.#working();
    const { state } = position;
    // The student sees a step as the sheet will show it, which may be the domain's own spelling.
    const pressed = state.some(({ id, type }) => id === typed.selection && type === 'Button');
    const shown = advance(position, typed).state.find(({ id }) => id === typed.selection)?.value;
    const action = pressed || !shown ? typed : { ...typed, input: shown };
    const example = { state, action, correct: true, demonstrated: true };
    this.#commit({ examples: [...this.#now.examples, example] }, { steps: [...this.notebook.steps, action] });
  }

  /** The sheet moves on once every proposal has its grade and one of them is right. */
  grade(actions: readonly Action[], correct: boolean): void {
    const { state } = this.#working();
    const examples = [...this.#now.examples, ...actions.map((action) => ({ state, action, correct }))];
    const offers = offersAt(this.#students.for({ ...this.#now, examples }), state);
    const next = !offers.some(({ status }) => status === 'proposed') && offers.find(({ status }) => status === 'right');
    this.#commit({ examples }, next ? { steps: [...this.notebook.steps, next.action] } : {});
  }

  /** Moves the sheet, forward or back, to where `steps` lead. It teaches nothing, and keeps what was taught. */
  goTo(steps: readonly Action[]): void {
    this.#commit({}, { steps: [...steps] });
  }

  /** The domain's own tutor teaches a whole problem. */
  handOver(problem: string): void {
    const { student } = this;
    const posed = this.#posed(problem);
    const steps: Action[] = [];
    let step = this.subject.domain.start(problem);
    if (step.demonstrations().length === 0) throw new InputError(`there is no worked solution to ${problem}`);
    while (step.demonstrations().length > 0 && steps.length < MAX_STEPS) {
      const { transactions, next } = tutorStep(student, step, { grade: 'all' });
      steps.push(transactions.find(({ outcome }) => outcome !== 'incorrect')!.action);
      step = next;
    }
    this.#commit({ examples: [...student.examples] }, { ...posed, steps });
  }

  /** Regrades an example, or says how it is to be explained. */
  amend(position: number, changes: Partial<Pick<Example, 'correct' | 'explanation' | 'parts' | 'skill'>>): void {
    const { examples } = this.#now;
    this.#commit({ examples: examples.with(position, { ...examples[position]!, ...changes }) });
  }

  remove(position: number): void {
    const sittings = this.notebook.sittings.map((each) => ({
      ...each,
      from: each.from - Number(each.from > position),
    }));
    this.#commit({ examples: this.#now.examples.toSpliced(position, 1) }, { sittings });
  }

  setCurriculum(curriculum: Curriculum): void {
    this.#commit({ settings: { ...this.#now.settings, curriculum } });
  }

  /** Changes the sheet's layout. The examples are kept, and the teacher's list must still fit. */
  setDomain(domain: DomainRecord): void {
    const subject = subjectOf(domain);
    for (const problem of this.notebook.problems) {
      at(`"${problem}" in the list of problems does not fit this layout`, () => subject.domain.start(problem));
    }
    const sittings = this.notebook.sittings.filter(({ problem }) => canPose(subject, problem));
    this.#commit({ settings: { ...this.#now.settings, domain }, subject }, { sittings, steps: [] });
  }

  note(notes: Notes): void {
    this.#commit({}, notes);
  }

  /** Empty text brings back the student's own hint. */
  reword(skill: string, level: number, text: string): void {
    const others = this.notebook.hints.filter((hint) => hint.skill !== skill || hint.level !== level);
    this.#commit({}, { hints: text ? [...others, { skill, level, text }] : others });
  }

  undo(): void {
    if (!this.canUndo) return;
    this.#future.push(this.#now);
    this.#now = this.#past.pop()!;
  }

  redo(): void {
    if (!this.canRedo) return;
    this.#past.push(this.#now);
    this.#now = this.#future.pop()!;
  }

  /** A little idle work that makes the next correction quick. False when there is no more. */
  rehearse(): boolean {
    return this.#students.rehearse(this.#now);
  }

  #posed(problem: string): Pick<Notebook, 'sittings' | 'steps'> {
    this.subject.domain.start(problem);
    const from = this.#now.examples.length;
    // A problem that was posed and left untouched is still untaught.
    const earlier = this.notebook.sittings.filter((sitting) => sitting.from < from);
    return { sittings: [...earlier, { problem, from }], steps: [] };
  }

  #working(): Position {
    const { position } = this;
    if (!position || this.solved) throw new InputError('pose a new problem first');
    return position;
  }

  #commit(changes: Partial<Version>, notes: Partial<Notebook> = {}): void {
    const next = { ...this.#now, ...changes, notebook: { ...this.notebook, ...notes } };
    this.#students.for(next);
    this.#past.push(this.#now);
    this.#now = next;
    this.#future = [];
  }
}
