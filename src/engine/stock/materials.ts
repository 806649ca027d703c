// The contact material of a pair of bodies. p2 would search a list that holds one for every two materials.
import { Field, Flag } from '../core/layout.ts';
import { EXACT, RIGID, type ContactMaterial, type P2Body } from './p2-parts.ts';
import { StockBody } from './stock-body.ts';
import type { WorldOptions } from '../world.ts';

/** As a share of the smaller body's size. It is p2's default for a ball of 1 m, and holds in any unit. */
const SKIN = 0.01;

/** A stated value overrules the other body's, unless that is stated too. */
function combined(a: StockBody, b: StockBody, field: Field, stated: Flag, mix: typeof Math.max): number {
  if (a.is(stated) === b.is(stated)) return mix(a.read(field), b.read(field));
  return (a.is(stated) ? a : b).read(field);
}

const geometricMean = (one: number, other: number): number => Math.sqrt(one * other);

/** The length that the tolerances of a pair are shares of. A border, which is no `StockBody`, has none. */
export function sizeOfPair(a: P2Body, b: P2Body): number {
  const sizeOf = (body: P2Body): number => (body instanceof StockBody ? body.read(Field.size) : Infinity);
  return Math.min(sizeOf(a), sizeOf(b));
}

/** What a body meets a border with: the border's stated value, else its own, else `usual`. */
function atBorder(body: StockBody, field: Field, stated: Flag, ofBorder: number | null, usual: number): number {
  return ofBorder ?? (body.is(stated) || body.is(Flag.hasMaterial) ? body.read(field) : usual);
}

/** Fills `material`, which p2 copies from at once. */
export function mixMaterials(material: ContactMaterial, a: P2Body, b: P2Body, options: WorldOptions): void {
  const [one, other] = [a, b].filter((body) => body instanceof StockBody) as [StockBody, StockBody?];
  material.stiffness = material.frictionStiffness = RIGID;
  material.frictionRelaxation = EXACT;
  material.contactSkinSize = SKIN * sizeOfPair(a, b);
  material.surfaceVelocity = -(one.read(Field.belt) + (other?.read(Field.belt) ?? 0));
  if (other) {
    material.friction = combined(one, other, Field.friction, Flag.statesFriction, geometricMean);
    material.restitution = combined(one, other, Field.restitution, Flag.statesRestitution, Math.max);
  } else {
    material.friction = atBorder(one, Field.friction, Flag.statesFriction, options.borderFriction, 0);
    material.restitution = atBorder(one, Field.restitution, Flag.statesRestitution, options.borderRestitution, 1);
  }
  const isStated = one.is(Flag.statesFriction) || (other?.is(Flag.statesFriction) ?? options.borderFriction !== null);
  if (options.elasticPairsSlide && material.restitution >= 1 && !isStated) material.friction = 0;
}
