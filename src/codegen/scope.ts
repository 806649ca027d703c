// The variables that code can see at one point of one generated function.
import type { Position } from '../diagnostics/source.ts';
import { suggest } from '../diagnostics/suggest.ts';
import { positionOf, type Element } from '../scenario/element.ts';
import type { ObjectType } from '../scenario/object-types.ts';
import type { OwnerType } from './types/owner-type.ts';
import { Namer, block, indent, key, literal, type Lines } from './lines.ts';
import type { Program } from './program.ts';

export interface Variable {
  /** Its name in JavaScript, or any code that gives its value. */
  readonly code: string;
  /** Its type as the scenario names it, if that is known. */
  readonly type?: string;
  readonly ownerType?: OwnerType;
}

/** What a generated function belongs to. */
export interface Context {
  readonly at: Position;
  /** Named in faults. */
  readonly rule?: string;
  /** What `this` is. Without it, `this.name` means the variable `name`. */
  readonly self?: OwnerType;
  /** Whose functions a bare name reaches, in order. */
  readonly owners?: readonly Variable[];
  /** In an agent's rule. */
  readonly agent?: { readonly type: ObjectType; readonly variable: Variable };
}

interface Frame {
  readonly names: Namer;
  /** Variables that are declared at the top of the function. */
  readonly hoisted: string[];
  /** The scope of the whole function. */
  readonly root: Scope;
}

export class Scope {
  readonly program: Program;
  context: Context;
  private readonly parent: Scope | null;
  private readonly frame: Frame;
  private readonly variables = new Map<string, Variable>();
  private readonly aliases = new Map<string, Variable>();

  constructor(program: Program, context: Context, parent: Scope | null = null) {
    this.program = program;
    this.context = context;
    this.parent = parent;
    const names = parent?.frame.names ?? new Namer();
    this.frame = parent?.context === context ? parent.frame : { names, hoisted: [], root: this };
  }

  inner(): Scope {
    return new Scope(this.program, this.context, this);
  }

  /** The scope of a rule that stands inside this one's function, and has a `body` of its own. */
  nested(context: Context): Scope {
    return new Scope(this.program, context, this);
  }

  /** A name of the compiler's own. */
  temporary(wish: string): string {
    return this.frame.names.fresh(`$${wish}`);
  }

  /** A variable of the compiler's own for the whole function, which needs no declaration where it is used. */
  scratch(wish: string): string {
    const name = this.temporary(wish);
    this.frame.hoisted.push(name);
    return name;
  }

  /** Declares `item` for each entry of an array. V8 is slow with `for…of` in a loop that it optimises in mid-run. */
  loopOver(item: string, array: string, body: Lines): Lines {
    const [items, index] = [this.temporary('items'), this.temporary('index')];
    const head = `for (let ${items} = ${array}, ${index} = 0; ${index} < ${items}.length; ${index}++)`;
    return block(head, [`let ${item} = ${items}[${index}];`, ...body]);
  }

  /** A variable of this block, which the caller declares. With no name, only generated code can reach it. */
  declare(name: string | undefined, about: Omit<Variable, 'code'> = {}, wish = 'it'): Variable {
    const variable = {
      type: about.ownerType?.name,
      ...about,
      code: name ? this.frame.names.fresh(name) : this.temporary(wish),
    };
    if (name) this.variables.set(name, variable);
    return variable;
  }

  /** A variable for the rest of the function, wherever it is first assigned. One that exists is used again. */
  hoist(name: string, about: Omit<Variable, 'code'> = {}): Variable {
    const known = this.lookUp(name);
    const code = known?.code ?? this.frame.names.fresh(name);
    if (!known) this.frame.hoisted.push(code);
    const variable = known && !about.ownerType ? known : { type: about.ownerType?.name, ...about, code };
    const { root } = this.frame;
    (known && !root.variables.has(name) ? this : root).variables.set(name, variable);
    return variable;
  }

  /** A variable for the rest of the function, known only by an alias. */
  hoistAs(alias: string, about: Omit<Variable, 'code'>): Variable {
    const { root } = this.frame;
    const code = root.aliases.get(alias)?.code ?? this.temporary(`named_${alias}`);
    if (!root.aliases.has(alias)) this.frame.hoisted.push(code);
    const variable = { type: about.ownerType?.name, ...about, code };
    root.alias(alias, variable);
    return variable;
  }

  /** A name for what is declared elsewhere, as by an import. */
  bind(name: string, variable: Variable): void {
    this.variables.set(name, variable);
  }

  /** A name that the scenario never declares, and that therefore gives way to every other meaning. */
  alias(name: string, variable: Variable): void {
    this.aliases.set(name, variable);
  }

  lookUpAlias(name: string): Variable | undefined {
    return this.aliases.get(name) ?? this.parent?.lookUpAlias(name);
  }

  lookUp(name: string): Variable | undefined {
    return this.variables.get(name) ?? this.parent?.lookUp(name);
  }

  /** The variable that an attribute names. If there is none, that is reported. */
  named(element: Pick<Element, 'xml'>, attribute: string): Variable {
    const name = element.xml.get(attribute)?.trim() ?? '';
    const variable = this.lookUp(name) ?? this.lookUpAlias(name);
    if (variable) return variable;
    const hint = suggest(name, this.names());
    this.program.refuse(positionOf(element, attribute), 'unknown-name', `There is no variable ${name} here`, hint);
    return { code: 'null' };
  }

  names(): string[] {
    return [...this.variables.keys(), ...(this.parent?.names() ?? [])];
  }

  /** Code for an object with the variables as its properties, which is what old JavaScript means by `this`. */
  asObject(): string {
    const variables = [...new Set(this.names())].map((name) => `${key(name)}: ${this.lookUp(name)?.code}`);
    return `({ ${variables.join(', ')} })`;
  }

  /** Whether the generated function uses this JavaScript name. */
  isTaken(name: string): boolean {
    return this.frame.names.has(name);
  }

  /** The whole body of the function: its variables, and `statements` with their faults traced to the XML. */
  body(statements: Lines): string[] {
    if (statements.length === 0) return [];
    const { program, context, frame } = this;
    const locals = [`$at = ${program.place(context.at)}`, ...frame.hoisted.map((name) => `${name} = null`)];
    const rule = context.rule === undefined ? '' : `, ${literal(context.rule)}`;
    // A method runs on behalf of whichever rule called it.
    const guard = context.self ? program.guard(context.at) : `$watchdog.enter($at${rule})`;
    return [
      `let ${locals.join(', ')};`,
      'try {',
      ...indent(program.guardsLoops ? [`${guard};`, ...statements] : statements),
      ...block('} catch ($error)', [`throw ${program.use('locate')}($error, $at${rule});`]),
    ];
  }

  /** The same for a method, which finds its run through its object. */
  methodBody(statements: Lines): string[] {
    return statements.length === 0 ? [] : ['const $ = this.$run;', ...this.body(statements)];
  }
}

/** The scope of a method of `ownerType`. */
export function methodScope(program: Program, ownerType: OwnerType, at: Position, ...others: Variable[]): Scope {
  return new Scope(program, { at, self: ownerType, owners: [{ code: 'this', ownerType }, ...others] });
}
