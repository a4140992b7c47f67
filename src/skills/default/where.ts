/**
 * Where-learning (2012 paper, section 2.3.1): the ways to find a field from the one being written.
 *
 * A field can be named, or found by counting rows and columns. The likeliest way counts along a line where the
 * written field has others of its kind, and names the line otherwise. The search keeps whichever fits its examples.
 */
import { distinct } from '../../base/counting.ts';
import { remembered } from '../../base/memo.ts';
import type { Counting } from '../../grammar/induction/syntax.ts';
import type { Layout } from '../../perception/layout.ts';
import { termsOf } from '../../perception/terms.ts';
import type { Step } from './history.ts';
import { blockOf, CELL, FIELD, isPlace, LOWEST, locate, RANGE } from './language/places.ts';
import { call, type Program, partsOf, type Scope } from './language/program.ts';
import type { Priced } from './search/bank.ts';

/** A rule about any one term of some fields. */
export interface Choice {
  readonly among: readonly Program[];
  readonly counting: Counting;
}

/** A step seldom reads further off than this many filled fields, unless it copies. */
const NEAREST = 14;
/** A field that the teacher did not point at, when others were. */
const UNFOCUSED_BITS = 2;
const DEAREST_FIELD = 5;
const MOST_ITEMS = 24;

/** The programs that find fields from these steps' own. With `blanks`, fields that are empty count too. */
export function placesFor(steps: readonly Step[], blanks = false): Priced[] {
  const last = steps.at(-1)!;
  const elsewhere = steps.findLast(({ target, scene }) => target !== last.target || scene.layout !== last.scene.layout);
  const focused = steps.findLast(({ foci }) => foci.length > 0);
  const found = new Map<string, Priced>();
  const offer = (program: Program, cost: number): void => {
    const key = program.construct.name + program.args.map(({ value }) => JSON.stringify(value));
    if (cost < (found.get(key)?.cost ?? Infinity)) found.set(key, { program, cost });
  };
  for (const step of distinct([focused ?? last, last, elsewhere ?? last])) {
    const { scene } = step;
    const fields = fieldsAround(step, blanks);
    const filled = fields.filter((field) => step.scene.isFilled(field));
    const choosing = Math.min(3, Math.log2(Math.max(1, filled.length)));
    // A step most often goes on from the one before.
    const latest = blanks ? undefined : latestBefore(step);
    const isWordy = filled.some((field) => step.scene.reader.read(step.scene.value(field)).numbers.length > 1);
    for (const field of fields) {
      const isFocus = step.foci.includes(field);
      const cost = isFocus
        ? Number(step.foci.length > 2 || blanks)
        : Math.max(field === latest && isWordy ? choosing / 3 : choosing, focused ? UNFOCUSED_BITS : 0) +
          remoteness(step, field);
      const [likeliest, ...others] = pathsTo(step, field);
      if (cost > DEAREST_FIELD && !step.output.includes(scene.value(field))) continue;
      offer(likeliest!, cost);
      for (const path of elsewhere && (!blanks || isFocus) && cost < DEAREST_FIELD
        ? others
        : others.filter(({ construct }) => construct === LOWEST))
        offer(path, cost + (path.construct === FIELD && scene.layout.repeats(field) ? 3 : 1));
    }
    for (const range of rangesFor(step)) offer(range.program, range.cost);
  }
  const keepsToFoci = ({ program }: Priced): boolean =>
    steps.every(
      (step) =>
        step.foci.length === 0 ||
        fieldsRead(program, step).every((field) => step.foci.includes(field) || !step.scene.isFilled(field)),
    );
  return [...found.values()].filter((place) => blanks || keepsToFoci(place));
}

/** The field that the step before this one wrote in. */
function latestBefore({ visit }: Step): number | undefined {
  const { visits } = visit.problem;
  return visits[visits.indexOf(visit) - 1]?.steps.findLast(({ example }) => example.correct)?.target;
}

function fieldsAround({ scene, target, foci, output }: Step, blanks: boolean): number[] {
  const around = scene.layout.around(target).filter((field) => !scene.isButton(field));
  const filled = around.filter((field) => scene.isFilled(field));
  const copied = filled.slice(NEAREST).filter((field) => output.includes(scene.value(field)));
  const isAhead = (field: number): boolean =>
    scene.layout.repeats(field) && scene.layout.places[field]!.row > scene.layout.places[target]!.row;
  const empty = blanks ? around.filter((field) => !scene.isFilled(field) && !isAhead(field)).slice(0, NEAREST / 2) : [];
  return distinct([...foci, ...filled.slice(0, NEAREST), ...copied.slice(0, 2), ...empty]);
}

/** Captions, and the earlier lines of work that goes down a page, are seldom read. */
function remoteness({ scene, target }: Step, field: number): number {
  const { layout } = scene;
  const { row, column } = layout.places[field]!;
  const since = layout.repeats(field)
    ? layout.columns[column]!.filter(
        (other) =>
          layout.places[other]!.row > row &&
          layout.places[other]!.row < layout.places[target]!.row &&
          scene.isFilled(other),
      )
    : [];
  return 2 * Math.min(since.length, 3) + (scene.state[field]!.type === 'Label' ? 2 : 0);
}

/** Whether other fields of the written one's kind can be written too, in other rows, and in other columns. */
export function repetitionOf({ scene, target, visit }: Step): { rows: boolean; columns: boolean } {
  const { places } = scene.layout;
  const own = places[target]!;
  const siblings = places.filter(
    ({ stem, id }, field) => stem === own.stem && (scene.isOpen(field) || visit.problem.accepted.has(id)),
  );
  return {
    rows: siblings.some(({ row }) => row !== own.row),
    columns: siblings.some(({ column }) => column !== own.column),
  };
}

