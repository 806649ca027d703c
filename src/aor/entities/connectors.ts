// Connectors as the objects that rules see: what all have in common, and those that hold a length.
import { cosDeg, sinDeg } from '../../math/angles.ts';
import type { Point } from '../../math/points.ts';
import { hypot } from '../../math/portable.ts';
import { Fault } from '../common/fault.ts';
import type { Located, SpaceModel } from '../common/space-model.ts';
import { reserveFields } from './entity.ts';
import { AorObject, type ObjectHost } from './object.ts';
import { refuseWithP2 } from './p2-limits.ts';
import { type PhysicalState } from './physical-state.ts';
import type { Population } from './population.ts';

/** Null stands for what is not stated. Lengths are in space units, angles in degrees, the rest is SI. */
export interface ConnectorSettings {
  anchorA: Point;
  anchorB: Point | null;
  breakForce: number | null;
  color: string;
  stiffness: number | null;
  restLength: number | null;
  damping: number;
  length: number | null;
  wheelA: Point | null;
  wheelB: Point | null;
  minAngle: number | null;
  maxAngle: number | null;
  motorSpeed: number | null;
  maxMotorTorque: number | null;
  /** A slider's direction: as stated, and as a unit vector in the frame of `b`. */
  axis: Point;
  line: Point | null;
  min: number | null;
  max: number | null;
  turns: boolean;
  maxMotorForce: number | null;
  ratio: number;
}

/** No spread: V8 gives an object that grows from one a hidden class of its own, and a loop over thousands then crawls. */
function unstatedSettings(): ConnectorSettings {
  return {
    anchorA: [0, 0],
    anchorB: null,
    breakForce: null,
    color: '',
    stiffness: null,
    restLength: null,
    damping: 0,
    length: null,
    wheelA: null,
    wheelB: null,
    minAngle: null,
    maxAngle: null,
    motorSpeed: null,
    maxMotorTorque: null,
    maxMotorForce: null,
    axis: [1, 0],
    line: null,
    min: null,
    max: null,
    turns: false,
    ratio: 1,
  };
}

export function worldPoint(body: PhysicalState | null, point: Point): Point {
  const { x, y } = placeOf(body, point);
  return [x, y];
}

/** As `worldPoint`. Rules read it in every step, so it has a form in which V8 need not make the object. */
export function placeOf(body: PhysicalState | null, point: Point): { x: number; y: number } {
  const x = point[0];
  const y = point[1];
  // Turning the centre adds only a zero, whose sign shows where a coordinate is 0.
  const rotZ = body === null || (x === 0 && y === 0 && body.x * body.y !== 0) ? 0 : body.rotZ;
  const cos = cosDeg(rotZ);
  const sin = sinDeg(rotZ);
  return { x: body === null ? x : body.x + cos * x - sin * y, y: body === null ? y : body.y + sin * x + cos * y };
}

/** The live ones, in creation order. */
export class Connectors extends Set<Connector> {
  /** Changes whenever one is created, changed or destroyed. */
  version = 0;
}

export interface ConnectorHost extends ObjectHost {
  readonly spaceModel: SpaceModel;
  readonly connectors: Connectors;
  readonly population: Population;
  readonly space: Record<'dx' | 'dy', (from: Located, to: Located) => number>;
}

export class Connector extends AorObject {
  declare readonly $run: ConnectorHost;
  readonly $settings = unstatedSettings();
  /** `$a` is set in every live connector. Without `$b` it ends at a point of the world. */
  $a: PhysicalState | null = null;
  $b: PhysicalState | null = null;
  $force = 0;
  $torque = 0;
  /** Whether the physics has yet to take over its settings. */
  $isChanged = true;

  get a(): AorObject | null {
    return this.$a?.owner ?? null;
  }

  set a(body: unknown) {
    this.$a = this.$bodyFor(body, 'a');
  }

  get b(): AorObject | null {
    return this.$b?.owner ?? null;
  }

