// A ring that spreads and fades where two bodies have just met.
import { massOf } from '../../aor/entities/physical-state.ts';
import type { Contact } from '../../aor/events/physics-events.ts';
import type { Run } from '../../aor/run.ts';
import type { Frame } from '../frame.ts';
import type { Layout } from '../space/layout.ts';

interface Flash {
  readonly x: number;
  readonly y: number;
  /** How far it spreads, on the stage. */
  readonly size: number;
  readonly step: number;
}

/** With more contacts in a step or more bodies, listing the contacts would slow the run and light up everything. */
const [MOST_CONTACTS, MOST_BODIES] = [2000, 3000];
const MOST_FLASHES = 150;
/** Screen pixels. */
const [LEAST_SIZE, GREATEST_SIZE] = [5, 14];

export class Flashes {
  private readonly run: Run;
  private readonly layout: Layout;
  /** By pair, oldest first. */
  private readonly flashes = new Map<string, Flash>();

  constructor(run: Run, layout: Layout) {
    this.run = run;
    this.layout = layout;
  }

  noteStep(): void {
    const { physics, step } = this.run;
    if (!physics || physics.contactCount === 0 || physics.contactCount > MOST_CONTACTS) return;
    if (this.run.population.bodies().length > MOST_BODIES) return;
    for (const contact of physics.contacts()) {
      if (!contact.isNew || !this.isImpact(contact)) continue;
      // A pair that jostles keeps one ring, the latest.
      const pair = `${contact.a.serial} ${contact.b.serial}`;
      this.flashes.delete(pair);
      this.flashes.set(pair, { ...this.placeOf(contact), step });
    }
    for (const oldest of this.flashes.keys()) {
      if (this.flashes.size <= MOST_FLASHES) break;
      this.flashes.delete(oldest);
    }
  }

  /** Their age is counted in steps, so a paused picture keeps them. */
  draw({ context, theme, pixel }: Frame, lifetimeInSteps: number): void {
    context.strokeStyle = theme.flash;
    for (const { x, y, size, step } of this.flashes.values()) {
      const age = (this.run.step - step + 0.5) / lifetimeInSteps;
      if (age >= 1) continue;
      const radius = Math.min(Math.max(size, LEAST_SIZE * pixel), GREATEST_SIZE * pixel);
      context.globalAlpha = 0.9 * (1 - age);
      context.lineWidth = (2.2 - 1.4 * age) * pixel;
      context.beginPath();
      context.arc(x, y, radius * (0.25 + 0.75 * Math.sqrt(age)), 0, 2 * Math.PI);
      context.stroke();
    }
    context.globalAlpha = 1;
  }

  /** Bodies in a heap touch anew all the time, but no harder than their weight presses them. */
  private isImpact({ a, b, impulse }: Contact): boolean {
    const [{ spaceModel }, { dt }] = [this.run, this.run.clock];
    const masses = [a, b].filter(({ traits }) => traits.physicsType === 'NORMAL').map(({ traits }) => massOf(traits));
    const weight = Math.max(0, ...masses) * Math.abs(spaceModel.gravity);
    return !spaceModel.autoCollisionHandling || impulse >= 10 * weight * dt;
  }

  /** The point of contact goes through the layout as the position of one of the bodies would. */
  private placeOf({ a, b, x, y }: Contact): Omit<Flash, 'step'> {
    const pose = this.layout.poseOf({ x, y, rotZ: 0, traits: a.traits });
    const widths = [a, b].map(({ traits }) => traits.width * this.layout.scale || Infinity);
    return { x: pose.x, y: pose.y, size: Math.min(...widths) };
  }
}
