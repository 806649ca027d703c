// Methods of generated classes. Java tells methods of one name apart by their parameters; we go by their number.
import { block, key, member, type Lines } from '../lines.ts';

export interface Overload {
  readonly name: string;
  readonly parameters: readonly string[];
  readonly body: Lines;
  readonly isStatic?: boolean;
}

/** Statements that run an overload on what `$arguments` holds, and then return. */
export function inline({ parameters, body }: Overload): Lines {
  // Old JavaScript may declare a parameter again with `var`, which `let` would forbid.
  const binding = parameters.length > 0 ? [`var [${parameters.join(', ')}] = $arguments;`] : [];
  return [...binding, ...body, 'return;'];
}

/** The same for the overload which takes as many arguments as there are, if any does. */
export function dispatch(overloads: readonly Overload[]): Lines {
  return overloads.flatMap((each) => block(`if ($arguments.length === ${each.parameters.length})`, inline(each)));
}

/** `inheritsOther` says whether a supertype may have a method of that name with another number of parameters. */
export function methods(
  overloads: readonly Overload[],
  inheritsOther: (name: string, arity: number) => boolean,
): Lines {
  const names = [...new Set(overloads.map(({ name }) => name))];
  return names.flatMap((name) => {
    const group = overloads.filter((overload) => overload.name === name);
    const [{ parameters, body, isStatic }] = group;
    const head = `${isStatic ? 'static ' : ''}${key(name)}`;
    if (group.length === 1 && !inheritsOther(name, parameters.length))
      return block(`${head}(${parameters.join(', ')})`, body);
    return block(`${head}(...$arguments)`, [...dispatch(group), `return ${member('super', name)}(...$arguments);`]);
  });
}
