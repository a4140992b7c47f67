import { distinct } from '../../base/counting.ts';
import { InputError } from '../../base/errors.ts';
import { columnKey } from './rows.ts';

/** The columns of one skill model. Either kind may repeat. */
export interface ModelColumns {
  readonly name: string;
  readonly skills: readonly number[];
  readonly opportunities: readonly number[];
}

/** Finds columns by name. Exports repeat some names, so a name has a list of positions. */
export class Header {
  readonly #names: readonly string[];
  readonly #keys: readonly string[];

  constructor(names: readonly string[]) {
    this.#names = names.map((name) => name.replaceAll('（', '(').replaceAll('）', ')'));
    this.#keys = names.map(columnKey);
  }

  all(...names: readonly string[]): number[] {
    return names.flatMap((name) => this.#keys.flatMap((key, i) => (key === columnKey(name) ? [i] : [])));
  }

  /** The position of the first of `names` that is present, or -1. */
  find(...names: readonly string[]): number {
    return this.all(...names)[0] ?? -1;
  }

  require(...names: readonly string[]): number {
    const position = this.find(...names);
    if (position >= 0) return position;
    throw new InputError(`the header has no column ${names.map((name) => `"${name}"`).join(' or ')}`);
  }

  /** The columns named `kind (label)`. */
  labelled(kind: string): { position: number; label: string }[] {
    return this.#names.flatMap((name, position) => {
      const open = name.indexOf('(');
      if (open < 0 || !name.trimEnd().endsWith(')') || columnKey(name.slice(0, open)) !== columnKey(kind)) return [];
      return [
        {
          position,
          label:
            name
              .trimEnd()
              .slice(open + 1, -1)
              .trim() || 'Default',
        },
      ];
    });
  }

  models(): ModelColumns[] {
    const [skills, opportunities] = [this.labelled('KC'), this.labelled('Opportunity')];
    return distinct(skills.map(({ label }) => label)).map((name) => {
      const own = (columns: typeof skills): number[] =>
        columns.filter(({ label }) => label === name).map(({ position }) => position);
      return { name, skills: own(skills), opportunities: own(opportunities) };
    });
  }
}
