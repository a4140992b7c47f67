import { graphFiles } from '../formats/graphs/write.ts';
import { errorsOf } from './boxes.ts';
import type { Course } from './course.ts';

/** More buggy edges than this at one step would crowd CTAT's editor. */
const MOST_BUGS = 5;

/** A behaviour graph for each problem, with its likeliest common errors as buggy edges. */
export function courseGraphs(course: Course): { name: string; text: string }[] {
  return graphFiles(course.problems, (graph, edge) => errorsOf(course, graph, edge).slice(0, MOST_BUGS));
}