  set b(body: unknown) {
    this.$b = this.$bodyFor(body, 'b');
  }

  /** In newtons, as a mean over the last step. Tension is positive. */
  get force(): number {
    return this.$force;
  }

  /** The points of the world that it runs through, from `a` to `b`. */
  $path(): Point[] {
    const { anchorA, anchorB, wheelA, wheelB } = this.$settings;
    return [worldPoint(this.$a, anchorA), wheelA, wheelB, worldPoint(this.$b, anchorB ?? [0, 0])].filter(
      (each) => each !== null,
    );
  }

  override $complete(): void {
    if (this.$a === null) this.$refuse('needs the body a');
    if (this.$a === this.$b) this.$refuse('joins a body to itself');
    this.$fillIn();
    if (this.$b === null && this.$settings.anchorB === null)
      this.$refuse('needs a body b, or a point of the world as anchorB');
    this.$settings.anchorB ??= [0, 0];
  }

  /** Makes it known to its bodies and to the physics. */
  override $attach(): void {
    for (const body of [this.$a, this.$b]) if (body) (body.connectors ??= new Set()).add(this);
    this.$run.connectors.add(this);
    this.$noteChange();
  }

  $noteChange(): void {
    this.$isChanged = true;
    this.$run.connectors.version++;
  }

  override $depart(): void {
    for (const body of [this.$a, this.$b]) body?.connectors?.delete(this);
    this.$run.connectors.delete(this);
    this.$run.connectors.version++;
  }

  /** Gives the settings that are not stated the values that follow from where the bodies are. */
  protected $fillIn(): void {
    this.$settings.length ??= this.$lengthBetween(0, 1);
  }

  protected $lengthBetween(from: number, to: number): number {
    const path = this.$path().map(([x, y]) => ({ x, y }));
    return hypot(this.$run.space.dx(path[from], path[to]), this.$run.space.dy(path[from], path[to]));
  }

  protected $refuse(problem: string, hint?: string): never {
    throw new Fault('wrong-connector', `This ${this.$type.name} ${problem}`, { hint });
  }

  $demandUnborn(name: string): void {
    if (this.$isAlive) this.$refuse(`cannot change its ${name}`, 'Destroy it, and create another.');
  }

  private $bodyFor(idOrObject: unknown, end: string): PhysicalState {
    this.$demandUnborn(end);
    const isKey = typeof idOrObject === 'number' || typeof idOrObject === 'string';
    const object = isKey
      ? this.$run.population.find(idOrObject)
      : (idOrObject as AorObject | null | undefined)?.$object;
    if (!object?.$isAlive) this.$refuse(`has ${String(idOrObject)} as ${end}, but there is no such object`);
    return object.$state ?? this.$refuse(`has ${object.toString()} as ${end}, which has no body`);
  }
}

export class Spring extends Connector {
  protected override $fillIn(): void {
    if (this.$settings.stiffness === null) this.$refuse('needs a stiffness');
    this.$settings.restLength ??= this.$lengthBetween(0, 1);
  }
}

export class Rod extends Connector {
  protected override $fillIn(): void {
    super.$fillIn();
    const hasEnd = this.$b !== null || this.$settings.anchorB !== null;
    if (hasEnd && this.$settings.length === 0) this.$refuse('has no length', 'A <Pivot> holds two points together.');
  }
}

export class Rope extends Connector {}

export class Pulley extends Connector {
  protected override $fillIn(): void {
    refuseWithP2(this.$run.spaceModel, 'pulleys');
    if (this.$settings.wheelA === null || this.$settings.wheelB === null) this.$refuse('needs wheelA and wheelB');
    this.$settings.length ??= this.$lengthBetween(0, 1) + this.$lengthBetween(2, 3);
  }
}

reserveFields(Connector.prototype, ['$settings', '$a', '$b', '$force', '$torque', '$isChanged']);
