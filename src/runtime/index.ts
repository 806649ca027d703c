// The whole runtime, for linking a generated module in this process. `aorsim build` links room by room instead.
export * from './activities.ts';
export * from './kernel.ts';
export * from './kinematics.ts';
export * from './legacy.ts';
export * from './physics2d.ts';
export * from './stock.ts';
