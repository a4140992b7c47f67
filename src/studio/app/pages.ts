import { lazy } from 'react';
import { Teach } from './teach/teach.tsx';

// Teaching needs none of the other pages, so each is fetched when it is first opened.
const Rules = lazy(async () => ({ default: (await import('./rules.tsx')).Rules }));
const Examples = lazy(async () => ({ default: (await import('./examples.tsx')).Examples }));
const Notation = lazy(async () => ({ default: (await import('./notation.tsx')).Notation }));
const Layout = lazy(async () => ({ default: (await import('./layout/layout.tsx')).Layout }));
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
