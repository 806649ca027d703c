export default {
  roots: ['<rootDir>/test', '<rootDir>/src'],
  globalSetup: '<rootDir>/scripts/prepare-sources.mjs',
  testMatch: ['**/*.test.ts'],
  transform: { '\\.(tsx?|m?js|css|wasm)$': '<rootDir>/test/support/transform.cjs' },
  // These packages are ES modules only, and jest loads CommonJS.
  transformIgnorePatterns: [
    '/node_modules/(?!(@exodus/bytes|culori|d3-[a-z]+|earcut|encoding-sniffer|magic-string|preact)/)',
  ],
  // Reaching Math through jest's sandbox halves the speed of the physics.
  sandboxInjectedGlobals: ['Math'],
  testTimeout: 60_000,
};
