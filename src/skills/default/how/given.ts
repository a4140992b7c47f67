/** Programs that an author gives, and the explanations that an author may choose among. */
import { InputError } from '../../../base/errors.ts';
import type { Part } from '../../../perception/state.ts';
import type { Explanation } from '../../learner.ts';
import { isRead, partsRead } from '../describe/parts.ts';
import { withValues } from '../describe/wording.ts';
import type { Step } from '../history.ts';
import { converted, parseFormula } from '../language/parse.ts';
import { FIELD, locate } from '../language/places.ts';
import { printFormula } from '../language/print.ts';
import { constant, type Program, partsOf } from '../language/program.ts';
import type { Means } from '../search/search.ts';
import { choiceFor, fieldsRead, pathsTo } from '../where.ts';
import { Hypothesis } from './hypothesis.ts';
import { picks, synthesize } from './synthesis.ts';

/** An author's formula, and the whole program that was made around it. */
export interface Given {
  readonly hypothesis: Hypothesis;
  readonly core: Program;
}

const MOST_EXPLANATIONS = 6;
const ROUNDS = 4;
const MOST_NUMBERS = 8;

/**
 * The author's formula, or chosen explanation, as a hypothesis. A formula for a number need not say how that is
 * spelled: the rest is learned around it. One that cannot be read, or cannot give the input, is ignored.
 */
export function givenFor(step: Step, means: Means): Given | undefined {
  const core = formulaOf(step, means);
  const text = core && converted(core, 'text');
  if (!core || !text) return undefined;
  const choice = picks(core) ? choiceFor(step) : undefined;
  const direct = new Hypothesis(
    { program: text, cost: 0, pieces: text.value === undefined ? [{ program: core, cost: 0 }] : [] },
    choice,
  );
  direct.isGiven = true;
  if (direct.explains(step)) return { hypothesis: direct, core };
  const key = printFormula(core);
  const around = synthesize([{ step, scope: step }], [{ program: core, cost: 0 }], undefined, 0, means).find((each) =>
    each.key.includes(key),
  );
  if (around) around.isGiven = true;
  return around && { hypothesis: around, core };
}

export function formulaOf(step: Step, { language }: Means): Program | undefined {
  const { example, scene } = step;
  const text = example.formula ?? example.explanation;
  // A field that the author names is found as the student would find it, so that the rule serves in other rows too.
  const placed = (program: Program): Program =>
    program.construct === FIELD
      ? pathsTo(step, locate(program, step))[0]!
      : { ...program, args: program.args.map(placed) };
  // The teacher's foci may be called a, b, c and so on.
  const ids = scene.state.map(({ id }) => id);
  const lettered = (formula: string): string =>
    formula.replace(/"[^"]*"|\[[^\]]*\]|\b([a-z])\b(?!\()/g, (all, letter?: string) => {
      const id = letter && !ids.includes(letter) ? example.foci?.[letter.charCodeAt(0) - 'a'.charCodeAt(0)] : undefined;
      return id === undefined ? all : `[${id.replaceAll(']', ']]')}]`;
    });
  try {
    return text === undefined ? undefined : placed(parseFormula(lettered(text), language, ids));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** One simple program hides the rest, so each round goes without what the last one's best did, or else what it read. */
function simplestFor(step: Step, means: Means): Hypothesis[] {
  const found: Hypothesis[] = [];
  let [{ foci, example }, { language }] = [step, means];
  for (let round = 0; round < ROUNDS; round++) {
    const narrowed = { ...step, example, foci };
    const more = synthesize([{ step: narrowed, scope: narrowed }], [], undefined, 0, { ...means, language });
    if (more.length === 0) break;
    found.push(...more);
    const { program } = more[0]!;
    const work = partsOf(program).find(
      (part) => part.construct.output === 'number' && part.args.length > 0 && !isRead(part),
    );
    if (work) language = language.filter((construct) => construct !== work.construct);
    // A short answer is cheaper to spell out than to work out, unless the numbers come free.
    else if (program.value !== undefined && example === step.example) example = { ...example, parts: numbersIn(step) };
    else {
      const fields = foci.length > 0 ? foci : [...step.scene.state.keys()].filter((at) => step.scene.isFilled(at));
      foci = fields.filter((field) => !fieldsRead(program, step).includes(field));
      if (foci.length === 0) break;
    }
  }
  return found;
}

/** The first few numbers on the sheet, as if the teacher had pointed them out. */
function numbersIn({ scene }: Step): Part[] {
  const all = scene.state.flatMap(({ id, value }) => {
    const { numerals, leaves } = scene.reader.read(value);
    return numerals.map(({ from, to }) => ({ field: id, start: leaves[from]!.start, end: leaves[to - 1]!.end }));
  });
  return all.slice(0, MOST_NUMBERS);
}

/** The program in use first, and then the simplest others that give this one step. Each one's id is its formula. */
export function explanationsOf(step: Step, inUse: Hypothesis | undefined, means: Means): Explanation[] {
  const found = step.scene.isButton(step.target) ? [] : simplestFor(step, means);
  const literal = new Hypothesis({ program: constant(step.output), cost: 0, pieces: [] }, undefined);
  const explanations = [...(inUse ? [inUse] : []), ...found, literal].flatMap((hypothesis) =>
    hypothesis
      .scopesGiving(step)
      .slice(0, 1)
      .map((scope) => ({
        id: printFormula(hypothesis.program),
        text: scope.scene.isButton(scope.target) ? 'press it' : `write ${withValues(hypothesis.program, scope)}`,
        parts: partsRead(hypothesis.program, scope),
      })),
  );
  // A sum is the same explanation in either order.
  const keyOf = ({ text, parts }: Explanation): string =>
    [...text.split(/[\s(),]+/), ...parts.map((part) => JSON.stringify(part))].sort().join();
  return explanations
    .filter((each, i) => explanations.findIndex((other) => keyOf(other) === keyOf(each)) === i)
    .slice(0, MOST_EXPLANATIONS);
}
