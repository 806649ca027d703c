// `Walls` in the initial state.
import { crossesItself, type Point } from '../../math/points.ts';
import { positionOf, type Element } from '../../scenario/element.ts';
import { block, literal, type Lines } from '../lines.ts';
import type { Program } from '../program.ts';
import { demandBodies, demandFloor } from './floor.ts';
import { wallCells, wallsAlong, wallsAround, type WallShape } from './wall-shapes.ts';

type Walls = Element<'Walls'>;

const THICKNESS_IN_METRES = 0.2;
const MAX_POINTS = 10_000;
const MAX_CELLS = 1_000_000;

/** An attribute, and what is wrong with it. */
type Flaw = [attribute: string, code: string, message: string, hint?: string];

function flawOnGrid({ attributes: { points = [], file, thickness } }: Walls): Flaw | null {
  if (file !== undefined)
    return ['file', 'unsupported', 'A floor plan in WKT needs a plane', 'On a grid, give points.'];
  if (thickness !== undefined && thickness !== 1) return ['thickness', 'unsupported', 'On a grid, a wall is 1 thick'];
  if (!points.flat().every(Number.isInteger)) return ['points', 'wrong-value', 'On a grid, points are whole numbers'];
  const steps = ([x, y]: Point, [toX, toY]: Point = [x, y]): number => Math.abs(toX - x) + Math.abs(toY - y);
  const cells = points.reduce((sum, point, index) => sum + steps(point, points[index + 1]), 0);
  return cells > MAX_CELLS ? ['points', 'limit', `<Walls> may cover at most ${MAX_CELLS} cells`] : null;
}

function flawOf({ scenario }: Program, element: Walls, lines: readonly (readonly Point[])[]): Flaw | null {
  const { points, file, closed } = element.attributes;
  const source = points ? 'points' : 'file';
  if (points && file !== undefined) return ['file', 'said-twice', 'Give either points or file'];
  if (!element.xml.attributes.has(source)) return [source, 'missing-attribute', '<Walls> needs points or file'];
  if (file !== undefined && closed !== undefined) return ['closed', 'said-twice', 'The walls of a file are closed'];
  if (lines.flat().length > MAX_POINTS) return [source, 'limit', `<Walls> may have at most ${MAX_POINTS} points`];
  if (points && new Set(points.map(String)).size < 2)
    return [source, 'wrong-value', 'A wall needs two different points', 'Write points="0,0 4,0".'];
  if (!points && lines.some(crossesItself)) return [source, 'floor-plan', `A ring of ${file} crosses itself`];
  return scenario.space.model.kind === 'grid' ? flawOnGrid(element) : null;
}

/** Plans from other programs often have their origin in the middle. */
function warnIfOutside(program: Program, element: Walls, corners: readonly Point[]): void {
  const { xMax, yMax } = program.scenario.space.stated;
  const isOutside = (at: number, most: unknown): boolean => at < 0 || (typeof most === 'number' && at > most);
  const stray = corners.find(([x, y]) => isOutside(x, xMax) || isOutside(y, yMax));
  if (!stray) return;
  const hint = 'The space starts at 0,0. Move the plan, or make the space larger.';
  program.warn(positionOf(element, 'file'), 'outside', `The plan has a point outside the space: ${stray.join()}`, hint);
}

function shapesOf(program: Program, element: Walls): WallShape[] {
  const { space, floorPlans } = program.scenario;
  const { points, closed = false, thickness = THICKNESS_IN_METRES / space.model.metresPerUnit } = element.attributes;
  const areas = floorPlans.get(element)?.areas ?? [];
  const flaw = flawOf(program, element, points ? [points] : areas.flat());
  if (flaw) {
    const [attribute, ...problem] = flaw;
    program.refuse(positionOf(element, attribute), ...problem);
    return [];
  }
  if (points) return space.model.kind === 'grid' ? wallCells(points, closed) : wallsAlong(points, closed, thickness);
  warnIfOutside(program, element, areas.flat().flat());
  return wallsAround(areas, thickness);
}

export function walls(program: Program, element: Walls): Lines {
  if (!demandFloor(program, element) || !demandBodies(program, element, 'type')) return [];
  const type = program.scenario.objectTypes.get(element.attributes.type);
  if (!type) {
    const message = `${element.attributes.type} is built in, and has no instances of its own`;
    return program.refuse(positionOf(element, 'type'), 'wrong-kind', message, 'Declare a type in <EntityTypes>.');
  }
  const shapes = literal(shapesOf(program, element));
  return block('', [
    program.mark(element.at),
    ...block(`for (const $shape of ${shapes})`, [
      `const $wall = $.lifecycle.build(${program.ownerTypes.of(type.declared).typeConstant});`,
      `${program.use('shapeWall', 'navigation')}($wall, ...$shape);`,
      `$.lifecycle.admit($wall, ${program.place(element.at)});`,
    ]),
  ]);
}
