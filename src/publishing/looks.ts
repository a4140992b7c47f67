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
  readonly width: number;
  /** Makes room for the signs. */
  move?(row: number, column: number): { row: number; column: number };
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
  width: 8,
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
  width: 10,
  signs: () => [],
};

export const LOOKS: ReadonlyMap<string, Look> = new Map(
  Object.entries({ fractions, algebra, columns, 'fraction-addition': fractionAddition, stoichiometry, articles }),
);
