// Colours as scenarios write them, and the little arithmetic that views do with them.
import CSS_COLORS from 'color-name';

/** Each from 0 to 255. */
export type Rgb = readonly [red: number, green: number, blue: number];

/** AORSL has two names that CSS lacks. */
export const NAMED_COLORS: ReadonlyMap<string, Rgb> = new Map<string, Rgb>([
  ...Object.entries(CSS_COLORS),
  ['navi', CSS_COLORS.navy],
  ['lightred', [255, 128, 128]],
]);

const CHANNELS = /^(?:rgb\(\s*)?(\d+)[\s,]+(\d+)[\s,]+(\d+)(?:\s*\))?$/;
const HEX = /^#([\da-f]{3}|[\da-f]{6})$/;

/** Reads a name, `r g b`, `rgb(r,g,b)`, `#rgb` or `#rrggbb`; null for anything else. */
export function parseColor(text: string): Rgb | null {
  const word = text.trim().toLowerCase();
  const digits = HEX.exec(word)?.[1];
  const hexChannels = digits?.length === 3 ? [...digits].map((digit) => digit + digit) : digits?.match(/../g);
  const channels = hexChannels?.map((pair) => parseInt(pair, 16)) ?? CHANNELS.exec(word)?.slice(1).map(Number);
  if (!channels) return NAMED_COLORS.get(word) ?? null;
  return channels.every((channel) => channel <= 255) ? [channels[0], channels[1], channels[2]] : null;
}

export function toCss(color: Rgb): string {
  const byte = (channel: number): number => Math.min(255, Math.max(0, Math.round(channel)));
  return `#${color.map((channel) => byte(channel).toString(16).padStart(2, '0')).join('')}`;
}

/** The colour a `share` of the way from one to the other. */
export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const between = (index: number): number => from[index] + (to[index] - from[index]) * share;
  return [between(0), between(1), between(2)];
}

/** Whether white reads better on it than black, by the luma of ITU-R BT.601. */
export function isDark([red, green, blue]: Rgb): boolean {
  return 0.299 * red + 0.587 * green + 0.114 * blue < 128;
}
