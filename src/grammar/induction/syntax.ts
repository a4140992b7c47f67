/**
 * A notation as it is induced from strings, with no lessons. It is plain data, so that a student can be saved with it.
 * A form is a string with holes: `□` for any part, and `№` for a number.
 */
export interface Syntax {
  readonly decimalMark: string;
  /** What may part the thousands of a number that is read. */
  readonly groupingMark: string;
  /** What makes a number negative. The first is the one to write. */
  readonly signs: readonly string[];
  /** Marks that only ever begin a word, and so belong to it. */
  readonly prefixes: readonly string[];
  readonly enclosures: readonly (readonly [opener: string, closer: string])[];
  /** The marks that stand between parts, in levels from the loosest. `''` is where parts merely touch. */
  readonly separators: readonly (readonly string[])[];
  /** The forms of one number over another, the commonest first. */
  readonly ratios: readonly string[];
  /** Rival readings of a string as a list of terms, the likeliest first. Demonstrations choose among them. */
  readonly countings: readonly Counting[];
  /** What follows a letter to say that it is there twice, such as `^{2}`. */
  readonly power: string;
  /** The letters that alternate with the rest. */
  readonly vowels: string;
  /** What the strings at hand do, apart from any earlier schooling. */
  readonly usage: {
    readonly groupsDigits: boolean;
    readonly writesRatios: boolean;
    /** The words that stand alone for one of themselves. */
    readonly bareUnits: readonly string[];
    /** How terms are spelled. `perception/spelling.ts` names the habits, and finds them. */
    readonly habits: readonly string[];
  };
}

/** A term is an amount of some unit, such as `№□` or `□^№`. A list of terms is such as `□+□` or `(all □ □)`. */
export interface Counting {
  readonly term: string;
  readonly list: string;
}

/** What a student with no schooling starts from. */
export const BLANK: Syntax = {
  decimalMark: '',
  groupingMark: '',
  signs: [],
  prefixes: [],
  enclosures: [],
  separators: [],
  ratios: [],
  countings: [],
  power: '',
  vowels: '',
  usage: { groupsDigits: false, writesRatios: false, bareUnits: [], habits: [] },
};
