// The properties that loops over neighbours read. The space keeps a column of each, and is told of every write.
import type { Program } from '../program.ts';
import type { OwnerType } from './owner-type.ts';

export function hasColumn(program: Program, ownerType: OwnerType, name: string): boolean {
  if (ownerType.base !== 'PhysicalObject' || !program.columns.includes(name) || ownerType.isBuiltIn(name)) return false;
  const isStatic = ownerType.lineage().some(({ declared }) => declared?.property(name)?.isStatic);
  return ownerType.declared?.property(name) !== undefined && !isStatic && ownerType.ownField(name)?.field === name;
}

/** Whether that holds for every body that a search for this type can find. */
export function hasColumnIn(program: Program, typeName: string, name: string): boolean {
  const bodies = program.kinOf(typeName).filter(({ isPhysical }) => isPhysical);
  return bodies.length > 0 && bodies.every(({ declared }) => hasColumn(program, program.ownerTypes.of(declared), name));
}
