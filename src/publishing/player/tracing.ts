import { graphDomain } from '../../formats/graphs/domain.ts';
import type { ExportedTutor } from '../exported-tutor.ts';

/** The tutor with its source graphs ready to trace. That takes much code, which only such a tutor's page holds. */
export function withTracing(tutor: ExportedTutor): ExportedTutor {
  const { source } = tutor;
  return source ? { ...tutor, trace: graphDomain(source.graphs, source.layout).start } : tutor;
}
