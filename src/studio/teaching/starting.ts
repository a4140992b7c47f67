import { at, InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { domainFor } from '../../catalog/domains.ts';
import { createStudent } from '../../catalog/students.ts';
import type { NamedGraph } from '../../formats/graphs/domain.ts';
import { naturalOrder } from '../../formats/graphs/layout.ts';
import { readGraph } from '../../formats/graphs/read.ts';
import { graphRecord } from '../../formats/graphs/record.ts';
import { parseWorksheet } from '../../formats/worksheet/read.ts';
import { worksheetRecord } from '../../formats/worksheet/record.ts';
import type { DomainRecord } from '../../student/student.ts';
import { Session } from './session.ts';

/** A new student on a domain, having taken that domain's lessons on notation. */
export function startSession(domain: DomainRecord, seed?: number): Session {
  return new Session(createStudent({ domain, curriculum: domainFor(domain).curriculum, seed }));
}

/** Reads a file that the teacher chose. Any fault is reported with the file's name. */
export async function readUpload<T>(file: File, parse: (text: string) => T): Promise<T> {
  if (file.size > LIMITS.fileBytes) {
    throw new InputError(`${file.name}: the file is over the limit of ${LIMITS.fileBytes / 2 ** 20} MB`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const { fileText } = await import('../../formats/file-text.ts');
  return at(file.name, () => parse(fileText(bytes)));
}

/** A project from a saved student, a worksheet, or any number of behaviour graphs. */
export async function sessionFrom(files: readonly File[], seed?: number): Promise<Session> {
  const extension = /\.[^.]*$/;
  if (files.every(({ name }) => /\.brd$/i.test(name))) {
    const ordered = files.toSorted((a, b) => naturalOrder(a.name, b.name));
    const read = async (file: File): Promise<NamedGraph> => ({
      name: file.name.replace(extension, ''),
      graph: await readUpload(file, readGraph),
    });
    return startSession(graphRecord(await Promise.all(ordered.map(read))), seed);
  }
  if (files.length > 1) throw new InputError('choose one project or worksheet, or any number of .brd graphs');
  const file = files[0]!;
  return readUpload(file, (text) => {
    // A worksheet may be JSON too. Any other JSON, however damaged, is taken for a project.
    const project = text.includes('"tutee-student"') || (/\.json$/i.test(file.name) && !text.includes('"fields"'));
    if (project) return Session.open(text);
    return startSession(worksheetRecord({ title: file.name.replace(extension, ''), ...parseWorksheet(text) }), seed);
  });
}
