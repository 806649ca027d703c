// The members of all types by name, for code that uses an object whose type the compiler does not know.
import type { Declaration } from '../../aor/code/writes.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import type { OwnerType } from './owner-type.ts';
import type { Field } from './members.ts';

export class MemberIndex {
  private readonly ownerTypes: readonly OwnerType[];
  private readonly enumerations: Scenario['enumerations'];
  private readonly functions: ReadonlySet<string>;
  private readonly declarations = new Map<string, Declaration[]>();

  constructor(ownerTypes: readonly OwnerType[], enumerations: Scenario['enumerations']) {
    this.ownerTypes = ownerTypes;
    this.enumerations = enumerations;
    this.functions = new Set(ownerTypes.flatMap((ownerType) => ownerType.members('functions')));
  }

  isFunction(name: string): boolean {
    return this.functions.has(name);
  }

  /** Undefined if nothing has a function of that name. */
  mostArguments(name: string, ownerTypes = this.ownerTypes): number | undefined {
    const counts = this.isFunction(name) ? ownerTypes.flatMap((ownerType) => ownerType.arities(name)) : [];
    return counts.length > 0 ? Math.max(...counts) : undefined;
  }

  /** The declared properties of that name. Built-in ones check what is written to them by themselves. */
  declarationsOf(name: string): readonly Declaration[] {
    let found = this.declarations.get(name);
    if (found === undefined) {
      found = this.ownerTypes.flatMap((ownerType) => this.declarationOf(ownerType.ownField(name), name) ?? []);
      this.declarations.set(name, found);
    }
    return found;
  }

  declarationOf(field: Field | undefined, name = field?.name): Declaration | undefined {
    if (!field || field.valueType || field.name !== name) return undefined;
    return { ...field, literals: this.enumerations.get(field.type) };
  }
}
