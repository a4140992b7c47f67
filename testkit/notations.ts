// The equation tutor in notations of other structures, with no curriculum or skill labels.
import { memoized } from '../src/base/memo.ts';
import { algebra } from '../src/domains/algebra/domain.ts';
import { isDone, sameAction } from '../src/perception/state.ts';
import type { Domain, Step } from '../src/tutoring/tutor.ts';

/** How a notation writes each thing that the tutor's own spelling has. */
interface Spelling {
  /** `negative` says that the term began with a minus sign, which `term` lacks. */
  sum(terms: readonly { negative: boolean; term: string; signed: string }[]): string;
  times(number: string, unit: string): string;
  over(top: string, bottom: string): string;
  group(sum: string): string;
  command(verb: string, operand: string): string;
}

const SPELLINGS: Readonly<Record<string, Spelling>> = {
  latex: {
    sum: (terms) =>
      terms
        .map(({ negative, term }, i) => (i === 0 ? (negative ? '-' : '') : negative ? ' - ' : ' + ') + term)
        .join(''),
    times: (number, unit) => number + unit,
    over: (top, bottom) => `\\frac{${top}}{${bottom}}`,
    group: (sum) => `\\left(${sum}\\right)`,
    command: (verb, operand) => `${verb} ${operand}`,
  },
  // (sum (times 3 x) -5)
  prefix: {
    sum: (terms) => `(sum ${terms.map(({ signed }) => signed).join(' ')})`,
    times: (number, unit) => `(times ${number} ${unit})`,
    over: (top, bottom) => `(over ${top} ${bottom})`,
    group: (sum) => sum,
    command: (verb, operand) => `${verb} ${operand}`,
  },
  // all[mul[x;3];-5]
  calls: {
    sum: (terms) => `all[${terms.map(({ signed }) => signed).join(';')}]`,
    times: (number, unit) => `mul[${unit};${number}]`,
    over: (top, bottom) => `div[${top};${bottom}]`,
    group: (sum) => sum,
    command: (verb, operand) => `${verb}[${operand}]`,
  },
  // x@3, -5
  trailing: {
    sum: (terms) => terms.map(({ signed }) => signed).join(', '),
    times: (number, unit) => `${unit}@${number}`,
    over: (top, bottom) => `${top}:${bottom}`,
    group: (sum) => `<${sum}>`,
    command: (verb, operand) => `${operand} ${verb}`,
  },
};

/** Cuts a text before each of these characters that is outside brackets. */
function cutAt(text: string, marks: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const [i, character] of [...text].entries()) {
    if (depth === 0 && i > 0 && marks.includes(character) && text[i - 1] !== '/') parts.push('');
    depth += Number(character === '(') - Number(character === ')');
    parts[parts.length - 1] += character;
  }
  return parts;
}

function respell(text: string, spelling: Spelling): string {
  const term = (own: string): string => {
    const [top, bottom] = cutAt(own, '/');
    if (bottom) return spelling.over(term(top!), term(bottom.slice(1)));
    const [, sign, number, unit] = /^(-?)([\d.]*)(.*)$/.exec(own)!;
    const body = unit!.startsWith('(') ? spelling.group(side(unit!.slice(1, -1))) : unit!;
    return number && body ? spelling.times(sign + number, body) : sign! + number + body;
  };
  const side = (own: string): string => {
    const terms = cutAt(own, '+-').map((each) => ({
      negative: each.startsWith('-'),
      term: term(each.replace(/^[+-]/, '')),
      signed: term(each.replace(/^\+/, '')),
    }));
    return terms.length > 1 || spelling === SPELLINGS.latex ? spelling.sum(terms) : terms[0]!.signed;
  };
  const [, verb, operand] = /^([a-z]{3,})(?: (.+))?$/.exec(text) ?? [];
  return verb ? (operand ? spelling.command(verb, side(operand)) : verb) : side(text);
}

/** An entry is right only if it is spelled just as the tutor would show it. */
function translated(step: Step, outward: (text: string) => string): Step {
  const inner = step.demonstrations();
  const shown = inner.map(({ action, foci }) => ({
    action: isDone(action) ? action : { ...action, input: outward(action.input) },
    foci,
  }));
  return {
    state: step.state.map((field) => (field.value ? { ...field, value: outward(field.value) } : field)),
    demonstrations: () => shown,
    attempt(action) {
      const same = inner[shown.findIndex((each) => sameAction(each.action, action))];
      const feedback = same && step.attempt(same.action);
      return feedback?.correct ? { correct: true, next: translated(feedback.next, outward) } : { correct: false };
    },
  };
}

export const NOTATIONS: Readonly<Record<string, Domain>> = Object.fromEntries(
  Object.entries(SPELLINGS).map(([name, spelling]) => {
    const outward = memoized((text) => respell(text, spelling));
    const start = (problem: string): Step => translated(algebra.start(problem), outward);
    return [name, { ...algebra, name, curriculum: [], start }];
  }),
);
