// Motion and perception on a grid. Nothing collides there.
import type { Sighting } from '../aor/common/space-model.ts';
import type { PhysicalObject } from '../aor/entities/physical-object.ts';
import { Changed, type PhysicalState } from '../aor/entities/physical-state.ts';
import type { ModuleHost, PhysicsModule } from '../aor/modules.ts';
import { cosDeg, shortWay, sinDeg, wrap } from '../math/angles.ts';
import { GridSight } from './grid-sight.ts';
import { isWatching } from './senses.ts';

/** What a body had been doing when the module last saw it. */
interface Track {
  /** How far it has got beyond its cell, less than 1 either way. */
  restX: number;
  restY: number;
  /** As they were after the last physics phase. */
  x: number;
  y: number;
  rotZ: number;
}

/** The living bodies and their tracks, as of a `bodiesVersion`. */
interface Roster {
  readonly version: number;
  readonly bodies: readonly PhysicalState[];
  readonly tracks: readonly Track[];
}

type SavedTracks = { tracks: (Track & { object: PhysicalObject })[] };

/** Velocities such as 0.1 do not add up to exactly 1. */
const ROUNDING = 1e-9;
const wholeCells = (distance: number): number => Math.trunc(distance + Math.sign(distance) * ROUNDING);

/** A rule has written the position. If it has changed only one coordinate, the other goes on as it was. */
function forgetProgress(track: Track, { x, y }: PhysicalState): void {
  if (x !== track.x || y === track.y) track.restX = 0;
  if (y !== track.y || x === track.x) track.restY = 0;
}

class GridPhysics implements PhysicsModule {
  readonly contactCount = 0;
  private readonly host: ModuleHost;
  private readonly tracks = new WeakMap<PhysicalState, Track>();
  /** It spares each step a lookup for each body. */
  private listed: Roster | null = null;
  private readonly sight = new GridSight();

  constructor(host: ModuleHost) {
    this.host = host;
  }

  notifySimStepStart(): void {
    const { host } = this;
    if (host.spaceModel.autoKinematics) {
      const { bodies, tracks } = this.roster();
      for (let index = 0; index < bodies.length; index++) this.move(bodies[index], tracks[index]);
      host.space.forgetPositions();
    }
    if (host.population.bodies().some(isWatching)) this.sense(this.roster());
  }

  save(): SavedTracks {
    const tracked = this.host.population.bodies().filter((body) => this.tracks.has(body));
    return { tracks: tracked.map((body) => ({ object: body.owner, ...this.trackOf(body) })) };
  }

  load({ tracks }: SavedTracks): void {
    this.listed = null;
    for (const { object, restX, restY, x, y, rotZ } of tracks)
      this.tracks.set(object.$state, { restX, restY, x, y, rotZ });
  }

  contacts(): [] {
    return [];
  }

  endedContacts(): [] {
    return [];
  }

  measure(agent: PhysicalState, perceived: PhysicalState, result: Sighting): void {
    const [from, to] = [this.trackOf(agent), this.trackOf(perceived)];
    const { xMax, yMax } = this.host.spaceModel;
    const [dx, dy] = [this.offset(to.x - from.x, xMax), this.offset(to.y - from.y, yMax)];
    const [cos, sin] = [cosDeg(from.rotZ), sinDeg(from.rotZ)];
    result.dx = dx;
    result.dy = dy;
    result.distance = Math.max(Math.abs(dx), Math.abs(dy));
    result.ahead = dx * cos + dy * sin;
    result.left = dy * cos - dx * sin;
  }

  private trackOf(body: PhysicalState): Track {
    let track = this.tracks.get(body);
    if (!track) this.tracks.set(body, (track = { restX: 0, restY: 0, x: body.x, y: body.y, rotZ: body.rotZ }));
    return track;
  }

  private roster(): Roster {
    const { population } = this.host;
    if (this.listed?.version === population.bodiesVersion) return this.listed;
    const bodies = population.bodies().slice();
    const tracks = bodies.map((body) => this.trackOf(body));
    return (this.listed = { version: population.bodiesVersion, bodies, tracks });
  }

  private offset(delta: number, length: number): number {
    return this.host.spaceModel.geometry === 'Toroidal' ? shortWay(delta, length) : delta;
  }

  /** A border stops the position, and leaves the velocity as it is. */
  private confine(coordinate: number, length: number): number {
    const { geometry, origin } = this.host.spaceModel;
    if (geometry === 'Toroidal') return origin + wrap(coordinate - origin, length);
    return Math.max(origin, Math.min(origin + length - 1, coordinate));
  }

  private move(body: PhysicalState, track: Track): void {
    const { xMax, yMax } = this.host.spaceModel;
    if (body.changed & Changed.position) forgetProgress(track, body);
    body.vx += body.traits.ax;
    body.vy += body.traits.ay;
    if (body.type.hasBounds) body.owner.$clamp();
    const cellsX = wholeCells((track.restX += body.vx));
    const cellsY = wholeCells((track.restY += body.vy));
    track.restX -= cellsX;
    track.restY -= cellsY;
    if (cellsX !== 0) body.x = this.confine(body.x + cellsX, xMax);
    if (cellsY !== 0) body.y = this.confine(body.y + cellsY, yMax);
    if (body.type.hasBounds) body.owner.$clamp();
    body.changed = 0;
    track.x = body.x;
    track.y = body.y;
  }

  private sense({ bodies, tracks }: Roster): void {
    for (let index = 0; index < bodies.length; index++) {
      const body = bodies[index];
      const track = tracks[index];
      track.x = body.x;
      track.y = body.y;
      track.rotZ = body.rotZ;
    }
    this.sight.sense(this.host, bodies);
  }
}

export function createGridPhysics(host: ModuleHost): PhysicsModule {
  return new GridPhysics(host);
}
