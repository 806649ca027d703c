// The colour of each cell of a grid: by the view's maps or, without any, by the cell's first telling property.
import { readProperty } from '../../aor/entities/entity.ts';
import type { Property } from '../../aor/entities/types.ts';
import type { Cell } from '../../aor/space/grid.ts';
import type { PropertyMap } from '../../scenario/user-interface/types.ts';
import type { Frame } from '../frame.ts';
import { applyMaps } from '../maps.ts';
import { blend, paletteColor, type Theme } from '../theme.ts';

/** A colour or a picture. Undefined leaves the cell its background. */
export type CellLook = string | CanvasImageSource | undefined;
export type CellColoring = (cell: Cell, frame: Frame) => CellLook;

const SHADES = 24;
/** Of the theme's palette. Bodies take its first colours, and must stand out. */
const CELL_COLOR = 2;

export function mappedColoring(maps: readonly PropertyMap[]): CellColoring {
  const looks = new Map<Cell, { fill?: string; texture?: string }>();
  // Where pictures are missing, the first stands for the plain ground.
  const ground = maps.find(({ target }) => target === 'texture')?.v[0];
  return (cell, frame) => {
    const look = looks.get(cell) ?? {};
    looks.set(cell, look);
    applyMaps(maps, cell, look);
    const { texture, fill } = look;
    return frame.picture(texture) ?? fill ?? (texture && texture !== ground ? frame.standInFor(texture) : undefined);
  };
}

/** From the paper to the full colour, over the property's bounds or else over all values seen so far. */
function shadedColoring(property: Property): CellColoring {
  let [least, most] = [property.min ?? 0, property.max ?? 0];
  const ramps = new Map<Theme, string[]>();
  const rampOf = (theme: Theme): string[] =>
    Array.from({ length: SHADES + 1 }, (_, shade) =>
      blend(theme.paper, paletteColor(theme, CELL_COLOR), (0.75 * shade) / SHADES),
    );
  return (cell, { theme }) => {
    const value = Number(readProperty(cell, property));
    if (!Number.isFinite(value)) return undefined;
    [least, most] = [Math.min(least, value), Math.max(most, value)];
    if (!ramps.has(theme)) ramps.set(theme, rampOf(theme));
    return value === least ? undefined : ramps.get(theme)?.[Math.ceil((SHADES * (value - least)) / (most - least))];
  };
}

export function defaultColoring(properties: readonly Property[]): CellColoring | null {
  const single = properties.filter(({ isList }) => !isList);
  const color = single.find(({ name, type }) => name === 'color' && type === 'String');
  if (color) return (cell) => (readProperty(cell, color) as string | null) || undefined;
  const telling = single.find(({ type, literals }) => literals ?? ['Integer', 'Float', 'Boolean'].includes(type));
  if (!telling?.literals) return telling ? shadedColoring(telling) : null;
  const { literals } = telling;
  return (cell, { theme }) => {
    const index = literals.indexOf(readProperty(cell, telling) as string);
    return index > 0 ? paletteColor(theme, CELL_COLOR + index - 1) : undefined;
  };
}
