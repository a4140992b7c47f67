import { setFlagsFromString } from 'node:v8';

/**
 * V8 optimises a function once it has run for a while. The learner has thousands of functions that run for only a
 * little longer, and compiling them takes half of a command's CPU time. These settings make V8 wait 15 times as long.
 * The setting's name depends on V8's major version, and V8 complains of a name that it does not know.
 */
const LATER_OPTIMISING: Readonly<Record<string, string>> = {
  11: '--interrupt-budget=1000000',
  12: '--invocation-count-for-turbofan=45000',
  13: '--invocation-count-for-turbofan=45000',
};

/** Holds for every thread of the process, so it is for the command line and not for the library. */
export function tuneEngine(): void {
  setFlagsFromString(LATER_OPTIMISING[Number.parseInt(process.versions.v8, 10)] ?? '');
}
