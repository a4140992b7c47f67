import { ABILITIES, BASIC_OPERATORS, languageWith } from '../skills/default/language/language.ts';
import { parseFormula } from '../skills/default/language/parse.ts';
import { DefaultLearner } from '../skills/default/learner.ts';
import type { Preset } from '../skills/learner.ts';
import { PAPER_PRESETS } from './paper-presets.ts';

export const DEFAULT_PRESET: Preset = {
  name: 'default',
  operators: [],
  builtInOperators: BASIC_OPERATORS,
  abilities: ABILITIES,
  threshold: 0.45,
  createLearner: (prior) => new DefaultLearner(prior),
  restoreLearner: (prior, saved, examples) => new DefaultLearner(prior, { saved, examples }),
  checkFormula: (formula, fields, operators) => void parseFormula(formula, languageWith(operators, []), fields),
};

export const PRESETS: readonly Preset[] = [DEFAULT_PRESET, ...PAPER_PRESETS];
