import type { Cell } from './arrangement.ts';

/** Print between the fields. No student sees it. */
export interface Sign {
  readonly row: number;
  readonly column: number;
  readonly span?: number;
  readonly text: string;
  readonly style: 'sign' | 'tall-sign' | 'heading' | 'aside';
}

/** How a built-in domain's bare grid is dressed for people. */
interface Look {
  readonly title: string;
  /** A problem, as it is typed. */
  readonly sample: string;
  /** What a newcomer must be told to fill the sheet in. */
  readonly instructions: string;
  /** Its own tutor accepts other spellings of an answer. */
  readonly spellings?: boolean;
  /** A pattern for ids, the name that replaces it, and the field's style. Rules also use ids without their number. */
  readonly fields: readonly (readonly [RegExp, string, string?])[];
  /** How to take a step, by a pattern for its field and skill, as in `op1 divide`. `{1}` is the first thing read. */
  readonly hints: readonly (readonly [RegExp, string])[];
  /** The names of the domain's types of problem. */
  readonly types?: Readonly<Record<string, string>>;
  /** The fields that are part of the answer, though other steps follow them. */
  readonly answers?: RegExp;
  /** Each row takes the one above a step further. */
  readonly lines?: boolean;
  readonly width: number;
  /** Makes room for the signs. */
  move?(row: number, column: number): { row: number; column: number };
  /** Where a cell or sign goes on a phone. A sign in row -1 is left out. */
  narrow?(row: number, column: number): { row: number; column: number };
  signs(cells: readonly Cell[]): Sign[];
}

const algebra: Look = {
  title: 'Solving equations',
  sample: '3x+5=11',
  instructions:
    'Write an operation, then the two new sides on the next line. Operations look like: add 3, subtract 2x, multiply 4, divide -3, distribute, combine.',
  spellings: true,
  fields: [
    [/^lhs(\d*)$/, 'left side $1'],
    [/^rhs(\d*)$/, 'right side $1'],
    [/^op(\d*)$/, 'operation $1'],
  ],
  hints: [
    [/^op\d+ add$/, 'A term is being taken away. Undo that: add the same term to both sides.'],
    [/^op\d+ subtract$/, 'A term is being added. Undo that: subtract the same term from both sides.'],
    [/^op\d+ multiply$/, 'There is a division. Undo it: multiply both sides by what is under the bar.'],
    [/^op\d+ divide$/, 'There is a multiplication. Undo it: divide both sides by the number in front, with its sign.'],
    [/^op\d+ distribute$/, 'There are brackets to multiply out. The word for that is “distribute”.'],
    [/^op\d+ combine$/, 'One side has like terms to put together. The word for that is “combine”.'],
    [/ distribute-typein$/, 'Multiply out any brackets in {1}. If there are none, copy it.'],
    [/ combine-typein$/, 'Put together any like terms in {1}. If there are none, copy it.'],
    [/-typein$/, 'Start from {1}, do {2}, and write what you get as simply as you can.'],
  ],
  lines: true,
  width: 12,
  move: (row, column) => ({ row: row + 1, column: column && column + 1 }),
  signs: (cells) => [
    { row: 0, column: 0, text: 'Left side', style: 'heading' },
    { row: 0, column: 2, text: 'Right side', style: 'heading' },
    { row: 0, column: 3, text: 'Operation', style: 'heading' },
    ...cells
      .filter(({ column }) => column === 0)
      .map(({ row }): Sign => ({ row, column: 1, text: '=', style: 'sign' })),
  ],
};

const fractions: Look = {
  title: 'Fraction arithmetic',
  sample: '2/3+1/4',
  instructions:
    'To add unlike fractions, first convert both to the product of the denominators. Do not reduce the answer.',
  fields: [
    [/^init_num(\d*)$/, 'numerator $1'],
    [/^init_den(\d*)$/, 'denominator $1', 'under-bar'],
    [/^init_op1?$/, 'operator', 'operator'],
    [/^check_convert$/, 'convert box', 'apart'],
    [/^conv_num(\d*)$/, 'new numerator $1'],
    [/^conv_den(\d*)$/, 'new denominator $1', 'under-bar'],
    [/^conv_op1?$/, 'new operator', 'operator'],
    [/^ans_num$/, 'answer numerator'],
    [/^ans_den$/, 'answer denominator', 'under-bar'],
  ],
  hints: [
    [/^check_convert/, 'The denominators are different, so convert before you add. Mark this box to say so.'],
    [/^conv_den/, 'Multiply the two denominators, {1} and {2}.'],
    [/^conv_num/, 'The denominator was multiplied by {2}, so multiply the numerator {1} by {2} as well.'],
    [/^ans_num M/, 'To multiply fractions, multiply the numerators, {1} and {2}.'],
    [/^ans_den M/, 'To multiply fractions, multiply the denominators, {1} and {2}.'],
    [/^ans_num/, 'The denominators are the same, so add the numerators, {1} and {2}.'],
    [/^ans_den/, 'Adding does not change the size of the pieces, so keep the denominator.'],
  ],
  types: { AS: 'add like fractions', AD: 'add unlike fractions', M: 'multiply' },
  width: 7,
  move: (row, column) => ({ row, column: column === 3 ? 4 : column }),
  signs: () => [
    { row: 2, column: 1, span: 4, text: 'Type x if they need converting first', style: 'aside' },
    { row: 3, column: 3, text: '=', style: 'tall-sign' },
  ],
};

