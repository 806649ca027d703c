// The collision-free speed model of Tordeux, Chraibi and Seyfried. It cannot break a deadlock, so three things are added:
// those with the shorter way go first; a walker steps aside for one that comes toward it or stands in its way; and
// one that is held up shuffles.
import type { ModuleHost } from '../aor/modules.ts';
import type { Area } from '../outlines/area.ts';
import { Offset, lengthOf } from '../outlines/piece.ts';
import type { Crowd } from './crowd.ts';
import type { Obstacles } from './obstacles.ts';
import { Pairs } from './pairs.ts';

// Lengths here are in metres, from outline to outline.
/** How strongly a neighbour that it touches turns a walker, beside the 1 of its route; the length in which that fades. */
const NEIGHBOUR = { strength: 8, range: 0.1 };
const WALL = { strength: 5, range: 0.02 };
/** No walker steps aside sooner, and by here the repulsion has faded. */
const SIGHT = 1;
/** One with a longer way repels no more than it would from this far. */
const LEAST_GAP_BEHIND = 0.19;
/** With nobody this close who has a shorter way, a walker heeds only a share of the repulsion. */
const LEADER = { gap: 0.4, heed: 0.05 };
/** Its strength; in diameters, how far aside the other still counts, and how far to the right it is passed on the right. */
const SIDESTEP = { strength: 2, width: 1.5, bias: 0.5 };
/** Below this share of its speed a walker is held up. */
const HELD_UP = 0.1;

// These two have no branch, which could not be foreseen.
const aboveZero = (value: number): number => (value + Math.abs(value)) * 0.5;

/** 1 if a walker on this heading would touch one at that offset, else 0. */
const isInWay = (headingX: number, headingY: number, dx: number, dy: number, touching: number): number =>
  Number(Math.abs(headingX * dy - headingY * dx) < touching) & Number(headingX * dx + headingY * dy > 0);

/** Near e to the -x, as (1 - x/64) to the 64th: quick, and the same in every engine. */
function fading(x: number): number {
  let power = aboveZero(1 - x * (1 / 64));
  power *= power;
  power *= power;
  power *= power;
  power *= power;
  power *= power;
  return power * power;
}

export class SpeedModel {
  /** The heading that `turnFromWalls` works on. */
  private headingX = 0;
  private headingY = 0;
  private readonly host: ModuleHost;
  private readonly crowd: Crowd;
  private readonly pairs: Pairs;
  private readonly offset = new Offset();

  constructor(host: ModuleHost, crowd: Crowd, area: Area) {
    this.host = host;
    this.crowd = crowd;
    this.pairs = new Pairs(area);
  }

  /** Chooses the velocity of each walker of the crowd. */
  steer(): void {
    this.pairs.find(this.crowd, this.reach());
    this.addRepulsions();
    this.chooseHeadings();
    this.measureRoom();
    if (!this.goOrShuffle()) return;
    this.measureRoom();
    this.goIfFaster();
  }

  /** The farthest, from centre to centre, that anybody can matter to a walker. */
  private reach(): number {
    const { count, radius, speed, timeGap } = this.crowd;
    let widest = 0;
    let farthest = SIGHT / this.host.spaceModel.metresPerUnit;
    for (let index = 0; index < count; index++) {
      if (radius[index] > widest) widest = radius[index];
      if (speed[index] * timeGap[index] > farthest) farthest = speed[index] * timeGap[index];
    }
    return 2 * widest + farthest;
  }

  private addRepulsions(): void {
    const { count, members, offsets } = this.pairs;
    const { radius, layer, wishX, wishY, rest, headingX, headingY, closeAhead } = this.crowd;
    const { metresPerUnit } = this.host.spaceModel;
    const mostFromBehind = fading(LEAST_GAP_BEHIND / NEIGHBOUR.range);
    for (let at = 0; at < 2 * count; at += 2) {
      const a = members[at];
      const b = members[at + 1];
      const dx = offsets[at];
      const dy = offsets[at + 1];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const touching = radius[a] + radius[b];
      const gap = aboveZero(distance - touching) * metresPerUnit;
      if (layer[a] !== layer[b]) continue;
      // Of two with equal ways, the older goes first.
      const leadsA = Number(rest[a] < rest[b]) | (Number(rest[a] === rest[b]) & Number(a < b));
      const push = fading(gap * (1 / NEIGHBOUR.range));
      const excess = aboveZero(push - mostFromBehind);
      const perLength = 1 / distance;
      const onA = (push - leadsA * excess) * perLength;
      const onB = (push - (1 - leadsA) * excess) * perLength;
      headingX[a] -= onA * dx;
      headingY[a] -= onA * dy;
      headingX[b] += onB * dx;
      headingY[b] += onB * dy;
      closeAhead[leadsA * b + (1 - leadsA) * a] += Number(gap < LEADER.gap);
      if (wishX[a] * wishX[b] + wishY[a] * wishY[b] > 0 || gap >= SIGHT) continue;
      this.stepAside(a, dx / touching, dy / touching, gap);
      this.stepAside(b, -dx / touching, -dy / touching, gap);
    }
  }

