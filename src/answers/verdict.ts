/** "Not yet" says what is wanted, and is not counted as an error. */
export type Judgement =
  { readonly verdict: 'right' | 'wrong' } | { readonly verdict: 'not yet'; readonly message: string };

/** What a teacher would know besides the key. All of it is optional. */
export interface Setting {
  /** The texts on the sheet so far, in reading order. */
  readonly seen?: readonly string[];
  /** The keys of this box in other problems. They show what varies, and what is only wording. */
  readonly others?: readonly string[];
  /** The step rounds its result. Default: as the other keys suggest. */
  readonly rounds?: boolean;
  /** `10/4` and `2.5` are as good as `5/2`. */
  readonly anyNumbers?: boolean;
  /** Only the key's own spelling is right. */
  readonly exact?: boolean;
}

export const RIGHT: Judgement = { verdict: 'right' };
export const WRONG: Judgement = { verdict: 'wrong' };

export function notYet(message: string): Judgement {
  return { verdict: 'not yet', message };
}
