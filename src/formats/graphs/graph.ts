import type { Action } from '../../perception/state.ts';

/** A CTAT behaviour graph, cut down to what tracing needs. It is plain JSON. */
export interface BehaviourGraph {
  readonly caseInsensitive: boolean;
  /** The messages that set up the interface. */
  readonly setup: readonly Action[];
  /** The widgets that older files describe. */
  readonly widgets: readonly Widget[];
  /** The id of the start node. */
  readonly start: string;
  /** The id of a later node at which the student begins, with the steps before it done. */
  readonly studentStart?: string;
  readonly edges: readonly Edge[];
  /** Group 0 is the whole graph. A group comes after its parent. */
  readonly groups: readonly Group[];
  /** What the reader had to guess. */
  readonly warnings: readonly string[];
}

export interface Widget {
  readonly id: string;
  readonly type: string;
  /** In pixels. */
  readonly position?: { readonly x: number; readonly y: number };
}

export interface Edge {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  /** A suboptimal edge is accepted but not recommended. A buggy edge only gives its message. */
  readonly kind: 'correct' | 'suboptimal' | 'buggy';
  /** The tutor performs its edges once all before them are done (`state`), or right after the one before (`link`). */
  readonly performer: 'student' | 'state' | 'link';
  readonly preferred: boolean;
  /** How often it must and may be traversed. */
  readonly min: number;
  readonly max: number;
  /** The position of the innermost group around it. */
  readonly group: number;
  /** What the author did. The matchers decide what is right, and may even reject this. */
  readonly demonstrated: Action;
  readonly selection: Matcher;
  readonly action: Matcher;
  readonly input: Matcher;
  /** A formula for what the field shows afterwards. */
  readonly replacement?: string;
  readonly hints: readonly string[];
  readonly buggyMessage?: string;
  readonly skills: readonly string[];
}

export type Matcher =
  | { readonly type: 'any' }
  | { readonly type: 'exact' | 'regex' | 'wildcard' | 'unknown'; readonly text: string }
  | { readonly type: 'range'; readonly low: string; readonly high: string }
  | { readonly type: 'formula'; readonly text: string; readonly relation: string };

export interface Group {
  readonly parent: number;
  readonly ordered: boolean;
  readonly reenterable: boolean;
}

/** Sizes past which a graph is refused. The largest public graph has 0.5 MB and a few hundred edges. */
export const GRAPH_LIMITS = {
  characters: 16 * 2 ** 20,
  tags: 800_000,
  edges: 10_000,
  messages: 10_000,
  formulaLength: 10_000,
} as const;

/** A mass-production variable, as `%(name)%` or the older `%{name}%`. */
export const VARIABLE = /%[({]([^%(){}\n]+)[)}]%/;

/** The action types that write a value in a field. Interfaces differ in which one they send. */
export function isWriting(actionType: string): boolean {
  return /^(update(text(field|area)?|combobox|checkbox|radiobutton)?|settext|input change)$/i.test(actionType);
}

export function isPressing(actionType: string): boolean {
  return /^(buttonpressed|pressbutton)$/i.test(actionType);
}
