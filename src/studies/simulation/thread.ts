// The entry point of a worker thread.

import { workerData } from 'piscina';
import type { Job, Plan } from './plan.ts';
import { type Result, simulateStudent } from './result.ts';
import type { ExperimentTutor } from './tutors.ts';
import { domainOf } from './tutors.ts';

/** A plan as JSON in shared memory, so that sending it with every job copies nothing. */
export interface SharedPlan {
  readonly id: string;
  readonly json: Uint8Array;
}

export interface Task {
  readonly plan: SharedPlan;
  readonly job: Job;
}

let current: { id: string; plan: Plan; domain: Promise<ExperimentTutor> } | undefined;

export default async function run({ plan: { id, json }, job }: Task): Promise<Result> {
  try {
    if (current?.id !== id) {
      const plan: Plan = JSON.parse(new TextDecoder().decode(json));
      current = { id, plan, domain: domainOf(plan.tutor, workerData.module) };
    }
    const { plan, domain } = current;
    return simulateStudent(plan, await domain, job);
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) };
  }
}
