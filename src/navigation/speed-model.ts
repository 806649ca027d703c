// The collision-free speed model of Tordeux, Chraibi and Seyfried. It cannot break a deadlock, so three things are added:
// those with the shorter way go first; a walker steps aside for one that comes toward it or stands in its way; and
// one that is held up shuffles. What two neighbours do to each other is in `engine/core/walking/`.
import type { ModuleHost } from '../aor/modules.ts';
import { MemberField, Sight } from '../engine/core/layout.ts';
import type { Area } from '../outlines/area.ts';
import { Offset, lengthOf } from '../outlines/piece.ts';
import type { Crowd } from './crowd.ts';
import type { Obstacles } from './obstacles.ts';
import { findPairs } from './pairs.ts';

// Lengths here are in metres, from outline to outline.
/** How strongly a neighbour that it touches turns a walker, beside the 1 of its route. */
const NEIGHBOUR_STRENGTH = 8;
/** The same for a wall, and the length in which that fades. */
const WALL = { strength: 5, range: 0.02 };
/** In radii from its centre, how far a wall turns a walker. That is less than two clearances. */
const WALL_REACH = 1.5;
/** With nobody close who has a shorter way, a walker heeds only this share of the repulsion. */
const LEADERS_HEED = 0.05;
/** Below this share of its speed a walker is held up. */
const HELD_UP = 0.1;

/** Near e to the -x, as (1 - x/64) to the 64th: quick, and the same in every engine. */
function fading(x: number): number {
  let power = Math.max(0, 1 - x * (1 / 64));
  power *= power;
  power *= power;
  power *= power;
  power *= power;
  power *= power;
  return power * power;
}

/** A member of the crowd goes by where its record starts. */
export class SpeedModel {
  /** The heading that `setHeading` works on. */
  private headingX = 0;
  private headingY = 0;
  private readonly host: ModuleHost;
  private readonly crowd: Crowd;
  private readonly area: Area;
  /** The records of the crowd, which lie in the core while it steers. */
  private numbers: Float64Array;
  private readonly offset = new Offset();

  constructor(host: ModuleHost, crowd: Crowd, area: Area) {
    this.host = host;
    this.crowd = crowd;
    this.area = area;
    this.numbers = crowd.numbers;
  }

  /** Chooses the velocity of each walker of the crowd. The records that it returns hold until something else calls the core. */
  steer(): Float64Array {
    const { core, numbers } = findPairs(this.crowd, this.area, this.reach());
    this.numbers = numbers;
    core.addRepulsions(this.host.spaceModel.metresPerUnit);
    this.chooseHeadings();
    core.measureRooms();
    if (this.goOrShuffle()) {
      core.measureRooms();
      this.goIfFaster();
    }
    this.numbers = this.crowd.numbers;
    return numbers;
  }

  /** The farthest, from centre to centre, that anybody can matter to a walker. */
  private reach(): number {
    const { count, numbers } = this.crowd;
    let widest = 0;
    let farthest = Sight.metres / this.host.spaceModel.metresPerUnit;
    for (let self = 0; self < count * MemberField.count; self += MemberField.count) {
      const ahead = numbers[self + MemberField.speed] * numbers[self + MemberField.timeGap];
      if (numbers[self + MemberField.radius] > widest) widest = numbers[self + MemberField.radius];
      if (ahead > farthest) farthest = ahead;
    }
    return 2 * widest + farthest;
  }

  private chooseHeadings(): void {
    const { count, obstacles } = this.crowd;
    const { numbers } = this;
    for (let index = 0; index < count; index++) {
      const self = index * MemberField.count;
      const around = obstacles[index];
      if (around === null) continue;
      const strength = NEIGHBOUR_STRENGTH * (numbers[self + MemberField.closeAhead] > 0 ? 1 : LEADERS_HEED);
      const wishX = numbers[self + MemberField.wishX];
      const wishY = numbers[self + MemberField.wishY];
      const leftward = numbers[self + MemberField.leftward];
      this.headingX = wishX + strength * numbers[self + MemberField.headingX] - leftward * wishY;
      this.headingY = wishY + strength * numbers[self + MemberField.headingY] + leftward * wishX;
      this.setHeading(index, around);
    }
  }

