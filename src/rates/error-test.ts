// Tells from the four stages of a Runge-Kutta tick whether that tick was short enough.

/** From best to worst. */
export const enum Smoothness {
  smooth,
  /** It changes at one instant, which shorter ticks only place better. */
  jumps,
  rough,
}

/** Whether each of four values is close to the first or to the one that is farthest from that. */
function hasTwoLevels(stages: Float64Array, at: number): boolean {
  const steps = [1, 2, 3].map((stage) => stages[at + stage] - stages[at]);
  const leap = steps.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
  // A value that is far larger in each stage than in the one before is exploding.
  const explodes =
    steps[0] !== 0 && Math.abs(steps[2]) > 50 * Math.abs(steps[0]) && Math.abs(steps[0]) > Math.abs(stages[at]);
  return !explodes && steps.every((step) => Math.min(Math.abs(step), Math.abs(step - leap)) <= 0.02 * Math.abs(leap));
}

/** For a swing of ω or a decay at λ in a tick of h, this is the amplitude of the slope times (ωh)²/4 or (λh)²/4. */
export function roughness(stages: Float64Array, at: number): number {
  const bend = stages[at] - stages[at + 1] - stages[at + 2] + stages[at + 3];
  return Math.max(Math.abs(bend), Math.abs(stages[at + 2] - stages[at + 1]));
}

/** Of all quantities of one unit together. */
export class ErrorTest {
  /** The worst. */
  smoothness = Smoothness.smooth;
  /** The greatest roughness of those that jump. */
  leap = 0.5;

  clear(): this {
    this.smoothness = Smoothness.smooth;
    this.leap = 0;
    return this;
  }

  /** The four stages that start at `at`. */
  add(stages: Float64Array, at: number, tolerance: number): void {
    if (roughness(stages, at) <= tolerance || this.smoothness === Smoothness.rough) return;
    if (hasTwoLevels(stages, at)) this.addJump(roughness(stages, at));
    else this.smoothness = Smoothness.rough;
  }

  addJump(leap = 0): void {
    if (this.smoothness === Smoothness.smooth) this.smoothness = Smoothness.jumps;
    this.leap = Math.max(this.leap, leap);
  }
}
