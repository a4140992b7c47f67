import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { tally } from '../base/counting.ts';
import { at } from '../base/errors.ts';
import { validate } from '../base/validate.ts';
import { type GraphDomain, graphDomain, type NamedGraph } from '../formats/graphs/domain.ts';
import { solutionEdges } from '../formats/graphs/paths.ts';
import { graphRecord, layoutSchema } from '../formats/graphs/record.ts';
import { parseYaml } from '../formats/yaml.ts';
import type { DomainRecord } from '../student/student.ts';
import { readFile } from './files.ts';
import { findGraphs, type GraphSource } from './graph-files.ts';

const LAYOUT_FILES = ['layout.yaml', 'layout.yml', 'layout.json'];

export interface GraphCourse {
  readonly domain: GraphDomain;
  /** In the order of the paths, and each folder in natural name order. */
  readonly problems: readonly string[];
  readonly record: DomainRecord;
}

/** The tutor that `.brd` files and folders make. Without `layout`, a `layout.yaml` beside the graphs is used. */
export function readGraphDomain(paths: readonly string[], options: { readonly layout?: string } = {}): GraphCourse {
  const sources = [...findGraphs(paths)];
  const names = distinctNames(sources);
  const graphs = sources.map((source, i): NamedGraph => {
    const graph = source.read();
    // A cycle is found here, while the file that has it is still known.
    at(source.path, () => solutionEdges(graph));
    return { name: names[i]!, graph };
  });
  const folders = new Set(sources.map(({ path }) => dirname(path)));
  const file =
    options.layout ?? [...folders].flatMap((folder) => LAYOUT_FILES.map((name) => join(folder, name))).find(existsSync);
  const layout = file === undefined ? {} : readFile(file, (text) => validate(layoutSchema, parseYaml(text)));
  return { domain: graphDomain(graphs, layout), problems: names, record: graphRecord(graphs, layout) };
}

/** Graphs of one name are told apart by their folder, and failing that by a number. */
function distinctNames(sources: readonly GraphSource[]): string[] {
  const counts = tally(sources.map(({ name }) => name));
  const taken = new Set<string>();
  return sources.map(({ name, path }) => {
    const wanted = counts.get(name) === 1 ? name : `${basename(dirname(resolve(path)))}/${name}`;
    let free = wanted;
    for (let copy = 2; taken.has(free); copy++) free = `${wanted} (${copy})`;
    taken.add(free);
    return free;
  });
}
