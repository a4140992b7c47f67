import { InputError } from '../../base/errors.ts';
import type { Random } from '../../base/random.ts';
import { cellBox, DONE, type Field, type State, write } from '../../perception/state.ts';
import type { Domain, Step } from '../../tutoring/tutor.ts';
import { doneButton, filled } from '../fields.ts';
import { followScript } from '../script.ts';
import { readProblem, writeProblem } from './problem-text.ts';
import { cellsOf, type FieldValues, type WorkedProblem, type Worksheet } from './worksheet.ts';

export interface WorksheetDomain extends Domain {
  readonly worksheet: Worksheet;
  /** The first step of one worked problem, even if another has the same given values. */
  startWorked(problem: WorkedProblem): Step;
}

/**
 * A worksheet as a tutor. It poses any problem, but can check only those that are worked in it: any other has no
 * demonstrations.
 */
export function worksheetDomain(worksheet: Worksheet): WorksheetDomain {
  const blank = interfaceOf(worksheet);
  const pose = (given: FieldValues): State =>
    filled(blank, new Map(Object.entries(given).filter(([, value]) => value)));
  const formulas = new Map(worksheet.fields.map(({ name, formula }) => [name, formula]));
  const startWorked = ({ given, steps }: WorkedProblem): Step =>
    followScript(
      pose(given),
      steps.map((group) =>
        group.map(({ field, value, skill, from, confirmed }) => {
          const formula = formulas.get(field);
          const notes = { ...(formula && { formula }), ...(confirmed && { confirmed }) };
          return { action: write(field, value), skill, foci: from, ...((formula || confirmed) && { notes }) };
        }),
      ),
      { action: DONE },
    );
  const texts = worksheet.problems.map(({ given }) => writeProblem(worksheet, given));
  const worked = new Map(texts.map((text, i) => [text, worksheet.problems[i]!]));
  const typeOf = (text: string): string =>
    worked.get(writeProblem(worksheet, readProblem(worksheet, text)))?.type ?? '';
  return {
    name: 'worksheet',
    worksheet,
    startWorked,
    typeOf,
    /** One field may call for another formula in each type of problem. */
    skillOf: (text, _step, field) => (typeOf(text) && field !== DONE.selection ? `${typeOf(text)}: ${field}` : field),
    start(text: string): Step {
      const given = readProblem(worksheet, text);
      const problem = worked.get(writeProblem(worksheet, given));
      if (problem) return startWorked(problem);
      const message = 'The worksheet has no solution to this problem.';
      return { state: pose(given), demonstrations: () => [], attempt: () => ({ correct: false, message }) };
    },
    /** The worked problems in their order, and then again and again, shuffled. */
    generate(count: number, random: Random): string[] {
      if (texts.length === 0 && count > 0) throw new InputError('the worksheet has no worked problems');
      const rounds = Array.from({ length: Math.ceil(count / texts.length) }, (_, round) =>
        round ? random.shuffled(texts) : texts,
      );
      return rounds.flat().slice(0, count);
    },
  };
}

function interfaceOf({ fields }: Worksheet): State {
  const cells = cellsOf(fields);
  const state = fields.map(
    ({ name, kind, text = '', choices }, i): Field => ({
      id: name,
      type: kind === 'label' ? 'Label' : 'TextField',
      value: text,
      locked: kind !== 'input',
      box: cellBox(cells[i]!.row - 1, cells[i]!.column - 1),
      ...(choices && { options: choices }),
    }),
  );
  const last = (key: 'row' | 'column'): number => Math.max(...cells.map((cell) => cell[key]));
  return [...state, doneButton(cellBox(last('row'), last('column') - 1))];
}

export function isWorksheet(domain: Domain): domain is WorksheetDomain {
  return 'worksheet' in domain;
}
