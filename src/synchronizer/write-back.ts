// Gives the objects the motion of their bodies after a step.
import { Fault } from '../aor/common/fault.ts';
import type { PhysicalState } from '../aor/entities/physical-state.ts';
import { Flag } from '../engine/core/layout.ts';
import { flagsAt, offsetOf, type RigidBody } from '../engine/rigid-body.ts';
import { Bound, IntList } from '../math/int-list.ts';
import { writeMotion, type Setting } from './mapping.ts';

export class WriteBack {
  private readonly setting: Setting;
  /** The slots below `listed` whose bodies are not at rest. */
  private readonly movers = new IntList();
  private listed = 0;

  constructor(setting: Setting) {
    this.setting = setting;
  }

  /** From this slot on, bodies may have come, gone, or changed whether they are at rest. */
  forgetFrom(slot: number): void {
    const { movers } = this;
    while (movers.length > 0 && movers.items[movers.length - 1] >= slot) movers.length--;
    this.listed = Math.min(this.listed, slot);
  }

  /** Returns whether any of the objects has bounds. */
  run(states: readonly PhysicalState[]): boolean {
    if (this.listed < states.length) this.listMovers(states.length);
    return this.write(states);
  }

  private listMovers(count: number): void {
    const { bodyFlags } = this.setting.world.core;
    for (let slot = this.listed; slot < count; slot++) {
      const flags = bodyFlags[flagsAt(offsetOf(slot))];
      if (!(flags & Flag.fixed) || flags & Flag.kinematic) this.movers.push(slot);
    }
    this.listed = count;
  }

  private write(states: readonly PhysicalState[]): boolean {
    const { setting } = this;
    const { items, length } = this.movers;
    const { bodies: numbers, bodyFlags } = setting.world.core;
    let hasBounds = false;
    for (let next = 0; next < length; next++) {
      const slot = items[next];
      const state = states[slot];
      const at = offsetOf(slot) & Bound.mask;
      const flags = bodyFlags[flagsAt(at)];
      writeMotion(state, numbers, at, setting, flags);
      if (flags & Flag.newlyHalted) clearAccelerations(state, setting.world.bodies[slot]);
      if (!Number.isFinite(state.x + state.y + state.vx + state.vy + state.rotZ)) throw motionFault(state);
      if (state.type.hasBounds === true) hasBounds = true;
    }
    return hasBounds;
  }
}

function clearAccelerations(state: PhysicalState, body: RigidBody): void {
  const { ax, ay, alphaZ } = state.traits;
  if (ax !== 0 || ay !== 0 || alphaZ !== 0) Object.assign(state.ownTraits(), { ax: 0, ay: 0, alphaZ: 0 });
  body.mark(Flag.newlyHalted, false);
}

function motionFault({ owner }: PhysicalState): Fault {
  return new Fault(
    'motion-not-finite',
    `The position or velocity of object ${owner.$id} is no longer a finite number.`,
    {
      hint: 'Look for a velocity, an acceleration or a restitution that is far too large.',
      place: owner.$place,
    },
  );
}
