import type { Part } from '../../../perception/state.ts';
import { elementAt } from '../language/lists.ts';
import { NUMBER } from '../language/nodes.ts';
import { evaluate, type Program, type Scope } from '../language/program.ts';
import { fieldsRead } from '../where.ts';
import { isRead } from './wording.ts';

/** The stretches of the fields that a program reads, in the order in which it uses them. */
export function partsRead(program: Program, scope: Scope): Part[] {
  const parts = readsIn(program).flatMap((read) => locateValue(read, scope));
  return [...new Map(parts.map((part) => [JSON.stringify(part), part])).values()];
}

function readsIn(program: Program): Program[] {
  return isRead(program) ? [program] : program.args.flatMap(readsIn);
}

/** Where a value that was only read stands in its field. Failing that, the whole field. */
function locateValue(read: Program, scope: Scope): Part[] {
  const { scene, item } = scope;
  const isPicked = fieldsRead(read, { scene, target: scope.target }).length === 0;
  const fields = fieldsRead(read, isPicked ? scope : { scene, target: scope.target }).filter((field) =>
    scene.isFilled(field),
  );
  const value = evaluate(read, scope);
  return fields.map((index) => {
    const [field, text] = [scene.state[index]!.id, scene.value(index)];
    const [from, to] = isPicked ? [item!.term.start, item!.term.end] : [0, text.length];
    const { leaves, numerals, quantities } = scene.reader.read(text);
    const isDirect =
      read.construct === NUMBER &&
      fieldsRead(read.args[0]!, scope).length > 0 &&
      evaluate(read.args[0]!, scope) === text;
    const numeral = isDirect
      ? elementAt(numerals, read.args[1]!.value as number)
      : [...quantities, ...numerals].find(
          (each) => Math.abs(each.value) === Math.abs(value as number) && leaves[each.to - 1]!.start >= from,
        );
    if (numeral && typeof value === 'number')
      return { field, start: leaves[numeral.from]!.start, end: leaves[numeral.to - 1]!.end };
    const start = typeof value === 'string' && value !== '' ? text.indexOf(value, from) : -1;
    return start < 0 ? { field, start: from, end: to } : { field, start, end: start + (value as string).length };
  });
}
