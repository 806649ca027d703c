// The global variables as a user of the library sees them: a misspelt name or a wrong value is refused.
import { suggest } from '../../diagnostics/suggest.ts';
import { SettingError } from '../common/fault.ts';
import type { Fields } from '../entities/entity.ts';
import type { Property } from '../entities/types.ts';
import { fitted } from './writes.ts';

function vetted(variable: Property, value: unknown): unknown {
  try {
    return fitted(variable, value);
  } catch (error) {
    throw new SettingError(`${(error as Error).message}.`);
  }
}

export function liveGlobals(globals: Fields, declared: readonly Property[]): Fields {
  const live: Fields = {};
  for (const variable of declared) {
    const { name, field = name } = variable;
    const set = (value: unknown): void => void (globals[field] = vetted(variable, value));
    Object.defineProperty(live, name, { enumerable: true, get: () => globals[field], set });
  }
  return new Proxy(live, {
    set(target, key: string, value) {
      if (Object.hasOwn(target, key)) return Reflect.set(target, key, value);
      throw new SettingError(`There is no global variable ${key}. ${suggest(key, Object.keys(live)) ?? ''}`.trim());
    },
  });
}
