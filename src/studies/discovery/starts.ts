// The models that a search may start from. None of them looks at an outcome.
import { addTo, appendTo, commonest } from '../../base/counting.ts';
import type { Log } from '../../formats/datashop/read.ts';
import { type SkillModel, skillModel } from '../../formats/datashop/skill-model.ts';
import { chooseModels, SINGLE_SKILL, singleSkill } from '../afm/afm.ts';
import { inWords, type Naming } from '../logs/shapes.ts';
import type { Kind, Kinds, Label } from './kinds.ts';
import { nameOfRule, skillName } from './names.ts';

export const RULES = 'Student-rules';
const [TUTOR, OUTLINES, SHAPES] = ['Tutor-skills', 'Step-outline', 'Step-shape'];
/** Poor starts, however they predict: shapes leave a search nothing to find, and one skill leaves it everything. */
export const BASELINES: readonly string[] = [SHAPES, SINGLE_SKILL];
export const BUILT_MODELS = [RULES, TUTOR, OUTLINES, ...BASELINES];

/** A skill with fewer steps than this is pooled with the other rare ones. */
const RARE = 30;

/** The table's own models, each with one more skill for the steps that it leaves out, so that all have the same rows. */
export function tableModels(log: Log, asked: readonly string[] | undefined, notes: string[]): Map<string, SkillModel> {
  return new Map(
    [...chooseModels(log, asked, notes)].map(([name, model]) => [name, withFallback(log, model, name, notes)]),
  );
}

/** The models that need no expert, by name, and the skill that each rule is in the model of rules. */
export function builtModels(
  log: Log,
  naming: Naming,
  { kinds, kindOfStep }: Kinds,
  labels: readonly Label[],
): { models: Map<string, SkillModel>; skillOfRule: Map<string, string>; stepsWithoutRule: number } {
  const modelOf = (names: readonly string[], rare: string): SkillModel => {
    const sizes = new Map<string, number>();
    for (const [kind, name] of names.entries()) addTo(sizes, name, kinds[kind]!.steps);
    const pooled = names.map((name) => (sizes.get(name)! < RARE ? rare : skillName(name)));
    return skillModel(log.student.codes, { names: pooled, codes: kindOfStep });
  };
  const outlines = kinds.map(({ name }, kind) => {
    if (!naming.namesStates) return labels[kind]!.field ?? name;
    return naming.isState(name) ? naming.outline(name) : 'steps that show no state';
  });
  const shapes = kinds.map(({ name }, kind) => {
    if (!naming.namesStates) return outlines[kind]!;
    return naming.isState(name) ? inWords(naming.shape(name)) : naming.shape(name);
  });
  const rules = naming.namesStates ? usualRules(kinds, labels, outlines) : labels.map(({ rule }) => rule);
  const members = new Map<string, number[]>();
  for (const [kind, rule] of rules.entries()) if (rule) appendTo(members, rule, kind);
  const skillOfRule = new Map(
    [...members].map(([rule, own]) => [rule, skillName(nameOfRule(own, kinds, labels, outlines))]),
  );

  const models = new Map<string, SkillModel>();
  if (members.size > 0) {
    models.set(
      RULES,
      modelOf(
        rules.map((rule, kind) => (rule ? skillOfRule.get(rule)! : outlines[kind]!)),
        'rare steps',
      ),
    );
  }
  if (labels.some(({ skill }) => skill)) {
    models.set(
      TUTOR,
      modelOf(
        labels.map(({ skill }, kind) => skill ?? outlines[kind]!),
        'rare steps',
      ),
    );
  }
  if (naming.namesStates) models.set(OUTLINES, modelOf(outlines, 'rare outlines'));
  models.set(SHAPES, modelOf(shapes, 'rare shapes')).set(SINGLE_SKILL, singleSkill(log));
  const stepsWithoutRule = kinds.reduce((sum, { steps }, kind) => sum + (rules[kind] ? 0 : steps), 0);
  return { models, skillOfRule, stepsWithoutRule };
}

/** States with one outline go under the rule that takes most of them: a student's quirk is for a split to try. */
function usualRules(
  kinds: readonly Kind[],
  labels: readonly Label[],
  outlines: readonly string[],
): (string | undefined)[] {
  const votes = new Map<string, Map<string, number>>();
  for (const [kind, { rule }] of labels.entries()) {
    if (rule === undefined) continue;
    const own = votes.get(outlines[kind]!) ?? new Map<string, number>();
    addTo(own, rule, kinds[kind]!.steps);
    votes.set(outlines[kind]!, own);
  }
  const usual = new Map([...votes].map(([outline, own]) => [outline, commonest(own)[0]![0]]));
  return outlines.map((outline) => usual.get(outline));
}

function withFallback(log: Log, model: SkillModel, name: string, notes: string[]): SkillModel {
  const [starts, skill, opportunity]: [number[], number[], number[]] = [[0], [], []];
  const practice = new Int32Array(log.student.names.length);
  for (let step = 0; step < log.size; step++) {
    const [from, to] = [model.starts[step]!, model.starts[step + 1]!];
    skill.push(...(from < to ? model.skill.subarray(from, to) : [model.skills.length]));
    opportunity.push(...(from < to ? model.opportunity.subarray(from, to) : [++practice[log.student.codes[step]!]!]));
    starts.push(skill.length);
  }
  const missing = skill.length - model.skill.length;
  if (missing === 0) return model;
  notes.push(`The model "${name}" leaves ${missing} steps without a skill. Here they share the skill "(no skill)".`);
  return {
    skills: [...model.skills, '(no skill)'],
    starts: Int32Array.from(starts),
    skill: Int32Array.from(skill),
    opportunity: Int32Array.from(opportunity),
  };
}
