// The properties by which code counts neighbours. The space keeps a copy of each in a compact table, since reading
// them from the objects themselves means a wait for memory at every neighbour.
import type { Holder } from './holder.ts';
import type { Program } from './program.ts';

/** Whether writes to this property are told to the space. */
export function isMirrored(program: Program, holder: Holder, name: string): boolean {
  if (holder.base !== 'PhysicalObject' || !program.comparedInSearches.has(name) || holder.isBuiltIn(name)) return false;
  const isStatic = holder.lineage().some(({ declared }) => declared?.property(name)?.isStatic);
  return holder.declared?.property(name) !== undefined && !isStatic && holder.ownField(name)?.field === name;
}

/** Whether that holds for every body that a search for this type can find. */
export function isMirroredIn(program: Program, typeName: string, name: string): boolean {
  const bodies = program.kinOf(typeName).filter(({ isPhysical }) => isPhysical);
  return bodies.every(({ declared }) => isMirrored(program, program.holders.of(declared), name));
}
