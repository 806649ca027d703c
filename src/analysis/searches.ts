// What code does with the lists of `Space.near`. One that is only gone through need not be made as an array.
import type { AnyNode, CallExpression, ForOfStatement, MemberExpression, Program, VariableDeclaration } from 'acorn';
import { entryName, isAccessOf, isCalled, isGivenValue, isWritten, liesIn, memberName } from '../syntax/tree.ts';
import { knownValueOf } from '../syntax/value-types.ts';
import { functionAround, isAnonymous, takesAtMost } from './callbacks.ts';
import { usesOfLocal, type Syntax } from './syntax.ts';

/** A loop over a list, or a call of one of its methods. */
export interface Visit {
  readonly node: ForOfStatement | CallExpression;
  /** Whether a variable holds the list, which then outlives the visit. */
  readonly isHeld: boolean;
  /** Of properties of the neighbour. Null if anything else is done with it. */
  readonly reads: readonly MemberExpression[] | null;
  /** The properties that a pattern takes, where that stands for the neighbour. */
  readonly unpacked: readonly string[] | null;
}

/** Every use of one search's list, and of the lists that are filtered from it. */
export interface Search {
  readonly call: CallExpression;
  /** Null where code computes it. */
  readonly typeName: string | null;
  readonly visits: Visit[];
  /** Reads of the length of a list that no variable holds. */
  readonly counts: MemberExpression[];
  /** Filters that are kept in a variable of which only `length` is read. */
  readonly lengthOnly: AnyNode[];
  /** The blocks whose variables hold a list, and where such a variable is indexed. */
  readonly blocks: AnyNode[];
  readonly items: MemberExpression[];
  /** Whether a variable of the top level would hold a scan or a slot. */
  isInTopLevel: boolean;
}

/** By method, the position of the neighbour among the parameters of its callback. */
const METHODS = new Map(Object.entries({ filter: 0, forEach: 0, some: 0, every: 0, map: 0, reduce: 1 }));

/** The access of a member of `node`, if that only reads it. */
export function readOf(syntax: Syntax, node: AnyNode): MemberExpression | null {
  const access = syntax.parents.get(node);
  if (access?.type !== 'MemberExpression' || access.object !== node || access.optional) return null;
  const user = syntax.parents.get(access);
  const isOtherUse =
    user?.type === 'TaggedTemplateExpression' || (user?.type === 'UnaryExpression' && user.operator === 'delete');
  return isOtherUse || isWritten(syntax, access) || isCalled(syntax, access) ? null : access;
}

/** As `readOf`, of a member that is named after a dot. */
export function propertyReadOf(syntax: Syntax, node: AnyNode): MemberExpression | null {
  const read = readOf(syntax, node);
  return read?.computed === false ? read : null;
}

export const laterUses = (syntax: Syntax, variable: AnyNode): AnyNode[] =>
  usesOfLocal(syntax, variable)?.filter((use) => use !== variable) ?? [];

const isDeclaredTwice = (syntax: Syntax, statement: AnyNode): boolean =>
  statement.type === 'FunctionDeclaration' &&
  laterUses(syntax, statement.id as AnyNode).some((use) => isGivenValue(syntax, use));

function readsOf(syntax: Syntax, neighbour: AnyNode | undefined): Visit['reads'] {
  if (neighbour?.type !== 'Identifier') return null;
  const home = functionAround(syntax, neighbour);
  const reads = laterUses(syntax, neighbour).map((use) =>
    functionAround(syntax, use) === home ? propertyReadOf(syntax, use) : null,
  );
  return reads.every((read) => read !== null) ? reads : null;
}

function unpackedBy(neighbour: AnyNode | undefined): Visit['unpacked'] {
  if (neighbour?.type !== 'ObjectPattern') return null;
  // A default value is code, which could write a property that is taken after it.
  const names = neighbour.properties.map((entry) =>
    entry.type === 'Property' && !entry.computed && entry.value.type === 'Identifier' ? entryName(entry) : null,
  );
  return names.every((name) => typeof name === 'string') ? names : null;
}

/** Whether a `for...of` can become a counting loop in a block. A label must stay on its loop. */
export function isPlainLoop(syntax: Syntax, node: AnyNode): node is ForOfStatement & { left: VariableDeclaration } {
  if (node.type !== 'ForOfStatement' || node.await) return false;
  return node.left.type === 'VariableDeclaration' && syntax.parents.get(node)?.type !== 'LabeledStatement';
}

/** Each method says whether a list stays within what a scan can do, and notes its uses. */
class Follower {
  private readonly syntax: Syntax;
  private readonly search: Search;

  constructor(syntax: Syntax, search: Search) {
    this.syntax = syntax;
    this.search = search;
  }

  follow(list: AnyNode): boolean {
    const read = readOf(this.syntax, list);
    if (read && isAccessOf(read, 'length')) return this.search.counts.push(read) > 0;
    const parent = this.syntax.parents.get(list);
    return parent?.type === 'VariableDeclarator' ? this.followVariable(parent.id, list) : this.followVisit(list);
  }

  private readsLength(use: AnyNode): boolean {
    const read = readOf(this.syntax, use);
    return read !== null && memberName(read) === 'length';
  }

  /** Takes a `var` that is only used where a `let` could be, and notes if it is one of the top level. */
  private admitVariable(
    { kind }: VariableDeclaration,
    variable: AnyNode,
    isInScope: (use: AnyNode) => boolean,
  ): boolean {
    if (kind !== 'var') return true;
    if (!laterUses(this.syntax, variable).every(isInScope)) return false;
    this.search.isInTopLevel ||= functionAround(this.syntax, variable) === undefined;
    return true;
  }

