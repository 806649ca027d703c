// `Space.nearestPoint`: the nearest point on the outline of any body, or of one of a type.
import type { Located } from '../aor/common/space-model.ts';
import type { PhysicalObject } from '../aor/entities/physical-object.ts';
import type { PhysicalState } from '../aor/entities/physical-state.ts';
import type { ModuleHost } from '../aor/modules.ts';
import { Area, demandPlace } from '../outlines/area.ts';
import { piecesOf } from '../outlines/body-pieces.ts';
import { Offset, type Piece } from '../outlines/piece.ts';
import type { ColliderIndex } from '../physics2d/collider-index.ts';

interface NearestPoint extends Located {
  readonly object: PhysicalObject;
  readonly distance: number;
}

type Place = Located & { readonly $state?: PhysicalState | null };

/** A body's pieces, and what they were made from. */
interface Outline extends Pick<PhysicalState, 'x' | 'y' | 'rotZ'> {
  readonly collider: unknown;
  readonly pieces: readonly Piece[];
}

const bodiesOf = (objects: readonly { readonly $state: PhysicalState | null }[]): PhysicalState[] =>
  objects.map(({ $state }) => $state).filter((body) => body !== null);

/** So many bodies are quicker to go through than to search. */
const FEW = 32;

class OutlineSearch {
  private readonly host: ModuleHost;
  private readonly index: ColliderIndex;
  private readonly offset = new Offset();
  private readonly outlines = new WeakMap<PhysicalState, Outline>();
  private area: Area | undefined;

  constructor(host: ModuleHost, index: ColliderIndex) {
    this.host = host;
    this.index = index;
  }

  find(place: Place, typeName: string): NearestPoint | null {
    demandPlace(place);
    const { population, space, spaceModel } = this.host;
    const { index } = this;
    index.catchUp();
    const widest = spaceModel.xMax + spaceModel.yMax;
    const count = population.count(typeName);
    const large = count > FEW ? [...index.large].filter(({ owner }) => owner.is(typeName)) : [];
    for (let radius = widest / Math.sqrt(count) / 2; count > FEW && radius < widest; radius *= 2) {
      const best = this.nearestOf(place, [
        ...large,
        ...bodiesOf(space.near(place, radius + index.smallRadius, typeName)),
      ]);
      if (best && best.distance <= radius) return best;
    }
    return this.nearestOf(place, bodiesOf(population.ofType(typeName)));
  }

  private piecesOf(body: PhysicalState): readonly Piece[] {
    const { x, y, rotZ } = body;
    const { collider } = this.index.extentOf(body);
    const known = this.outlines.get(body);
    if (known?.collider === collider && known.x === x && known.y === y && known.rotZ === rotZ) return known.pieces;
    const pieces = piecesOf(body, this.host.spaceModel, collider);
    this.outlines.set(body, { x, y, rotZ, collider, pieces });
    return pieces;
  }

  /** Of several equally near, the oldest. */
  private nearestOf(place: Place, bodies: readonly PhysicalState[]): NearestPoint | null {
    const { host, offset } = this;
    const area = (this.area ??= new Area(host.spaceModel));
    const [x, y] = [area.wrapX(place.x), area.wrapY(place.y)];
    let best = null as NearestPoint | null;
    for (const body of bodies) {
      if (body === place.$state) continue;
      for (const piece of this.piecesOf(body)) {
        for (const [dx, dy] of area.shifts) {
          if (best && !piece.mayBeNear(x + dx, y + dy, best.distance + area.hair)) continue;
          const signed = piece.measure(x + dx, y + dy, offset);
          const distance = Math.abs(signed);
          if (best && (distance - best.distance || body.serial - best.object.$state.serial) >= 0) continue;
          const [atX, atY] = [x - signed * offset.normalX, y - signed * offset.normalY];
          best = { object: body.owner, x: area.wrapX(atX), y: area.wrapY(atY), distance };
        }
      }
    }
    return best;
  }
}

export function createNearestPoint(
  host: ModuleHost,
  index: ColliderIndex,
): (place: Place, typeName?: string) => NearestPoint | null {
  const search = new OutlineSearch(host, index);
  return (place, typeName = 'Physical') => search.find(place, typeName);
}