  /** Each goes as fast as its room allows. Returns whether any is held up, and has another heading to try. */
  private goOrShuffle(): boolean {
    const { count, obstacles } = this.crowd;
    const { numbers } = this;
    const { random } = this.host;
    let isAnyHeldUp = false;
    for (let index = 0; index < count; index++) {
      const self = index * MemberField.count;
      const around = obstacles[index];
      if (around === null) continue;
      const leastRoom = HELD_UP * numbers[self + MemberField.speed] * numbers[self + MemberField.timeGap];
      const isHeldUp = numbers[self + MemberField.room] < leastRoom;
      this.go(self);
      numbers[self + MemberField.room] = 0;
      if (!isHeldUp) continue;
      isAnyHeldUp = true;
      this.headingX = numbers[self + MemberField.headingX] + 2 * random.next() - 1;
      this.headingY = numbers[self + MemberField.headingY] + 2 * random.next() - 1;
      this.setHeading(index, around);
    }
    return isAnyHeldUp;
  }

  private goIfFaster(): void {
    const { count } = this.crowd;
    const { numbers } = this;
    for (let self = 0; self < count * MemberField.count; self += MemberField.count) {
      const room = numbers[self + MemberField.room];
      if (room === 0) continue;
      const speed = lengthOf(numbers[self + MemberField.vx], numbers[self + MemberField.vy]);
      if (room > numbers[self + MemberField.timeGap] * speed) this.go(self);
    }
  }

  /** At the speed at which it would reach whoever is in the way after its time gap. */
  private go(self: number): void {
    const { numbers } = this;
    const speed = numbers[self + MemberField.room] / numbers[self + MemberField.timeGap];
    numbers[self + MemberField.vx] = speed * numbers[self + MemberField.headingX];
    numbers[self + MemberField.vy] = speed * numbers[self + MemberField.headingY];
  }

  /** Gives the walker the heading, with a length of 1, and all the room that it can use. */
  private setHeading(index: number, around: Obstacles): void {
    const { numbers } = this;
    const self = index * MemberField.count;
    const reach = WALL_REACH * numbers[self + MemberField.radius];
    this.normalise(self);
    const isByWall = this.crowd.mayBeNearWall[index] === 1;
    const isByBorder = !this.area.holds(numbers[self + MemberField.x], numbers[self + MemberField.y], reach);
    if (isByWall) this.turnFromWalls(self, around);
    if (isByBorder) this.turnFromBorders(self);
    if (isByWall || isByBorder) this.normalise(self);
    numbers[self + MemberField.headingX] = this.headingX;
    numbers[self + MemberField.headingY] = this.headingY;
    numbers[self + MemberField.room] = numbers[self + MemberField.speed] * numbers[self + MemberField.timeGap];
  }

  private turnFromWalls(self: number, { index }: Obstacles): void {
    const { numbers, offset } = this;
    const { metresPerUnit } = this.host.spaceModel;
    const x = numbers[self + MemberField.x];
    const y = numbers[self + MemberField.y];
    const radius = numbers[self + MemberField.radius];
    const reach = WALL_REACH * radius;
    const pieces = index.near(x, y);
    for (let at = 0; at < pieces.length; at++) {
      const piece = pieces[at];
      if (!piece.mayBeNear(x, y, reach) || piece.measure(x, y, offset) >= reach) continue;
      this.turnFromWall((offset.distance - radius) * metresPerUnit, offset.normalX, offset.normalY);
    }
  }

  private turnFromBorders(self: number): void {
    const { numbers, area } = this;
    const { metresPerUnit, border } = this.host.spaceModel;
    if (border === 'open') return;
    const x = numbers[self + MemberField.x];
    const y = numbers[self + MemberField.y];
    const radius = numbers[self + MemberField.radius];
    this.turnFromWall((x - radius) * metresPerUnit, 1, 0);
    this.turnFromWall((y - radius) * metresPerUnit, 0, 1);
    this.turnFromWall((area.right - x - radius) * metresPerUnit, -1, 0);
    this.turnFromWall((area.top - y - radius) * metresPerUnit, 0, -1);
  }

  /** A wall takes away at most the part of the heading that leads into it, so it never drives a walker back from a door. */
  private turnFromWall(gap: number, normalX: number, normalY: number): void {
    const into = -(this.headingX * normalX + this.headingY * normalY);
    const push = Math.min(Math.max(0, into), WALL.strength * fading(Math.max(0, gap) / WALL.range));
    this.headingX += push * normalX;
    this.headingY += push * normalY;
  }

  private normalise(self: number): void {
    const { numbers } = this;
    const length = lengthOf(this.headingX, this.headingY);
    this.headingX = length > 1e-9 ? this.headingX / length : numbers[self + MemberField.wishX];
    this.headingY = length > 1e-9 ? this.headingY / length : numbers[self + MemberField.wishY];
  }
}
