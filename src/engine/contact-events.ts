// p2's events about contacts, made from the touches of a step for whoever listens.
import { shortWay } from '../math/angles.ts';
import type { Touch } from './contact-set.ts';
import { Field } from './core/layout.ts';
import { Separation } from './measurable.ts';
import { ContactEquation, type Vector, type WorldEvent } from './p2.ts';
import type { RigidBody } from './rigid-body.ts';
import type { AnyShape } from './shapes.ts';
import type { BridgedWorld } from './world.ts';

export const CONTACT_EVENTS = ['beginContact', 'endContact', 'impact'];

function armTo({ x, y }: Touch, body: RigidBody, { topology }: BridgedWorld): Vector {
  return [shortWay(x - body.read(Field.x), topology.periodX), shortWay(y - body.read(Field.y), topology.periodY)];
}

/** The shape that is nearest to the contact. */
function shapeAt(touch: Touch, body: RigidBody, world: BridgedWorld): AnyShape {
  if (body.slot < 0 || body.shapes.length === 1) return body.shapes[0];
  const [[x, y], separation] = [armTo(touch, body, world), new Separation()];
  body.orient();
  const distances = body.shapes.map((shape) => {
    shape.separate(x, y, separation);
    return separation.distance;
  });
  return body.shapes[distances.indexOf(Math.min(...distances))];
}

function eventOf(type: string, touch: Touch, world: BridgedWorld): WorldEvent {
  const { a, b } = touch;
  return { type, bodyA: a, bodyB: b, shapeA: shapeAt(touch, a, world), shapeB: shapeAt(touch, b, world) };
}

function equationOf(touch: Touch, world: BridgedWorld): ContactEquation {
  const { a, b } = touch;
  const equation = new ContactEquation(a, b);
  Object.assign(equation.normalA, [touch.normalX, touch.normalY]);
  Object.assign(equation.contactPointA, armTo(touch, a, world));
  Object.assign(equation.contactPointB, armTo(touch, b, world));
  const shapes = { shapeA: shapeAt(touch, a, world), shapeB: shapeAt(touch, b, world) };
  return Object.assign(equation, shapes, { multiplier: touch.impulse / world.lastTimeStep, firstImpact: true });
}

/** In p2's order. As there, a pair that only overlaps, such as one with a sensor, has no equation and no impact. */
export function emitContactEvents(world: BridgedWorld): void {
  const begun = world.has('beginContact') || world.has('impact') ? world.touches.listBegun() : [];
  const equations = begun.map((touch) =>
    touch.a.collisionResponse && touch.b.collisionResponse ? [equationOf(touch, world)] : [],
  );
  begun.forEach((touch, i) => world.emit({ ...eventOf('beginContact', touch, world), contactEquations: equations[i] }));
  if (world.has('endContact'))
    for (const touch of world.touches.listEnded()) world.emit(eventOf('endContact', touch, world));
  begun.forEach((touch, i) => {
    for (const contactEquation of equations[i]) world.emit({ ...eventOf('impact', touch, world), contactEquation });
  });
}
