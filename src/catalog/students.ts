import { at, InputError } from '../base/errors.ts';
import { DEFAULT_SEED } from '../base/random.ts';
import { validate } from '../base/validate.ts';
import { curriculumSchema } from '../grammar/curriculum.ts';
import type { Curriculum } from '../grammar/notation.ts';
import type { Facts, Preset } from '../skills/learner.ts';
import type { Operator } from '../skills/operator.ts';
import { type DomainRecord, Student, type StudentSettings } from '../student/student.ts';
import { CURRICULA } from './curricula.ts';
import { DEFAULT_PRESET, PRESETS } from './presets.ts';

export interface StudentOptions {
  /** A preset's name, or your own. Default `default`. */
  readonly preset?: string | Preset;
  readonly seed?: number;
  /** A shipped curriculum's name, or lessons. Without one, the notation is learned from the problems. */
  readonly curriculum?: string | Curriculum;
  readonly operators?: readonly Operator[];
  readonly withoutOperators?: readonly string[];
  /** Tables for rules to look things up in. */
  readonly facts?: readonly Facts[];
  readonly domain?: DomainRecord;
}

export function createStudent(options: StudentOptions = {}): Student {
  return new Student(settingsFor(options));
}

export function settingsFor(options: StudentOptions): StudentSettings {
  const {
    preset = DEFAULT_PRESET,
    seed = DEFAULT_SEED,
    curriculum = [],
    operators = [],
    withoutOperators = [],
    facts,
    domain,
  } = options;
  return {
    preset:
      typeof preset === 'string' ? named('preset', preset, new Map(PRESETS.map((each) => [each.name, each]))) : preset,
    curriculum: typeof curriculum === 'string' ? named('curriculum', curriculum, CURRICULA) : checked(curriculum),
    seed,
    operators,
    withoutOperators,
    facts,
    domain,
  };
}

const sound = new WeakSet<Curriculum>(CURRICULA.values());

/** A cohort shares one curriculum, so each is checked once. */
function checked(curriculum: Curriculum): Curriculum {
  if (curriculum.length > 0 && !sound.has(curriculum)) at('curriculum', () => validate(curriculumSchema, curriculum));
  sound.add(curriculum);
  return curriculum;
}

/** The entry of a catalog, or an error that lists the names. */
export function named<T>(kind: string, name: string, entries: ReadonlyMap<string, T>): T {
  const entry = entries.get(name.trim().toLowerCase());
  if (entry !== undefined) return entry;
  throw new InputError(`there is no ${kind} "${name}". Choose from: ${[...entries.keys()].join(', ')}`);
}
