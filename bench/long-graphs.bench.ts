// Reading and tracing one ordered graph with a field for each edge. Ten times the edges should cost about ten times as much.
import { walkGraph } from '../src/formats/graphs/check.ts';
import { readGraph } from '../src/formats/graphs/read.ts';
import { writeGraph } from '../src/formats/graphs/write.ts';
import { applyAction, DONE, type State, write } from '../src/perception/state.ts';
import { cpuSeconds, report } from './support.ts';

const RUNS = 7;

function chain(length: number): string {
  const actions = [...Array.from({ length: length - 1 }, (_, i) => write(`term${i}`, `${7 * i}`)), DONE];
  const states: State[] = [
    actions.map(({ selection: id }) => ({
      id,
      type: id === 'done' ? 'Button' : 'TextField',
      value: '',
      locked: false,
    })),
  ];
  for (const action of actions) states.push(applyAction(states.at(-1)!, action));
  const edges = actions.map((action, i) => ({
    from: i,
    to: i + 1,
    action,
    skill: 'next',
    rule: 'r',
    hints: ['Go on.'],
  }));
  return writeGraph({ nodes: states.map((state) => ({ state })), edges }, 'chain');
}

const texts = [100, 1000].map(chain);
const graphs = texts.map(readGraph);

/** The sizes take turns, so that a change in the machine's load falls on both. */
function growth(what: string, work: (size: number) => unknown, target?: { atMost: number }): void {
  const runs: number[][] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    for (let i = 0; i < 10; i++) runs[0]!.push(cpuSeconds(() => work(0)));
    runs[1]!.push(cpuSeconds(() => work(1)));
  }
  const [short, long] = runs.map((own) => own.sort((a, b) => a - b)[own.length >> 1]!);
  report(`1,000 edges ${what}, warm (CPU ms)`, 1000 * long!);
  report(`1,000 edges against 100, ${what}`, long! / short!, target);
}

growth('read and walked', (size) => walkGraph(readGraph(texts[size]!)), { atMost: 12 });
growth('read', (size) => readGraph(texts[size]!));
growth('walked', (size) => walkGraph(graphs[size]!));
