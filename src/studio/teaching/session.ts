import { InputError } from '../../base/errors.ts';
import { replayStudent } from '../../catalog/load.ts';
import type { Action } from '../../perception/state.ts';
import { type Subject, subjectOf } from '../../publishing/subject.ts';
import { parseSavedStudent, saveStudent } from '../../student/saved.ts';
import type { Student } from '../../student/student.ts';
import { tutorProblem } from '../../tutoring/loop.ts';
import { draftsIn } from './drafts.ts';
import { type Notebook, notebookOf } from './notebook.ts';
import { type Project, subjectIn, titleOf, withMissingSittings, withNotes } from './project.ts';
import { demonstrate, pose, type Tutoring } from './steps.ts';
import { Students, same, settingsOf } from './students.ts';

/** A project with its student. Replace `project`, and the student follows when it is next asked for. */
export class Session {
  project: Project;
  readonly students: Students;

  constructor(project: Project, students: Students = new Students()) {
    this.project = project;
    this.students = students;
  }

  /** Reads a project file, or any saved student. */
  static open(text: string): Session {
    const saved = parseSavedStudent(text);
    const { domain } = subjectOf(saved.domain);
    const notebook = notebookOf(saved);
    // A problem that the domain cannot pose would otherwise surface later, far from the file that held it.
    for (const problem of [...notebook.problems, ...notebook.sittings.map((each) => each.problem)]) {
      domain.start(problem);
    }
    const student = replayStudent(saved);
    const settings = settingsOf(student);
    const drafts = draftsIn(saved.project?.drafts);
    const project = { settings, domain: saved.domain!, examples: [...student.examples], notebook, drafts };
    const session = new Session(withMissingSittings(project));
    session.students.offer(student);
    return session;
  }

  save(): string {
    const { student } = this;
    const { domain, examples, notebook, drafts } = this.project;
    // Learning does not depend on the domain's record, so a student may have outlived the one that it was made with.
    const current = same(domain, student.settings.domain) ? student : student.retaught(examples, { domain });
    return saveStudent(current, { ...notebook, drafts });
  }

  get student(): Student {
    return this.students.for(this.project);
  }

  get subject(): Subject {
    return subjectIn(this.project);
  }

  get notebook(): Notebook {
    return this.project.notebook;
  }

  get title(): string {
    return titleOf(this.project);
  }

  note(notes: Partial<Notebook>): void {
    this.project = withNotes(this.project, notes);
  }

  pose(problem: string): void {
    this.project = pose(this.project, problem);
  }

  demonstrate(action: Action): void {
    this.project = demonstrate(this.project, action);
  }

  /** How the domain's own tutor teaches these problems. The project is left as it is, for `withTutoring`. */
  tutor(problems: readonly string[]): Tutoring[] {
    const { student, subject } = this;
    return problems.map((problem) => {
      const from = student.examples.length;
      const steps = tutorProblem(student, subject.domain, problem, { grade: 'all' }).map(
        ({ transactions }) => transactions.find(({ outcome }) => outcome !== 'incorrect')!.action,
      );
      if (steps.length === 0) throw new InputError(`there is no worked solution to ${problem}`);
      return { problem, examples: student.examples.slice(from), steps };
    });
  }
}
