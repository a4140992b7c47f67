import fc from 'fast-check';
import { compileFormula, evaluate, scopeOf } from '../src/formats/graphs/formula/evaluate.ts';
import { FUNCTIONS } from '../src/formats/graphs/formula/functions.ts';

const joined = (pieces: readonly string[]): fc.Arbitrary<string> =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((list) => list.join(''));
const algebra = joined([...'0123xy+-*/^().= |[]{}\\?$,', '1 1/2', '1e400', '{"x":1}']);
const atom = fc.oneof(
  fc.constantFrom('input', 'a', 'link1.input', 'null', 'true', '0', '-1', '2.5', '1e308', '[1,"a"]', '{x:1,y:2}', '[]'),
  algebra.map((text) => JSON.stringify(text)),
);
const wellFormed = fc.letrec<{ formula: string }>((tie) => ({
  formula: fc.oneof(
    { maxDepth: 3, depthSize: 'large' },
    atom,
    fc
      .tuple(fc.constantFrom(...FUNCTIONS.keys()), fc.array(tie('formula'), { maxLength: 4 }))
      .map(([name, parts]) => `${name}(${parts.join()})`),
    fc
      .tuple(tie('formula'), fc.constantFrom('+', '-', '/', '%', '==', '<', '&&', '||', ',a=', '?1:'), tie('formula'))
      .map((parts) => `(${parts.join(' ')})`),
    fc
      .tuple(tie('formula'), fc.constantFrom('.length', '.constructor', '[0]', '.push(a)'))
      .map(([a, b]) => `(${a})${b}`),
  ),
})).formula;
const soup = joined([...'()[]{},.:;?"\'\\=!<>&|+-*/ 1a', 'input', 'and(', 'var', '__proto__']);

/** Interprets well-formed and broken formulas, and throws at the first crash. Returns how many had a value. */
export function fuzzFormulas(cases: number): number {
  let valued = 0;
  const sources = fc.oneof(wellFormed, wellFormed, soup, fc.string({ unit: 'binary' }));
  const property = fc.property(sources, algebra, (source, input) => {
    const value = evaluate(source, scopeOf(new Map([['a', '3']]), { input }));
    if (value !== undefined) valued++;
    return typeof value !== 'function' && (value === undefined || typeof compileFormula(source) !== 'string');
  });
  fc.assert(property, { seed: 1, numRuns: cases });
  return valued;
}
