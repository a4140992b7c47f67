import { lazy } from 'react';
import { Examples } from './examples.tsx';
import { Layout } from './layout/layout.tsx';
import { Notation } from './notation.tsx';
import { Rules } from './rules.tsx';
import { Teach } from './teach/teach.tsx';

// These need the readers and writers of files, which teaching step by step does not.
const Table = lazy(async () => ({ default: (await import('./table/table.tsx')).Table }));
const Facts = lazy(async () => ({ default: (await import('./table/facts.tsx')).Facts }));
const Export = lazy(async () => ({ default: (await import('./export/export.tsx')).Export }));

export const PAGES = [
  { path: 'teach', name: 'Teach', Page: Teach },
  { path: 'table', name: 'Table', Page: Table, worksheetsOnly: true },
  { path: 'rules', name: 'Rules', Page: Rules },
  { path: 'examples', name: 'Examples', Page: Examples },
  { path: 'facts', name: 'Facts', Page: Facts, worksheetsOnly: true },
  { path: 'notation', name: 'Notation', Page: Notation },
  { path: 'layout', name: 'Layout', Page: Layout, worksheetsOnly: true },
  { path: 'export', name: 'Export', Page: Export },
];
