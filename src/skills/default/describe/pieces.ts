/** What a program writes, as the pieces that stand side by side in it. */
import { HOLE, NUMBER_HOLE } from '../../../grammar/induction/forms.ts';
import { APPEND_TERMS, TERM } from '../language/counted.ts';
import type { Program } from '../language/program.ts';
import { CONCATENATE, SPELL, SPELL_TERMS } from '../language/writing.ts';

/** Fixed text, or a program whose value goes there. */
export type Piece = string | Program;

export function piecesOf(program: Program): Piece[] {
  const { construct, args, value } = program;
  if (typeof value === 'string' || typeof value === 'number') return [String(value)];
  if (construct === CONCATENATE) return args.flatMap(piecesOf);
  if (construct === SPELL) return piecesOf(args[0]!);
  if (construct !== SPELL_TERMS) return [program];
  const [term, list] = [args[1]!.value, args[2]!.value] as [string, string];
  const [open, separator, close] = list.split(HOLE) as [string, string, string];
  const terms = appended(args[0]!).map((each) => (each.construct === TERM ? termPieces(each, term) : [each]));
  return terms.length === 1
    ? terms[0]!
    : [open, ...terms.flatMap((each, i) => (i > 0 ? [separator, ...each] : each)), close];
}

/** The pieces with a blank for each program. */
export function formOf(pieces: readonly Piece[]): string {
  return pieces.map((piece) => (typeof piece === 'string' ? piece : HOLE)).join('');
}

export function blanksIn(pieces: readonly Piece[]): Program[] {
  return pieces.filter((piece) => typeof piece !== 'string');
}

function appended(terms: Program): Program[] {
  return terms.construct === APPEND_TERMS ? terms.args.flatMap(appended) : [terms];
}

function termPieces({ args: [amount, unit] }: Program, form: string): Piece[] {
  if (unit!.value === '') return piecesOf(amount!);
  if (amount!.value === 1) return piecesOf(unit!);
  return [...form].flatMap((mark) =>
    mark === NUMBER_HOLE ? piecesOf(amount!) : mark === HOLE ? piecesOf(unit!) : mark,
  );
}
