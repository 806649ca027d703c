// Answers the sensing `postBroadphase` for every agent: the broadphase offers candidates, the sensor tests them.
import type { Senses } from '../aor/definition.ts';
import type { Sighting } from '../aor/modules.ts';
import type { Percepts } from '../aor/percepts.ts';
import type { PhysicalState } from '../aor/physical-state.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import type { TunedWorld } from '../engine/world.ts';
import { shortWay } from '../math/angles.ts';
import { Box } from '../math/box.ts';
import { IntList, withRoom } from '../math/int-list.ts';
import { Circle } from '../math/uniform-grid.ts';
import { Sensor } from './sensor.ts';

/** An agent's perception attributes. They are copied, so that a percept can be measured after rules change them. */
const enum View {
  radius,
  angleDeg,
  directionDeg,
  size,
}

/** What a sensor needs to know of a candidate without touching its body. */
const enum Look {
  typeIndex,
  form,
  size,
}

const enum Form {
  unseen,
  disc,
  other,
}

export class Perception {
  private readonly world: TunedWorld;
  private readonly percepts: Percepts;
  private readonly sensor: Sensor;
  /** By slot, as are `views` and `looks`. */
  private states: readonly PhysicalState[] = [];
  private views = new Float64Array(0);
  private looks = new Int32Array(0);
  /** The slots of the agents that perceive, and a radius that is typical of them. */
  private readonly agents = new IntList();
  private typicalRadius = 0;
  private readonly box = new Box();
  private readonly found = new IntList();
  private readonly blockers = new IntList();

  constructor(world: TunedWorld, percepts: Percepts) {
    this.world = world;
    this.percepts = percepts;
    this.sensor = new Sensor(world.topology);
    world.on('postBroadphase', ({ isSensing }) => {
      if (isSensing) for (let i = 0; i < this.agents.length; i++) this.perceive(this.agents.items[i]);
    });
  }

  /** To be called when bodies have come or gone, or changed their shapes or sensors. */
  survey(states: readonly PhysicalState[]): void {
    const views = (this.views = withRoom(this.views, states.length * View.size));
    const looks = (this.looks = withRoom(this.looks, states.length * Look.size));
    let sumOfRoots = 0;
    this.states = states;
    this.agents.length = 0;
    states.forEach(({ type, traits }, slot) => {
      const form = this.world.bodies[slot].isDisc ? Form.disc : Form.other;
      const radius = type.senses === null ? 0 : traits.perceptionRadius;
      looks[slot * Look.size + Look.typeIndex] = type.index;
      looks[slot * Look.size + Look.form] = type.physicsType === 'PHANTOM' ? Form.unseen : form;
      views[slot * View.size + View.radius] = radius;
      views[slot * View.size + View.angleDeg] = traits.perceptionAngle;
      views[slot * View.size + View.directionDeg] = traits.perceptionDirectionDeg;
      if (!(radius > 0)) return;
      this.agents.push(slot);
      sumOfRoots += Math.sqrt(radius);
    });
    // A mean of roots, so that a few far-sighted agents do not coarsen the grid of all.
    const meanRoot = sumOfRoots / this.agents.length;
    this.typicalRadius = meanRoot * meanRoot;
  }

  /** Fills the percepts from where the bodies are now. */
  sense(): void {
    if (this.agents.length > 0) this.world.sense(this.typicalRadius);
  }

  /** Whether `other` is of a type that the agent perceives and lies in its sector, hidden or not. */
  isInView(agent: RigidBody, other: RigidBody): boolean {
    const { senses } = this.states[agent.slot].type;
    const hasSight = senses !== null && this.views[agent.slot * View.size + View.radius] > 0;
    return hasSight && this.notices(senses, other.slot) && this.mount(agent.slot).reaches(other);
  }

  measure(agent: PhysicalState, perceived: PhysicalState, result: Sighting): void {
    const { periodX, periodY } = this.world.topology;
    const sensor = this.mount(agent.slot);
    const { aheadX, aheadY } = sensor.sector;
    const body = this.world.bodies[perceived.slot];
    sensor.locate(body);
    if (!body.isDisc) body.orient();
    result.dx = shortWay(body.position[0] - body.centroidOffsetX - sensor.x, periodX);
    result.dy = shortWay(body.position[1] - body.centroidOffsetY - sensor.y, periodY);
    // A disc that only grazes an edge may be reached and yet, by rounding, have no point inside.
    const isLocated = sensor.distance < Infinity;
    const towardX = isLocated ? sensor.towardX : result.dx;
    const towardY = isLocated ? sensor.towardY : result.dy;
    result.distance = isLocated ? sensor.distance : Math.sqrt(towardX * towardX + towardY * towardY);
    result.ahead = towardX * aheadX + towardY * aheadY;
    result.left = towardY * aheadX - towardX * aheadY;
  }

  private mount(slot: number): Sensor {
    const { sensor, views } = this;
    const at = slot * View.size;
    sensor.sector.setSize(views[at + View.radius], views[at + View.angleDeg]);
    sensor.mount(this.world.bodies[slot], views[at + View.directionDeg]);
    return sensor;
  }

  private perceive(slot: number): void {
    const { found, states, percepts, world } = this;
    const senses = states[slot].type.senses!;
    const sensor = this.mount(slot);
    found.length = 0;
    world.broadphase.search(sensor.sector.bound(sensor.x, sensor.y, this.box), found);
    if (senses.occlusion) this.listBlockers(slot);
    this.keepReached(slot, senses);
    found.sortUnique();
    for (let i = 0; i < found.length; i++) {
      const other = found.items[i];
      if (senses.occlusion && sensor.isHidden(world.bodies[other], this.blockers, world.bodies)) continue;
      percepts.add(states[other]);
    }
    percepts.closeRow(states[slot]);
  }

  private keepReached(slot: number, senses: Senses): void {
    const { found, sensor, looks } = this;
    const { items, length } = found;
    const { circles } = this.world.broadphase;
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const other = items[i];
      if (other === slot || !this.notices(senses, other)) continue;
      const at = other * Circle.size;
      const isReached =
        looks[other * Look.size + Look.form] === (Form.disc as number)
          ? sensor.reachesDisc(circles[at + Circle.x], circles[at + Circle.y], circles[at + Circle.radius])
          : sensor.reaches(this.world.bodies[other]);
      if (isReached) items[kept++] = other;
    }
    found.length = kept;
  }

  private notices({ perceives }: Senses, slot: number): boolean {
    const at = slot * Look.size;
    if (this.looks[at + Look.form] === (Form.unseen as number)) return false;
    return perceives === null || perceives[this.looks[at + Look.typeIndex]];
  }

  private listBlockers(slot: number): void {
    const { found, blockers } = this;
    blockers.length = 0;
    for (let i = 0; i < found.length; i++) {
      const other = found.items[i];
      if (other !== slot && this.world.bodies[other].isSolid) blockers.push(other);
    }
  }
}
