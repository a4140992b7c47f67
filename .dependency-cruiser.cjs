// Imports point down this list only. Folders on one line know nothing of each other.
const layers = [
  ['cli'],
  ['server', 'studio'],
  ['studies'],
  ['io'],
  ['publishing'],
  ['catalog'],
  ['formats'],
  ['domains'],
  ['tutoring'],
  ['student', 'answers'],
  ['skills'],
  ['perception'],
  ['grammar'],
  ['base'],
];
const within = (folders) => `^src/(${folders.join('|')})/`;

module.exports = {
  forbidden: [
    ...layers.slice(1).flatMap((layer, above) =>
      layer.map((folder) => ({
        name: `${folder}-imports-down`,
        severity: 'error',
        from: { path: within([folder]) },
        to: { path: within(layers.slice(0, above + 2).flat()), pathNot: within([folder]) },
      })),
    ),
    {
      name: 'runs-in-a-browser',
      severity: 'error',
      from: { path: within(layers.slice(4).flat()) },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
