// The figure of a body, from its AORSL shape attributes.
import { Fault } from '../aor/fault.ts';
import type { PhysicalState } from '../aor/physical-state.ts';
import { circleFigure, planeFigure, polygonFigure, rectangleFigure, type Figure } from '../engine/figure.ts';
import { crossesItself, parsePoints } from '../math/points.ts';

/** `collides` says whether the figure must have a clear inside. */
export function figureOf({ traits, owner }: PhysicalState, collides: boolean): Figure {
  const width = Math.max(0, traits.width);
  switch (traits.shape2D) {
    case 'circle':
      return circleFigure(width / 2);
    case 'rectangle':
      return rectangleFigure(width, Math.max(0, traits.height));
    case 'plane':
      return planeFigure();
    case 'polygon': {
      const outline = parsePoints(traits.points) ?? [];
      if (collides && crossesItself(outline)) {
        throw new Fault('polygon-crosses-itself', `The outline of object ${owner.$id} crosses itself.`, {
          hint: 'List the points in order around the outline.',
          place: owner.$place,
        });
      }
      return polygonFigure(outline);
    }
  }
}
