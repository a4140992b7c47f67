import { graphFiles } from '../formats/graphs/write.ts';
import { errorsOf } from './boxes.ts';
import type { ExportedTutor } from './exported-tutor.ts';

/** More buggy edges than this at one step would crowd CTAT's editor. */
const MOST_BUGS = 5;

/** A behaviour graph for each problem, with its likeliest common errors as buggy edges. */
export function tutorGraphs(tutor: ExportedTutor): { name: string; text: string }[] {
  return graphFiles(tutor.problems, (graph, edge) => errorsOf(tutor, graph, edge).slice(0, MOST_BUGS));
}