const columns: Look = {
  title: 'Column addition',
  sample: '567+289',
  instructions:
    'Add from the right, a digit to a box. Write a carry above the next column, and only when there is one.',
  fields: [
    [/^carry(\d+)$/, 'carry from column $1', 'small'],
    [/^inpA(\d*)$/, 'upper digit $1'],
    [/^inpB(\d*)$/, 'lower digit $1'],
    [/^out(\d+)$/, 'answer digit $1', 'under-bar'],
  ],
  hints: [
    [/^carry/, 'Add {parts}. That makes ten or more, so carry the tens digit to the next column.'],
    [/^out/, 'Add up this column, with any carry. Only the ones digit of the total goes in this box.'],
  ],
  answers: /^out/,
  width: 5,
  signs: () => [{ row: 2, column: 0, text: '+', style: 'sign' }],
};

const fractionAddition: Look = {
  title: 'Adding and reducing fractions',
  sample: '3/4+5/12',
  instructions: 'Add over the lowest common denominator. Then reduce, and write a mixed number, where you can.',
  fields: [
    [/^num(\d*)$/, 'numerator $1'],
    [/^den(\d*)$/, 'denominator $1', 'under-bar'],
    [/^plus(\d)$/, 'plus sign $1', 'operator'],
    [/^conv_num(\d*)$/, 'new numerator $1'],
    [/^conv_den(\d*)$/, 'new denominator $1', 'under-bar'],
    [/^(sum|reduced|mixed)_num$/, '$1 numerator'],
    [/^(sum|reduced|mixed)_den$/, '$1 denominator', 'under-bar'],
    [/^common_factor$/, 'common factor', 'small'],
    [/^whole$/, 'whole', 'tall'],
  ],
  hints: [
    [/ common-denominator$/, 'Find the smallest number that both {1} and {2} go into.'],
    [/ convert-numerator$/, 'See how many times {2} goes into {3}, and multiply {1} by that.'],
    [/ add-numerators$/, 'The denominators are the same, so add the numerators, {1} and {2}.'],
    [/ keep-denominator$/, 'The size of the pieces has not changed, so keep the denominator.'],
    [/ common-factor$/, 'Find the largest number that goes into both {1} and {2}.'],
    [/ reduce$/, 'Divide {1} by the common factor, {2}.'],
    [/ whole-part$/, 'How many whole times does {2} go into {1}?'],
    [/ remainder$/, 'What is left over when you divide {1} by {2}?'],
  ],
  answers: /^(whole|mixed)/,
  width: 5,
  move: (row, column) => ({ row: row < 2 ? row : row + 1, column: [0, 1, 2, 4, 6, 8, 9][column]! }),
  signs: () => [
    { row: 2, column: 0, span: 3, text: 'Same denominator', style: 'heading' },
    { row: 2, column: 4, text: 'Sum', style: 'heading' },
    { row: 2, column: 6, text: 'Reduced', style: 'heading' },
    { row: 2, column: 8, span: 2, text: 'Mixed number', style: 'heading' },
    ...[3, 5, 7].map((column): Sign => ({ row: 3, column, text: '=', style: 'tall-sign' })),
    { row: 5, column: 5, span: 4, text: 'Common factor, if any', style: 'aside' },
  ],
};

const stoichiometry: Look = {
  title: 'Unit and mole conversions',
  sample: '36 g H2O to mol',
  instructions: 'Turn each fact into a fraction whose bottom cancels the unit so far. Name that unit, then multiply.',
  fields: [
    [/^(amount|unit)(\d+)$/, '$1 $2', 'small'],
    [/^bottom_(amount|unit)(\d*)$/, 'bottom $1 $2', 'small under-bar'],
    [/^top_(amount|unit)(\d*)$/, 'top $1 $2', 'small'],
    [/^(left|right)_(amount|unit)(\d*)$/, 'given $1 $2 $3', 'small bare'],
    [/^equals(\d+)$/, 'equals sign $1', 'small bare'],
    [/^cancel(\d+)$/, 'cancelled unit $1', 'small'],
    [/^goal$/, 'goal', 'small'],
  ],
  hints: [
    [/ bottom-unit$/, 'The unit that you want to get rid of goes at the bottom, so that it cancels.'],
    [/ bottom-amount$/, 'In the fact, find the number that goes with the unit at the bottom.'],
    [/ top-unit$/, 'The other unit of the fact goes on top.'],
    [/ top-amount$/, 'In the fact, find the number that goes with the unit on top.'],
    [/ cancel$/, 'Which unit is both in your amount and at the bottom of the fraction?'],
    [/ multiply$/, 'Multiply {1} by {2}, and then divide by {3}.'],
    [/ result-unit$/, 'The unit on top is the one that is left after cancelling.'],
  ],
  width: 8,
  // Each fact goes on a line of its own, above its fraction.
  narrow: (row, column) => (column < 5 ? { row: 2 * row, column } : { row: 2 * row - 1, column: column - 5 }),
  signs: () => [
    { row: 0, column: 0, text: 'Convert to', style: 'aside' },
    { row: 0, column: 2, span: 2, text: 'Multiply by', style: 'heading' },
    { row: 0, column: 4, text: 'Cancel', style: 'heading' },
    { row: 0, column: 5, span: 5, text: 'Fact', style: 'heading' },
  ],
};

const articles: Look = {
  title: 'A, an or the',
  sample: 'I saw ___ owl.',
  instructions: 'Choose the article for the gap.',
  fields: [],
  hints: [
    [/-sound$/, 'Say the word after the gap. A vowel sound at its start takes “an”, and any other sound takes “a”.'],
    [/ superlative$/, 'Only one thing can be the biggest or the best. Which article points to just one?'],
    [/./, 'The word after the gap picks out one particular thing. Which article does that?'],
  ],
  width: 10,
  signs: () => [],
};

export const LOOKS: ReadonlyMap<string, Look> = new Map(
  Object.entries({ fractions, algebra, columns, 'fraction-addition': fractionAddition, stoichiometry, articles }),
);
