import { InputError } from '../base/errors.ts';
import type { OnProgress } from '../base/progress.ts';
import { walkGraph, warningsOf } from '../formats/graphs/check.ts';
import { findGraphs, type GraphSource } from '../io/graph-files.ts';

interface GraphCheck {
  readonly name: string;
  readonly path: string;
  readonly solvable: boolean;
  /** The length of the solution that the graph demonstrates. */
  readonly steps?: number;
  /** Why it is not solvable. */
  readonly reason?: string;
  readonly warnings: readonly string[];
}

export interface GraphChecks {
  readonly graphs: number;
  readonly solvable: number;
  readonly results: readonly GraphCheck[];
}

/** Whether each graph can be walked to done by its own demonstrations. A bad file is one more result. */
export function checkGraphs(paths: readonly string[], progress?: OnProgress): GraphChecks {
  const results = Array.from(findGraphs(paths, progress), checkGraph);
  return { graphs: results.length, solvable: results.filter(({ solvable }) => solvable).length, results };
}

function checkGraph({ name, path, read }: GraphSource): GraphCheck {
  let warnings: string[] = [];
  try {
    const graph = read();
    warnings = warningsOf(graph);
    return { name, path, solvable: true, steps: walkGraph(graph), warnings };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { name, path, solvable: false, reason: error.message.replace(`${path}: `, ''), warnings };
  }
}
