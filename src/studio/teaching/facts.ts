import type { Drafts } from './drafts.ts';
import { type Project, withDrafts, withWorksheet } from './project.ts';

export type FactsDraft = NonNullable<Drafts['facts']>[number];

export function factsOf({ drafts, settings }: Project): FactsDraft[] {
  return (
    drafts.facts ??
    (settings.facts ?? []).map(({ name, columns, rows }) => ({
      name,
      columns: [...columns],
      rows: rows.map((cells) => [...cells]),
    }))
  );
}

/** The tables are kept as typed. The student gets them without empty rows, and with a name wherever one is missing. */
export function withFacts(project: Project, typed: readonly FactsDraft[]): Project {
  const facts = typed
    .map(({ name, columns, rows }, table) => ({
      name: name.trim() || `table ${table + 1}`,
      columns: columns.map((heading, i) => heading.trim() || `column ${i + 1}`),
      rows: rows.map((cells) => cells.map((cell) => cell.trim())).filter((cells) => cells.some(Boolean)),
    }))
    .filter(({ rows }) => rows.length > 0);
  const next = withWorksheet({ ...project, settings: { ...project.settings, facts } }, { facts });
  return withDrafts(next, { facts: [...typed] });
}
