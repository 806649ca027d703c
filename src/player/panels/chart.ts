// A track drawn by uPlot: its quantities over time, or one against another.
import uPlot from 'uplot';
import { FONT_FAMILY } from '../../view/frame.ts';
import { withUnit } from '../../view/labels.ts';
import { blend, paletteColor, type Theme } from '../../view/theme.ts';
import type { Track } from '../records/track.ts';

export interface ChartPlan {
  /** The number of columns that are plotted. */
  readonly count: number;
  /** The column after those is the horizontal axis. */
  readonly isPhasePlot: boolean;
  /** Seconds in a step; null for an axis that counts steps. */
  readonly dt: number | null;
  /** Of the plotted quantities, if they share one, and of the horizontal axis of a phase plot. */
  readonly unit?: string;
  readonly unitAcross?: string;
  readonly theme: Theme;
}

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 6 });

function tickText(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e15 || (size < 1e-4 && size > 0)) return Number(value.toPrecision(4)).toExponential();
  return size >= 1e4 ? COMPACT.format(value) : String(Number(value.toPrecision(8)));
}

/** Room is short, so one tick bears the unit. */
const ticksIn = (ticks: readonly number[], unit: string | undefined, bearer: number): string[] =>
  ticks.map((tick, index) => withUnit(tickText(tick), index === bearer ? unit : undefined));

/** Never so narrow that the small errors of a conserved quantity would look like swings. */
function rangeOf(columns: readonly (readonly number[])[]): [number, number] {
  let [least, most] = [Infinity, -Infinity];
  for (const column of columns) {
    for (const value of column) {
      if (value < least && value > -Infinity) least = value;
      if (value > most && value < Infinity) most = value;
    }
  }
  if (!(least <= most) || (least === 0 && most === 0)) return [0, 1];
  const size = Math.max(Math.abs(least), Math.abs(most));
  const margin = Math.max(0.06 * (most - least), 0.01 * size, 1e-12);
  if (least === most) return least > 0 ? [0, 2 * least] : [2 * least, 0];
  return [least >= 0 && least < 4 * margin ? 0 : least - margin, most + margin];
}

export class Chart {
  private readonly plan: ChartPlan;
  private readonly plot: uPlot;
  private track: Track | null = null;
  private version = -1;
  /** The step that is marked, and the last step of the time axis. */
  private marked = 0;
  private span = 0;

