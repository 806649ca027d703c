// What the expression of a force or a rate depends on, which decides how often it is evaluated within a step.
import type { Reads } from '../aor/definition.ts';
import type { Holder } from './holder.ts';

/** A number, or a name with its members and whether a call or an index follows. */
const TERMS = /\d[\d.]*(?:e[+-]?\d+)?|\.\d+|([\p{L}_$][\p{L}\d_$]*(?:\s*\.\s*[\p{L}_$][\p{L}\d_$]*)*)(\s*[([])?/giu;
const MOTION = ['x', 'y', 'vx', 'vy', 'rotZ', 'omegaZ', 'speed', 'kineticEnergy'];
const ORDER: readonly Reads[] = ['settings', 'time', 'motion', 'anything'];

export const widestOf = (all: readonly Reads[]): Reads =>
  ORDER[Math.max(0, ...all.map((reads) => ORDER.indexOf(reads)))];

function readsOfTerm(names: readonly string[], isApplied: boolean, subject: string, holder: Holder | undefined): Reads {
  const [first, member] = names;
  if (names.length === 1) return ['true', 'false', 'Infinity'].includes(first) ? 'settings' : 'anything';
  if (first === 'Math' && member !== 'random') return 'settings';
  if (names.length > 2 || isApplied) return 'anything';
  if (first === 'Global') return 'settings';
  if (first === 'Sim' && member === 'time') return 'time';
  if (first !== subject) return 'anything';
  return MOTION.includes(member) ? 'motion' : holder?.ownField(member) ? 'settings' : 'anything';
}

/** `subject` is the name by which it knows its object. Whatever is not recognised may read anything. */
export function readsOf(expression: string, subject: string, holder: Holder | undefined): Reads {
  const terms = [...expression.matchAll(TERMS)].filter(([, chain]) => chain !== undefined);
  return widestOf(terms.map(([, chain, bracket]) => readsOfTerm(chain.split(/\s*\.\s*/), !!bracket, subject, holder)));
}
