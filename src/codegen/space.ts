// The space as the kernel takes it, and the module that moves bodies in it.
import { positionOf } from '../scenario/element.ts';
import { forceLaws } from './forces.ts';
import { block, entries, list, literal, type Lines } from './lines.ts';
import type { Program } from './program.ts';
import { propertiesOf } from './properties.ts';
import { Scope } from './scope.ts';
import { sensesOf } from './senses.ts';
import { placed } from './snippets/index.ts';
import { numberIn } from './values.ts';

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
  const { cell } = program.holders;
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
      cellProperties: cell ? literal(propertiesOf(program, cell)) : '[]',
      buildCell: cell !== null && `($, $x, $y) => new ${cell.className}($, $x, $y)`,
    }),
  );
}

function planeFactory(program: Program, laws: ReturnType<typeof forceLaws>): string {
  const create = program.use('createPhysics2D', 'physics2d');
  if (program.scenario.space.model.engine === 'p2')
    return `($) => ${create}($, ${list(laws)}, ${program.use('StockWorld', 'stock')})`;
  return laws.length > 0 ? `($) => ${create}($, ${list(laws)})` : create;
}

/** Absent where nothing moves, collides or perceives by itself. */
export function physicsFactory(program: Program): string | undefined {
  const { space, objectTypes } = program.scenario;
  const { kind, autoKinematics, autoCollisionDetection, autoCollisionHandling } = space.model;
  const perceiver = [...objectTypes.values()].find((type) => sensesOf(program, type));
  const laws = forceLaws(program);
  const isNeeded = autoKinematics || autoCollisionDetection || autoCollisionHandling || perceiver !== undefined;
  if (laws.length > 0 || (isNeeded && kind === 'plane')) return planeFactory(program, laws);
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
