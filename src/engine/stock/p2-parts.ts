// The parts of p2 that only its own step needs.
import { p2, type Body, type ContactEquation, type Shape, type Vector } from '../p2.ts';

export type P2Body = InstanceType<typeof Body>;
export type P2Shape = InstanceType<typeof Shape>;

export interface Equation {
  enabled: boolean;
  /** The force of the last step in which it was enabled. */
  multiplier: number;
  minForce: number;
  maxForce: number;
  stiffness: number;
  /** About the number of steps in which an error is mended. */
  relaxation: number;
  /** Added to the velocity that the equation brings to 0. */
  relativeVelocity: number;
}

export interface Contact extends Equation, ContactEquation {
  readonly bodyA: P2Body;
  readonly bodyB: P2Body;
  restitution: number;
  /** Positive while the bodies approach. */
  getVelocityAlongNormal(): number;
}

export interface Friction extends Equation {
  readonly contactEquations: readonly Contact[];
  frictionCoefficient: number;
}

export interface Narrowphase {
  /** Those of the last step. They are reused in the next. */
  readonly contactEquations: readonly Contact[];
  readonly frictionEquations: readonly Friction[];
}

export interface Solver {
  iterations: number;
  /** The sweeps before the others, which find the normal forces that bound friction. */
  frictionIterations: number;
  /** The mean change of impulse at which it stops sweeping. */
  tolerance: number;
}

export interface ContactMaterial {
  friction: number;
  restitution: number;
  surfaceVelocity: number;
  /** The overlap that a resting contact keeps. */
  contactSkinSize: number;
  stiffness: number;
  frictionStiffness: number;
  frictionRelaxation: number;
}

interface P2Constraint {
  readonly equations: Equation[];
  /** The bound that `update` gives a limit. */
  maxForce: number;
  update(): void;
}

interface P2DistanceConstraint extends P2Constraint {
  readonly localAnchorA: Vector;
  readonly localAnchorB: Vector;
  distance: number;
  upperLimit: number;
  upperLimitEnabled: boolean;
  setMaxForce(force: number): void;
}

interface P2RevoluteConstraint extends P2Constraint {
  readonly pivotA: Vector;
  readonly pivotB: Vector;
  readonly motorEquation: Equation;
  readonly motorEnabled: boolean;
  readonly lowerLimitEquation: Equation & { angle: number };
  readonly upperLimitEquation: Equation & { angle: number };
  setLimits(lower: number, upper: number): void;
  enableMotor(): void;
  disableMotor(): void;
}

interface P2PrismaticConstraint extends P2Constraint {
  readonly bodyA: P2Body;
  readonly localAnchorA: Vector;
  readonly localAnchorB: Vector;
  readonly localAxisA: Vector;
  readonly motorEquation: Equation;
  readonly motorEnabled: boolean;
  motorSpeed: number;
  readonly lowerLimitEquation: Equation;
  readonly upperLimitEquation: Equation;
  setLimits(lower: number, upper: number): void;
  enableMotor(): void;
  disableMotor(): void;
}

interface P2GearConstraint extends P2Constraint {
  ratio: number;
  /** That of the second body, less `ratio` times that of the first. */
  angle: number;
}

type Between<T, Options = never> = new (bodyA: P2Body, bodyB: P2Body, options?: Options) => T;

interface P2LinearSpring {
  readonly bodyA: P2Body;
  readonly localAnchorA: Vector;
  readonly localAnchorB: Vector;
  stiffness: number;
  damping: number;
  restLength: number;
  getWorldAnchorA(result: Vector): void;
  getWorldAnchorB(result: Vector): void;
  applyForce(): void;
}

/** p2's stiffness is absolute, so its default lets heavy bodies sink. With `Infinity`, a locked axis gives NaN. */
export const RIGID = 1e18;
/** The relaxation of an equation that holds only a velocity. With the default, a seventeenth of that is left. */
export const EXACT = 1e9;

export const {
  DistanceConstraint,
  GearConstraint,
  Line,
  LinearSpring,
  PrismaticConstraint,
  RevoluteConstraint,
  RotationalVelocityEquation,
} = p2 as {
  GearConstraint: Between<P2GearConstraint>;
  PrismaticConstraint: Between<P2PrismaticConstraint, { disableRotationalLock: boolean }>;
  RotationalVelocityEquation: Between<Equation>;
  DistanceConstraint: new (bodyA: P2Body, bodyB: P2Body) => P2DistanceConstraint;
  Line: new (options: { length: number }) => P2Shape;
  LinearSpring: new (bodyA: P2Body, bodyB: P2Body) => P2LinearSpring;
  RevoluteConstraint: new (
    bodyA: P2Body,
    bodyB: P2Body,
    options: { localPivotA: Vector; localPivotB: Vector },
  ) => P2RevoluteConstraint;
};
