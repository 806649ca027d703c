// The layers of docs/architecture.md, lowest first. A module imports only from lower layers.
const LAYERS = [
  ['math', 'diagnostics'],
  ['spatial', 'syntax'],
  ['scenario', 'aor', 'engine'],
  ['analysis', 'rates', 'synchronizer', 'perception', 'legacy', 'networks', 'scripts'],
  ['physics2d', 'kinematics', 'outlines'],
  ['fields', 'navigation'],
  ['view', 'record'],
  ['codegen', 'runtime'],
  ['player', 'compiler'],
  ['editor'],
  ['node'],
  ['experiment'],
  ['cli', 'index.ts'],
];

/** An object, its body and the attributes of that body are one idea. */
const ONE_IDEA = '^src/aor/entities/(object|physical-object|physical-state|traits|ground|inertia)\\.ts$';

const modules = (names) => `^src/(${names.join('|')})(/|$)`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...LAYERS.flatMap((layer, level) =>
      layer.map((name) =>
        forbid(
          `${name} imports only from lower layers`,
          { path: modules([name]) },
          { path: '^src/', pathNot: modules([name, ...LAYERS.slice(0, level).flat()]) },
        ),
      ),
    ),
    forbid('every module has a layer', { path: '^src/', pathNot: modules(LAYERS.flat()) }, {}),
    forbid('only the engine imports p2', { path: '^src/', pathNot: modules(['engine']) }, { path: 'node_modules/p2/' }),
    forbid(
      'the rest runs in a browser',
      { path: '^src/', pathNot: modules(['node', 'experiment', 'cli']) },
      { dependencyTypes: ['core'] },
    ),
    forbid(
      'a page carries no compiler',
      { path: modules(['player', 'runtime', 'view']) },
      { path: modules(['scenario', 'analysis', 'codegen']), dependencyTypesNot: ['type-only'] },
    ),
    forbid('no import cycles, not even of types', { pathNot: ONE_IDEA }, { circular: true }),
    forbid('no cycles at run time', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
