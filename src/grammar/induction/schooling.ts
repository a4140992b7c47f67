/**
 * Earlier schooling: strings that any pupil has met. They are induced like any others, and a student's own strings
 * overrule them (transfer: 2010 paper). Each list is what one field held.
 */
export const SCHOOLING: readonly (readonly string[])[] = [
  ['3', '12', '0.5', '2.25', '1,200', '-7', '-15', '−4', '1/2', '7/3', '9/10', '5/4', '3/8'],
  ['3x+5', 'x+2', '4y+7x', '2x-9', '6-y', '-x+8', '3(x+2)', '(4+6)', '2+(7y-6)', '[2, 4, 6]', '[3, 9]', '{4, 8}'],
  ['y = 2x+3', '5x = 10', 'x < 4', '3x > 6', 'x ≤ 2', 'x ≥ 9', 'x^2+3x', '4×6+2', '8÷4+6', '6*4+2', '2·4'],
  [
    ...[
      '\\frac{1}{2}',
      '\\frac{3}{4}',
      '\\frac{7}{5}',
      '\\frac{2}{9}',
      '\\frac{5}{6}',
      '\\sqrt{8}',
      '4 \\cdot 6',
      '9 \\times 3',
    ],
    ...['\\left(4+8\\right)', '\\left[2+6\\right]'],
  ],
  `the and was for are but not you all can had her one our out day get has him his how man new now old see two way who
  about after again animal before began below between children city country different family father follow good great
  house important large letter little mother mountain music number open paper people picture place point river second
  study under until water what where while woman word would write young sun run but put much such fun bus cut up like
  time line big did six give live robot hotel lemon melon salad potato tomato banana minute visit limit human`.split(
    /\s+/,
  ),
];
