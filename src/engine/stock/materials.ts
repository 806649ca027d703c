// The contact material of a pair of bodies. p2 would search a list that holds one for every two materials.
import { Field, Flag } from '../core/layout.ts';
import { EXACT, RIGID, type ContactMaterial, type P2Body } from './p2-parts.ts';
import { StockBody } from './stock-body.ts';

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

/** Fills `material`, which p2 copies from at once. */
export function mixMaterials(material: ContactMaterial, a: P2Body, b: P2Body, borderRestitution: number): void {
  material.stiffness = material.frictionStiffness = RIGID;
  material.frictionRelaxation = EXACT;
  material.contactSkinSize = SKIN * sizeOfPair(a, b);
  if (a instanceof StockBody && b instanceof StockBody) {
    material.friction = combined(a, b, Field.friction, Flag.statesFriction, geometricMean);
    material.restitution = combined(a, b, Field.restitution, Flag.statesRestitution, Math.max);
    material.surfaceVelocity = -(a.read(Field.belt) + b.read(Field.belt));
  } else {
    material.friction = material.surfaceVelocity = 0;
    material.restitution = borderRestitution;
  }
}
