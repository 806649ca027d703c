// Finds the bodies that are nearest to a place, by searches that widen until one finds any.
import type { Located } from '../common/space-model.ts';
import type { AorObject } from '../entities/object.ts';
import type { PhysicalObject } from '../entities/physical-object.ts';
import type { Population } from '../entities/population.ts';
import type { BodyIndex } from './body-index.ts';
import { demandPosition, type Centre } from './centres.ts';

interface Metric {
  readonly xMax: number;
  readonly yMax: number;
  distance(from: Located, to: Located): number;
}

/** So many bodies are quicker to go through than to search. */
const FEW = 12;

function nearestOf(space: Metric, centre: Centre, candidates: readonly AorObject[]): PhysicalObject[] {
  demandPosition(centre.x, centre.y);
  let best: PhysicalObject[] = [];
  let least = Infinity;
  for (const { $state: body } of candidates) {
    if (body === null || body === centre.$state) continue;
    const distance = space.distance(centre, body);
    if (distance < least) best = [body.owner];
    else if (distance === least) best.push(body.owner);
    least = Math.min(least, distance);
  }
  return best;
}

/** Several if they are equally near. */
export function allNearest(
  space: Metric,
  index: BodyIndex,
  population: Population,
  centre: Centre,
  typeName: string,
): PhysicalObject[] {
  const kin = population.count(typeName);
  if (kin <= FEW) return nearestOf(space, centre, population.ofType(typeName));
  const widest = space.xMax + space.yMax;
  for (let radius = widest / Math.sqrt(kin) / 2; ; radius = radius < widest ? 2 * radius : Infinity) {
    // On a grid the search covers a square, whose corners are farther off than what may lie just outside it.
    const best = index.nearestFound(index.search(centre, radius, typeName), centre.x, centre.y, radius);
    if (radius === Infinity || best.length > 0) return best;
  }
}
