// The mechanical energy of all bodies, from the objects as rules have left them.
import type { Energy } from '../aor/common/space-model.ts';
import { Spring, type Connector } from '../aor/entities/connectors.ts';
import { centreOfMass } from '../aor/entities/inertia.ts';
import { Slider } from '../aor/entities/joints.ts';
import { isMovable, massOf } from '../aor/entities/physical-state.ts';
import type { ModuleHost } from '../aor/modules.ts';
import { MassTree } from '../math/mass-tree.ts';
import { hypot } from '../math/portable.ts';
import { Topology } from '../math/topology.ts';
import { appliesTo, regionOf, type Attraction, type ForceLaw } from './laws.ts';

function elasticEnergy({ space, spaceModel }: ModuleHost, connector: Connector, lag: number): number {
  if (!(connector instanceof Spring || connector instanceof Slider)) return 0;
  const { $a, $b, $settings: settings } = connector;
  const [from, to] = connector.$path().map(([x, y]) => ({ x, y }));
  const along = (axis: 'vx' | 'vy', span: number): number =>
    span * spaceModel.metresPerUnit - (($b?.[axis] ?? 0) - ($a?.[axis] ?? 0)) * lag;
  const length = hypot(along('vx', space.dx(from, to)), along('vy', space.dy(from, to)));
  const stretch = length - (settings.restLength ?? 0) * spaceModel.metresPerUnit;
  return ((settings.stiffness ?? 0) * stretch * stretch) / 2;
}

function energyOfAttraction({ population, spaceModel }: ModuleHost, law: Attraction, lag: number): number {
  const { geometry, xMax, yMax, metresPerUnit } = spaceModel;
  const tree = new MassTree(geometry === 'Toroidal' ? new Topology(xMax, yMax) : new Topology());
  const region = regionOf(law);
  [tree.minDistance, tree.maxDistance] = [law.minDistance(), law.maxDistance()];
  for (const body of population.bodies()) {
    const [x, y] = centreOfMass(body);
    if (
      !appliesTo(law, body) ||
      region?.holds(x, y) === false ||
      !(isMovable(body.traits) || body.traits.m > 0 || body.traits.massOfArea > 0)
    )
      continue;
    tree.add(x - (body.vx * lag) / metresPerUnit, y - (body.vy * lag) / metresPerUnit, massOf(body.traits));
  }
  return (law.G() * tree.potentialEnergy(law.theta())) / metresPerUnit;
}

/** With Euler's method a velocity belongs to half a substep before the position, which is taken back by as much. */
export function energyOf(host: ModuleHost, laws: readonly ForceLaw[]): Energy {
  const { clock, random, spaceModel } = host;
  const { gravity, metresPerUnit, substeps, integrator } = spaceModel;
  const lag = integrator === 'euler' && clock.step > 0 ? clock.dt / substeps / 2 : 0;
  let [kinetic, height, springs, attraction] = [0, 0, 0, 0];
  for (const body of host.population.bodies()) {
    if (!isMovable(body.traits)) continue;
    kinetic += body.owner.kineticEnergy;
    if (gravity !== 0)
      height += massOf(body.traits) * gravity * (centreOfMass(body)[1] * metresPerUnit - body.vy * lag);
  }
  for (const connector of host.connectors) springs += elasticEnergy(host, connector, lag);
  // Watching must not change a run, and a law may draw random numbers.
  const { generator } = random;
  random.generator = generator.clone();
  try {
    for (const law of laws) if (law.kind === 'Attraction') attraction += energyOfAttraction(host, law, lag);
  } finally {
    random.generator = generator;
  }
  return { kinetic, height, springs, attraction };
}
