import type { State } from '../perception/state.ts';
import type { SolutionGraph } from '../tutoring/solution-graph.ts';
import type { Tutor } from '../tutoring/tutor.ts';
import type { Graphs } from './subject.ts';

/** An author's own words for a kind of common error, in one skill or in all. Empty text removes the feedback. */
export interface ErrorWording {
  readonly kind: string;
  readonly skill?: string;
  readonly text: string;
}

/** All that an exported tutor knows. The student stays behind. */
export interface ExportedTutor {
  readonly title: string;
  readonly instructions: string;
  /** The domain's name, which chooses the look of the sheet. */
  readonly domain: string;
  /** `10/4` and `2.5` are as good as `5/2`. */
  readonly anyNumbers: boolean;
  /** The skills whose answers must be spelled as their keys are. */
  readonly exact: readonly string[];
  readonly everyStep: boolean;
  readonly fixedList: boolean;
  readonly feedback: readonly ErrorWording[];
  /** It is in a SCORM package, and reports to the LMS that launches it. */
  readonly scorm?: boolean;
  readonly problems: readonly { readonly name: string; readonly graph: SolutionGraph }[];
  /** The behaviour graphs that it was made from, where their steps alone do not tell all that they accept. */
  readonly source?: Graphs;
  /** Starts a problem of the source. It is no part of the data, and `withTracing` adds it. */
  readonly trace?: Tutor['start'];
}

const SLOT = '<script id="course" type="text/plain">';

/** The file of the studio's site that a tutor is put into. */
export function templateFor({ source }: ExportedTutor): string {
  return source ? 'graph-tutor.html' : 'tutor.html';
}

/** The exported page. Compressed, the tutor is small, holds no markup, and does not show its answers in the source. */
export async function tutorPage(template: string, tutor: ExportedTutor): Promise<string> {
  const packed = new Blob([packedText(tutor)]).stream().pipeThrough(new CompressionStream('gzip'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  return template.replace(SLOT, SLOT + btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')));
}

/** States repeat nearly all their fields, so each different field is written once, and a state lists its changes. */
function packedText(tutor: ExportedTutor): string {
  const fields = new Map<string, number>();
  let last: number[] = [];
  const text = JSON.stringify(tutor, (key, value) => {
    // The player has no use for more places, and they do not compress.
    if (key === 'certainty') return Number(value.toFixed(2));
    if (key !== 'state') return value;
    const before = last;
    last = (value as State)
      .map((field) => JSON.stringify(field))
      .map((field) => fields.get(field) ?? fields.set(field, fields.size).size - 1);
    return last.map((field, i) => (field === before[i] ? -1 : field));
  });
  return `[${[...fields.keys()]}]\n${text}`;
}

export async function unpackTutor(packed: string): Promise<ExportedTutor> {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).text();
  const [table, tutor] = text.split('\n') as [string, string];
  const fields: State = JSON.parse(table);
  let last: State = [];
  return JSON.parse(tutor, (key, value) => {
    if (key !== 'state') return value;
    last = (value as number[]).map((field, i) => (field < 0 ? last[i]! : fields[field]!));
    return last;
  });
}
