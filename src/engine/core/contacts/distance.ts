// How far a point is from a shape.
import { Pose } from '../body';
import { ShapeKind } from '../layout';
import { Shape, vertices } from '../shape';
import { clamp, greater, hypot, lesser } from '../world';
import { findFeet, heightAt, minima } from './profile';

function distanceToCurve(curve: Shape, x: f64, y: f64, reach: f64): f64 {
  findFeet(curve, x, y, reach);
  let least: f64 = Infinity;
  for (let index = 0; index < minima.length; index++)
    least = lesser(least, hypot(minima.get(index) - x, heightAt(curve, minima.get(index)) - y));
  return least;
}

/** In the frame of the shape, and without its radius. */
function distanceToPolygon(shape: Shape, x: f64, y: f64): f64 {
  let least: f64 = Infinity;
  let highest: f64 = -Infinity;
  for (let index = 0; index < shape.vertexCount; index++) {
    const face = vertices.at(shape.firstVertex + index);
    const last = vertices.at(shape.firstVertex + (index + 1 < shape.vertexCount ? index + 1 : 0));
    const height = (x - face.x) * face.normalX + (y - face.y) * face.normalY;
    const place = (y - face.y) * face.normalX - (x - face.x) * face.normalY;
    const length = (last.y - face.y) * face.normalX - (last.x - face.x) * face.normalY;
    least = lesser(least, hypot(height, place - clamp(place, 0, length)));
    highest = greater(highest, height);
  }
  return highest < 0 ? highest : least;
}

/** Negative inside. (x, y) is taken from the centre of the shape's body. A curve is searched only as far as `reach`. */
export function distanceTo(shape: Shape, pose: Pose, x: f64, y: f64, reach: f64): f64 {
  if (shape.kind === ShapeKind.curve) return distanceToCurve(shape, x, y, reach);
  const localY = pose.cos * y - pose.sin * x;
  if (shape.kind === ShapeKind.plane) return localY;
  return (shape.isDisc ? hypot(x, y) : distanceToPolygon(shape, pose.cos * x + pose.sin * y, localY)) - shape.radius;
}