  constructor(holder: HTMLElement, plan: ChartPlan) {
    const { count, isPhasePlot, dt, unit, unitAcross, theme } = (this.plan = plan);
    const axis: uPlot.Axis = {
      stroke: theme.faintInk,
      font: `10px ${FONT_FAMILY}`,
      gap: 4,
      ticks: { show: false },
      grid: { stroke: blend(theme.paper, theme.rule, 0.55), width: 1 },
    };
    const timeText = (value: number): string => withUnit(tickText(value), dt === null ? undefined : 's');
    const series = Array.from({ length: isPhasePlot ? 1 : count }, (_, index): uPlot.Series => {
      const stroke = paletteColor(theme, index);
      const fill = count === 1 && !isPhasePlot ? `${stroke}14` : undefined;
      return {
        stroke,
        fill,
        width: 1.5,
        pxAlign: 0,
        points: { show: false },
        ...(isPhasePlot && { paths: () => null }),
      };
    });
    const options: uPlot.Options = {
      width: holder.clientWidth,
      height: holder.clientHeight,
      padding: [6, 14, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false, range: () => this.xRange() }, y: { range: () => rangeOf(this.columns()) } },
      axes: [
        {
          ...axis,
          size: 18,
          space: 48,
          values: (_, ticks) => (isPhasePlot ? ticksIn(ticks, unitAcross, ticks.length >> 1) : ticks.map(timeText)),
        },
        {
          ...axis,
          space: (_, __, least, most, length) =>
            Math.max(20, this.isWhole() ? (0.999 * length) / Math.max(1, most - least) : 0),
          values: (_, ticks) => ticksIn(ticks, unit, ticks.length - 1),
          size: (_, texts) => Math.max(34, 6 + 6.4 * Math.max(0, ...(texts ?? []).map(({ length }) => length))),
        },
      ],
      series: [{}, ...series],
      hooks: { draw: [() => this.decorate()] },
    };
    this.plot = new uPlot(options, [[], ...series.map(() => [])], holder);
  }

  resize(width: number, height: number): void {
    if (width > 0 && (width !== this.plot.width || height !== this.plot.height)) this.plot.setSize({ width, height });
  }

  /** Draws only if something has changed. */
  show(track: Track, span: number, marked: number): void {
    if (track === this.track && track.version === this.version && span === this.span && marked === this.marked) return;
    Object.assign(this, { track, version: track.version, span, marked });
    const withGaps = this.columns().map((column) => column.map((value) => (Number.isFinite(value) ? value : null)));
    // uPlot needs rising x, so a phase plot gives it only the corners, and its line is drawn here.
    const data = this.plan.isPhasePlot
      ? [this.xRange(), [0, 1]]
      : [track.steps.map((step) => this.timeOf(step)), ...withGaps];
    this.plot.batch(() => this.plot.setData(data as uPlot.AlignedData));
  }

  /** The row of the track that is drawn nearest to a point of the window; -1 if there is none. */
  rowAt(clientX: number, clientY: number): number {
    const { left, top } = this.plot.over.getBoundingClientRect();
    const distances = (this.track?.steps ?? []).map((_, row) => {
      const [x, y] = this.pointOf(row, 0, false);
      return Math.hypot(left + x - clientX, this.plan.isPhasePlot ? top + y - clientY : 0);
    });
    return distances.reduce((best, each, row) => (each < (distances[best] ?? Infinity) ? row : best), -1);
  }

  destroy(): void {
    this.plot.destroy();
  }

  private columns(): number[][] {
    return this.track?.columns.slice(0, this.plan.count) ?? [];
  }

  /** Counts need no ticks between whole numbers. */
  private isWhole(): boolean {
    return this.columns().every((column) => column.every(Number.isInteger));
  }

  private timeOf(step: number): number {
    return step * (this.plan.dt ?? 1);
  }

  private xRange(): [number, number] {
    if (!this.plan.isPhasePlot) return [0, this.timeOf(this.span || 1)];
    return rangeOf(this.track?.columns.slice(this.plan.count) ?? []);
  }

  private pointOf(row: number, column: number, isOnCanvas: boolean): [number, number] {
    const { steps = [], columns = [] } = this.track ?? {};
    const x = this.plan.isPhasePlot ? columns[this.plan.count][row] : this.timeOf(steps[row]);
    return [this.plot.valToPos(x, 'x', isOnCanvas), this.plot.valToPos(columns[column][row], 'y', isOnCanvas)];
  }

  private decorate(): void {
    const { track, marked, plan } = this;
    if (!track || track.steps.length === 0) return;
    const { ctx: context, bbox } = this.plot;
    const ratio = context.canvas.width / this.plot.width;
    context.save();
    context.beginPath();
    if (plan.isPhasePlot) track.steps.forEach((_, row) => context.lineTo(...this.pointOf(row, 0, true)));
    else if (marked < this.span) {
      const x = this.plot.valToPos(this.timeOf(marked), 'x', true);
      context.moveTo(x, bbox.top);
      context.lineTo(x, bbox.top + bbox.height);
    }
    context.strokeStyle = plan.isPhasePlot ? paletteColor(plan.theme, 0) : plan.theme.faintInk;
    context.lineWidth = (plan.isPhasePlot ? 1.2 : 1) * ratio;
    context.lineJoin = 'round';
    context.stroke();
    const row = track.steps.findLastIndex((step) => step <= marked);
    for (let column = 0; row >= 0 && column < plan.count; column++) {
      context.fillStyle = paletteColor(plan.theme, plan.isPhasePlot ? 1 : column);
      context.beginPath();
      context.arc(...this.pointOf(row, column, true), 3 * ratio, 0, 2 * Math.PI);
      context.fill();
    }
    context.restore();
  }
}
