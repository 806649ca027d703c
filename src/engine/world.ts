// A p2 World with our broadphase, narrowphase and solver plugged in. It works in any one unit of length.
import { Box } from '../math/box.ts';
import { Topology } from '../math/topology.ts';
import { BodyTable, Field, Flag } from './body-table.ts';
import { createBorders, isStranded } from './borders.ts';
import { GridBroadphase } from './broadphase.ts';
import { DrivenBodies } from './driven-bodies.ts';
import { Linkage } from './joints/linkage.ts';
import { Loads } from './loads.ts';
import { MarginNarrowphase } from './narrowphase.ts';
import { World, type Vector } from './p2.ts';
import type { Reactions } from './reactions.ts';
import type { RigidBody } from './rigid-body.ts';
import { Scenery } from './scenery.ts';
import type { AnyShape } from './shapes.ts';
import { FlatSolver } from './solver.ts';
import { Sweeper } from './sweeper.ts';
import { Touches } from './touches.ts';

export interface WorldOptions {
  readonly width: number;
  readonly height: number;
  readonly edges: 'halt' | 'bounce' | 'open' | 'wrap';
  readonly borderRestitution: number;
  readonly recordsTouches: boolean;
}

/** The grain of a body without size, as a share of the space. Such a body meets nothing but the borders. */
const POINT_GRAIN = 1e-6;

export class TunedWorld extends World {
  /** In the order of creation, then the borders. */
  declare bodies: RigidBody[];
  declare broadphase: GridBroadphase;
  declare narrowphase: MarginNarrowphase;
  declare solver: FlatSolver;
  /** What `bodies` is at all times but the first moment of p2's step. */
  allBodies: RigidBody[] = [];
  readonly table = new BodyTable();
  readonly loads = new Loads(this.table);
  readonly linkage = new Linkage();
  readonly driven: DrivenBodies;
  readonly topology: Topology;
  readonly scenery: Scenery;
  readonly sweeper: Sweeper;
  readonly touches: Touches | null;
  readonly pointGrain: number;
  /** The bodies that a border has halted, for whoever takes them from here. */
  readonly newlyHalted: RigidBody[] = [];
  /** Kept only if someone puts it here. */
  reactions: Reactions | null = null;
  /** Whether a selective body is solid to another. */
  admits: (selective: RigidBody, other: RigidBody) => boolean = () => true;
  /** Whether bodies meet each other in the step that is running. They always meet the borders. */
  bodiesCollide = true;
  private readonly borders: readonly RigidBody[];
  private readonly bordersHalt: boolean;

  constructor({ width, height, edges, borderRestitution, recordsTouches }: WorldOptions) {
    super({ gravity: [0, 0], islandSplit: false });
    this.bordersHalt = edges === 'halt';
    this.driven = new DrivenBodies(this);
    this.borders = edges === 'halt' || edges === 'bounce' ? createBorders(this, width, height, borderRestitution) : [];
    this.topology = edges === 'wrap' ? new Topology(width, height) : new Topology();
    this.scenery = new Scenery(this.topology, this.borders, new Box().set(0, 0, width, height));
    this.touches = recordsTouches ? new Touches() : null;
    this.pointGrain = POINT_GRAIN * Math.min(width, height);
    this.broadphase = new GridBroadphase(this.topology, this.scenery);
    this.narrowphase = new MarginNarrowphase(this.topology);
    this.solver = new FlatSolver(this);
    this.sweeper = new Sweeper(this);
    this.applyGravity = this.applyDamping = false;
    // p2 calls its solver only if it holds equations or a constraint, and ours reads contact points instead.
    this.addConstraint({ collideConnected: true, equations: [], update() {} });
    this.on('postStep', () => {
      if (this.lastTimeStep === 0) return;
      this.sweeper.moveAll(this.lastTimeStep);
      this.driven.move(this.lastTimeStep);
      this.loads.clear();
    });
    this.setBodies([]);
  }

  /** Replaces all bodies at once; p2's `addBody` and `removeBody` each search the whole list. */
  setBodies(bodies: readonly RigidBody[]): void {
    this.bodies = this.allBodies = [...bodies, ...this.borders];
    for (const gone of this.table.arrange(this.bodies)) {
      if (gone.isMovable) continue;
      this.scenery.invalidate(gone);
      this.driven.all.delete(gone);
    }
  }

  /** Moves the bodies. If they do not `collide` they pass through each other, and no touch is recorded. */
  advance(dt: number, collide: boolean): void {
    this.bodiesCollide = collide;
    this.driven.accelerate(dt);
    // p2 would fetch each body three times, to do nothing. It takes its list first, so the broadphase can end this.
    this.bodies = [];
    this.step(dt);
  }

  /** Records the bodies that overlap as touching, and moves nothing. */
  findOverlaps(): void {
    this.advance(0, true);
  }

  /** Shows the broadphase where the bodies are now, and emits a `postBroadphase` for sensors. */
  sense(): void {
    this.broadphase.prepareSearch(this);
    this.emit({ type: 'postBroadphase', isSensing: true });
  }

  canCollide(a: RigidBody, b: RigidBody): boolean {
    if (b.isBorder) return !this.bordersHalt;
    if (!(this.bodiesCollide && a.is(Flag.solid) && b.is(Flag.solid)) || a.layer !== b.layer) return false;
    if (a.is(Flag.jointed) && this.linkage.keepsApart(a, b)) return false;
    return (!a.isSelective || this.admits(a, b)) && (!b.isSelective || this.admits(b, a));
  }

  /** Adds what its acceleration gives in `dt` to the record at `at` in the table. */
  accelerate(at: number, dt: number): void {
    const { gravity } = this;
    const { numbers } = this.table;
    numbers[at + Field.velocityX] += (numbers[at + Field.accelerationX] + gravity[0]) * dt;
    numbers[at + Field.velocityY] += (numbers[at + Field.accelerationY] + gravity[1]) * dt;
    numbers[at + Field.angularVelocity] += numbers[at + Field.angularAcceleration] * dt;
  }

  halts(obstacle: RigidBody): boolean {
    return obstacle.isBorder && this.bordersHalt;
  }

  /** Stops a body, and makes it immovable until it is released. */
  halt(body: RigidBody): void {
    const { record } = body;
    record[Field.velocityX] = record[Field.velocityY] = record[Field.angularVelocity] = 0;
    record[Field.accelerationX] = record[Field.accelerationY] = record[Field.angularAcceleration] = 0;
    record[Field.restingSpeed] = 0;
    this.setHalted(body, true);
    this.newlyHalted.push(body);
  }

  /** For a body that has been put somewhere, and so has not run into the border that it touches. */
  haltIfStranded(body: RigidBody): void {
    if (this.bordersHalt && body.isMovable && isStranded(body, this.borders)) this.halt(body);
  }

  release(body: RigidBody): void {
    if (body.is(Flag.halted)) this.setHalted(body, false);
  }

  /** p2's own turns both shapes into place by their angles, and knows no torus. */
  override runNarrowphase(
    narrowphase: MarginNarrowphase,
    _bodyA: RigidBody,
    shapeA: AnyShape,
    _offsetA: Vector,
    _angleA: number,
    _bodyB: RigidBody,
    shapeB: AnyShape,
  ): void {
    narrowphase.collideShapes(shapeA, shapeB);
  }

  setHalted(body: RigidBody, isHalted: boolean): void {
    body.mark(Flag.halted, isHalted);
    body.updateMassProperties();
    this.scenery.invalidate(body);
  }
}
