// The collider of a body, from its AORSL shape attributes.
import { Fault, locate } from '../aor/common/fault.ts';
import { endsOf, profileOf } from '../aor/entities/ground.ts';
import { DEFAULT_TRAITS, type PhysicalState, type Traits } from '../aor/entities/physical-state.ts';
import {
  capsuleCollider,
  circleCollider,
  compoundCollider,
  curveCollider,
  planeCollider,
  polygonCollider,
  rectangleCollider,
  segmentCollider,
  type Collider,
} from '../engine/collider.ts';
import { crossesItself, parsePoints } from '../math/points.ts';

/** `collides` says whether the collider must have a clear inside. */
export function colliderOf(state: PhysicalState, collides: boolean): Collider {
  try {
    return makeCollider(state, collides);
  } catch (error) {
    throw locate(error, state.owner.$place);
  }
}

function makeCollider(state: PhysicalState, collides: boolean): Collider {
  const { parts } = state.traits;
  return parts
    ? compoundCollider(
        parts,
        parts.map((part) => colliderOfShape(state, { ...DEFAULT_TRAITS, ...part } as Traits, collides)),
      )
    : colliderOfShape(state, state.traits, collides);
}

function colliderOfShape(state: PhysicalState, traits: Readonly<Traits>, collides: boolean): Collider {
  const width = Math.max(0, traits.width);
  switch (traits.shape2D) {
    case 'circle':
      return circleCollider(width / 2, typeof traits.inertia === 'number' ? 'disc' : traits.inertia);
    case 'capsule':
      return capsuleCollider(width, Math.max(0, traits.height));
    case 'segment':
      return segmentCollider(...endsOf(traits));
    case 'curve':
      return curveCollider(profileOf(state));
    case 'rectangle':
      return rectangleCollider(width, Math.max(0, traits.height));
    case 'plane':
      return planeCollider();
    case 'polygon': {
      const outline = parsePoints(traits.points) ?? [];
      if (collides && crossesItself(outline)) {
        throw new Fault('polygon-crosses-itself', `The outline of object ${state.owner.$id} crosses itself.`, {
          hint: 'List the points in order around the outline.',
        });
      }
      return polygonCollider(outline);
    }
  }
}
