// The floors of docs/architecture.md, lowest first. A room imports only from lower floors.
const FLOORS = [
  ['math', 'diagnostics'],
  ['scenario', 'aor', 'engine'],
  ['synchronizer', 'perception', 'legacy'],
  ['codegen', 'physics2d', 'kinematics', 'view', 'record'],
  ['runtime'],
  ['player', 'compiler'],
  ['editor'],
  ['node'],
  ['experiment'],
  ['cli', 'index.ts'],
];

const rooms = (names) => `^src/(${names.join('|')})(/|$)`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...FLOORS.flatMap((floor, level) =>
      floor.map((room) =>
        forbid(
          `${room} imports only from lower floors`,
          { path: rooms([room]) },
          { path: '^src/', pathNot: rooms([room, ...FLOORS.slice(0, level).flat()]) },
        ),
      ),
    ),
    forbid('every room has a floor', { path: '^src/', pathNot: rooms(FLOORS.flat()) }, {}),
    forbid('only the engine imports p2', { path: '^src/', pathNot: rooms(['engine']) }, { path: 'node_modules/p2/' }),
    forbid(
      'the rest runs in a browser',
      { path: '^src/', pathNot: rooms(['node', 'experiment', 'cli']) },
      { dependencyTypes: ['core'] },
    ),
    forbid(
      'a page carries no compiler',
      { path: rooms(['player', 'runtime', 'view']) },
      {
        path: rooms(['scenario', 'codegen']),
        dependencyTypesNot: ['type-only'],
      },
    ),
    forbid('no cycles at run time', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
