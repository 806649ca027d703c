// The p2 World of a scenario, whichever engine steps it. It works in any one unit of length. Its bodies and joints have
// records in the core, which the synchronizer writes and reads, and which sensors search.
import { Topology } from '../math/topology.ts';
import { CoreState } from './core-state.ts';
import { Field, Flag, Option, Reserved, Table } from './core/layout.ts';
import { JointTable } from './joint-table.ts';
import { World, type Broadphase, type WorldEvent } from './p2.ts';
import { refuse, refuseWorldMethods } from './refusals.ts';
import type { RigidBody } from './rigid-body.ts';
import type { DampedSpring } from './spring.ts';
import { ContactSet } from './contact-set.ts';

export interface WorldOptions {
  readonly width: number;
  readonly height: number;
  readonly edges: 'halt' | 'bounce' | 'open' | 'wrap';
  /** Null leaves it to the body that meets the border. */
  readonly borderRestitution: number | null;
  readonly borderFriction: number | null;
  /** Whether a pair with a restitution of 1 has no friction unless that is stated. */
  readonly elasticPairsSlide: boolean;
  /** Whether bodies move, push each other, and have their touches recorded. */
  readonly moves: boolean;
  readonly collides: boolean;
  readonly detects: boolean;
  readonly integrator: 'verlet' | 'euler';
  /** The least number of parts of a step. */
  readonly substeps: number;
}

/** Whoever adds the forces that the world knows nothing of. */
export interface Loads {
  /**
   * For one substep, whose records already hold the loads from gravity and from the bodies' own accelerations and
   * applied forces. It may run the world to any instants within the substep, and must end at its end.
   */
  drive(substep: number, duration: number): void;
}

/** Is told before and after a library module writes to a body. */
export interface OutsideWrites {
  before(body: RigidBody): void;
  after(body: RigidBody, field: Field): void;
}

/** The size of a body without an area, as a share of the space. Such a body meets nothing but the borders. */
const POINT_SIZE = 1e-6;
const EDGES = { halt: Option.haltingBorders, bounce: Option.bouncingBorders, open: 0, wrap: Option.torus };

function optionBits({ edges, moves, collides, detects, integrator, elasticPairsSlide }: WorldOptions): number {
  const contacts = (moves && collides ? Option.collide : 0) | (detects ? Option.detect : 0);
  const sliding = elasticPairsSlide ? Option.elasticPairsSlide : 0;
  return EDGES[edges] | contacts | sliding | (integrator === 'euler' ? Option.euler : 0);
}

/** A class, since V8 is slow to make an object with a getter of its own. */
class PostBroadphase implements WorldEvent {
  readonly [field: string]: unknown;
  readonly type = 'postBroadphase';
  readonly isSensing: boolean;
  readonly #listPairs: () => RigidBody[];
  #pairs: RigidBody[] | undefined;

  constructor(listPairs: () => RigidBody[], isSensing: boolean) {
    this.isSensing = isSensing;
    this.#listPairs = listPairs;
  }

  /** Worked out only if a listener reads it. */
  get pairs(): RigidBody[] {
    return (this.#pairs ??= this.#listPairs());
  }
}

export abstract class BridgedWorld extends World {
  /** Whether its bodies keep copies of their records, and so need `noteTransfer`. */
  abstract readonly copiesRecords: boolean;
  /** In the order of creation. The array is replaced when they change, so it can be kept. */
  declare bodies: RigidBody[];
  readonly core = new CoreState();
  readonly joints = new JointTable(this.core);
  readonly touches = new ContactSet(this.core);
  /** In the order of creation. p2's own `springs` are those that p2 itself works out. */
  dampedSprings: readonly DampedSpring[] = [];
  /** The bodies that have an applied force or torque, which ends with the next step. That replaces the list. */
  forced: RigidBody[] = [];
  readonly options: WorldOptions;
  readonly topology: Topology;
  readonly pointSize: number;
  /** Set where the engine works out the springs itself. It is told which share of each one's damping is to act. */
  readonly ownSprings: { dampingShares: ArrayLike<number> } | null = null;
  /** A library module has the world, which must then emit p2's events, and follow the rules at the end of each step. */
  isWatched = false;
  loads: Loads | null = null;
  outsideWrites: OutsideWrites | null = null;
  /** What `gravity` shows. */
  readonly gravityVector: number[];
  private isAdvancing = false;
  /** Those whose `addBody` waits until they have their ids and shapes. */
  private unannounced: readonly RigidBody[] = [];

  /** Without a `broadphase`, p2 makes its own, which follows `addBody` and `removeBody`. */
  constructor(options: WorldOptions, broadphase?: InstanceType<typeof Broadphase>) {
    super({ gravity: [0, 0], islandSplit: false, broadphase });
    const { width, height, edges, borderRestitution, borderFriction } = options;
    this.gravityVector = this.gravity;
    this.core.exports.createWorld(optionBits(options), width, height, borderRestitution ?? NaN, borderFriction ?? NaN);
    this.options = options;
    this.topology = edges === 'wrap' ? new Topology(width, height) : new Topology();
    this.pointSize = POINT_SIZE * Math.min(width, height);
    this.applyDamping = false;
  }

