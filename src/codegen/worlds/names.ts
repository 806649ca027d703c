// What `Field`, `Route`, `Space.path` and `Space.nearestPoint` mean in code.
import { literal } from '../lines.ts';
import type { Program } from '../program.ts';
import type { Meaning } from '../snippets/meaning.ts';
import { declaredInSpace, hasFloor } from './floor.ts';

/** Code for the run's fields and routes, by name. Each is there only if the scenario declares one. */
export const BY_NAME = { Field: '$.shared.fields', Route: '$.shared.routes' };

/** By name, the most arguments of each function. */
export const WORLD_FUNCTIONS = {
  Field: { at: 1, gradient: 1, add: 2, set: 2 },
  Route: { distance: 1, direction: 1 },
};
const PROPERTIES = { Field: ['total', 'max'], Route: [] };

function spaceMeaning(program: Program, name: string): Meaning | null {
  if (!hasFloor(program) || (name !== 'path' && name !== 'nearestPoint')) return null;
  const made =
    name === 'path'
      ? `${program.use('createPathFinder', 'navigation')}($)`
      : `${program.use('createNearestPoint', 'navigation')}($, ${program.colliderIndex()})`;
  return { code: program.share(name, made), parts: 2 };
}

export function worldMeaning(program: Program, [name, next]: readonly string[]): Meaning | null {
  if (name === 'Space') return spaceMeaning(program, next);
  if (name !== 'Field' && name !== 'Route') return null;
  const names = declaredInSpace(program, name).map(({ attributes }) => attributes.name);
  if (names.length === 0) return null;
  if (!names.includes(next)) return { code: BY_NAME[name], parts: 1, members: names };
  const members = [...Object.keys(WORLD_FUNCTIONS[name]), ...PROPERTIES[name]];
  return { code: `${BY_NAME[name]}[${literal(next)}]`, parts: 2, members };
}
