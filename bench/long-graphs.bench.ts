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

const [short, long] = [100, 1000].map((length) => {
  const text = chain(length);
  const runs = Array.from({ length: RUNS * (1000 / length) }, () => cpuSeconds(() => walkGraph(readGraph(text))));
  const median = runs.sort((a, b) => a - b)[runs.length >> 1]!;
  report(`a graph of ${length} edges, read and walked, warm (CPU ms)`, 1000 * median);
  return median;
});
report('1,000 edges against 100', long! / short!, { atMost: 12 });
