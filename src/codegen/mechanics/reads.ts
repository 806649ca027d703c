// What the expression of a force or a rate depends on, which decides how often it is evaluated within a step.
import type { Effects } from '../../analysis/effects.ts';
import type { Use } from '../../analysis/uses.ts';
import type { Reads } from '../../rates/rate-system.ts';
import type { OwnerType } from '../types/owner-type.ts';

const MOTION = ['x', 'y', 'vx', 'vy', 'rotZ', 'omegaZ', 'speed', 'kineticEnergy'];
const ORDER: readonly Reads[] = ['settings', 'time', 'motion', 'anything'];

function readsOfUse({ kind, owner, member }: Use, subject: string, ownerType: OwnerType | undefined): Reads {
  // What is done with a value that has been handed on is a use of its own.
  if (kind === 'name') return 'settings';
  if (member === null) return 'anything';
  if (owner === 'Math' && member !== 'random') return 'settings';
  if (kind !== 'read') return 'anything';
  if (owner === 'Global' || owner === 'SimParameter') return 'settings';
  if (owner === 'Sim') return member === 'time' ? 'time' : 'settings';
  if (owner !== subject) return 'anything';
  return MOTION.includes(member) ? 'motion' : ownerType?.ownField(member) ? 'settings' : 'anything';
}

/** `subject` is the name by which the code knows its object, which `ownerType` describes. */
export function readsOf({ uses }: Effects, subject: string, ownerType: OwnerType | undefined): Reads {
  return ORDER[uses.reduce((widest, use) => Math.max(widest, ORDER.indexOf(readsOfUse(use, subject, ownerType))), 0)];
}