  /** Removes the bodies in the rising slots `gone`, on which no joint ends, and adds one for each of `owners`. */
  setBodies(gone: readonly number[], owners: readonly { readonly serial: number }[]): void {
    // A long array is costly to make, so this one copy takes both changes.
    const bodies = this.bodies.slice();
    let count = gone.length > 0 ? this.dropBodies(gone, bodies) : bodies.length;
    this.core.exports.addBodies(owners.length);
    this.core.forgetViews();
    const added = owners.map((owner, index) => this.createBody(count + index, owner));
    for (const body of added) (bodies[count++] = body).world = this;
    bodies.length = count;
    this.bodies = bodies;
    this.unannounced = added;
  }

  /** When the bodies that `setBodies` has added have been filled in. */
  announceBodies(): void {
    const added = this.unannounced;
    if (added.length === 0) return;
    this.unannounced = [];
    if (this.has('addBody')) for (const body of added) this.emit({ type: 'addBody', body });
  }

  /** One step of the simulation. */
  advance(dt: number): void {
    this.isAdvancing = true;
    this.touches.beginStep(this.bodies);
    this.takeSteps(dt);
    this.isAdvancing = false;
  }

  override step(dt: number): void {
    if (!this.isAdvancing || this.stepping) refuse('world.step', "Call the simulation's step or run.");
    super.step(dt);
  }

  /** Emits the `postBroadphase` in which sensors answer, once the bodies have moved. */
  sense(candidates: () => RigidBody[]): void {
    this.emitPostBroadphase(candidates, true);
  }

  writeFromOutside(body: RigidBody, field: Field, write: () => void): void {
    if (!this.isAdvancing) this.outsideWrites?.before(body);
    write();
    if (field >= Field.forceX) this.applyForceTo(body);
    this.outsideWrites?.after(body, field);
  }

  /** Its record has been given a force or a torque. */
  applyForceTo(body: RigidBody): void {
    if (!body.is(Flag.forced)) this.forced.push(body);
    body.mark(Flag.forced);
  }

  /** Takes into the records what library modules have written to p2's own fields. */
  abstract collectOutsideWrites(): void;

  /** For `loads`: moves the bodies on to an instant of the substep. */
  abstract runUntil(time: number): void;

  protected abstract createBody(slot: number, owner: { readonly serial: number }): RigidBody;

  /** Calls `step` for a step of the simulation. Afterwards the records hold the motion, and `touches` the contacts. */
  protected abstract takeSteps(dt: number): void;

  protected emitPostBroadphase(listPairs: () => RigidBody[], isSensing: boolean): void {
    this.emit(new PostBroadphase(listPairs, isSensing));
  }

  protected clearForces(): void {
    if (this.forced.length === 0) return;
    for (const body of this.forced) {
      body.write(Field.forceX, 0);
      body.write(Field.forceY, 0);
      body.write(Field.torque, 0);
      body.mark(Flag.forced, false);
    }
    this.forced = [];
  }

  /** Moves the others to the front of `bodies`, and returns their number. */
  private dropBodies(gone: readonly number[], bodies: RigidBody[]): number {
    const removed = gone.map((slot) => bodies[slot]);
    this.core.fill(
      Table.doomed,
      Int32Array.from(gone, (slot) => slot + Reserved.bodies),
    );
    this.core.exports.removeBodies();
    let count = gone[0];
    for (let slot = count, gaps = 0; slot < bodies.length; slot++) {
      if (gaps < gone.length && slot === gone[gaps]) gaps++;
      else (bodies[count] = bodies[slot]).slot = count++;
    }
    for (const body of removed) {
      [body.slot, body.world] = [-1, null];
      if (this.has('removeBody')) this.emit({ type: 'removeBody', body });
    }
    this.forced = this.forced.filter(({ slot }) => slot >= 0);
    return count;
  }
}

/** Once a world has its `options`, the field that p2's constructor has set refuses every write, and so does its value. */
function protect(name: string, way: string): void {
  type Holder = BridgedWorld & Record<symbol, object | undefined>;
  const [value, view] = [Symbol(name), Symbol(`${name} view`)];
  const refuseWrite = (): never => refuse(`Writing world.${name}`, way);
  Object.defineProperty(BridgedWorld.prototype, name, {
    get(this: Holder) {
      return this.options === undefined ? this[value] : (this[view] ??= new Proxy(this[value]!, { set: refuseWrite }));
    },
    set(this: Holder, first: object) {
      if (this.options !== undefined) refuseWrite();
      this[value] = first;
      this[view] = undefined;
    },
  });
}

protect('gravity', 'Give the space a gravity that reads a global.');
protect('defaultContactMaterial', 'Set friction and restitution on the objects.');
refuseWorldMethods(BridgedWorld.prototype);
