// Carries a body across the seams of a torus.
import { bodies } from '../body';
import { contactAt } from '../contacts/contact';
import { Flag, Reserved, ShapeKind } from '../layout';
import { NONE } from '../pool';
import { shapes } from '../shape';
import { world } from '../world';

/** On a torus, brings the body back between the seams. Its contacts keep the images that they meet. */
export function wrap(index: i32): void {
  const body = bodies.at(index);
  if (body.x >= 0 && body.x < world.periodX && body.y >= 0 && body.y < world.periodY) return;
  if (index < Reserved.bodies || !shapes.at(body.firstShape).isConvex) return;
  const x = wrapped(body.x, world.periodX);
  const y = wrapped(body.y, world.periodY);
  const lapsX = <i16>nearest((body.x - x) / world.periodX);
  const lapsY = <i16>nearest((body.y - y) / world.periodY);
  body.x = x;
  body.y = y;
  body.flags |= Flag.moved;
  for (let link = body.firstContact; link !== NONE; link = contactAt(link).next(index)) {
    const contact = contactAt(link);
    if (shapes.at(contact.shapeA).kind === ShapeKind.plane) continue;
    contact.imageX += contact.b === index ? lapsX : -lapsX;
    contact.imageY += contact.b === index ? lapsY : -lapsY;
  }
}

/** A tiny negative value would round up to the period itself. */
function wrapped(value: f64, period: f64): f64 {
  const rest = value % period;
  if (rest >= 0) return rest + 0;
  return rest + period < period ? rest + period : 0;
}
