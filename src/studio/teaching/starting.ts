import { InputError } from '../../base/errors.ts';
import { checkJsonSize } from '../../base/json.ts';
import { LIMITS } from '../../base/limits.ts';
import { DEFAULT_SEED } from '../../base/random.ts';
import { DEFAULT_PRESET } from '../../catalog/presets.ts';
import { checkFormulas } from '../../domains/worksheet/check.ts';
import type { NamedGraph } from '../../formats/graphs/domain.ts';
import { naturalOrder } from '../../formats/graphs/layout.ts';
import { graphRecord } from '../../formats/graphs/record.ts';
import { worksheetRecord } from '../../formats/worksheet/record.ts';
import type { DomainRecord } from '../../student/student.ts';
import { notebookOf } from './notebook.ts';
import { subjectIn } from './project.ts';
import { Session } from './session.ts';
import { readUpload } from './uploads.ts';

/** A new student on a domain, having taken that domain's lessons on notation. */
export function startSession(domain: DomainRecord, seed: number = DEFAULT_SEED): Session {
  const subject = subjectIn({ domain });
  if (subject.worksheet) checkFormulas(subject.worksheet, DEFAULT_PRESET);
  const { curriculum = [] } = subject.domain;
  const settings = {
    preset: DEFAULT_PRESET.name,
    seed,
    curriculum,
    withoutOperators: [],
    facts: subject.worksheet?.facts,
  };
  return new Session({ settings, domain, examples: [], notebook: notebookOf({ curriculum }), drafts: {} });
}

/** A project from a saved student, a worksheet, or any number of behaviour graphs. Their readers are fetched only now. */
export async function sessionFrom(files: readonly File[], seed?: number): Promise<Session> {
  const extension = /\.[^.]*$/;
  if (files.every(({ name }) => /\.brd$/i.test(name))) {
    const { readGraph } = await import('../../formats/graphs/read.ts');
    const ordered = files.toSorted((a, b) => naturalOrder(a.name, b.name));
    const read = async (file: File): Promise<NamedGraph> => ({
      name: file.name.replace(extension, ''),
      graph: await readUpload(file, readGraph),
    });
    return startSession(graphRecord(await Promise.all(ordered.map(read))), seed);
  }
  if (files.length > 1) throw new InputError('choose one project or worksheet, or any number of .brd graphs');
  const file = files[0]!;
  const { worksheetWithFacts } = await import('../../formats/worksheet/workbook-facts.ts');
  return readUpload(
    file,
    (text, bytes) => {
      // A worksheet may be JSON too. Any other JSON, however damaged, is taken for a project.
      const project = text.includes('"tutee-student"') || (/\.json$/i.test(file.name) && !text.includes('"fields"'));
      if (project) return Session.open(wholeJson(text));
      return startSession(
        worksheetRecord({ title: file.name.replace(extension, ''), ...worksheetWithFacts(text, bytes) }),
        seed,
      );
    },
    /\.json$/i.test(file.name) ? LIMITS.studentBytes : LIMITS.fileBytes,
  );
}

/** Says what is wrong with a damaged file in a teacher's words, and not a parser's. */
function wholeJson(text: string): string {
  checkJsonSize(text);
  try {
    JSON.parse(text);
    return text;
  } catch {
    throw new InputError('the project is damaged or cut short. Download or copy the file again');
  }
}
