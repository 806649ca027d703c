// The colours of whatever a scenario leaves open.
import { isDark, mix, parseColor, toCss } from '../math/color.ts';

export interface Theme {
  /** Around the space. */
  readonly canvas: string;
  /** The space itself. */
  readonly paper: string;
  readonly rule: string;
  readonly ink: string;
  readonly faintInk: string;
  /** Walls, floors and whatever else never moves. */
  readonly fixture: string;
  readonly flash: string;
  readonly palette: readonly string[];
}

export const LIGHT: Theme = {
  canvas: '#eef1f5',
  paper: '#ffffff',
  rule: '#d5dbe4',
  ink: '#1b2330',
  faintInk: '#5d6878',
  fixture: '#8894a7',
  flash: '#f59e0b',
  palette: ['#2f7de1', '#ec6a3a', '#1fa37a', '#9160dc', '#dfa312', '#dc4f8f', '#17a2bd', '#7c9a25'],
};

export const DARK: Theme = {
  canvas: '#0d1117',
  paper: '#171d27',
  rule: '#2c3544',
  ink: '#e6ebf2',
  faintInk: '#97a3b6',
  fixture: '#5e6b80',
  flash: '#ffd166',
  palette: ['#5ba3f7', '#ff8a5c', '#3fcf9f', '#b48bf5', '#f2c245', '#f576ad', '#41c7e0', '#a5c748'],
};

export function paletteColor(theme: Theme, index: number): string {
  return theme.palette[index % theme.palette.length];
}

/** A colour that cannot be read counts as `from`. */
export function blend(from: string, to: string, share: number): string {
  const [start, end] = [parseColor(from), parseColor(to)];
  return start && end ? toCss(mix(start, end, share)) : from;
}

/** The colour in which text can be read on `background`. */
export function inkOn(background: string): string {
  const rgb = parseColor(background);
  return rgb && isDark(rgb) ? DARK.ink : LIGHT.ink;
}
