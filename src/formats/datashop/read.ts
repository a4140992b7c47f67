import type { Row } from '../table.ts';
import { type Column, ColumnBuilder, cellAt, IntList, positions, selectRows } from './columns.ts';
import { JOINER, LOG_LANDMARKS, OUTCOME, type Records, readRecords } from './records.ts';
import { tableRows } from './rows.ts';
import { type SkillModel, skillModel } from './skill-model.ts';

/** A log as student-steps: by student, and in the order of opportunity for each. */
export interface Log {
  readonly size: number;
  readonly student: Column;
  readonly problem: Column;
  readonly step: Column;
  /** Steps with one hierarchy, problem and name are one item. */
  readonly item: Int32Array;
  /** Steps of one student's one visit to a problem share an encounter. */
  readonly encounter: Int32Array;
  /** 1 where the first attempt was correct. A hint counts as an error. */
  readonly correct: Int32Array;
  readonly models: ReadonlyMap<string, SkillModel>;
  /** The rows that the steps were made from. */
  readonly records: Records;
  readonly stepOfRecord: Int32Array;
}

/** Reads a transaction table or a student-step table whose text arrives in pieces. */
export function parseLog(pieces: Iterable<string>): Log {
  return logOfRows(tableRows(pieces, LOG_LANDMARKS));
}

/** The first row is the header. */
export function logOfRows(rows: IterableIterator<Row>): Log {
  const records = readRecords(rows);
  const encounters = numberEncounters(records);
  const { first, last, stepOfRecord } = records.kind === 'steps' ? oneEach(records) : rollUp(records, encounters);
  const student = selectRows(records.student, first);
  const models = [...records.models].map(([name, { skills, opportunities }]) => {
    const model =
      records.kind === 'steps'
        ? skillModel(student.codes, selectRows(skills, first), selectRows(opportunities, first))
        : skillModel(student.codes, skillsOfAttempts(records, skills, stepOfRecord, last));
    return [name, model] as const;
  });
  return {
    size: first.length,
    student,
    problem: selectRows(records.problem, first),
    step: selectRows(records.step, first),
    item: numberItems(records, first),
    encounter: first.map((record) => encounters[record]!),
    correct: first.map((record) => Number(records.outcome[record] === OUTCOME.correct)),
    models: new Map(models),
    records,
    stepOfRecord,
  };
}

/** For each step, the record of its first attempt and the record that closes it. */
interface Steps {
  readonly first: Int32Array;
  readonly last: Int32Array;
  readonly stepOfRecord: Int32Array;
}

function oneEach({ order }: Records): Steps {
  return { first: order, last: order, stepOfRecord: inverse(order) };
}

/**
 * DataShop's rollup: a step is placed at its first correct attempt, or at its last attempt if none was correct. Where
 * DataShop has numbered the attempts, a first attempt begins a step, and a later one belongs to the step last begun.
 */
function rollUp(records: Records, encounters: Int32Array): Steps {
  const { order, student, step, outcome, attempt } = records;
  const [firsts, lasts] = [new IntList(), new Int32Array(order.length)];
  const found = new Int32Array(order.length);
  const items = attempt.length > 0 ? numberItems(records, positions(order.length)) : undefined;
  const [open, begun] = [new Map<number, number>(), new Map<number | undefined, number>()];
  for (const [i, record] of order.entries()) {
    if (student.codes[record] !== student.codes[order[i - 1]!]) for (const each of [open, begun]) each.clear();
    const key = encounters[record]! * step.names.length + step.codes[record]!;
    const number = attempt[record] ?? 0;
    const known = number === 1 ? undefined : (open.get(key) ?? (number > 1 ? begun.get(items![record]) : undefined));
    const own = known ?? firsts.length;
    if (known === undefined) {
      open.set(key, own);
      begun.set(items?.[record], own);
      firsts.push(record);
    }
    if (known === undefined || outcome[order[lasts[own]!]!] !== OUTCOME.correct) lasts[own] = i;
    found[record] = own;
  }
  const sorted = positions(firsts.length).sort((a, b) => lasts[a]! - lasts[b]!);
  const [place, first] = [inverse(sorted), firsts.values];
  return {
    first: sorted.map((own) => first[own]!),
    last: sorted.map((own) => order[lasts[own]!]!),
    stepOfRecord: found.map((own) => place[own]!),
  };
}

/** A step has the skills of its correct attempt or, with none, those of all its attempts. */
function skillsOfAttempts({ order, outcome }: Records, skills: Column, stepOf: Int32Array, last: Int32Array): Column {
  const unions = new Map<number, Set<string>>();
  for (const record of order) {
    const step = stepOf[record]!;
    if (outcome[last[step]!] === OUTCOME.correct) continue;
    unions.set(step, (unions.get(step) ?? new Set<string>()).add(cellAt(skills, record)));
  }
  const builder = new ColumnBuilder();
  for (const [step, record] of last.entries())
    builder.push([...(unions.get(step) ?? [cellAt(skills, record)])].join(JOINER));
  return builder.column;
}

/** With no view to go by, a visit ends when the student turns to another problem. */
function numberEncounters({ order, student, hierarchy, problem, view }: Records): Int32Array {
  const encounters = new Int32Array(order.length);
  const viewed = new Map<string, number>();
  let count = 0;
  for (const [i, record] of order.entries()) {
    const before = order[i - 1]!;
    const same = ({ codes }: Column): boolean => codes[record] === codes[before];
    if (!same(student)) viewed.clear();
    if (same(student) && same(problem) && same(hierarchy) && same(view)) encounters[record] = encounters[before]!;
    else {
      const key = `${hierarchy.codes[record]} ${problem.codes[record]} ${view.codes[record]}`;
      encounters[record] = viewed.get(key) ?? count++;
      if (cellAt(view, record)) viewed.set(key, encounters[record]!);
    }
  }
  return encounters;
}

function numberItems({ hierarchy, problem, step }: Records, records: Int32Array): Int32Array {
  const pair = (a: Int32Array, b: Column): Int32Array => {
    const codes = new Map<number, number>();
    return records.map((record, i) => {
      const key = a[i]! * b.names.length + b.codes[record]!;
      if (!codes.has(key)) codes.set(key, codes.size);
      return codes.get(key)!;
    });
  };
  return pair(pair(selectRows(hierarchy, records).codes, problem), step);
}

function inverse(order: Int32Array): Int32Array {
  const places = new Int32Array(order.length);
  for (let i = 0; i < order.length; i++) places[order[i]!] = i;
  return places;
}
