// The files that `Walls` name: walkable areas in WKT.
import wellknown from 'wellknown';
import type { Report } from '../diagnostics/report.ts';
import { SourceFile } from '../diagnostics/source.ts';
import type { Point } from '../math/points.ts';
import { childOf, childrenOf, positionOf, type Element } from './element.ts';
import type { NamedFiles } from './named-files.ts';

/** Its outer ring, then its holes. No ring repeats its first point. */
export type WalkableArea = readonly (readonly Point[])[];

export interface FloorPlan {
  readonly source: SourceFile;
  readonly areas: readonly WalkableArea[];
}

const MAX_BYTES = 4 * 1024 * 1024;
const WKT_HINT = 'Write, for example, POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0), (4 4, 6 4, 6 6, 4 6, 4 4)).';

function ringOf(positions: unknown): Point[] {
  const isPoint = (each: unknown): boolean => Array.isArray(each) && each.length > 1 && each.every(Number.isFinite);
  if (!Array.isArray(positions) || !positions.every(isPoint)) throw new Error('a ring is not a list of points');
  const ring = (positions as number[][]).map(([x, y]): Point => [x, y]);
  if (ring.length < 4 || String(ring[0]) !== String(ring.at(-1)))
    throw new Error('a ring needs three points, and then its first again');
  return ring.slice(0, -1);
}

function areasOf(geometry: wellknown.GeoJSONGeometryOrNull): WalkableArea[] {
  switch (geometry?.type) {
    case 'Polygon':
      return [geometry.coordinates.map(ringOf)];
    case 'MultiPolygon':
      return geometry.coordinates.map((rings) => rings.map(ringOf));
    case 'GeometryCollection':
      return geometry.geometries.flatMap(areasOf);
    default:
      throw new Error(geometry ? `it has a ${geometry.type}, which is no area` : 'it is not an area in WKT');
  }
}

/** The parser takes white space only in some places, and passes over whatever it does not understand at the end. */
export function parseAreas(text: string): WalkableArea[] {
  const plain = text
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/ ?([(),]) ?/g, '$1')
    .replace(/(POLYGON|COLLECTION) Z\b/gi, '$1');
  let geometry: wellknown.GeoJSONGeometryOrNull;
  try {
    geometry = wellknown.parse(plain);
  } catch {
    geometry = null;
  }
  const areas = areasOf(geometry);
  const count = (pattern: RegExp): number => plain.match(pattern)?.length ?? 0;
  const isWhole = count(/\([-+.\d]/g) === areas.flat().length && count(/\(/g) === count(/\)/g) && plain.endsWith(')');
  if (!isWhole || areas.length === 0) throw new Error('it is not one whole geometry in WKT');
  return areas;
}

export function readFloorPlans(root: Element, files: NamedFiles, report: Report): Map<Element, FloorPlan> {
  const plans = new Map<Element, FloorPlan>();
  for (const element of childrenOf(childOf(root, 'InitialState'), 'Walls')) {
    const { file } = element.attributes;
    let source: SourceFile | undefined;
    try {
      const found = file === undefined ? null : files.read(file, positionOf(element, 'file'));
      if (!found) continue;
      if (found.bytes.length > MAX_BYTES) throw new Error('a floor plan may have at most 4 MB');
      source = new SourceFile(found.name, new TextDecoder().decode(found.bytes));
      files.note(source.name, source.text);
      plans.set(element, { source, areas: parseAreas(source.text) });
    } catch (error) {
      const message = `${file} cannot be read: ${(error as Error).message}`;
      report.error(positionOf(element, 'file'), { code: 'floor-plan', message, hint: source && WKT_HINT });
    }
  }
  return plans;
}
