// Where a run is in time, and whether it goes on.

export class Clock {
  /** The length of a step in seconds. */
  readonly dt: number;
  readonly lastStep: number;
  step = 0;
  /** The share of the step that is still ahead, while physics or rates evaluate code within it. */
  stepAhead = 0;
  /** Code has asked that the present step be the last. */
  isStopping = false;
  isOver = false;

  constructor(dt: number, lastStep: number) {
    this.dt = dt;
    this.lastStep = lastStep;
  }

  /** In seconds. */
  get time(): number {
    return (this.step - this.stepAhead) * this.dt;
  }

  get isLastStep(): boolean {
    return this.isStopping || this.step >= this.lastStep;
  }
}
