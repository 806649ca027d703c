// What `Sim.create` is compiled to where the names of the properties can be seen. Stores by name, in a function that
// meets one type, are several times faster than a loop over the names that all calls share.
import { CREATION_OPTIONS } from '../../aor/code/script-api.ts';
import type { KnownValue } from '../../syntax/value-types.ts';
import { block } from '../lines.ts';
import type { Program } from '../program.ts';
import { vetted } from '../values/vetting.ts';

/** Returns the name of a function of the run and the arguments of `Sim.create`. `typeName` is given if it is constant. */
export function creator(program: Program, typeName: unknown, given: ReadonlyMap<string, KnownValue>): string {
  const names = [...given.keys()];
  const valueOf = (name: string): string =>
    vetted(program, '$new', name, { code: `$given.${name}`, known: given.get(name) });
  const { declared, isPhysical } = program.scenario.objectTypes.get(typeName as string) ?? {};
  const type = declared ? program.ownerTypes.of(declared).typeConstant : '$.population.typeNamed($typeName)';
  const rules = names.includes('hasRandomPosition') ? ', { isRandom: $given.hasRandomPosition === true }' : '';
  // Nothing knows of the body yet, so nothing has to be told where it is put. Its bounds hold once it is admitted.
  const assignment = (name: string): string =>
    isPhysical && (name === 'x' || name === 'y')
      ? `$new.$state.${name} = ${program.use('finite')}($given.${name}, "${name}");`
      : `$new.${name} = ${valueOf(name)};`;
  const body = [
    `const $type = ${type};`,
    `const $new = $.lifecycle.build($type${names.includes('id') ? ', $given.id' : ''});`,
    ...names.filter((name) => !CREATION_OPTIONS.includes(name)).map(assignment),
    `return $.lifecycle.admit($new, $type.place${rules}) ? $new : null;`,
  ];
  const name = `$create${program.helpers.length + 1}`;
  program.helpers.push(block(`function ${name}($, $typeName, $given)`, body));
  return name;
}
