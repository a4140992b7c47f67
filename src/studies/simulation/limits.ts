/** The greatest values that an experiment may ask for. */
export const MOST = {
  students: 10_000_000,
  problems: 10_000,
  conditions: 20,
  earlierPractice: 200,
  /** A student's own chance of a slip, or of forgetting, reaches twice the mean. */
  lapses: 0.5,
  threads: 256,
  /** For one call of a user's own tutor, which should take milliseconds. */
  tutorSeconds: 10,
  /** A tutor that sticks in more ways than this ends the run, since each costs the whole wait. */
  stuckCalls: 3,
  /** For each thread. Under a higher limit V8 lets far more garbage pile up. */
  heapMegabytes: 1024,
} as const;
