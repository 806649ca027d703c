// The part of JavaScript's library that is the same everywhere and reaches nothing outside the run.

export const JAVASCRIPT_GLOBALS =
  `undefined NaN Infinity parseInt parseFloat isNaN isFinite Object Array Number String Boolean
  Symbol BigInt Map Set WeakMap WeakSet JSON RegExp Error TypeError RangeError Float32Array Float64Array Int8Array
  Int16Array Int32Array Uint8Array Uint16Array Uint32Array`.split(/\s+/);
