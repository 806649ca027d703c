// The seed and the settings in the address of a page: `#seed=N&NAME=VALUE`.
import { SettingError } from '../../aor/common/fault.ts';
import type { Setup } from '../session.ts';

/** The name, in an address, of a variable that is itself called `seed`. */
const SEED_VARIABLE = 'set.seed';

export function readAddress(hash: string): Setup {
  // A plus is a sign here, as in 1e+3, and not a space.
  const pairs = new URLSearchParams(hash.replace(/^#/, '').replaceAll('+', '%2B'));
  const { seed, [SEED_VARIABLE]: variable, ...set } = Object.fromEntries(pairs);
  if (variable !== undefined) set.seed = variable;
  if (seed === undefined) return { set };
  if (!/^[+-]?\d+$/.test(seed)) throw new SettingError(`seed must be a whole number, not ${JSON.stringify(seed)}.`);
  return { seed: Number(seed), set };
}

export function writeAddress({ seed, set = {} }: Setup): string {
  const settings = Object.entries(set).map(([name, value]) => [name === 'seed' ? SEED_VARIABLE : name, value]);
  const pairs = [...(seed === undefined ? [] : [['seed', seed]]), ...settings];
  return `#${pairs.map((pair) => pair.map(encodeURIComponent).join('=')).join('&')}`;
}
