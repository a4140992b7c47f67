/** What a program only reads, and where that stands in the fields. */
import type { Part } from '../../../perception/state.ts';
import { elementAt } from '../language/lists.ts';
import { NUMBER } from '../language/nodes.ts';
import { isPlace, RANGE } from '../language/places.ts';
import { evaluate, type Program, type Scope } from '../language/program.ts';
import { fieldsRead } from '../where.ts';
import { rewrittenIn } from './instance.ts';

/** Whether a program only finds something in the fields, and works nothing out. */
export function isRead(program: Program): boolean {
  const { construct, args } = program;
  if (isPlace(program) || construct === RANGE || /^(PICKED|BESIDE|OPPOSITE|EACH)/.test(construct.name)) return true;
  const finds =
    /^te/.test(construct.inputs[0] ?? '') &&
    (construct.settings !== undefined ||
      /^(VALUE|AMOUNT|UNIT|REST|FRONT|FIRST|LAST|NUMBERS|QUANTITIES|SIGNEDS|WORDS)$/.test(construct.name));
  return finds && !/^(LOOKUP|EXPAND|EXPANDALL|HOWMANY|GROUPS)$/.test(construct.name) && isRead(args[0]!);
}

/** The stretches of the fields that a program reads, in the order in which it uses them. */
export function partsRead(program: Program, scope: Scope): Part[] {
  return [...new Map(stretchesRead(program, scope).map((part) => [JSON.stringify(part), part])).values()];
}

export function textAt({ field, start, end }: Part, { scene }: Scope): string {
  return scene.value(scene.layout.find(field)).slice(start, end);
}

function stretchesRead(program: Program, scope: Scope): Part[] {
  const { construct, args } = program;
  const { scene, target, item } = scope;
  const whole = (field: number): Part => ({ field: scene.state[field]!.id, start: 0, end: scene.value(field).length });
  if (isPlace(program) || construct === RANGE)
    return fieldsRead(program, { scene, target }).flatMap((field) => (scene.isFilled(field) ? whole(field) : []));
  if (item && /^(PICKED|BESIDE|OPPOSITE)/.test(construct.name))
    return [{ ...whole(item.field), start: item.term.start, end: item.term.end }];
  const outer = args.flatMap((arg) => stretchesRead(arg, scope));
  const rewritten = rewrittenIn(program, scope);
  if (outer.length !== 1 || !(rewritten || isRead(program))) return outer;
  const [{ field, start }] = outer as [Part];
  const inner = rewritten ? [rewritten] : foundIn(textAt(outer[0]!, scope), program, scope);
  return inner.length > 0 ? inner.map((each) => ({ field, start: start + each.start, end: start + each.end })) : outer;
}

/** Where the value of a read stands in the text that it was read from. */
function foundIn(text: string, read: Program, scope: Scope): Omit<Part, 'field'>[] {
  const value = evaluate(read, scope);
  const position = read.args[1]?.value;
  const isFromEnd = typeof position === 'number' && position < 0;
  if (typeof value === 'string') {
    const start = isFromEnd ? text.lastIndexOf(value) : text.indexOf(value);
    return value === '' || start < 0 ? [] : [{ start, end: start + value.length }];
  }
  const reading = scope.scene.reader.read(text);
  const { leaves, numerals, quantities } = reading;
  const direct = read.construct === NUMBER ? elementAt(numerals, position as number) : undefined;
  const left = direct ? [direct] : [...quantities, ...numerals];
  if (isFromEnd) left.reverse();
  const found = [value].flat().map((number) => {
    const at = left.findIndex((each) => Math.abs(each.value) === Math.abs(number as number));
    if (at < 0) return undefined;
    const { from, to, value: written } = left.splice(at, 1)[0]!;
    // A minus between two terms is no part of the numeral, but it is of the number that was read.
    const first = written !== number && reading.isSign(from - 1) ? from - 1 : from;
    return { start: leaves[first]!.start, end: leaves[to - 1]!.end };
  });
  return found.every((each) => each !== undefined) ? found : [];
}
