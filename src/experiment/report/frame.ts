// What plots and heat maps share: their size, and their axes.
import { markup, type Markup } from './markup.ts';
import { shortened, shortenedApart } from './numbers.ts';

/** In units of the view box, which is about as wide as a phone. */
const LEAST_WIDTH = 400;
const RIGHT_MARGIN = 14;
/** Above it is a strip for the signs of what is missing. */
const TOP = 38;
const LEAST_HEIGHT = 200;
/** From one label to the next, where they stand above each other or are slanted. */
const PITCH = 17;
/** The sine and cosine of the 45° by which labels are slanted. */
const SLANT = Math.SQRT1_2;
const LONGEST_TICK = 12;

export interface Tick {
  /** From 0 to 1 along its axis. */
  readonly share: number;
  readonly label: string;
  /** Of a value from a list, which a reader cannot tell from its neighbours if its label is left out. */
  readonly isListed?: boolean;
}

/** The reader's font is unknown, so this is as in a wide one, such as DejaVu Sans. */
function widthOfCharacter(character: string): number {
  if (/[.,:fijlrt -]/.test(character)) return 5;
  if (/[\d_a-kn-vx-z]/.test(character)) return 7.7;
  return /[A-LN-VX-Z]/.test(character) ? 9.5 : 12;
}

const widthOf = (label: string): number => [...label].reduce((sum, each) => sum + widthOfCharacter(each), 0);
const widest = (ticks: readonly Tick[]): number => Math.max(0, ...ticks.map(({ label }) => widthOf(label)));
const areListed = (ticks: readonly Tick[]): boolean => ticks.some(({ isListed }) => isListed);

/** Numbers stay whole. */
function cut(ticks: readonly Tick[]): readonly Tick[] {
  const labels = ticks.map(({ label }) => label);
  if (labels.every((label) => /^[\u2212\d.e]+$/.test(label))) return ticks;
  return shortenedApart(labels, LONGEST_TICK).map((label, index) => ({ ...ticks[index], label }));
}

function thinned(ticks: readonly Tick[], room: number): Tick[] {
  return ticks.filter((_, index) => index % Math.ceil(ticks.length / Math.max(1, Math.floor(room))) === 0);
}

export class Frame {
  readonly left: number;
  readonly right: number;
  readonly top = TOP;
  readonly bottom: number;
  private readonly width: number;
  private readonly across: readonly Tick[];
  private readonly up: readonly Tick[];
  private readonly isSlanted: boolean;

  constructor(across: readonly Tick[], up: readonly Tick[]) {
    const height = Math.max(LEAST_HEIGHT, areListed(up) ? PITCH * up.length : 0);
    this.bottom = TOP + height;
    this.up = thinned(cut(up), height / PITCH);
    const [below, beside] = [cut(across), 10 + widest(this.up)];
    const levelRoom = (LEAST_WIDTH - RIGHT_MARGIN - beside) / (widest(below) + 6);
    this.isSlanted = areListed(below) && levelRoom < below.length;
    // A slanted label reaches to the left of its tick.
    this.left = Math.max(beside, this.isSlanted ? SLANT * widest(below) : 0);
    this.width = Math.max(LEAST_WIDTH, this.isSlanted ? Math.ceil(this.left + PITCH * below.length + RIGHT_MARGIN) : 0);
    this.right = this.width - RIGHT_MARGIN;
    this.across = this.isSlanted ? below : thinned(below, levelRoom);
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
    const height = Math.ceil(this.bottom + 30 + Math.max(12, this.isSlanted ? SLANT * widest(this.across) : 0));
    // A wide picture scrolls, since its labels could not be read if it shrank.
    return markup`<div class="picture"><svg viewBox="0 0 ${this.width} ${height}" style="width:${(100 * this.width) / LEAST_WIDTH}%" role="img" aria-label="${description}">${content}
      <g text-anchor="end">${this.up.map(({ share, label }) => markup`<text x="${this.left - 6}" y="${this.y(share) + 4}">${label}</text>`)}</g>
      <g text-anchor="${this.isSlanted ? 'end' : 'middle'}">${this.across.map((tick) => this.labelBelow(tick))}</g>
      <text class="name" x="${this.x(0.5)}" y="${height - 5}" text-anchor="middle">${shortened(acrossName, 44)}</text>
      <text class="name" x="2" y="13">${shortened(upName, 48)}</text></svg></div>`;
  }

  private labelBelow({ share, label }: Tick): Markup {
    const [x, half] = [this.x(share), widthOf(label) / 2];
    if (this.isSlanted)
      return markup`<text transform="translate(${x + 4} ${this.bottom + 13}) rotate(-45)">${label}</text>`;
    return markup`<text x="${Math.max(half, Math.min(x, this.width - half))}" y="${this.bottom + 18}">${label}</text>`;
  }
}
