// Whether and how an agent type perceives.
import type { Senses } from '../../aor/entities/types.ts';
import type { Position } from '../../diagnostics/source.ts';
import type { ObjectType } from '../../scenario/object-types.ts';
import type { Program } from '../program.ts';

export function sensesOf({ scenario }: Program, type: ObjectType): Senses | null {
  const { autoPerception = !scenario.hasVersion, perceives, occlusion, collidesWith } = type.stated;
  if (!type.isAgent || !type.isPhysical || !autoPerception) return null;
  const isPerceived = ({ lineage }: ObjectType): boolean => lineage.some((name) => perceives?.includes(name));
  return {
    perceives: perceives ? [...scenario.objectTypes.values()].map(isPerceived) : null,
    occlusion: occlusion ?? false,
    collidesWithPerceived: collidesWith === 'perceived',
  };
}

/** Whether the type or one of its subtypes perceives bodies. */
export function canPerceive(program: Program, type: ObjectType): boolean {
  return program.kinOf(type.name).some((each) => sensesOf(program, each));
}

/** For a perception radius that is stated at `at`. */
export function warnIfBlind(program: Program, type: ObjectType, at: Position): void {
  if (type.stated.autoPerception === false || canPerceive(program, type)) return;
  program.warn(
    at,
    'no-effect',
    `${type.name} has a perception radius, but perceives nothing`,
    'Give the type autoPerception="true".',
  );
}
