import { FUZZ_TARGETS, fuzz } from '../testkit/fuzz-readers.ts';
import { report } from './support.ts';

const CASES = 100_000;

for (const name of Object.keys(FUZZ_TARGETS) as (keyof typeof FUZZ_TARGETS)[]) {
  const { accepted, crashes, slowestMs } = fuzz(name, CASES, 2);
  report(`${name}: crashes in ${CASES} damaged inputs (${accepted} accepted)`, crashes.length, { atMost: 0 });
  report(`${name}: slowest case, ms`, slowestMs, { atMost: 1000 });
  for (const crash of crashes.slice(0, 3)) console.log(crash);
}
