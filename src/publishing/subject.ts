import { InputError } from '../base/errors.ts';
import { DOMAINS, domainFor } from '../catalog/domains.ts';
import { writeProblem } from '../domains/worksheet/problem-text.ts';
import { isWorksheet } from '../domains/worksheet/tutor.ts';
import type { Worksheet } from '../domains/worksheet/worksheet.ts';
import type { GraphDomain, NamedGraph } from '../formats/graphs/domain.ts';
import type { Layout } from '../formats/graphs/interface.ts';
import type { DomainRecord } from '../student/student.ts';
import type { Domain } from '../tutoring/tutor.ts';
import { LOOKS } from './looks.ts';

const UNTITLED = 'My tutor';

export interface Graphs {
  readonly graphs: readonly NamedGraph[];
  readonly layout: Layout;
}

/** What a project is about. */
export interface Subject {
  readonly domain: Domain;
  readonly title: string;
  readonly worksheet?: Worksheet;
  readonly graphs?: Graphs;
  /** The problems that its own tutor can solve, where that is not every problem. */
  readonly solved?: readonly string[];
}

export function subjectOf(record: DomainRecord | undefined): Subject {
  if (!record) throw new InputError('the student does not record its domain, so it cannot be given problems');
  const domain = domainFor(record);
  if (DOMAINS.has(domain.name)) return { domain, title: LOOKS.get(domain.name)?.title ?? domain.name };
  if (!isWorksheet(domain)) {
    const { graphs, layout } = record as DomainRecord & Graphs;
    return { domain, title: UNTITLED, graphs: { graphs, layout }, solved: (domain as GraphDomain).problems };
  }
  const { worksheet } = domain;
  const solved = worksheet.problems.map(({ given }) => writeProblem(worksheet, given));
  return { domain, title: worksheet.title ?? UNTITLED, worksheet, solved };
}

export function canPose({ domain }: Subject, problem: string): boolean {
  try {
    domain.start(problem);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
