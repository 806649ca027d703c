// What a scenario's code asks of `Input`, so that a player knows which keys to hand over and which to offer for touch.
import { keyName } from '../aor/input/user-state.ts';
import type { InputUse } from '../scenario/user-interface/presentation-types.ts';
import type { Effects } from './effects.ts';

export function inputUseOf(effects: Effects): InputUse {
  const uses = effects.of('Input');
  return {
    keys: [...new Set(uses.flatMap(({ argument }) => (argument ? [keyName(argument)] : [])))],
    readsAnyKey: uses.some(({ member, argument }) => member !== 'pointer' && !argument),
    readsPointer: uses.some(({ member }) => member !== 'isDown'),
  };
}
