import js from '@eslint/js';
import globals from 'globals';
import tseslint from 'typescript-eslint';

// JavaScript engines round these differently, so a run would not be the same everywhere.
const UNPORTABLE =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log2 log10 log1p pow cbrt hypot';

const CORE = 'src/engine/core/**/*.ts';

export default tseslint.config(
  { ignores: ['dist', 'out', 'coverage', '**/*.generated.js'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: [CORE],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    // AssemblyScript's own compiler checks its types, which TypeScript's would take for plain numbers.
    files: [CORE],
    extends: [tseslint.configs.recommended],
    rules: { eqeqeq: 'error', '@typescript-eslint/explicit-function-return-type': 'error' },
  },
  {
    files: ['src/{math,aor,engine,synchronizer,perception,physics2d,kinematics,legacy,networks}/**/*.ts'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...UNPORTABLE.split(' ').map((property) => ({ object: 'Math', property, message: 'Use math/portable.ts.' })),
        { object: 'Math', property: 'random', message: "Use the run's seeded generator." },
      ],
    },
  },
  {
    // The types of checked elements are inferred from the declaration, so its helpers must not widen them.
    files: ['src/scenario/language/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': 'off' },
  },
  {
    files: ['test/**/*.ts'],
    extends: [tseslint.configs.recommended],
    languageOptions: { globals: { ...globals.jest, ...globals.browser } },
  },
);
