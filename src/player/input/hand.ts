// Takes hold of a body, carries it, and lets it go with the speed that the pointer had.
import type { AorObject } from '../../aor/entities/object.ts';
import { canHold } from '../../aor/input/holding.ts';
import type { Point } from '../../math/points.ts';
import { canMove } from '../../view/overlays/motion.ts';
import { bodyAt, placeAt } from '../../view/overlays/picking.ts';
import type { Playback } from '../playback.ts';

/** Of the pointer, on the stage. */
export interface Touch {
  readonly x: number;
  readonly y: number;
  /** How far from it a body may be and still be meant. */
  readonly reach: number;
  /** Milliseconds. */
  readonly time: number;
}

interface Grip {
  readonly id: number;
  /** From the pointer to the body's centre, on the stage. */
  readonly offset: Point;
  /** Where the centre was wanted lately, in the space. Empty until the body is lifted. */
  readonly path: { readonly place: Point; readonly time: number }[];
}

/** The last milliseconds of a drag, which make the throw. */
const THROW_TIME = 120;
const CROWD = 2000;

export class Hand {
  private readonly playback: Playback;
  private grip: Grip | null = null;

  constructor(playback: Playback) {
    this.playback = playback;
  }

  get isHolding(): boolean {
    return this.grip !== null;
  }

  get takenId(): number | null {
    return this.grip?.id ?? null;
  }

  objectAt({ x, y, reach }: Touch): AorObject | null {
    const { session } = this.playback;
    if (!session) return null;
    const { run, scene } = session;
    return (scene.hasPlaces ? bodyAt(run, scene.layout, [x, y], reach)?.owner : null) ?? scene.bodilessAt(x, y);
  }

  /** As CSS names it. In a crowd, looking at every move of the mouse would slow the run. */
  cursorAt(touch: Touch): string {
    const object = (this.playback.session?.run.population.size ?? 0) > CROWD ? null : this.objectAt(touch);
    return this.canTake(object) ? 'grab' : object ? 'pointer' : '';
  }

  /** A fixture must be selected first, or a drag of the view would carry off the floor. */
  canTake(object: AorObject | null): boolean {
    const { canAdvance, session } = this.playback;
    if (!object || !canHold(object) || !canAdvance || session?.isReplaying) return false;
    return canMove(object.$state) || object === session?.selected;
  }

  /** Takes what is there to take. The body stays as it is until the hand moves. */
  take(touch: Touch): void {
    const object = this.objectAt(touch);
    const pose = object?.$state && this.playback.session?.scene.layout.poseOf(object.$state);
    if (!object || !pose || !this.canTake(object)) return;
    this.grip = { id: object.$id, offset: [pose.x - touch.x, pose.y - touch.y], path: [] };
  }

  move({ x, y, time }: Touch): void {
    const { session, canAdvance } = this.playback;
    const body = this.grip && session?.run.population.withId(this.grip.id)?.$state;
    if (!this.grip || !session || !body || !canAdvance) return;
    const { id, offset, path } = this.grip;
    if (path.length === 0) session.act({ kind: 'hold', id, x: body.x, y: body.y });
    const place = placeAt(session.run, session.scene.layout, body, [x + offset[0], y + offset[1]]);
    session.act({ kind: 'hold', id, x: place[0], y: place[1] });
    path.push({ place, time });
    while (path.length > 2 && path[0].time < time - THROW_TIME) path.shift();
  }

  /** With no time, or while the run is paused, the body is put down at rest. */
  release(time = Infinity): void {
    const { grip } = this;
    const { session, isPlaying, rate } = this.playback;
    this.grip = null;
    if (!grip || !session?.run.user.held.some(({ id }) => id === grip.id)) return;
    const [first, last] = [grip.path[0], grip.path.at(-1)];
    const isThrown = isPlaying && last && last.time > first.time && time - last.time < THROW_TIME;
    if (!isThrown) return session.act({ kind: 'release', id: grip.id });
    const [{ space }, { dt }] = [session.run, session.run.clock];
    const seconds = ((last.time - first.time) / 1000) * rate * dt;
    const [from, to] = [first, last].map(({ place: [x, y] }) => ({ x, y }));
    session.act({ kind: 'release', id: grip.id, vx: space.dx(from, to) / seconds, vy: space.dy(from, to) / seconds });
  }

  /** Moves the selected body by a hundredth of the space, or by a cell or a lane, and leaves it at rest. */
  nudge(dx: number, dy: number): void {
    const { session } = this.playback;
    const object = session?.selected;
    if (!session || !object?.$state || !this.canTake(object)) return;
    const { kind, xMax } = session.run.spaceModel;
    const [id, { x, y }, length] = [object.$id, object.$state, kind === 'grid' ? 1 : xMax / 100];
    session.act({ kind: 'hold', id, x, y });
    session.act({ kind: 'hold', id, x: x + dx * length, y: y + dy * (kind === 'lanes' ? 1 : length) });
    session.act({ kind: 'release', id });
  }
}
