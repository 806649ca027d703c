// Lends a crowd to the engine's core, which finds its neighbours and works out what those do to each other.
import { Fault } from '../aor/common/fault.ts';
import { scratchCore } from '../engine/shared-instance.ts';
import { MemberField, Table } from '../engine/core/layout.ts';
import type { Exports } from '../engine/instance.ts';
import { Overflow } from '../math/int-list.ts';
import type { Area } from '../outlines/area.ts';
import type { Crowd } from './crowd.ts';

const MAX_PAIRS = 20_000_000;

/** It holds only until something else calls the core. */
export interface Pairs {
  readonly core: Exports;
  /** The core's copy of the crowd's records. */
  readonly numbers: Float64Array;
}

/** Those of one layer whose centres are within `reach`, and do not coincide. */
export function findPairs({ count, numbers }: Crowd, area: Area, reach: number): Pairs {
  const core = scratchCore();
  const [table, length] = [core.table(Table.members), count * MemberField.count];
  const view = (): Float64Array => new Float64Array(core.memory.buffer, core.addressOf(table) >>> 0, length);
  const [periodX, periodY] = area.isTorus ? [area.width, area.height] : [0, 0];
  core.resize(table, 8 * length);
  view().set(numbers.subarray(0, length));
  try {
    core.findNeighbours(reach, area.left, area.bottom, periodX, periodY, MAX_PAIRS);
  } catch (error) {
    throw error instanceof Overflow ? tooManyPairs() : error;
  }
  return { core, numbers: view() };
}

function tooManyPairs(): Fault {
  const hint = 'Look for walkers that start on one spot, or for a very large radius, walkSpeed or timeGap.';
  return new Fault('limit', `At most ${MAX_PAIRS} pairs of walkers may be within reach of each other`, { hint });
}
