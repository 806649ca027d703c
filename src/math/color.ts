// Colours as scenarios write them, and the little arithmetic that views do with them.
import {
  colorsNamed,
  converter,
  modeHsl,
  modeHwb,
  modeLab,
  modeLch,
  modeOklab,
  modeOklch,
  modeP3,
  modeRgb,
  parse,
  useMode,
} from 'culori/fn';

/** Each from 0 to 255. */
export type Rgb = readonly [red: number, green: number, blue: number];

for (const mode of [modeRgb, modeHsl, modeHwb, modeLab, modeLch, modeOklab, modeOklch, modeP3]) useMode(mode);
const toRgb = converter('rgb');

/** AORSL has two names that CSS lacks. */
const AORSL_NAMES = new Map(Object.entries({ navi: 'navy', lightred: '#ff8080' }));
export const COLOR_NAMES: readonly string[] = [...Object.keys(colorsNamed), ...AORSL_NAMES.keys()];

/** AORSL's own notation. */
const CHANNELS = /^(\d+)[\s,]+(\d+)[\s,]+(\d+)$/;
/** culori takes hexadecimal digits without their `#`, which CSS does not. */
const BARE_DIGITS = /^[\da-f]+$/;

/** Reads a colour of CSS, without its opacity, or `r g b`; null for anything else. */
export function parseColor(text: string): Rgb | null {
  const word = text.trim().toLowerCase();
  const channels = CHANNELS.exec(word)?.slice(1).map(Number);
  if (channels) return channels.every((channel) => channel <= 255) ? [channels[0], channels[1], channels[2]] : null;
  const color = BARE_DIGITS.test(word) || word in Object.prototype ? undefined : parse(AORSL_NAMES.get(word) ?? word);
  const rgb = color && toRgb(color);
  const byte = (share = 0): number => Math.round(255 * Math.min(1, Math.max(0, share)));
  return rgb ? [byte(rgb.r), byte(rgb.g), byte(rgb.b)] : null;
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
