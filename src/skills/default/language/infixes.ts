/** From the loosest. A sign before a value binds tighter than all but a power. */
export const INFIXES: readonly (readonly string[])[] = [
  ['=', '<>', '<=', '>=', '<', '>'],
  ['&'],
  ['+', '-'],
  ['*', '/'],
  [],
  ['^'],
];
export const SIGN_LEVEL = 4;
