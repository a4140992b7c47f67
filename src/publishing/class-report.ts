// Turns the logs that pupils hand in into one report for each tutor.
import { appendTo, commonest, tally } from '../base/counting.ts';
import { at, InputError } from '../base/errors.ts';
import { LOG_LANDMARKS } from '../formats/datashop/records.ts';
import { columnKey, tableRows } from '../formats/datashop/rows.ts';
import { isMastered, traceKnowledge } from '../tutoring/mastery.ts';
import { LOOKS } from './looks.ts';
import { fieldName } from './names.ts';
import { MODELS } from './player/practice.ts';

export interface PupilReport {
  readonly name: string;
  readonly solved: number;
  /** The share of steps that were right at the first attempt. */
  readonly rightFirstTime: number;
  readonly hints: number;
  /** The chance that each practised skill is known. */
  readonly knowledge: Readonly<Record<string, number>>;
  readonly mastered: readonly string[];
  readonly stuck: readonly string[];
}

export interface WrongAnswer {
  readonly problem: string;
  readonly box: string;
  readonly input: string;
  readonly feedback: string;
  readonly pupils: readonly string[];
}

export interface TutorReport {
  readonly title: string;
  readonly skills: readonly string[];
  /** Those who need help come first. */
  readonly pupils: readonly PupilReport[];
  /** The commonest first. */
  readonly wrongAnswers: readonly WrongAnswer[];
}

export interface ClassReport {
  readonly tutors: readonly TutorReport[];
  /** Files that are not pupils' logs, with the reason. */
  readonly skipped: readonly string[];
}

/** A pupil is stuck on a skill that is not mastered, and that went wrong in most of the last few tries. */
const STUCK = { tries: 4, wrong: 3 };
const WRONG_ANSWERS = 15;
const COLUMNS = {
  name: 'Anon Student Id',
  session: 'Session Id',
  time: 'Time',
  outcome: 'Outcome',
  title: 'Level (Unit)',
  problem: 'Problem Name',
  view: 'Problem View',
  box: 'Selection',
  input: 'Input',
  feedback: 'Feedback Text',
  skill: `KC (${MODELS.topics})`,
};

type Transaction = Record<keyof typeof COLUMNS, string>;

export function classReport(files: readonly { readonly name: string; read(): string }[]): ClassReport {
  const skipped: string[] = [];
  // A log that is handed in again repeats the earlier one, and may bear a name that the earlier one lacked.
  const logs = new Map<string, Transaction[]>();
  for (const file of files) {
    try {
      const own = new Map<string, Transaction[]>();
      for (const row of at(file.name, () => transactionsIn(file.read())))
        appendTo(own, `${row.title}\t${row.session}`, row);
      for (const [key, rows] of own) if (rows.length >= (logs.get(key)?.length ?? 0)) logs.set(key, rows);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.push(error.message);
    }
  }
  if (logs.size === 0) throw new InputError(["there is no pupil's work in these files.", ...skipped].join('\n  '));
  const byTutor = new Map<string, Transaction[][]>();
  for (const rows of logs.values()) appendTo(byTutor, rows[0]!.title, rows);
  return { tutors: [...byTutor].map(([title, each]) => tutorReport(title, each)), skipped };
}

function transactionsIn(text: string): Transaction[] {
  const [header, ...rows] = tableRows([text], LOG_LANDMARKS);
  const keys = header!.cells.map(columnKey);
  const columns = Object.entries(COLUMNS).map(([key, name]) => {
    // The first tutors logged only the student's own skills.
    const names = key === 'skill' ? [name, `KC (${MODELS.skills})`] : [name];
    const column = names.map((each) => keys.indexOf(columnKey(each))).find((found) => found >= 0);
    if (column === undefined) throw new InputError(`it has no column "${name}", so it is not a log from a tutor`);
    return [key, column] as const;
  });
  if (rows.length === 0) throw new InputError('the log is empty');
  return rows.map(
    ({ cells }) => Object.fromEntries(columns.map(([key, column]) => [key, cells[column] ?? ''])) as Transaction,
  );
}

const isDone = ({ box }: Transaction): boolean => box.toLowerCase() === 'done';
const isRight = ({ outcome }: Transaction): boolean => outcome === 'CORRECT';

function tutorReport(title: string, logs: readonly Transaction[][]): TutorReport {
  const given = logs.map((rows) => rows.at(-1)!.name);
  // One name on two logs may be two pupils.
  const names = given.map((name, i) => {
    const earlier = given.slice(0, i).filter((other) => other === name).length;
    return earlier > 0 ? `${name} (${earlier + 1})` : name;
  });
  const pupils = logs
    .map((rows, i) => pupilReport(names[i]!, rows))
    .sort(
      (a, b) =>
        b.stuck.length - a.stuck.length || a.mastered.length - b.mastered.length || a.name.localeCompare(b.name, 'en'),
    );
  const wrong = new Map<string, Transaction[]>();
  for (const [i, rows] of logs.entries()) {
    for (const row of rows.filter((each) => each.outcome === 'INCORRECT' && !isDone(each))) {
      appendTo(wrong, [row.problem, row.box, row.input.replace(/\s/g, '')].join('\t'), { ...row, name: names[i]! });
    }
  }
  // A log does not name its domain, but a built-in one is known by its title.
  const [domain = ''] = [...LOOKS].find(([, look]) => look.title === title) ?? [];
  const wrongAnswers = [...wrong.values()]
    .map((rows): WrongAnswer => {
      const { problem, box, input, feedback } = rows[0]!;
      const said = feedback.replace(/^“.*” is not right\. (Try again.*)?/s, '');
      return {
        problem,
        box: fieldName(domain, box),
        input,
        feedback: said,
        pupils: [...new Set(rows.map(({ name }) => name))],
      };
    })
    .sort((a, b) => b.pupils.length - a.pupils.length)
    .slice(0, WRONG_ANSWERS);
  const skills = commonest(tally(pupils.flatMap(({ knowledge }) => Object.keys(knowledge)))).map(([skill]) => skill);
  return { title, skills, pupils, wrongAnswers };
}

function pupilReport(name: string, rows: readonly Transaction[]): PupilReport {
  const steps = new Map<string, Transaction>();
  for (const row of rows.filter((each) => !isDone(each))) {
    const step = [row.problem, row.view, row.box].join('\t');
    if (!steps.has(step)) steps.set(step, row);
  }
  const firsts = [...steps.values()];
  const tries = firsts.flatMap((row) => (row.skill ? { skill: row.skill, correct: isRight(row) } : []));
  const knowledge = traceKnowledge(tries);
  const skills = [...knowledge.keys()];
  const lateErrors = (skill: string): number =>
    tries
      .filter((each) => each.skill === skill)
      .slice(-STUCK.tries)
      .filter(({ correct }) => !correct).length;
  return {
    name,
    solved: new Set(rows.filter((row) => isDone(row) && isRight(row)).map(({ problem }) => problem)).size,
    rightFirstTime: firsts.filter(isRight).length / Math.max(firsts.length, 1),
    hints: rows.filter(({ outcome }) => outcome === 'HINT').length,
    knowledge: Object.fromEntries(knowledge),
    mastered: skills.filter((skill) => isMastered(knowledge, skill)),
    stuck: skills.filter((skill) => !isMastered(knowledge, skill) && lateErrors(skill) >= STUCK.wrong),
  };
}
