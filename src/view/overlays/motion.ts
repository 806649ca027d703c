// Where bodies have been, and the net force that each felt in the last step.
import { isGround, massOf, type PhysicalState } from '../../aor/entities/physical-state.ts';
import type { Run } from '../../aor/run.ts';

export interface Past {
  /** x and y in turn, oldest first, in space units. */
  readonly trail: number[];
  /** In newtons: the mass times the change of velocity over the last step. */
  fx: number;
  fy: number;
  vx: number;
  vy: number;
  step: number;
}

/** More trails or arrows than this would hide the scene. */
export const MOST_WATCHED = 400;
const POINTS_OF_A_TRAIL = 200;

export const canMove = ({ traits }: PhysicalState): boolean =>
  traits.physicsType !== 'INFINITE_MASS' && !isGround(traits.shape2D);

export class Motion {
  readonly pasts = new Map<PhysicalState, Past>();
  /** The steps that a trail covers. */
  readonly span: number;
  private readonly run: Run;
  private readonly stride: number;
  private watched: readonly PhysicalState[] = [];
  private bodiesVersion = -1;

  constructor(run: Run, span: number, points = POINTS_OF_A_TRAIL) {
    this.run = run;
    this.span = span;
    this.stride = Math.ceil(span / points);
  }

  /** Takes the present step for the oldest movable bodies, and for `favourite`. */
  note(favourite: PhysicalState | null): void {
    const { run } = this;
    if (this.bodiesVersion !== run.population.bodiesVersion) {
      this.bodiesVersion = run.population.bodiesVersion;
      this.watched = run.population.bodies().filter(canMove).slice(0, MOST_WATCHED);
    }
    for (const body of this.watched) this.noteBody(body);
    if (favourite) this.noteBody(favourite);
    for (const [body, { step }] of this.pasts) if (step !== run.step) this.pasts.delete(body);
  }

  private noteBody(body: PhysicalState): void {
    const { step, dt } = this.run.clock;
    const { x, y, vx, vy, traits } = body;
    const past = this.pasts.get(body);
    if (past?.step === step) return;
    if (past?.step !== step - 1) return void this.pasts.set(body, { trail: [x, y], fx: 0, fy: 0, vx, vy, step });
    past.fx = (massOf(traits) * (vx - past.vx)) / dt;
    past.fy = (massOf(traits) * (vy - past.vy)) / dt;
    past.vx = vx;
    past.vy = vy;
    past.step = step;
    if (step % this.stride !== 0) return;
    if (past.trail.push(x, y) > (2 * this.span) / this.stride + 2) past.trail.splice(0, 2);
  }
}
