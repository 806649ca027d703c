// The whole runtime, for linking a generated module in this process. `aorsim build` links file by file instead.
export * from './activities.ts';
export * from './fields.ts';
export * from './navigation.ts';
export * from './kernel.ts';
export * from './kinematics.ts';
export * from './legacy.ts';
export * from './networks.ts';
export * from './physics2d.ts';
export * from './scripts.ts';
export * from './tables.ts';
export * from './stock.ts';
export * from './rates.ts';
