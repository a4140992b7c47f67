// Sorts a log's steps into kinds, and says what is known of each before any outcome is looked at.
import { cellAt, Dictionary } from '../../formats/datashop/columns.ts';
import type { Log } from '../../formats/datashop/read.ts';
import type { Naming } from '../logs/shapes.ts';
import { described, type Feature, formFeatures, nameFeatures, problemFeatures } from './features.ts';

/** Steps that look alike, and so are never split from each other. */
export interface Kind {
  readonly name: string;
  /** Absent where the name is the state, and so says it all. */
  readonly problem?: string;
  steps: number;
  /** How many of them were the first of their problem. */
  openings: number;
}

export interface Kinds {
  readonly kinds: readonly Kind[];
  readonly kindOfStep: Int32Array;
}

/** What the tutor and the simulated students make of a kind of step. */
export interface Label {
  /** The rule that takes it, if any does. */
  readonly rule?: string;
  /** Where steps are named after fields: what to call the field, the problem's type, and the tutor's own skill. */
  readonly field?: string;
  readonly type?: string;
  readonly skill?: string;
  readonly features: readonly Feature[];
}

export interface FeatureTable {
  readonly features: readonly Feature[];
  /** Positions in `features`. */
  readonly featuresOfKind: readonly Int32Array[];
}

export function sortIntoKinds(log: Log, naming: Naming): Kinds {
  const keys = new Dictionary();
  const kinds: Kind[] = [];
  const kindOfStep = log.step.codes.map((code, step) => {
    const kind = keys.code(naming.namesStates ? String(code) : `${code} ${log.problem.codes[step]}`);
    kinds[kind] ??= {
      name: cellAt(log.step, step),
      problem: naming.namesStates ? undefined : cellAt(log.problem, step),
      steps: 0,
      openings: 0,
    };
    kinds[kind].steps++;
    if (log.encounter[step] !== log.encounter[step - 1]) kinds[kind].openings++;
    return kind;
  });
  return { kinds, kindOfStep };
}

export function featureTable(naming: Naming, kinds: readonly Kind[], labels: readonly Label[]): FeatureTable {
  const texts = new Dictionary();
  const features: Feature[] = [];
  const code = (feature: Feature): number => {
    const found = texts.code(`${feature.learned} ${feature.text}`);
    features[found] ??= feature;
    return found;
  };
  const featuresOfKind = kinds.map(({ name, problem, steps, openings }, kind) => {
    const own = [
      ...formFeatures(naming, name),
      ...labels[kind]!.features,
      ...(problem === undefined ? nameFeatures(naming, name) : problemFeatures(problem)),
      ...described('shape', [naming.namesStates && openings * 2 > steps && 'usually opens its problem']),
    ];
    return Int32Array.from(new Set(own.map(code)));
  });
  return { features, featuresOfKind };
}

export function withoutLearned({ features, featuresOfKind }: FeatureTable): FeatureTable {
  return { features, featuresOfKind: featuresOfKind.map((own) => own.filter((code) => !features[code]!.learned)) };
}
