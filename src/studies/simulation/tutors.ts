// The tutor of an experiment: any that the other commands take, or the user's own module.
import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError } from '../../base/errors.ts';
import { domainFor } from '../../catalog/domains.ts';
import { onFile } from '../../io/files.ts';
import type { Operator } from '../../skills/operator.ts';
import type { DomainRecord } from '../../student/student.ts';
import type { Domain } from '../../tutoring/tutor.ts';
import { hashWithImports } from './code-hash.ts';
import { withTimeLimit } from './time-limit.ts';

/** A module's tutor may bring operators for its students, and need not generate problems. */
export interface ExperimentTutor extends Omit<Domain, 'generate'>, Partial<Pick<Domain, 'generate'>> {
  readonly operators?: readonly Operator[];
}

export interface OpenTutor {
  readonly domain: ExperimentTutor;
  readonly record: DomainRecord;
  /** All its problems, where it has only so many. */
  readonly problems?: readonly string[];
  /** The full path of a module. It is no part of the record, which goes to other machines. */
  readonly module?: string;
}

const MODULE = 'module';

export async function openModule(path: string): Promise<OpenTutor> {
  const module = resolve(path);
  const hash = onFile(path, () => hashWithImports(realpathSync(module)));
  const { default: domain } = await import(pathToFileURL(module).href).catch((error) => {
    throw new InputError(`${path}: ${error?.message ?? error}`);
  });
  if (typeof domain?.start !== 'function') {
    throw new InputError(`${path}: the default export must be a tutor: an object with a start(problem) method`);
  }
  return { domain: withTimeLimit(domain), record: { name: MODULE, hash }, module };
}

export function moduleHashOf(record: DomainRecord): string | undefined {
  return record.name === MODULE ? String(record.hash) : undefined;
}

/** Code comes only from `module`, which this machine's user named. A record can only say which module it expects. */
export async function domainOf(record: DomainRecord, module: string | undefined): Promise<ExperimentTutor> {
  if (!moduleHashOf(record)) return domainFor(record);
  const own = module === undefined ? undefined : await openModule(module);
  if (!own || own.record.hash !== record.hash)
    throw new InputError('the module is not the one that the run began with');
  return own.domain;
}
