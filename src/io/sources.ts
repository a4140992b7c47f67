import { existsSync, readFileSync, statSync } from 'node:fs';
import { parse } from 'node:path';
import { InputError } from '../base/errors.ts';
import { validate } from '../base/validate.ts';
import { CURRICULA } from '../catalog/curricula.ts';
import { DOMAINS } from '../catalog/domains.ts';
import { writeProblem } from '../domains/worksheet/problem-text.ts';
import { isWorksheet, worksheetDomain } from '../domains/worksheet/tutor.ts';
import { parseProblemList } from '../formats/problems.ts';
import { parseFacts } from '../formats/worksheet/facts.ts';
import { type ListedProblem, parseListedProblems } from '../formats/worksheet/read.ts';
import { worksheetRecord } from '../formats/worksheet/record.ts';
import { worksheetWithFacts } from '../formats/worksheet/workbook-facts.ts';
import { parseYaml } from '../formats/yaml.ts';
import { curriculumSchema } from '../grammar/curriculum.ts';
import type { Curriculum } from '../grammar/notation.ts';
import type { Facts } from '../skills/learner.ts';
import type { DomainRecord } from '../student/student.ts';
import type { Domain } from '../tutoring/tutor.ts';
import { onFile, readFile } from './files.ts';
import { readGraphDomain } from './graphs.ts';

/** Something to learn from. Its record is enough to make the domain again, with no file. */
export interface Source {
  readonly domain: Domain;
  readonly record: DomainRecord;
  /** All that there are, for files. A built-in domain generates its own. */
  readonly problems?: readonly string[];
}

/** Opens what a user named: a built-in domain, a worksheet file, or folders and files of behaviour graphs. */
export function openSource(names: readonly string[], options: { readonly layout?: string } = {}): Source {
  const [name = ''] = names;
  if (names.length === 1 && !existsSync(name)) {
    const domain = DOMAINS.get(name.toLowerCase());
    if (domain) return { domain, record: { name: domain.name } };
    throw new InputError(`${name}: no such file or folder, and no such domain (${[...DOMAINS.keys()].join(', ')})`);
  }
  if (names.some((path) => /\.brd$/i.test(path) || onFile(path, () => statSync(path).isDirectory()))) {
    return readGraphDomain(names, options);
  }
  if (names.length > 1) throw new InputError('give one worksheet at a time');
  if (options.layout) throw new InputError('a layout file is for behaviour graphs. A worksheet places its own fields');
  const worksheet = readFile(name, (text) => worksheetWithFacts(text, readFileSync(name)));
  const problems = worksheet.problems.map(({ given }) => writeProblem(worksheet, given));
  return { domain: worksheetDomain(worksheet), record: worksheetRecord(worksheet), problems };
}

/** A table of facts, which takes the name of its file. */
export function readFacts(path: string): Facts {
  return readFile(path, (text) => parseFacts(parse(path).name, text));
}

/** A file of problems for a domain. By default each must be one that the domain can pose. */
export function readProblems(path: string, domain: Domain, check?: (problem: string) => unknown): string[] {
  return readListedProblems(path, domain, check).map(({ problem }) => problem);
}

/** The same, with the answers that a worked table or worksheet gives. */
export function readListedProblems(
  path: string,
  domain: Domain,
  check: (problem: string) => unknown = (problem) => domain.start(problem),
): ListedProblem[] {
  return readFile(path, (text) =>
    isWorksheet(domain)
      ? parseListedProblems(domain.worksheet, text)
      : parseProblemList(text, check).map((problem) => ({ problem, answers: {} })),
  );
}

/** A shipped curriculum by its name, `none`, or a curriculum file. */
export function readCurriculum(nameOrPath: string): Curriculum {
  const name = nameOrPath.toLowerCase();
  const shipped = name === 'none' ? [] : CURRICULA.get(name);
  if (shipped) return shipped;
  if (existsSync(nameOrPath)) return readFile(nameOrPath, (text) => validate(curriculumSchema, parseYaml(text)));
  throw new InputError(
    `${nameOrPath}: no such file, and no such curriculum (${[...CURRICULA.keys()].join(', ')}, none)`,
  );
}
