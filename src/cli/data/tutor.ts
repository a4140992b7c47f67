import type { Curriculum } from '../../grammar/notation.ts';
import { openSource, readCurriculum } from '../../io/sources.ts';
import type { Domain } from '../../tutoring/tutor.ts';

export interface TutorOptions {
  readonly domain?: string;
  readonly curriculum?: string;
}

export function openTutor({ domain, curriculum }: TutorOptions): { domain?: Domain; curriculum?: Curriculum } {
  return {
    domain: domain === undefined ? undefined : openSource([domain]).domain,
    curriculum: curriculum === undefined ? undefined : readCurriculum(curriculum),
  };
}
