// The public API that needs files or threads: `tutee/node`. docs/reference/library.md describes it.
export type { Log } from './formats/datashop/read.ts';
export { readGraphDomain } from './io/graphs.ts';
export { readLog } from './io/log-files.ts';
export { readLogs } from './io/log-folders.ts';
export { type AfmResult, fitSkillModels } from './studies/afm/afm.ts';
export { type DiscoveryResult, discoverSkills } from './studies/discovery/discover.ts';
export { type ErrorsResult, explainErrors } from './studies/errors/explain.ts';
export { type Replication, replicate } from './studies/replication/replicate.ts';
export { type SimulateOptions, simulate } from './studies/simulation/simulate.ts';
