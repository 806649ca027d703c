// The mechanical energy of all bodies, in joules.
import { Spring } from '../../aor/connectors.ts';
import { massOf } from '../../aor/physical-state.ts';
import type { Run } from '../../aor/run.ts';
import { isMovable } from '../../view/overlays/motion.ts';

export interface Energy {
  readonly kinetic: number;
  /** In the gravity of the space, from y = 0. */
  readonly gravitational: number;
  readonly elastic: number;
}

export function hasEnergy({ spaceModel }: Run): boolean {
  return spaceModel.kind === 'plane' && spaceModel.autoKinematics;
}

export function hasPotentialEnergy({ definition, spaceModel, connectors }: Run): boolean {
  const hasSprings = [...connectors].some((connector) => connector instanceof Spring);
  return definition.space.isLateral || spaceModel.gravity !== 0 || hasSprings;
}

/** Agents on a level floor move as they please, so their energy tells nothing. */
export function isEnergyOfInterest(run: Run): boolean {
  return hasEnergy(run) && (hasPotentialEnergy(run) || !run.definition.objectTypes.some(({ behaviour }) => behaviour));
}

/** With Euler's method a velocity belongs to half a substep before the position, which is taken back by as much. */
export function energyOf(run: Run): Energy {
  const { gravity, metresPerUnit, substeps, integrator } = run.spaceModel;
  const lag = integrator === 'euler' && run.step > 0 ? run.dt / substeps / 2 : 0;
  let [kinetic, gravitational, elastic] = [0, 0, 0];
  for (const body of run.bodies()) {
    if (!isMovable(body) || body.traits.physicsType === 'KINEMATIC') continue;
    kinetic += body.owner.kineticEnergy;
    gravitational += massOf(body.traits) * gravity * (body.y * metresPerUnit - body.vy * lag);
  }
  for (const spring of run.connectors) {
    if (!(spring instanceof Spring)) continue;
    const [from, to] = spring.$path().map(([x, y]) => ({ x, y }));
    const along = (axis: 'vx' | 'vy', span: number): number =>
      span * metresPerUnit - ((spring.$b?.[axis] ?? 0) - (spring.$a?.[axis] ?? 0)) * lag;
    const length = Math.hypot(along('vx', run.space.dx(from, to)), along('vy', run.space.dy(from, to)));
    const { stiffness, restLength } = spring.$settings;
    elastic += ((stiffness ?? 0) * (length - (restLength ?? 0) * metresPerUnit) ** 2) / 2;
  }
  return { kinetic, gravitational, elastic };
}
