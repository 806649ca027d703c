// What fields, routes and walls all need of a scenario.
import { childOf, childrenOf, positionOf, type Element } from '../../scenario/element.ts';
import { BUILT_IN_OBJECT_TYPES } from '../../scenario/types.ts';
import type { Program } from '../program.ts';

export const hasFloor = ({ scenario }: Program): boolean => ['plane', 'grid'].includes(scenario.space.model.kind);

export function declaredInSpace<K extends 'Field' | 'Route'>({ scenario }: Program, kind: K): Element<K>[] {
  return childrenOf(childOf(scenario.model, 'SpaceModel'), kind);
}

/** False, with an error, unless the space is a plane or a grid. */
export function demandFloor(program: Program, element: Element): boolean {
  if (hasFloor(program)) return true;
  const hint = 'Declare a <TwoDimensional> or a <TwoDimensionalGrid> in <SpaceModel>.';
  program.refuse(element.at, 'unsupported', `<${element.kind}> needs a plane or a grid`, hint);
  return false;
}

/** False, with an error, unless each type that an attribute names has bodies. An unknown one is reported already. */
export function demandBodies(program: Program, element: Element, attribute: string): boolean {
  const names = [(element.attributes as Record<string, string | string[] | undefined>)[attribute] ?? []].flat();
  return names.every((name) => {
    if (program.kinOf(name).some(({ isPhysical }) => isPhysical)) return true;
    if (program.scenario.objectTypes.has(name) || BUILT_IN_OBJECT_TYPES.includes(name))
      program.refuse(positionOf(element, attribute), 'wrong-kind', `${name} has no body`, 'Name a physical type.');
    return false;
  });
}
