import type { Authoring } from './authoring.ts';
import { LOOKS } from './looks.ts';

/** The teacher's choices, or the domain's own where the teacher has made none. */
export function choicesOf({ notebook, subject }: Pick<Authoring, 'notebook' | 'subject'>): {
  instructions: string;
  spellings: boolean;
  everyStep: boolean;
  fixedList: boolean;
} {
  const look = LOOKS.get(subject.domain.name);
  return {
    instructions: notebook.instructions ?? subject.worksheet?.instructions ?? look?.instructions ?? '',
    spellings: notebook.spellings ?? look?.spellings ?? false,
    // A graph's author has already said which steps may be skipped.
    everyStep: notebook.everyStep ?? (!look && !subject.worksheet),
    fixedList: notebook.fixedList ?? false,
  };
}
