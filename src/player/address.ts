// The seed and the settings in the address of a page: `#seed=N&NAME=VALUE`.
import { SettingError } from '../aor/settings.ts';
import type { Setup } from './session.ts';

export function readAddress(hash: string): Setup {
  // A plus is a sign here, as in 1e+3, and not a space.
  const { seed, ...set } = Object.fromEntries(new URLSearchParams(hash.replace(/^#/, '').replaceAll('+', '%2B')));
  if (seed === undefined) return { set };
  if (!/^[+-]?\d+$/.test(seed)) throw new SettingError(`seed must be a whole number, not ${JSON.stringify(seed)}.`);
  return { seed: Number(seed), set };
}
