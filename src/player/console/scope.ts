// What the free names of one line mean in one run.
import { assignVetted } from '../../aor/code/writes.ts';
import { Fault } from '../../aor/common/fault.ts';
import { fieldsOf, type Fields } from '../../aor/entities/entity.ts';
import type { Run } from '../../aor/run.ts';
import { suggest } from '../../diagnostics/suggest.ts';
import { JAVASCRIPT_GLOBALS } from '../../syntax/globals.ts';
import type { Variables } from './variables.ts';

const LIBRARY: Fields = {
  ...Object.fromEntries(JAVASCRIPT_GLOBALS.map((name) => [name, fieldsOf(globalThis)[name]])),
  Object: new Proxy(Object, { get: (_, key): unknown => (key === 'assign' ? assignVetted : Reflect.get(Object, key)) }),
};

export class LineScope {
  /** The variables that the line has read or written. */
  readonly used = new Map<string, unknown>();
  private readonly run: Run;
  private readonly variables: Variables;
  private readonly constants: Fields;

  /** `selected` is one of the `variables`. */
  constructor(run: Run, variables: Variables) {
    const log = (...values: unknown[]): void => run.sim.log(...values);
    this.run = run;
    this.variables = variables;
    const names = run.definition.names(run);
    this.constants = { ...LIBRARY, console: { log }, ...names, Math: Object.freeze({ ...(names.Math as object) }) };
  }

  get names(): string[] {
    return [...this.variables.keys(), ...Object.keys(this.constants).reverse()];
  }

  /** For a `with` statement. Only variables can be assigned: those of earlier lines, and the `declared` ones. */
  asObject(declared: readonly string[]): object {
    const set = (name: string, value: unknown): boolean => {
      if (name === 'selected' || Object.hasOwn(this.constants, name))
        throw new Fault('read-only', `${name} cannot be assigned`);
      if (!this.variables.has(name) && !declared.includes(name))
        throw this.unknown(name, `Declare it: let ${name} = ...`);
      this.used.set(name, value);
      return true;
    };
    return new Proxy(LIBRARY, {
      has: () => true,
      get: (_, name) => (typeof name === 'string' ? this.get(name) : undefined),
      set: (_, name, value) => set(String(name), value),
    });
  }

  get(name: string): unknown {
    const kept = this.variables.get(name);
    if (kept && !this.used.has(name)) this.used.set(name, kept(this.run));
    if (this.used.has(name)) return this.used.get(name);
    if (Object.hasOwn(this.constants, name)) return this.constants[name];
    throw this.unknown(name, suggest(name, this.names));
  }

  private unknown(name: string, otherwise: string | undefined): Fault {
    const { definition, population } = this.run;
    const has = (declared: readonly { name: string }[]): boolean => declared.some((each) => each.name === name);
    const meant = [
      has(definition.globals) && `Global.${name}`,
      has(definition.statistics) && `SimStatistics.${name}.value`,
      definition.objectTypeNames.includes(name) && `Sim.all('${name}')`,
      population.find(name) && `Sim.get('${name}')`,
      name in Object(this.get('selected')) && `selected.${name}`,
    ].find(Boolean);
    return new Fault('unknown-name', `There is nothing named ${name}`, { hint: meant ? `Write ${meant}.` : otherwise });
  }
}
