// What generated code may import from the kernel.
export { Entity, clamp, declareType, freeze } from '../aor/entities/entity.ts';
export { BUILT_IN_EVENT_TYPES } from '../aor/events/built-in-events.ts';
export * from '../aor/events/events.ts';
export { locate, thrownAt } from '../aor/common/fault.ts';
export { Cell } from '../aor/space/grid.ts';
export { HeldWrites } from '../aor/space/held-writes.ts';
export { asId } from '../aor/entities/ids.ts';
export { List, asList, listOf } from '../aor/entities/list.ts';
export { Belief, Subject, declareSubject } from '../aor/agents/beliefs.ts';
export { createModel } from '../aor/model.ts';
export { AorObject } from '../aor/entities/object.ts';
export { PhysicalObject } from '../aor/entities/physical-object.ts';
export { DEFAULT_TRAITS } from '../aor/entities/physical-state.ts';
export * from '../aor/events/physics-events.ts';
export { createFromRows } from '../aor/code/object-rows.ts';

export { bound, facade, refuseIfEntity, withBoundFunctions } from '../aor/code/calls.ts';
export { dateOf, mathOf, maxWithZero, portableMath } from '../aor/code/script-math.ts';
export { madeAt } from '../aor/snapshot/origin.ts';
export { aggregate } from '../aor/statistics/aggregate.ts';
export { finite, notNegative, numbers } from '../aor/entities/traits.ts';
export { Watchdog } from '../aor/common/watchdog.ts';
export { VettedMember, assignVetted, vetBoolean, vetNumber, vetWrite } from '../aor/code/writes.ts';
