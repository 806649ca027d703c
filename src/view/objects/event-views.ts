// The pictures that mark events for a while, between the bodies that took part.
import type { EventRecord } from '../../aor/api/values.ts';
import type { Run } from '../../aor/run.ts';
import type { Effect, EventAppearance } from '../../scenario/user-interface/presentation-types.ts';
import { PARTICIPANTS, onAppearance, propertyOf } from '../appearances.ts';
import type { Frame } from '../frame.ts';
import { spells, toPixels } from '../maps.ts';
import { drawPicture } from '../pictures.ts';
import type { Layout } from '../space/layout.ts';

interface Mark {
  readonly effect: Effect;
  /** On the stage. */
  readonly x: number;
  readonly y: number;
  readonly step: number;
  readonly ms: number;
}

const [USUAL_MS, USUAL_SIZE, MOST_MARKS] = [500, 32, 200];

export class EventViews {
  private readonly run: Run;
  private readonly layout: Layout;
  private marks: Mark[] = [];

  constructor(run: Run, layout: Layout) {
    this.run = run;
    this.layout = layout;
    onAppearance(
      run,
      ({ view }) => view !== undefined,
      (appearance, record) => this.note(appearance, record),
    );
  }

  /** Their age is counted in steps, so a paused picture keeps them. */
  draw(frame: Frame, stepsPerSecond: number): void {
    const { context, theme } = frame;
    const { area } = this.layout;
    this.marks = this.marks.filter(({ step, ms }) => this.run.step - step < (ms / 1000) * stepsPerSecond);
    for (const { effect, x, y } of this.marks) {
      const rx = Math.abs(toPixels(effect.width ?? USUAL_SIZE, area.width)) / 2;
      const ry = Math.abs(toPixels(effect.height ?? USUAL_SIZE, area.height)) / 2;
      const picture = frame.picture(effect.image);
      if (picture) drawPicture(context, picture, { left: x - rx, right: x + rx, bottom: y - ry, top: y + ry });
      else {
        context.beginPath();
        context.ellipse(x, y, rx, ry, 0, 0, 2 * Math.PI);
        context.fillStyle = `${theme.flash}99`;
        context.fill();
      }
    }
  }

  private note({ view, duration }: EventAppearance, record: EventRecord): void {
    const { run, layout } = this;
    const { property, effects = [] } = view ?? {};
    const effect = effects.find(({ value }) => property === undefined || spells(value, propertyOf(record, property)));
    if (!effect) return;
    const declared = run.definition.eventTypes.find(({ name }) => name === record.type)?.properties ?? [];
    const references = declared.filter(({ type }) => run.definition.objectTypeNames.includes(type));
    const own = new Set(declared.map(({ name }) => name));
    const roles = [...PARTICIPANTS.filter((role) => !own.has(role)), ...references.map(({ name }) => name)];
    const bodies = roles.flatMap((role) => run.population.withId(record[role] as number)?.$state ?? []);
    const poses = bodies.map((body) => layout.poseOf(body));
    const mean = (axis: 'x' | 'y', length: number): number =>
      poses.length > 0 ? poses.reduce((sum, pose) => sum + pose[axis], 0) / poses.length : length / 2;
    const [x, y] = [mean('x', layout.area.width), mean('y', layout.area.height)];
    if (this.marks.length >= MOST_MARKS) this.marks.shift();
    this.marks.push({ effect, x, y, step: record.step, ms: view?.duration ?? duration ?? USUAL_MS });
  }
}
