import { InputError } from '../../base/errors.ts';
import { createRandom } from '../../base/random.ts';
import { VERSION } from '../../base/version.ts';
import { DOMAINS, domainFor } from '../../catalog/domains.ts';
import { replayStudent } from '../../catalog/load.ts';
import { createStudent, named } from '../../catalog/students.ts';
import { checkFormulas, checkWorksheet, doubtsAbout } from '../../domains/worksheet/check.ts';
import { mergeFacts, mergeWorksheets } from '../../domains/worksheet/merge.ts';
import { writeProblem } from '../../domains/worksheet/problem-text.ts';
import { isWorksheet, worksheetDomain } from '../../domains/worksheet/tutor.ts';
import type { GraphDomain } from '../../formats/graphs/domain.ts';
import { worksheetIn, worksheetRecord } from '../../formats/worksheet/record.ts';
import { readStudent, writeStudent } from '../../io/files.ts';
import { openSource, readCurriculum, readFacts, readProblems, type Source } from '../../io/sources.ts';
import { parseSavedStudent, type SavedStudent, saveStudent } from '../../student/saved.ts';
import type { DomainRecord, Student } from '../../student/student.ts';
import { type Assignment, tutorCourse } from '../../tutoring/course.ts';
import { type CommonOptions, print } from '../command.ts';
import { withProgress } from '../progress.ts';
import { describeTraining, reportOn } from './training-report.ts';

interface TrainOptions extends CommonOptions {
  readonly domain?: string;
  readonly problems?: string;
  readonly curriculum?: string;
  readonly preset?: string;
  readonly student?: string;
  readonly facts?: readonly string[];
  readonly layout?: string;
  readonly out?: string;
}

/** As many as in the 2012 study. */
const USUAL_PROBLEMS = 47;
/** At about 1 KB a problem, the saved student stays under the limit on a file's size. */
const MOST_PROBLEMS = 50_000;

export async function train(paths: readonly string[], options: TrainOptions): Promise<void> {
  const saved = options.student ? readStudent(options.student, parseSavedStudent) : undefined;
  const source = sourceOf(paths, options, saved);
  const student = studentFor(source, options, saved);
  const course = courseOf(source, options, student);
  const { preset, seed, operators } = student.settings;
  const worksheet = isWorksheet(source.domain) ? source.domain.worksheet : undefined;
  if (worksheet) {
    checkFormulas(worksheet, preset, operators);
    for (const doubt of doubtsAbout(worksheet)) console.error(`Note: ${doubt}`);
  }
  const result = await withProgress('Tutoring', (report) => tutorCourse(student, course, report));
  const [first] = result.problems;
  if (!first) throw new InputError('there are no worked problems to learn from');
  if (result.problems.every(({ error }) => error)) throw new InputError(`${first.name}: ${first.error}`);
  if (options.out) writeStudent(options.out, saveStudent(student, saved?.project));
  const report = reportOn(student, result, worksheet);
  const data = {
    version: VERSION,
    domain: source.domain.name,
    preset: preset.name,
    seed,
    ...report,
    out: options.out,
  };
  print(options, data, () => describeTraining(report, options.out));
}

function sourceOf(paths: readonly string[], options: TrainOptions, saved?: SavedStudent): Source {
  if (options.domain && paths.length > 0)
    throw new InputError('give either --domain or files, not both. A list of problems goes after --problems');
  if (paths.length > 0) return withEarlierProblems(openSource(paths, options), saved?.domain);
  const record = options.domain ? { name: named('domain', options.domain, DOMAINS).name } : saved?.domain;
  if (!record)
    throw new InputError('say what to teach: --domain NAME, a worksheet file, or a folder of behaviour graphs');
  const domain = domainFor(record);
  return { domain, record, problems: 'problems' in domain ? (domain as GraphDomain).problems : undefined };
}

/** A student that goes on to more rows of a worksheet is taught only those, and keeps them all. */
function withEarlierProblems(source: Source, earlier?: DomainRecord): Source {
  if (earlier?.name !== 'worksheet') return source;
  const later = isWorksheet(source.domain) ? source.domain.worksheet : undefined;
  const merged = later && mergeWorksheets(worksheetIn(earlier), later);
  if (!merged) {
    console.error(
      "Note: these fields are not those of the student's worksheet. It keeps what it learned there, but will solve and export only problems with the new fields.",
    );
    return source;
  }
  const domain = worksheetDomain(checkWorksheet({ ...merged, problems: later.problems }));
  return { ...source, domain, record: worksheetRecord(checkWorksheet(merged)) };
}

function studentFor({ domain, record: bare }: Source, options: TrainOptions, saved?: SavedStudent): Student {
  const { preset, seed, curriculum } = options;
  const sheet = isWorksheet(domain) ? domain.worksheet : undefined;
  const facts = [sheet?.facts, ...(options.facts ?? []).map((path) => [readFacts(path)])].reduce(
    mergeFacts,
    saved?.facts,
  );
  // The worksheet keeps them too, or its own older tables would come back with the next rows.
  const record = sheet && facts ? worksheetRecord({ ...worksheetIn(bare), facts }) : bare;
  if (saved) {
    if (preset || curriculum)
      throw new InputError('a saved student keeps its preset and curriculum, so leave those options out');
    // New facts may explain the earlier rows too.
    const learned = facts === saved.facts ? saved.learned : undefined;
    return replayStudent({ ...saved, learned, facts, domain: record });
  }
  const lessons = curriculum ? readCurriculum(curriculum) : domain.curriculum;
  return createStudent({ preset, seed, curriculum: lessons, facts, domain: record });
}

function courseOf({ domain, problems: all }: Source, { problems, seed }: TrainOptions, student: Student): Assignment[] {
  const assign = (names: readonly string[]): Assignment[] => names.map((problem) => ({ tutor: domain, problem }));
  if (problems === undefined && isWorksheet(domain)) {
    // Each row is taught as it is written, so that two rows that disagree are reported.
    return domain.worksheet.problems.map((worked) => ({
      tutor: { start: () => domain.startWorked(worked) },
      problem: writeProblem(domain.worksheet, worked.given),
    }));
  }
  if (problems === undefined && all) return assign(all);
  if (problems !== undefined && !/^-?\d+$/.test(problems)) {
    const names = readProblems(problems, domain);
    const unworked = names.find((name) => domain.start(name).demonstrations().length === 0);
    if (unworked) throw new InputError(`${problems}: the tutor has no solution to teach for "${unworked}"`);
    return assign(names);
  }
  const count = Number(problems ?? USUAL_PROBLEMS);
  if (count < 1 || count > MOST_PROBLEMS)
    throw new InputError(`--problems must be a file, or a number from 1 to ${MOST_PROBLEMS}`);
  // A student that goes on learning gets new problems.
  return assign(domain.generate(count, createRandom(seed, 'problems', student.examples.length)));
}
