// The last guard of a wall against the bulk, whose soft contacts may give way under a load, or to a plank that rocks.
import { Contact } from '../contacts/contact';
import { Flag } from '../layout';
import { velocities } from '../solver/rows';
import { lesser } from '../world';
import { shifts } from './lanes';

/** As a share of its size. No body's centre gets nearer than this to a wall that it touches. */
const LEAST_HEIGHT: f64 = 0.6;

/** For a contact with an immovable body, once the solver has its shifts. */
export function holdOutOfWall(contact: Contact): void {
  const point = contact.manifold.deepest;
  const isWallFirst = !contact.bodyA.isMovable;
  const wall = isWallFirst ? contact.bodyA : contact.bodyB;
  const body = isWallFirst ? contact.bodyB : contact.bodyA;
  const normalX = isWallFirst ? point.normalX : -point.normalX;
  const normalY = isWallFirst ? point.normalY : -point.normalY;
  // From the point to the body's centre.
  const x = (isWallFirst ? contact.apartX(wall, body) : 0) - point.armX;
  const y = (isWallFirst ? contact.apartY(wall, body) : 0) - point.armY;
  const height = x * normalX + y * normalY + 0.5 * point.gap;
  const shift = shifts.at(body.solverIndex);
  const excess = -(shift.x * normalX + shift.y * normalY) - (height - lesser(height, LEAST_HEIGHT * body.size));
  // The centre of a concave body may rightly lie behind a point of it.
  if (excess <= 0 || (height < body.size * LEAST_HEIGHT && body.shapeCount > 1) || wall.is(Flag.kinematic)) return;
  const velocity = velocities.at(body.solverIndex);
  const speed = lesser(velocity.x * normalX + velocity.y * normalY, 0);
  shift.x += excess * normalX;
  shift.y += excess * normalY;
  velocity.x -= speed * normalX;
  velocity.y -= speed * normalY;
}
