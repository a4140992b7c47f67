import type { SolutionGraph } from '../tutoring/solution-graph.ts';

/** All that an exported tutor knows. The student stays behind. */
export interface Course {
  readonly title: string;
  readonly instructions: string;
  /** The domain's name, which chooses the look of the sheet. */
  readonly domain: string;
  /** The skills whose answers may be spelled another way. */
  readonly lenient: readonly string[];
  readonly problems: readonly { readonly name: string; readonly graph: SolutionGraph }[];
}

const SLOT = '<script id="course" type="text/plain">';

/** The exported page. Compressed, the course is small, holds no markup, and does not show its answers in the source. */
export async function tutorPage(template: string, course: Course): Promise<string> {
  const packed = new Blob([JSON.stringify(course)]).stream().pipeThrough(new CompressionStream('gzip'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  return template.replace(SLOT, SLOT + btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')));
}

export function unpackCourse(text: string): Promise<Course> {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}
