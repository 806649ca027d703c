// The space as the kernel takes it, and the module that moves bodies in it.
import { positionOf } from '../scenario/element.ts';
import { block, entries, list, literal, type Lines } from './lines.ts';
import { hasMotion } from './mechanics/bodies.ts';
import { forceLaws } from './mechanics/forces.ts';
import { driveOf } from './mechanics/robots.ts';
import type { Program } from './program.ts';
import { Scope } from './scope.ts';
import { placed } from './snippets/index.ts';
import { propertiesOf } from './types/properties.ts';
import { sensesOf } from './types/senses.ts';
import { numberIn } from './values/values.ts';

/** A function of the run that gives attributes of the space element, each with its default. */
function evaluation(
  program: Program,
  defaults: Readonly<Record<string, number>>,
  result: (values: string[]) => string,
): Lines {
  const { element } = program.scenario.space;
  const scope = new Scope(program, { at: (element ?? program.scenario.root).at });
  const values = Object.entries(defaults).map(([attribute, fallback]) => {
    const value = element && numberIn(scope, element, attribute);
    return value ? placed(scope, value) : String(fallback);
  });
  const code = result(values);
  return code.includes('$at') ? block('($) =>', scope.body([`return ${code};`])) : [`() => ${code}`];
}

export function spaceDefinition(program: Program): Lines {
  const { element, model, stated } = program.scenario.space;
  const { cell } = program.ownerTypes;
  const isLateral = element?.kind === 'TwoDimensional_LateralView';
  const sizes = { xMax: 0, yMax: element ? (stated.multiplicity ?? 1) : 0, zMax: 0 };
  const checked = ([gravity]: string[]): string =>
    gravity.includes('$at') ? `${program.use('finite')}(${gravity}, "gravity")` : gravity;
  const occupancy = stated.gridCellMaxOccupancy ?? -1;
  return block(
    '',
    entries({
      model: literal(model),
      place: String(program.place((element ?? program.scenario.root).at)),
      isLateral: String(isLateral),
      isDiscrete: String(element?.kind.endsWith('Grid') === true),
      size: evaluation(program, sizes, (values) => `[${values.join(', ')}]`),
      gravity: evaluation(program, { gravity: isLateral || model.kind === 'volume' ? 9.81 : 0 }, checked),
      maxOccupancy: literal(occupancy < 0 ? Infinity : occupancy),
      columnFields: program.columns.length > 0 && literal(program.columns.map((name) => `${name}$value`)),
      cellProperties: cell ? literal(propertiesOf(program, cell)) : '[]',
      buildCell: cell !== null && `($, $x, $y) => new ${cell.className}($, $x, $y)`,
    }),
  );
}

function planeFactory(program: Program, laws: readonly string[], rates: string | undefined): string {
  const engine = program.scenario.space.model.engine === 'p2' && program.use('StockWorld', 'stock');
  const hasDrives = [...program.scenario.objectTypes.values()].some(driveOf) && 'true';
  const options = block(
    '',
    entries({ laws: laws.length > 0 && program.share('laws', list(laws)), rates, hasDrives, engine }),
  ).join('\n');
  return `($) => ${program.use('createPhysics2D', 'physics2d')}($, ${options})`;
}

/** After `physicsFactory`, which shares the laws. */
export function energyFunction(program: Program): string | undefined {
  const laws = program.shared.has('laws') ? '$.shared.laws' : '[]';
  return hasMotion(program) ? `($) => ${program.use('energyOf', 'physics2d')}($, ${laws})` : undefined;
}

/** Absent where a random position may be any. */
export function freePlacesFactory(program: Program): string | undefined {
  const { space, hasVersion } = program.scenario;
  if (hasVersion || !space.model.autoCollisionHandling) return undefined;
  if (space.model.kind === 'lanes') return `($) => new ${program.use('LaneFreePlaces', 'kinematics')}($)`;
  return `($) => new ${program.use('PlaneFreePlaces', 'physics2d')}($, ${program.colliderIndex()})`;
}

/** Absent where nothing moves, collides or perceives by itself. `rates` is code for those that it solves. */
export function physicsFactory(program: Program, rates: string | undefined): string | undefined {
  const { space, objectTypes } = program.scenario;
  const { kind, autoKinematics, autoCollisionDetection, autoCollisionHandling } = space.model;
  const perceiver = [...objectTypes.values()].find((type) => sensesOf(program, type));
  const laws = forceLaws(program);
  const isNeeded = autoKinematics || autoCollisionDetection || autoCollisionHandling || perceiver !== undefined;
  if (laws.length > 0 || (isNeeded && kind === 'plane')) return planeFactory(program, laws, rates);
  if (space.element && space.stated.engine !== undefined)
    program.warn(
      positionOf(space.element, 'engine'),
      'no-effect',
      'engine has no effect without physics or perception',
    );
  if (!isNeeded) return undefined;
  if (kind === 'lanes') return program.use('createLanePhysics', 'kinematics');
  if (space.element?.kind === 'TwoDimensionalGrid') return program.use('createGridPhysics', 'kinematics');
  if (perceiver?.stated.autoPerception) {
    const reason = kind === 'none' ? 'there is no space' : 'there is no perception in this kind of space';
    program.warn(perceiver.declared.element.at, 'no-effect', `${perceiver.name} perceives nothing: ${reason}`);
  }
  return undefined;
}