/** The likeliest first. */
export function pathsTo(step: Step, field: number): Program[] {
  const { scene, target } = step;
  const { layout } = scene;
  const [from, to] = [layout.places[target]!, layout.places[field]!];
  const named = call(FIELD, to.id);
  if (layout.at(to.row, to.column) !== field) return [named];
  const [down, right] = [to.row - from.row, to.column - from.column];
  const [rowName, columnName] = [firstIn(layout, layout.rows[to.row]!), firstIn(layout, layout.columns[to.column]!)];
  const counted = [call(CELL, down, right), call(CELL, down, columnName), call(CELL, rowName, right)];
  const below = layout.columns[to.column]!.filter(
    (other) => layout.places[other]!.row > to.row && scene.isFilled(other),
  );
  const isLowest = scene.isFilled(field) && below.length < 2 && layout.repeats(field);
  const lowest = isLowest ? [call(LOWEST, right === 0 ? 0 : columnName, below.length)] : [];
  const { rows, columns } = repetitionOf(step);
  if (!rows && !columns) return [...(below.length === 0 ? lowest : []), named, ...counted, ...lowest];
  const likeliest = counted[(rows || down === 0) && (columns || right === 0) ? 0 : rows ? 1 : 2]!;
  return [likeliest, named, ...counted, ...lowest];
}

function firstIn(layout: Layout, line: readonly number[]): string {
  return layout.places[line[0]!]!.id;
}

/** Stretches of the written field's row and column, and of those beside them: what the problem gave, or all before it. */
function rangesFor(step: Step): Priced[] {
  const { scene, target, foci, visit } = step;
  const { layout } = scene;
  const own = layout.places[target]!;
  const { rows, columns } = repetitionOf(step);
  const ranges: Priced[] = [];
  for (const [axis, across, offsets] of [
    ['column', 'row', columns ? [0, 1, -1] : [0]],
    ['row', 'column', rows ? [0, -1] : [0]],
  ] as const) {
    for (const offset of offsets) {
      const line = (axis === 'row' ? layout.rows : layout.columns)[own[axis] + offset] ?? [];
      const given = line.filter(
        (field) => scene.isFilled(field) && !visit.problem.accepted.has(scene.state[field]!.id),
      );
      const ends = [
        ...given
          .slice(-1)
          .map((field) =>
            firstIn(layout, (axis === 'row' ? layout.columns : layout.rows)[layout.places[field]![across]]!),
          ),
        ...(offset === 0 ? [-1] : []),
      ];
      for (const end of ends) {
        const program = axis === 'row' ? call(RANGE, offset, '', offset, end) : call(RANGE, '', offset, end, offset);
        const block = blockOf(program.args, step);
        const filled = block.filter((field) => scene.isFilled(field));
        const isFocus = foci.length === filled.length && foci.every((field) => filled.includes(field));
        if (block.length > 2 && filled.length > 0)
          ranges.push({ program, cost: isFocus ? 0 : 3 + Math.abs(offset) + (foci.length > 0 ? UNFOCUSED_BITS : 0) });
      }
    }
  }
  return ranges;
}

const looksOf = remembered((program: Program) =>
  partsOf(program).filter((part) => isPlace(part) || part.construct === RANGE),
);

/** The fields that a program looks at in a scope, whether or not they are filled. */
export function fieldsRead(program: Program, scope: Scope): number[] {
  const fields = scope.item ? [scope.item.field] : [];
  for (const part of looksOf(program)) {
    for (const field of isPlace(part) ? [locate(part, scope)] : blockOf(part.args, scope))
      if (field >= 0 && !fields.includes(field)) fields.push(field);
  }
  return fields;
}

/** The fields whose terms a step may have chosen among: its foci, or else the line that it stands in or under. */
export function choiceFor(step: Step): Choice | undefined {
  const { scene, target, foci } = step;
  const { rows, places } = scene.layout;
  const [counting] = scene.reader.syntax.countings;
  const termsIn = (field: number): ReturnType<typeof termsOf> =>
    scene.isFilled(field) && !/^\p{L}{3,}$/u.test(scene.value(field))
      ? termsOf(scene.reader.read(scene.value(field)), counting!)
      : undefined;
  if (!counting) return undefined;
  const lines = (foci.length > 0 ? [foci] : [0, 1].map((up) => rows[places[target]!.row - up] ?? [])).map((line) =>
    line.filter(termsIn),
  );
  const fields = lines.find(
    (line) =>
      line.length > 1 && line.length < 4 && line.some((field) => termsIn(field)!.some(({ unit }) => unit !== '')),
  );
  // Whatever has been written since that line has made the choice already.
  const latest = latestBefore(step);
  if (latest !== undefined && !fields?.includes(latest)) return undefined;
  return fields && { among: fields.map((field) => pathsTo(step, field)[0]!), counting };
}

/** The scopes in which a rule may fire at a field: one, or one for each term that it may choose. */
export function scopesAt(scope: Scope, choice: Choice | undefined): Scope[] {
  if (!choice) return [scope];
  const { scene, target } = scope;
  const fields = choice.among.map((place) => locate(place, scope));
  if (!fields.every((field) => scene.isFilled(field))) return [];
  const lists = fields.map((field) => termsOf(scene.reader.read(scene.value(field)), choice.counting) ?? []);
  const scopes = lists.flatMap((own, i) => {
    const others = lists.filter((_, j) => j !== i).flat();
    return own.map((term) => ({ scene, target, item: { field: fields[i]!, term, own, others } }));
  });
  return scopes.slice(0, MOST_ITEMS);
}
