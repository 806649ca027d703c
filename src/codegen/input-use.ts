// What a scenario's code asks of `Input`, so that a player knows which keys to hand over and which to offer for touch.
import { keyName } from '../aor/user-state.ts';
import type { InputUse } from '../scenario/user-interface/presentation-types.ts';

/** `Input` as `free-names.ts` writes it, with the key or the pointer if one follows directly. */
const USE = /\$\.input\b(?:\s*\.\s*(?:(pointer)\b|isDown\s*\(\s*(["'`])([^"'`\\$]+)\2\s*\)))?(\s*\.\s*isDown\b)?/g;

export function inputUseOf(code: string): InputUse {
  const uses = [...code.matchAll(USE)].map(([, pointer, , key, call]) => ({ pointer, key, call }));
  return {
    keys: [...new Set(uses.flatMap(({ key }) => (key ? [keyName(key)] : [])))],
    readsAnyKey: uses.some(({ pointer, key }) => !pointer && !key),
    readsPointer: uses.some(({ pointer, key, call }) => pointer || (!key && !call)),
  };
}
