import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from '../base/errors.ts';
import type { OnProgress } from '../base/progress.ts';
import { validate, yamlText } from '../base/validate.ts';
import type { FieldValues } from '../domains/worksheet/worksheet.ts';
import { parseYaml } from '../formats/yaml.ts';
import { readFile, readStudent, writeFile } from '../io/files.ts';
import { removeEarlierGraphs } from '../io/outputs.ts';
import { readListedProblems } from '../io/sources.ts';
import { type AnswerRow, answerRows, isAnswerSheet, isTaught, writeAnswerSheet } from '../publishing/answer-sheet.ts';
import { errorKinds } from '../publishing/boxes.ts';
import { type ErrorWording, type ExportedTutor, templateFor, tutorPage } from '../publishing/exported-tutor.ts';
import { tutorGraphs } from '../publishing/graphs.ts';
import { problemsToExport, rollProblem, tutorOf } from '../publishing/publish.ts';
import { scormPackage } from '../publishing/scorm.ts';
import { SITE } from '../studio/site.ts';
import { Session } from '../studio/teaching/session.ts';

/** A choice that is not made here is the project's. */
export interface ExportOptions {
  readonly out: string;
  readonly format: 'html' | 'scorm' | 'brd';
  readonly seed: number;
  /** A file that lists the problems, or how many to draw or make up. */
  readonly problems?: string | number;
  readonly title?: string;
  readonly instructions?: string;
  readonly spellings?: boolean;
  readonly everyStep?: boolean;
  readonly fixedList?: boolean;
  /** A file with the author's words for kinds of common error. */
  readonly feedback?: string;
}

export interface ExportResult {
  readonly files: readonly string[];
  /** Graphs of an earlier export to the folder, whose problems are not in this one. */
  readonly removed: readonly string[];
  readonly answerSheet: string;
  /** The problems that are in the tutor. */
  readonly problems: readonly string[];
  /** Those of them whose answers nobody has checked. */
  readonly predicted: readonly string[];
  readonly leftOut: readonly { readonly problem: string; readonly reason: string }[];
  readonly commonErrors: ReturnType<typeof errorKinds>;
}

const MOST_NAMED = 10;

/** Writes a saved student's tutor, and its answer sheet beside it. */
export async function exportTutor(
  studentFile: string,
  options: ExportOptions,
  progress?: OnProgress,
): Promise<ExportResult> {
  const { out, format, seed, problems, title, instructions, spellings, everyStep, fixedList } = options;
  const session = readStudent(studentFile, Session.open);
  const feedback = options.feedback && [
    ...readFile(options.feedback, readFeedback),
    ...(session.notebook.feedback ?? []),
  ];
  const choices = Object.entries({ title, instructions, spellings, everyStep, fixedList, feedback });
  session.note(Object.fromEntries(choices.filter(([, choice]) => choice !== undefined)));
  const answerSheet = `${(/^[./\\]*$/.test(out) ? resolve(out) : out).replace(/(\.(html?|zip|brd)|[/\\]+)$/i, '')}-answers.csv`;
  if (existsSync(answerSheet) && !readFile(answerSheet, (text) => isTaught(session.subject, text))) {
    throw new InputError(
      `${answerSheet} holds work that the answer sheet would replace. Teach it with "tutee approve", or move it`,
    );
  }

  const listed =
    typeof problems === 'string'
      ? listedIn(problems, session)
      : new Map(
          problemsToExport(session, seed, problems).map((problem) => [
            problem,
            session.notebook.answers?.[problem] ?? {},
          ]),
        );
  if (listed.size === 0) throw new InputError('there are no problems to export. List some with --problems FILE');
  const rolled = [...listed].map(([problem, answers], i) => {
    const one = rollProblem(session, problem, answers);
    progress?.(i + 1, listed.size);
    return one;
  });
  const tutor = tutorOf(session, rolled);
  const rows = answerRows(rolled);
  const those = (wanted: AnswerRow['status']): AnswerRow[] => rows.filter(({ status }) => status === wanted);
  const leftOut = those('held back').map(({ problem, reason }) => ({ problem, reason: reason! }));
  // A graph holds one problem, so any more need a folder.
  const single = listed.size === 1 && /\.brd$/i.test(out);
  const files =
    format === 'brd'
      ? tutorGraphs(tutor).map(({ name, text }) => ({ path: single ? out : join(out, name), content: text }))
      : [{ path: out, content: await pageOrPackage(tutor, format) }];
  const paths = files.map(({ path }) => path);
  if (tutor.problems.length > 0) for (const { path, content } of files) writeFile(path, content);
  writeFile(answerSheet, writeAnswerSheet(session.subject, rows));
  if (tutor.problems.length === 0) {
    const named = leftOut.slice(0, MOST_NAMED).map(({ problem, reason }) => `\n  ${problem}: ${reason}`);
    throw new InputError(`none of the problems can go in, so only ${answerSheet} was written.${named.join('')}`);
  }
  return {
    files: paths,
    removed: format === 'brd' && !single ? removeEarlierGraphs(out, paths) : [],
    answerSheet,
    problems: tutor.problems.map(({ name }) => name),
    predicted: those('predicted').map(({ problem }) => problem),
    leftOut,
    commonErrors: errorKinds(tutor),
  };
}

async function pageOrPackage(tutor: ExportedTutor, format: 'html' | 'scorm'): Promise<string | Uint8Array> {
  const template = readFileSync(join(SITE, templateFor(tutor)), 'utf8');
  return format === 'html' ? tutorPage(template, tutor) : scormPackage(template, tutor);
}

/** Each problem once, with any answers that the file gives. */
function listedIn(file: string, { subject }: Session): Map<string, FieldValues> {
  if (readFile(file, isAnswerSheet)) {
    throw new InputError(`${file} is an answer sheet, whose predictions must not pass as checked. Use "tutee approve"`);
  }
  const listed = new Map<string, FieldValues>();
  for (const { problem, answers } of readListedProblems(file, subject.domain)) {
    const earlier = listed.get(problem) ?? {};
    const field = Object.keys(answers).find((name) => Object.hasOwn(earlier, name) && earlier[name] !== answers[name]);
    if (field)
      throw new InputError(
        `${file}: ${problem} is listed twice, with "${earlier[field]}" and "${answers[field]}" in ${field}`,
      );
    listed.set(problem, { ...earlier, ...answers });
  }
  return listed;
}

function readFeedback(text: string): ErrorWording[] {
  const entry = z.strictObject({ kind: yamlText, skill: yamlText.optional(), text: yamlText.nullish() });
  return validate(z.array(entry), parseYaml(text)).map((each) => ({ ...each, text: each.text ?? '' }));
}
