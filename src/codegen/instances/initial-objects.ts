// The objects of the initial state. One whose values are all constants becomes a row of data, since there may be very many.
import type { SourceText } from '../../diagnostics/source.ts';
import { childrenOf, textOf, type Element } from '../../scenario/element.ts';
import { SINGLE_KINDS } from '../../scenario/language/instances.ts';
import { isExpression } from '../../scenario/language/values.ts';
import type { ObjectType } from '../../scenario/object-types.ts';
import { list, literal, type Lines } from '../lines.ts';
import type { Scope } from '../scope.ts';
import { PHYSICAL_ATTRIBUTES, type Field } from '../types/members.ts';
import type { OwnerType } from '../types/owner-type.ts';
import { isConstantFor, literalFor } from '../values/literals.ts';
import { warnIfCode } from '../values/texts.ts';
import { instances, placementRules, withSubjectiveSides, type Instance } from './instances.ts';
import { walls } from '../worlds/walls.ts';

/** What a row holds besides the values of fields. Any other attribute takes code. */
const ROW_ATTRIBUTES = ['type', 'id', 'name', 'hasRandomPosition', 'ignorePositionConstraint'];
const EVALUATION_ORDER = new Map(Object.keys(PHYSICAL_ATTRIBUTES).map((name, rank) => [name, rank]));

interface Write {
  readonly field: Field;
  readonly text: SourceText;
}

/** In the order in which code would make them. Null if the element has more to it than values for fields. */
function writesOf(element: Instance, ownerType: OwnerType): Write[] | null {
  const names = Object.keys(element.attributes).filter((name) => !ROW_ATTRIBUTES.includes(name));
  const slots = childrenOf(element, 'Slot').filter(({ children }) => children.length === 0);
  if (slots.length < element.children.length || !names.every((name) => EVALUATION_ORDER.has(name))) return null;
  names.sort((a, b) => Number(EVALUATION_ORDER.get(a)) - Number(EVALUATION_ORDER.get(b)));
  const writes = [
    ...names.map((name) => ({ field: ownerType.ownField(name), text: textOf(element, name) })),
    ...slots.map((slot) => ({
      field: ownerType.field(slot.attributes.property.trim(), true),
      text: textOf(slot, 'value'),
    })),
  ];
  return writes.every((write): write is Write => !!write.field && !!write.text) ? writes : null;
}

/** Gathers the operands of `createFromRows`. */
class Rows {
  private readonly scope: Scope;
  /** The code of each `RowLayout`, with its number. */
  private readonly layouts = new Map<string, number>();
  private rows: string[] = [];

  constructor(scope: Scope) {
    this.scope = scope;
  }

  /** False if the element needs code. */
  add(element: Instance, type: ObjectType): boolean {
    const { program } = this.scope;
    const { id, name, hasRandomPosition } = element.attributes as Element<'PhysicalObject'>['attributes'];
    if (!(SINGLE_KINDS as readonly string[]).includes(element.kind) || isExpression(id)) return false;
    const ownerType = program.ownerTypes.of(type.declared);
    const writes = writesOf(element, ownerType);
    if (!writes?.every(({ field, text }) => isConstantFor(program, field, text))) return false;
    if (name !== undefined) warnIfCode(program, 'name', textOf(element, 'name') as SourceText);
    const values = writes.map(({ field, text }) => {
      const { at, code } = literalFor(this.scope, field, text);
      return `${program.place(at)},${code}`;
    });
    const rules = program.ownerTypes.cell || hasRandomPosition ? placementRules(element) : '{}';
    const fields = writes.map(({ field }) => `"${field.field}"`).join(', ');
    const layout = `{ type: ${ownerType.typeConstant}, rules: ${rules}, fields: [${fields}] }`;
    if (!this.layouts.has(layout)) this.layouts.set(layout, this.layouts.size);
    this.rows.push([this.layouts.get(layout), program.place(element.at), literal(id), literal(name), ...values].join());
    return true;
  }

  /** The statement that makes the objects which have been added since the last call. */
  flush(): Lines {
    if (this.rows.length === 0) return [];
    const operands = ['$.lifecycle', list([...this.layouts.keys()]), literal(`[[${this.rows.join('],[')}]]`)];
    this.layouts.clear();
    this.rows = [];
    return [`${this.scope.program.use('createFromRows')}(${operands.join(', ')});`];
  }
}

/** So few objects start sooner as code, which counts where many short runs follow each other. */
const FEW = 20;

/** In the order in which they are written, whether they are data or code. */
export function initialObjects(scope: Scope, initialState: Element | undefined): Lines {
  const rows = new Rows(scope);
  const children = initialState?.children ?? [];
  const areMany = children.length > FEW;
  const making = children.flatMap((child) => {
    const code =
      child.kind === 'Walls'
        ? walls(scope.program, child)
        : instances(scope, child, 'initial', (element, type) => areMany && rows.add(element, type));
    return code.length === 0 ? [] : [...rows.flush(), ...code];
  });
  return withSubjectiveSides([...making, ...rows.flush()]);
}
