// What generated code may import from the kernel.
export { Entity, addAccessors, clamp, declareType, freeze } from '../aor/entity.ts';
export { BUILT_IN_EVENT_TYPES } from '../aor/built-in-events.ts';
export * from '../aor/events.ts';
export { locate } from '../aor/fault.ts';
export { Cell, HeldWrites } from '../aor/grid.ts';
export { asId } from '../aor/ids.ts';
export { List, asList, listOf } from '../aor/list.ts';
export { Belief, Subject } from '../aor/mind.ts';
export { createModel } from '../aor/model.ts';
export { AorObject } from '../aor/object.ts';
export { PhysicalObject } from '../aor/physical-object.ts';
export { DEFAULT_TRAITS } from '../aor/physical-state.ts';
export * from '../aor/physics-events.ts';
export { wholeSteps } from '../aor/queue.ts';
export { Rates } from '../aor/rates.ts';
export { dateOf, mathOf, portableMath } from '../aor/script-math.ts';
export { aggregate } from '../aor/statistics.ts';
export { finite, notNegative, numbers } from '../aor/traits.ts';