  private followVariable(variable: AnyNode, list: AnyNode): boolean {
    const { syntax, search } = this;
    const declaration = syntax.parents.get(syntax.parents.get(variable) as AnyNode) as VariableDeclaration;
    const block = syntax.parents.get(declaration) as AnyNode;
    if (variable.type !== 'Identifier' || !['Program', 'BlockStatement'].includes(block.type)) return false;
    if (!this.admitVariable(declaration, variable, (use) => use.start >= declaration.end && liesIn(use, block)))
      return false;
    // The block's statements will stand in a `try`, where the name of a function can be declared only once.
    if ((block as Program).body.some((statement) => isDeclaredTwice(syntax, statement))) return false;
    search.isInTopLevel ||= block.type === 'Program';
    const uses = laterUses(syntax, variable).filter((use) => !this.readsLength(use));
    if (uses.length === 0 && list !== search.call) search.lengthOnly.push(list);
    search.blocks.push(block);
    return uses.every((use) => {
      const read = readOf(syntax, use);
      // A function could be called after the block has ended.
      if (functionAround(syntax, use) !== functionAround(syntax, variable)) return false;
      if (read?.computed) return this.isCounter(read.property) && search.items.push(read) > 0;
      return this.followVisit(use);
    });
  }

  /** A number, or a variable that starts as one and is then only counted up or down. */
  private isCounter(index: AnyNode): boolean {
    const [first, ...others] = usesOfLocal(this.syntax, index) ?? [];
    const declarator = first && this.syntax.parents.get(first);
    if (declarator?.type !== 'VariableDeclarator') return knownValueOf(index).type === 'number';
    const isStepped = (use: AnyNode): boolean =>
      !isGivenValue(this.syntax, use) || this.syntax.parents.get(use)?.type === 'UpdateExpression';
    return declarator.init != null && knownValueOf(declarator.init).type === 'number' && others.every(isStepped);
  }

  private followVisit(list: AnyNode): boolean {
    const parent = this.syntax.parents.get(list);
    if (parent?.type === 'ForOfStatement') return parent.right === list && this.followLoop(parent);
    const isMethod = parent?.type === 'MemberExpression' && parent.object === list && !parent.optional;
    return (
      isMethod &&
      isCalled(this.syntax, parent) &&
      this.followCall(this.syntax.parents.get(parent) as CallExpression, memberName(parent))
    );
  }

  private followLoop(loop: ForOfStatement): boolean {
    if (!isPlainLoop(this.syntax, loop)) return false;
    const [{ id }] = loop.left.declarations;
    const reads = this.admitVariable(loop.left, id, (use) => liesIn(use, loop.body)) ? readsOf(this.syntax, id) : null;
    const isHeld = loop.right.type === 'Identifier';
    return this.search.visits.push({ node: loop, isHeld, reads, unpacked: unpackedBy(id) }) > 0;
  }

  private followCall(call: CallExpression, method: string | null): boolean {
    const position = METHODS.get(method ?? '') ?? NaN;
    const [callback] = call.arguments;
    const isPlainCall = call.arguments.length === position + 1 && call.arguments.at(-1)?.type !== 'SpreadElement';
    if (!isPlainCall || call.optional || !takesAtMost(this.syntax, callback, position + 1)) return false;
    // A function with a name may be called from elsewhere too, so it is given the object.
    const neighbour = isAnonymous(callback) ? callback.params[position] : undefined;
    const isHeld = (call.callee as MemberExpression).object.type === 'Identifier';
    this.search.visits.push({
      node: call,
      isHeld,
      reads: readsOf(this.syntax, neighbour),
      unpacked: unpackedBy(neighbour),
    });
    return method !== 'filter' || this.follow(call);
  }
}

/** Null unless the list of `call` is only gone through. */
export function searchAt(syntax: Syntax, call: CallExpression): Search | null {
  // Scans end in the reverse order of their starts, which code that is suspended would upset.
  if (syntax.nodes.some(({ type }) => /^(Yield|Await)Expression$/.test(type))) return null;
  const [, , type] = call.arguments;
  const isSpread = call.arguments.some((each) => each.type === 'SpreadElement');
  const stated = type === undefined ? 'Physical' : type.type === 'Literal' ? type.value : null;
  const typeName = typeof stated === 'string' && !isSpread ? stated : null;
  const search: Search = {
    call,
    typeName,
    visits: [],
    counts: [],
    lengthOnly: [],
    blocks: [],
    items: [],
    isInTopLevel: false,
  };
  return new Follower(syntax, search).follow(call) ? search : null;
}

/** The properties of neighbours that are read where nothing else is done with a neighbour. */
export function propertiesReadOfNeighbours(syntax: Syntax): string[] {
  return syntax.free.flatMap(({ identifier }) => {
    const callee = syntax.parents.get(identifier) as AnyNode;
    if (identifier.name !== 'Space' || !isAccessOf(callee, 'near') || !isCalled(syntax, callee)) return [];
    const { visits = [], items = [] } = searchAt(syntax, syntax.parents.get(callee) as CallExpression) ?? {};
    const reads = [
      ...visits.flatMap(({ reads }) => reads ?? []),
      ...items.flatMap((item) => propertyReadOf(syntax, item) ?? []),
    ];
    return [...reads.flatMap((read) => memberName(read) ?? []), ...visits.flatMap(({ unpacked }) => unpacked ?? [])];
  });
}
