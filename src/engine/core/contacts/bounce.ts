// Whether an impact bounces.
import { Contact, Point, Status } from './contact';
import { isClosed, partingSpeed, restingSpeed, restingSpeedInBulk } from './law';
import { Flag } from '../layout';
import { greater, lesser, world } from '../world';
import { SKIN } from '../tolerances';

/**
 * A pair rattles if it meets again within this share of its size. Bodies that lose energy could do so without end in a
 * finite time, so after a few rattles they stay together. So do elastic ones, after very many.
 */
const RATTLE: f64 = 0.05;
const FEW_RATTLES: f64 = 4;
const MOST_RATTLES: f64 = 20_000;
/** So many more, and it is jammed. */
const JAMMING_RATTLES: f64 = 16;
/** A kinematic body that squeezes an elastic one would speed it up without bound. It strikes it so often in a step. */
const MOST_BLOWS: f64 = 8;

function slowestBounce(contact: Contact, point: Point): f64 {
  const isBesideBulk = contact.bodyA.is(Flag.bulk) || contact.bodyB.is(Flag.bulk);
  return isBesideBulk ? restingSpeedInBulk(contact) : restingSpeed(contact, point);
}

/** Bodies meet before they overlap. One that rattles within a wall was put there, and has no room to move. */
function isWedged(contact: Contact): bool {
  return !(contact.bodyA.isMovable && contact.bodyB.isMovable) && contact.manifold.gap < -SKIN * contact.size;
}

/** The restitution of this impact: 0 if it is too slow to bounce, or rattles. */
export function restitutionNow(contact: Contact): f64 {
  let fastest: f64 = 0;
  let bounces = false;
  for (let part = 0; part < contact.manifold.count; part++) {
    const point = contact.manifold.point(part);
    if (!isClosed(contact, point)) continue;
    const speed = -partingSpeed(contact, point, contact.bodyA, contact.bodyB);
    fastest = greater(fastest, speed);
    bounces = bounces || speed > slowestBounce(contact, point);
  }
  const isDriven = ((contact.bodyA.flags | contact.bodyB.flags) & Flag.kinematic) !== 0;
  const travel = (world.now - contact.lastImpactTime) * fastest;
  contact.rattles = (isDriven ? travel < Infinity : travel < RATTLE * contact.size) ? contact.rattles + 1 : 0;
  contact.lastImpactTime = world.now;
  const mostRattles = lesser(
    FEW_RATTLES + 1 / greater(1 - contact.restitution, 0),
    isDriven || isWedged(contact) ? MOST_BLOWS : MOST_RATTLES,
  );
  if (<f64>contact.rattles > mostRattles + JAMMING_RATTLES) contact.status |= Status.jammed;
  return bounces && <f64>contact.rattles < mostRattles ? contact.restitution : 0;
}
