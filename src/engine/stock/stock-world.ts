// `engine="p2"`: a world that p2's own `internalStep` steps. We come in only where p2 emits events or asks for a material.
import { CONTACT_EVENTS } from '../contact-events.ts';
import { Body, type Vector, type WorldEvent } from '../p2.ts';
import type { RigidBody } from '../rigid-body.ts';
import { BridgedWorld, type WorldOptions } from '../world.ts';
import { Borders } from './borders.ts';
import { ContactSettings, SWEEPS, tuneSolver } from './contact-settings.ts';
import { Links } from './links.ts';
import { mixMaterials } from './materials.ts';
import type { Contact, ContactMaterial, Narrowphase, P2Body, P2Shape, Solver } from './p2-parts.ts';
import { PairFilter } from './pair-filter.ts';
import { restoreShapes, shapeToTest } from './stand-ins.ts';
import { StockBody } from './stock-body.ts';
import { TouchList } from './touch-list.ts';

export class StockWorld extends BridgedWorld {
  readonly copiesRecords = true;
  declare bodies: StockBody[];
  declare readonly narrowphase: Narrowphase;
  declare readonly solver: Solver;
  override readonly ownSprings: Links = new Links(this);
  private shapeCount = 0;
  private readonly filter = new PairFilter(this);
  private readonly contactSettings = new ContactSettings(this.filter);
  private readonly touchList = new TouchList();
  private readonly borders: Borders;
  /** Of the pair in hand. */
  private readonly material = { ...this.defaultContactMaterial } as ContactMaterial;

  constructor(options: WorldOptions) {
    super(options);
    this.solver.iterations = SWEEPS;
    this.borders = new Borders(
      options,
      () => this.nextShapeId(),
      (body, point) => this.hitTest(point, [body]).length > 0,
    );
  }

  /** p2 tells pairs apart by 16 bits of these, so they are counted for each world, and not for the process. */
  nextShapeId(): number {
    return this.shapeCount++;
  }

  /** Without a watcher, nobody has the bodies. */
  collectOutsideWrites(): void {
    if (this.isWatched) for (const body of this.bodies) body.collectWrites();
  }

  /** p2 cannot stop within a step, so `time` is the end of the substep, as it is with the Euler integrator. */
  runUntil(time: number): void {
    const { bodies, ownSprings: links } = this;
    const moving = bodies.filter(({ type }) => type !== Body.STATIC);
    for (const body of moving) body.applyLoad(time);
    links.configure();
    this.detectAndMove(time);
    links.report(time);
    for (const body of moving) {
      this.borders.haltIfArrived(body);
      body.recordMotion(time);
    }
  }

  override runNarrowphase(
    narrowphase: unknown,
    ...[a, shapeA, , , b, shapeB, , , , gravity]: [
      ...[P2Body, P2Shape, Vector, number],
      ...[P2Body, P2Shape, Vector, number],
      ...[ContactMaterial, number],
    ]
  ): void {
    const [ofA, ofB] = [shapeToTest(shapeA, shapeB), shapeToTest(shapeB, shapeA)];
    const { material } = this;
    mixMaterials(material, a, b, this.options);
    super.runNarrowphase(
      narrowphase,
      a,
      ofA,
      ofA.position,
      ofA.angle,
      b,
      ofB,
      ofB.position,
      ofB.angle,
      material,
      gravity,
    );
  }

  /** Listeners get the pairs before they are filtered, and the equations once they are set, so they have the last word. */
  override emit(event: WorldEvent): this {
    if (event.type === 'preSolve') this.prepareSolving();
    if (this.isForListeners(event)) super.emit(event);
    if (event.type === 'postBroadphase' && !event.isSensing) this.refinePairs(event.pairs as StockBody[]);
    return this;
  }

  protected createBody(slot: number, owner: { readonly serial: number }): RigidBody {
    return new StockBody(this, slot, owner);
  }

  protected takeSteps(dt: number): void {
    const { moves, substeps } = this.options;
    this.filter.beginStep();
    // The loads will hold these.
    for (const body of this.forced) body.setZeroForce();
    for (const body of this.bodies) this.borders.haltIfStranded(body);
    if (!moves) this.detectAndMove(dt);
    for (let substep = 0; moves && substep < substeps; substep++) this.takeSubstep(substep, dt / substeps);
    this.touches.replace(this.touchList.take());
    this.clearForces();
    super.emit({ type: 'postStep' });
    this.collectOutsideWrites();
  }

  private takeSubstep(substep: number, duration: number): void {
    for (const body of this.bodies) if (body.type !== Body.STATIC) body.resetLoad();
    if (this.loads !== null) this.loads.drive(substep, duration);
    else this.runUntil(duration);
  }

  private detectAndMove(duration: number): void {
    this.step(duration);
    if (this.options.detects) this.touchList.add(this.narrowphase.contactEquations, duration, this.bodies.length);
  }

  private refinePairs(pairs: StockBody[]): void {
    this.filter.refine(pairs, this.options.detects || CONTACT_EVENTS.some((type) => this.has(type)));
    this.borders.addPairs(this.bodies, pairs);
  }

  private prepareSolving(): void {
    this.contactSettings.apply(this.narrowphase, this.lastTimeStep);
    tuneSolver(this.solver, this.narrowphase, this.constraints.length > 0, this.lastTimeStep);
  }

  /** Borders raise no events, and `postStep` comes once for all substeps, when the records are up to date. */
  private isForListeners(event: WorldEvent): boolean {
    if (!CONTACT_EVENTS.includes(event.type)) return event.type !== 'postStep';
    restoreShapes(event as unknown as Contact);
    const isRepeated = this.contactSettings.repeated.has(event.contactEquation as Contact);
    return event.bodyA instanceof StockBody && event.bodyB instanceof StockBody && !isRepeated;
  }
}
