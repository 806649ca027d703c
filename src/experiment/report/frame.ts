// What plots and heat maps share: their size, and their axes.
import { markup, type Markup } from './markup.ts';
import { shortened, shortenedApart } from './numbers.ts';

/** In units of the view box, which is about as wide as a phone. */
const WIDTH = 400;
export const CHARACTER = 6.8;
const HEIGHT = 280;
const LONGEST_TICK = 12;

export interface Tick {
  /** From 0 to 1 along its axis. */
  readonly share: number;
  readonly label: string;
}

export class Frame {
  readonly left: number;
  readonly right = WIDTH - 14;
  /** Above it is a strip for the signs of what is missing. */
  readonly top = 38;
  readonly bottom = HEIGHT - 42;
  private readonly across: readonly Tick[];
  private readonly up: readonly Tick[];

  constructor(across: readonly Tick[], up: readonly Tick[]) {
    const cut = (ticks: readonly Tick[]): Tick[] => {
      const labels = ticks.map(({ label }) => label);
      const shown = labels.every((label) => /^[\u2212\d.e]+$/.test(label))
        ? labels
        : shortenedApart(labels, LONGEST_TICK);
      return ticks.map(({ share }, index) => ({ share, label: shown[index] }));
    };
    const longest = (ticks: readonly Tick[]): number => Math.max(1, ...ticks.map(({ label }) => label.length));
    const thinned = (ticks: readonly Tick[], room: number): Tick[] =>
      ticks.filter((_, index) => index % Math.ceil(ticks.length / Math.floor(room)) === 0);
    this.up = thinned(cut(up), (this.bottom - this.top) / 17);
    this.left = 10 + CHARACTER * longest(this.up);
    this.across = thinned(cut(across), (this.right - this.left) / (CHARACTER * (longest(cut(across)) + 1.5)));
  }

  x(share: number): number {
    return this.left + share * (this.right - this.left);
  }

  y(share: number): number {
    return this.bottom - share * (this.bottom - this.top);
  }

  rules(): Markup {
    const { left, right, bottom } = this;
    const level = this.up.map(({ share }) => markup`M${left} ${this.y(share)}H${right}`);
    const marks = this.across.map(({ share }) => markup`M${this.x(share)} ${bottom}v4`);
    return markup`<path class="grid" d="${level}"/><path class="axis" d="M${left} ${bottom}H${right}${marks}"/>`;
  }

  svg(description: string, acrossName: string, upName: string, content: Markup): Markup {
    const { left, bottom } = this;
    const inside = ({ share, label }: Tick): number => Math.min(this.x(share), WIDTH - (CHARACTER * label.length) / 2);
    return markup`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${description}">${content}
      <g text-anchor="end">${this.up.map(({ share, label }) => markup`<text x="${left - 6}" y="${this.y(share) + 4}">${label}</text>`)}</g>
      <g text-anchor="middle">${this.across.map((tick) => markup`<text x="${inside(tick)}" y="${bottom + 18}">${tick.label}</text>`)}</g>
      <text class="name" x="${this.x(0.5)}" y="${HEIGHT - 5}" text-anchor="middle">${shortened(acrossName, 44)}</text>
      <text class="name" x="2" y="13">${shortened(upName, 48)}</text></svg>`;
  }
}
