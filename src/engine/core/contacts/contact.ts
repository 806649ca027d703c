// Two shapes whose fat boxes overlap, with their manifold: the one or two points at which they touch, or nearly do.
import { Body, Pose, bodies } from '../body';
import { HEADER, Buffer, NONE, persistent, scratch, setUp } from '../pool';
import { add, mul, sub } from '../vectors';
import { world } from '../world';

@unmanaged
export class Point {
  /** From A to B. */
  normalX: f64;
  normalY: f64;
  /** From A's centre to the point midway between the two surfaces. */
  armX: f64;
  armY: f64;
  /** Negative where they overlap. */
  gap: f64;
  /** What it has last carried, along the normal and along the tangent (-normalY, normalX). */
  force: f64;
  friction: f64;
  /** 1 if the reference surface is A's and the incident one B's, else -1. */
  side: f64;
  /** Of the incident surface, and of the path that the centre of that rounding takes over the reference surface. */
  radius: f64;
  curvature: f64;
  /** How far the point can slide along the tangent of the reference face, and against it, before that face ends. */
  roomAhead: f64;
  roomBehind: f64;

  @inline get normal(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Point>('normalX'));
  }

  @inline set normal(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Point>('normalX'));
  }

  @inline get arm(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Point>('armX'));
  }

  @inline set arm(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Point>('armX'));
  }
}

/** Its two points follow it in memory. */
@unmanaged
export class Manifold {
  /** The least gap. For convex shapes it is measured along the axis, which runs from A to B. */
  gap: f64;
  axisX: f64;
  axisY: f64;
  count: i32;
  unused: i32;

  @inline set axis(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Manifold>('axisX'));
  }

  @inline point(index: i32): Point {
    return changetype<Point>(changetype<usize>(this) + offsetof<Manifold>() + index * offsetof<Point>());
  }

  @inline get deepest(): Point {
    return this.point(i32(this.count === 2 && this.point(1).gap < this.point(0).gap));
  }
}

export const MANIFOLD_BYTES: usize = offsetof<Manifold>() + 2 * offsetof<Point>();

export function newManifold(): Manifold {
  return scratch<Manifold>(MANIFOLD_BYTES);
}

export const enum Status {
  /** What the two do on meeting. With none of these three they ignore each other. */
  solid = 1 << 0,
  reported = 1 << 1,
  halting = 1 << 2,
  /** Both shapes are discs. */
  discs = 1 << 3,
  /** The same two bodies may have other contacts. */
  compound = 1 << 4,
  selective = 1 << 5,
  /** It is a link of an island, and so needs no search for its time of impact. */
  resting = 1 << 6,
  /** It has met within this step, but its island could not be solved again. It rests from the next step on. */
  deferred = 1 << 7,
  /** It is among the touches of this step, or was among those of the last. */
  touching = 1 << 8,
  wasTouching = 1 << 9,
  /** Impacts without a bounce have not parted it. For the rest of the step it meets only when it has sunk in. */
  jammed = 1 << 10,
  /** It was closed when its large island was last solved, and stays a link without another test. */
  pressed = 1 << 11,
}

/** The index of the body that has no shape, and so no living contact. */
export const GROUND = 0;

/** Its manifold follows it in memory. */
@unmanaged
export class Contact {
  /** A plane, a curve or a fixed body comes first. */
  a: i32;
  b: i32;
  status: i32;
  /** By how many periods of a torus B is shifted. */
  imageX: i16;
  imageY: i16;
  /** The length that its tolerances are shares of. */
  size: f64;
  /** The time of impact that is queued, and that of the last one. */
  impactTime: f64;
  lastImpactTime: f64;
  /** In the lists of the two bodies' contacts. */
  nextOfA: i32;
  nextOfB: i32;
  shapeA: i32;
  shapeB: i32;
  /** Against a curve, each vertex of B has a contact of its own, which includes the face that starts there. */
  part: i32;
  stamp: i32;
  /** Its index among the touches, while it is `touching`. */
  touch: i32;
  /** Its impacts in quick succession. */
  rattles: i32;
  friction: f64;
  /** At least `friction`. */
  staticFriction: f64;
  restitution: f64;
  /** How the bodies lay when the manifold was found. */
  offsetX: f64;
  offsetY: f64;
  angleA: f64;
  angleB: f64;

  @inline get manifold(): Manifold {
    return changetype<Manifold>(changetype<usize>(this) + offsetof<Contact>());
  }

  @inline is(status: i32): bool {
    return (this.status & status) !== 0;
  }

  @inline get bodyA(): Body {
    return bodies.at(this.a);
  }

  @inline get bodyB(): Body {
    return bodies.at(this.b);
  }

  /** One of its shapes is gone. It does nothing until it is pruned, and has the ground in place of that body. */
  @inline get isDead(): bool {
    return this.a === GROUND || this.b === GROUND;
  }

  @inline next(body: i32): i32 {
    return this.a === body ? this.nextOfA : this.nextOfB;
  }

  @inline other(body: i32): i32 {
    return this.a === body ? this.b : this.a;
  }

  @inline get offset(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Contact>('offsetX'));
  }

  @inline set offset(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Contact>('offsetX'));
  }

  /** From A's centre to B's. */
  @inline apart(a: Pose, b: Pose): v128 {
    const image = f64x2.convert_low_i32x4_s(v128.load16x4_s(changetype<usize>(this), offsetof<Contact>('imageX')));
    return add(sub(b.position, a.position), mul(image, world.periods));
  }

  @inline apartX(a: Pose, b: Pose): f64 {
    return b.x - a.x + <f64>this.imageX * world.periodX;
  }

  @inline apartY(a: Pose, b: Pose): f64 {
    return b.y - a.y + <f64>this.imageY * world.periodY;
  }
}

const CONTACT_BYTES: usize = offsetof<Contact>() + MANIFOLD_BYTES;

/** In the order in which they were found, which depends on no other bodies. */
export const contacts = changetype<Buffer>(memory.data(HEADER));
persistent(setUp(contacts, CONTACT_BYTES));

// @inline
export function contactAt(index: i32): Contact {
  return changetype<Contact>(contacts.base + <usize>index * CONTACT_BYTES);
}

/** Puts it at the heads of its bodies' lists. */
export function linkContact(index: i32): void {
  const contact = contactAt(index);
  contact.nextOfA = contact.bodyA.firstContact;
  contact.nextOfB = contact.bodyB.firstContact;
  contact.bodyA.firstContact = contact.bodyB.firstContact = index;
}

export function relinkContacts(): void {
  for (let index = 0; index < bodies.length; index++) bodies.at(index).firstContact = NONE;
  for (let index = 0; index < contacts.length; index++) linkContact(index);
}

/** Leaves them where they are, so that no other contact moves. No list starts with a dead one, so an empty list shows. */
export function killContactsOf(body: i32): void {
  for (let index = bodies.at(body).firstContact; index !== NONE;) {
    const contact = contactAt(index);
    const partner = contact.other(body);
    index = contact.next(body);
    contact.status = 0;
    if (contact.a === body) contact.a = GROUND;
    else contact.b = GROUND;
    skipDeadContacts(partner);
  }
  bodies.at(body).firstContact = NONE;
}

function skipDeadContacts(index: i32): void {
  const body = bodies.at(index);
  while (body.firstContact !== NONE && contactAt(body.firstContact).isDead)
    body.firstContact = contactAt(body.firstContact).next(index);
}