  /** For one that stands or comes toward it, at an offset in diameters. */
  private stepAside(self: number, dx: number, dy: number, gap: number): void {
    const { wishX, wishY, leftward } = this.crowd;
    const aside = wishX[self] * dy - wishY[self] * dx;
    if (wishX[self] * dx + wishY[self] * dy > 0 && Math.abs(aside) < SIDESTEP.width)
      leftward[self] += (aside > -SIDESTEP.bias ? -1 : 1) * SIDESTEP.strength * (1 - gap / SIGHT);
  }

  private chooseHeadings(): void {
    const { count, obstacles, wishX, wishY, headingX, headingY, leftward, closeAhead } = this.crowd;
    for (let self = 0; self < count; self++) {
      const around = obstacles[self];
      if (around === null) continue;
      const strength = NEIGHBOUR.strength * (closeAhead[self] > 0 ? 1 : LEADER.heed);
      this.headingX = wishX[self] + strength * headingX[self] - leftward[self] * wishY[self];
      this.headingY = wishY[self] + strength * headingY[self] + leftward[self] * wishX[self];
      this.turnFromWalls(self, around);
    }
  }

  /** Of each whose heading has just been set. The others have a room of 0, which stays. */
  private measureRoom(): void {
    const { count, members, offsets } = this.pairs;
    const { radius, layer, headingX, headingY, room } = this.crowd;
    for (let at = 0; at < 2 * count; at += 2) {
      const a = members[at];
      const b = members[at + 1];
      if (room[a] + room[b] === 0 || layer[a] !== layer[b]) continue;
      const dx = offsets[at];
      const dy = offsets[at + 1];
      const touching = radius[a] + radius[b];
      const gap = aboveZero(Math.sqrt(dx * dx + dy * dy) - touching);
      room[a] -= isInWay(headingX[a], headingY[a], dx, dy, touching) * aboveZero(room[a] - gap);
      room[b] -= isInWay(headingX[b], headingY[b], -dx, -dy, touching) * aboveZero(room[b] - gap);
    }
  }

  /** Each goes as fast as its room allows. Returns whether any is held up, and has another heading to try. */
  private goOrShuffle(): boolean {
    const { count, obstacles, headingX, headingY, room, speed, timeGap } = this.crowd;
    const { random } = this.host;
    let isAnyHeldUp = false;
    for (let self = 0; self < count; self++) {
      const around = obstacles[self];
      if (around === null) continue;
      const isHeldUp = room[self] < HELD_UP * speed[self] * timeGap[self];
      this.go(self);
      room[self] = 0;
      if (!isHeldUp) continue;
      isAnyHeldUp = true;
      this.headingX = headingX[self] + 2 * random.next() - 1;
      this.headingY = headingY[self] + 2 * random.next() - 1;
      this.turnFromWalls(self, around);
    }
    return isAnyHeldUp;
  }

  private goIfFaster(): void {
    const { count, room, timeGap, vx, vy } = this.crowd;
    for (let self = 0; self < count; self++)
      if (room[self] > 0 && room[self] > timeGap[self] * lengthOf(vx[self], vy[self])) this.go(self);
  }

  /** At the speed at which it would reach whoever is in the way after its time gap. */
  private go(self: number): void {
    const { headingX, headingY, room, timeGap, vx, vy } = this.crowd;
    vx[self] = (room[self] / timeGap[self]) * headingX[self];
    vy[self] = (room[self] / timeGap[self]) * headingY[self];
  }

  /** Gives the walker the heading, with a length of 1, and all the room that it can use. */
  private turnFromWalls(self: number, { index, area }: Obstacles): void {
    const { crowd, offset } = this;
    const { metresPerUnit, border } = this.host.spaceModel;
    const x = crowd.x[self];
    const y = crowd.y[self];
    const radius = crowd.radius[self];
    const reach = 1.5 * radius;
    this.normalise(self);
    for (const piece of index.near(x, y)) {
      if (!piece.mayBeNear(x, y, reach) || piece.measure(x, y, offset) >= reach) continue;
      this.turnFromWall((offset.distance - radius) * metresPerUnit, offset.normalX, offset.normalY);
    }
    if (border !== 'open' && !area.holds(x, y, reach)) {
      this.turnFromWall((x - radius) * metresPerUnit, 1, 0);
      this.turnFromWall((y - radius) * metresPerUnit, 0, 1);
      this.turnFromWall((area.right - x - radius) * metresPerUnit, -1, 0);
      this.turnFromWall((area.top - y - radius) * metresPerUnit, 0, -1);
    }
    this.normalise(self);
    crowd.headingX[self] = this.headingX;
    crowd.headingY[self] = this.headingY;
    crowd.room[self] = crowd.speed[self] * crowd.timeGap[self];
  }

  /** A wall takes away at most the part of the heading that leads into it, so it never drives a walker back from a door. */
  private turnFromWall(gap: number, normalX: number, normalY: number): void {
    const into = -(this.headingX * normalX + this.headingY * normalY);
    const push = Math.min(Math.max(0, into), WALL.strength * fading(Math.max(0, gap) / WALL.range));
    this.headingX += push * normalX;
    this.headingY += push * normalY;
  }

  private normalise(self: number): void {
    const length = lengthOf(this.headingX, this.headingY);
    this.headingX = length > 1e-9 ? this.headingX / length : this.crowd.wishX[self];
    this.headingY = length > 1e-9 ? this.headingY / length : this.crowd.wishY[self];
  }
}
