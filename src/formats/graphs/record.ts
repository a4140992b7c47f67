import { type ZodType, z } from 'zod';
import { validate, yamlText } from '../../base/validate.ts';
import type { DomainRecord } from '../../student/student.ts';
import { type GraphDomain, graphDomain, type NamedGraph } from './domain.ts';
import { type BehaviourGraph, GRAPH_LIMITS } from './graph.ts';
import type { Layout } from './interface.ts';

const text = z.string();
const texts = z.array(text);
const count = z.int().min(0);
const action = z.object({ selection: text, actionType: text, input: text });
const matcher = z.discriminatedUnion('type', [
  z.object({ type: z.literal('any') }),
  z.object({ type: z.enum(['exact', 'regex', 'wildcard', 'unknown']), text }),
  z.object({ type: z.literal('range'), low: text, high: text }),
  z.object({ type: z.literal('formula'), text, relation: text }),
]);
const edge = z.object({
  id: text,
  from: text,
  to: text,
  kind: z.enum(['correct', 'suboptimal', 'buggy']),
  performer: z.enum(['student', 'state', 'link']),
  preferred: z.boolean(),
  min: count,
  max: count,
  group: count,
  demonstrated: action,
  selection: matcher,
  action: matcher,
  input: matcher,
  replacement: text.optional(),
  hints: texts,
  buggyMessage: text.optional(),
  skills: texts,
});
const graph: ZodType<BehaviourGraph> = z
  .object({
    caseInsensitive: z.boolean(),
    setup: z.array(action),
    widgets: z.array(z.object({ id: text, type: text, position: z.object({ x: count, y: count }).optional() })),
    start: text,
    studentStart: text.optional(),
    edges: z.array(edge).max(GRAPH_LIMITS.edges),
    groups: z.array(z.object({ parent: count, ordered: z.boolean(), reenterable: z.boolean() })),
    warnings: texts,
  })
  .refine(
    ({ edges, groups }) =>
      edges.every(({ group }) => group < groups.length) && groups.every(({ parent }, i) => parent < Math.max(i, 1)),
    'a group is missing or out of order',
  );

/** A blank cell can be left empty, or written as a dot. */
const cell = yamlText.nullable().transform((id) => (id === null || id === '.' ? '' : id));

export const layoutSchema: ZodType<Layout> = z.strictObject({
  rows: z.array(z.array(cell)).optional(),
  hidden: texts.optional(),
  containers: z.record(text, texts).optional(),
});

const recordSchema = z.object({ graphs: z.array(z.object({ name: text, graph })).min(1), layout: layoutSchema });

/** What a saved student or a job keeps of a graph domain: the graphs themselves, so that it needs no files. */
export function graphRecord(graphs: readonly NamedGraph[], layout: Layout = {}): DomainRecord {
  return { name: 'graphs', graphs, layout };
}

export function graphDomainFor(record: DomainRecord): GraphDomain {
  const { graphs, layout } = validate(recordSchema, record);
  return graphDomain(graphs, layout);
}
