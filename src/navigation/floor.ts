// The immovable solid bodies of a run as obstacles, for any clearance.
import { isMovable, isSolid, type PhysicalState } from '../aor/entities/physical-state.ts';
import type { ModuleHost } from '../aor/modules.ts';
import { Area } from '../outlines/area.ts';
import type { Piece } from '../outlines/piece.ts';
import { WatchedBodies } from '../outlines/watched-bodies.ts';
import { Obstacles } from './obstacles.ts';

/** Code may ask for a new clearance each time. */
const MOST_KEPT = 16;

export class Floor {
  private readonly host: ModuleHost;
  private readonly walls: WatchedBodies;
  private pieces: readonly Piece[] | null = null;
  private readonly byClearance = new Map<number, Obstacles>();

  constructor(host: ModuleHost, isExempt: (body: PhysicalState) => boolean = () => false) {
    this.host = host;
    this.walls = new WatchedBodies(host, (body) => !isMovable(body.traits) && isSolid(body.traits) && !isExempt(body));
  }

  /** The same object for as long as no wall has changed. */
  obstacles(clearance: number): Obstacles {
    const pieces = this.walls.pieces();
    if (pieces !== this.pieces) this.byClearance.clear();
    this.pieces = pieces;
    let obstacles = this.byClearance.get(clearance);
    if (obstacles === undefined) {
      const { spaceModel } = this.host;
      const hasSolidBorders = spaceModel.kind === 'plane' && spaceModel.autoKinematics && spaceModel.border !== 'open';
      obstacles = new Obstacles(new Area(spaceModel), pieces, clearance, hasSolidBorders);
      if (this.byClearance.size === MOST_KEPT) this.byClearance.clear();
      this.byClearance.set(clearance, obstacles);
    }
    return obstacles;
  }
}
