// A loop in random order jumps about in memory. Reading a batch ahead lets the processor wait for all of it at once.
import { block, member } from '../lines.ts';
import type { Program } from '../program.ts';

/** Fewer objects than this stay in the processor's first cache. */
const MANY = 500;
const BATCH = 32;
/** A turn is unlikely to need more of an object's floats. */
const MOST_FLOATS = 3;
/** The position may be boxed, and `indexSlot` may lie in the next line of the cache. */
const BODY_FIELDS = ['x', 'y', 'indexSlot'];

/**
 * Code for a number from each part that lies apart from `$object` in memory: its body, and each float, which V8 keeps in a
 * box of its own. A property is only compared, since code may have stored anything there.
 */
function partsOf({ scenario, ownerTypes }: Program, typeName: string | undefined): string[] {
  const { declared, isPhysical } = scenario.objectTypes.get(typeName ?? '') ?? {};
  const body = isPhysical ? BODY_FIELDS.map((field) => `$object.$state.${field}`) : ['$object.$birth'];
  if (!declared) return body;
  const ownerType = ownerTypes.of(declared);
  const floats = declared.properties
    .filter(
      ({ name, type, isList, isStatic }) => type === 'Float' && !isList && !isStatic && !ownerType.isBuiltIn(name),
    )
    .map(({ name }) => `+(${member('$object', ownerType.ownField(name)?.field ?? name)} === 0)`);
  return [...body, ...floats.slice(0, MOST_FLOATS)];
}

/** A statement for the start of each turn. Each loop has a function of its own, which meets only that loop's types. */
export function prefetch(program: Program, typeName: string | undefined, objects: string, turn: string): string {
  const name = `$prefetch${program.helpers.length + 1}`;
  const head = `for (let $turn = $first; $turn < $end; $turn++)`;
  const loop = block(head, ['const $object = $objects[$turn];', `$bits |= ${partsOf(program, typeName).join(' | ')};`]);
  const end = `const $end = $first + ${BATCH} < $objects.length ? $first + ${BATCH} : $objects.length;`;
  // V8 would drop reads whose result is not kept.
  const body = [end, 'let $bits = 0;', ...loop, `${name}Result = $bits;`];
  program.helpers.push([`let ${name}Result;`, ...block(`function ${name}($objects, $first)`, body)]);
  return `if (${turn} % ${BATCH} === 0 && ${objects}.length > ${MANY}) ${name}(${objects}, ${turn});`;
}
