// The figure of a body, from its AORSL shape attributes.
import { Fault, locate } from '../aor/fault.ts';
import { endsOf, profileOf } from '../aor/ground.ts';
import type { PhysicalState } from '../aor/physical-state.ts';
import {
  capsuleFigure,
  circleFigure,
  curveFigure,
  planeFigure,
  polygonFigure,
  rectangleFigure,
  segmentFigure,
  type Figure,
} from '../engine/figure.ts';
import { crossesItself, parsePoints } from '../math/points.ts';

/** `collides` says whether the figure must have a clear inside. */
export function figureOf(state: PhysicalState, collides: boolean): Figure {
  try {
    return makeFigure(state, collides);
  } catch (error) {
    throw locate(error, state.owner.$place);
  }
}

function makeFigure(state: PhysicalState, collides: boolean): Figure {
  const { traits, owner } = state;
  const width = Math.max(0, traits.width);
  switch (traits.shape2D) {
    case 'circle':
      return circleFigure(width / 2, traits.inertia);
    case 'capsule':
      return capsuleFigure(width, Math.max(0, traits.height));
    case 'segment':
      return segmentFigure(...endsOf(traits));
    case 'curve':
      return curveFigure(profileOf(state));
    case 'rectangle':
      return rectangleFigure(width, Math.max(0, traits.height));
    case 'plane':
      return planeFigure();
    case 'polygon': {
      const outline = parsePoints(traits.points) ?? [];
      if (collides && crossesItself(outline)) {
        throw new Fault('polygon-crosses-itself', `The outline of object ${owner.$id} crosses itself.`, {
          hint: 'List the points in order around the outline.',
        });
      }
      return polygonFigure(outline);
    }
  }
}
