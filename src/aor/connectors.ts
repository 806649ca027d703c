// Springs, rods, ropes, pulleys and pivots, as the objects that rules see.
import { cosDeg, sinDeg } from '../math/angles.ts';
import type { Point } from '../math/points.ts';
import { hypot } from '../math/portable.ts';
import type { ObjectType } from './definition.ts';
import { addAccessors, declareType } from './entity.ts';
import { Fault } from './fault.ts';
import { AorObject } from './object.ts';
import { refuseWithP2 } from './p2-limits.ts';
import { DEFAULT_TRAITS, type PhysicalState } from './physical-state.ts';
import { finite, notNegative, numbers, orNull, type Check } from './traits.ts';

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
}

const point = (value: unknown, name: string): Point => numbers(value, name, 2) as Point;
const CHECKS: Readonly<Record<keyof ConnectorSettings, Check>> = {
  ...{ anchorA: point, anchorB: point, wheelA: point, wheelB: point, color: (value: unknown) => String(value) },
  ...{ stiffness: notNegative, restLength: notNegative, damping: notNegative, length: notNegative },
  ...{ minAngle: orNull(finite), maxAngle: orNull(finite), motorSpeed: orNull(finite) },
  ...{ breakForce: orNull(notNegative), maxMotorTorque: orNull(notNegative) },
};

function worldPoint(body: PhysicalState | null, [x, y]: Point): Point {
  if (body === null) return [x, y];
  const [cos, sin] = [cosDeg(body.rotZ), sinDeg(body.rotZ)];
  return [body.x + cos * x - sin * y, body.y + sin * x + cos * y];
}

export class Connector extends AorObject {
  readonly $settings: ConnectorSettings = {
    ...{ anchorA: [0, 0], anchorB: null, breakForce: null, color: '', stiffness: null, restLength: null, damping: 0 },
    ...{ length: null, wheelA: null, wheelB: null, minAngle: null, maxAngle: null },
    ...{ motorSpeed: null, maxMotorTorque: null },
  };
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
    this.$attach();
  }

  /** Makes it known to its bodies and to the physics. */
  $attach(): void {
    for (const body of [this.$a, this.$b]) if (body) (body.connectors ??= new Set()).add(this);
    this.$run.connectors.add(this);
    this.$noteChange();
  }

  $noteChange(): void {
    this.$isChanged = true;
    this.$run.connectorsVersion++;
  }

  override $depart(): void {
    for (const body of [this.$a, this.$b]) body?.connectors?.delete(this);
    this.$run.connectors.delete(this);
    this.$run.connectorsVersion++;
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

  protected $demandUnborn(name: string): void {
    if (this.$isAlive) this.$refuse(`cannot change its ${name}`, 'Destroy it, and create another.');
  }

  private $bodyFor(idOrObject: unknown, end: string): PhysicalState {
    this.$demandUnborn(end);
    const isKey = typeof idOrObject === 'number' || typeof idOrObject === 'string';
    const object = isKey ? this.$run.sim.get(idOrObject) : (idOrObject as AorObject | null | undefined)?.$object;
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

export class Pivot extends Connector {
  /** The turn of `a` against `b` from which `angle` counts. */
  $startDeg = 0;
  private $statedAt: Point | null = null;

  get at(): Point {
    return this.$path()[0];
  }

  set at(value: Point) {
    this.$demandUnborn('at');
    this.$statedAt = point(value, 'at');
  }

  /** How far `a` has turned against `b` since the pivot was made. */
  get angle(): number {
    return (this.$a?.rotZ ?? 0) - (this.$b?.rotZ ?? 0) - this.$startDeg;
  }

  /** Of the motor on `a`, in newton metres, as a mean over the last step. */
  get torque(): number {
    return this.$torque;
  }

  protected override $fillIn(): void {
    const { $settings: settings, $statedAt: at } = this;
    if (at && (settings.anchorB || settings.anchorA.some(Boolean))) this.$refuse('takes at or anchors, but not both');
    if (at) settings.anchorA = this.$offsetIn(this.$a, at);
    settings.anchorB ??= this.$offsetIn(this.$b, at ?? this.at);
    this.$startDeg = this.angle;
    this.$checkStops();
  }

  $checkStops(): void {
    const { minAngle, maxAngle } = this.$settings;
    if ((minAngle ?? -Infinity) > (maxAngle ?? Infinity)) this.$refuse('has a minAngle above its maxAngle');
  }

  private $offsetIn(body: PhysicalState | null, [x, y]: Point): Point {
    if (body === null) return [x, y];
    const [dx, dy] = [this.$run.space.dx(body, { x, y }), this.$run.space.dy(body, { x, y })];
    const [cos, sin] = [cosDeg(body.rotZ), sinDeg(body.rotZ)];
    return [cos * dx + sin * dy, cos * dy - sin * dx];
  }
}

type Kind = readonly [Class: typeof Connector, settings: (keyof ConnectorSettings)[], others: string[]];

const KINDS: Readonly<Record<string, Kind>> = {
  Connector: [Connector, ['anchorA', 'anchorB', 'breakForce', 'color'], ['a', 'b', 'force']],
  Spring: [Spring, ['stiffness', 'restLength', 'damping'], []],
  Rod: [Rod, ['length'], []],
  Rope: [Rope, ['length'], []],
  Pulley: [Pulley, ['wheelA', 'wheelB', 'length'], []],
  Pivot: [Pivot, ['minAngle', 'maxAngle', 'motorSpeed', 'maxMotorTorque'], ['at', 'angle', 'torque']],
};

for (const [Class, settings, others] of Object.values(KINDS)) {
  for (const name of settings) {
    Object.defineProperty(Class.prototype, name, {
      get(this: Connector): unknown {
        // Whoever gets a point may write to it.
        if (CHECKS[name] === point) this.$noteChange();
        return this.$settings[name];
      },
      set(this: Connector, value: unknown): void {
        this.$settings[name] = CHECKS[name](value, name) as never;
        this.$noteChange();
      },
    });
  }
  addAccessors(Class.prototype, [...others, ...settings]);
}

const DATATYPES: Readonly<Record<string, string>> = {
  ...{ a: 'Physical', b: 'Physical', color: 'String' },
  ...{ anchorA: 'Point', anchorB: 'Point', wheelA: 'Point', wheelB: 'Point', at: 'Point' },
};

/** The built-in type that is first in `lineage`, for one model. */
export function connectorType(lineage: readonly string[], index: number): ObjectType {
  const [name] = lineage;
  const Class = class extends KINDS[name][0] {};
  const names = [KINDS.Connector, KINDS[name]].flatMap(([, settings, others]) => [...others, ...settings]);
  return declareType<ObjectType>(Class, {
    ...{ name, index, lineage, place: 0, isPhysical: false, traits: DEFAULT_TRAITS },
    ...{ hasBounds: false, senses: null, behaviour: null },
    properties: names.map((each) => ({ name: each, type: DATATYPES[each] ?? 'Float' })),
    instantiate: (run, id) => new Class(run, id),
  });
}
