// The units in which a step and a rate are stated.
import { oneOf } from './values.ts';

export const SECONDS = { ms: 0.001, s: 1, min: 60, h: 3600, D: 86_400, W: 604_800, M: 2_592_000, Y: 31_536_000 };

export const timeUnit = oneOf(...(Object.keys(SECONDS) as (keyof typeof SECONDS)[]));
