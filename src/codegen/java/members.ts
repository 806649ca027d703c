// Names, fields and calls in Java.
import type { OwnerType } from '../types/owner-type.ts';
import { member } from '../lines.ts';
import { meaningOf, unknownMember, unknownName } from '../snippets/free-names.ts';
import { asNumber, type Locals, type Typed } from './locals.ts';
import { AS_FUNCTIONS, UNCHANGED, checkMethod } from './methods.ts';
import { JavaRefusal, unsupported, type JavaNode } from './syntax.ts';
import type { Translator } from './translator.ts';
import { arithmeticType, itemType, javaType, memberType, statisticType } from './types.ts';

interface Receiver extends Typed {
  readonly ownerType?: OwnerType;
  /** Its members are known, and the one that follows has been checked against them. */
  readonly isChecked?: boolean;
}

/** The functions for these defer to an object's own method. */
const OVERRIDABLE = ['equals', 'compareTo', 'isEmpty'];
const GIVES_AN_ITEM = ['get', 'remove', 'next', 'getFirst', 'getLast', 'removeFirst', 'removeLast', 'getOrDefault'];

/** The names of a chain such as `a.b.c`, or null if it starts with anything but a name or `this`. */
function pathOf(node: JavaNode): string[] | null {
  if (node.name === 'Identifier' || node.name === 'this') return [node.text];
  const start = node.name === 'FieldAccess' ? pathOf(node.children[0]) : null;
  return start && [...start, node.children[node.children.length - 1].text];
}

function holderOf({ scope }: Locals, receiver: Receiver): OwnerType | undefined {
  return receiver.ownerType ?? scope.program.ownerTypes.named(receiver.type);
}

function fieldOf(locals: Locals, receiver: Receiver, name: string): Receiver {
  const { program } = locals.scope;
  const ownerType = holderOf(locals, receiver);
  const field = ownerType?.field(name);
  const type =
    receiver.code === '$.statistics.byName'
      ? `Statistic<${statisticType(program, name)}>`
      : memberType(program, ownerType, name, false);
  const owner = ownerType?.ownerOfStatic(name, 'fields') ?? receiver.code;
  return { code: member(owner, field?.name === name ? field.field : name), type };
}

/** The start of a path, and the names that are left over. `isCall` is about the last name. */
function rootOf(locals: Locals, node: JavaNode, written: readonly string[], isCall: boolean): [Receiver, string[]] {
  const { scope } = locals;
  const { self } = scope.context;
  if (written[0] === 'this' && locals.initialized)
    return [{ code: locals.initialized, type: 'List<>' }, written.slice(1)];
  if (written[0] === 'this' && self) return [{ code: 'this', type: self.name, ownerType: self }, written.slice(1)];
  const path = written[0] === 'this' ? written.slice(1) : written;
  if (path.length === 0) unsupported(node, '"this" in a rule, where it is no object,');
  const isBareCall = isCall && path.length === 1;
  const local = isBareCall || written[0] === 'this' ? undefined : locals.lookUp(path[0]);
  if (local) return [local, path.slice(1)];
  const meaning = meaningOf(scope, path, 'Java', isBareCall);
  if (!meaning) throw new JavaRefusal(node.at, unknownName(scope, path[0], locals.names()));
  const rest = path.slice(meaning.parts);
  const problem = rest.length > 0 && meaning.members ? unknownMember(meaning, path[meaning.parts - 1], rest[0]) : null;
  if (meaning.members && !meaning.ownerType && rest[0] === 'valueOf' && !meaning.members.includes(rest[0])) {
    unsupported(node, `${path[meaning.parts - 1]}.valueOf`);
  }
  // Published files call undeclared global functions from rules that the original simulator never compiled.
  if (problem && meaning.ownerType) scope.program.disapprove(node.at, problem.code, problem.message, problem.hint);
  else if (problem) throw new JavaRefusal(node.at, problem);
  const isMember = meaning.owner !== undefined || (isCall && rest.length === 0);
  const type = isMember
    ? memberType(scope.program, meaning.owner, path[meaning.parts - 1], isCall && rest.length === 0)
    : javaType(meaning.type);
  return [{ code: meaning.code, type, ownerType: meaning.ownerType, isChecked: meaning.members !== undefined }, rest];
}

export function nameOrField(translator: Translator, node: JavaNode, locals: Locals): Typed {
  const path = pathOf(node);
  const [root, rest] = path
    ? rootOf(locals, node, path, false)
    : [translator.expression(node.children[0], locals), [node.children[1].text]];
  return rest.reduce((receiver, name) => fieldOf(locals, receiver, name), root);
}

function resultType(locals: Locals, receiver: Receiver, name: string, operands: readonly Typed[]): string {
  const { program } = locals.scope;
  if (receiver.type.startsWith('Statistic<')) return receiver.type.slice('Statistic<'.length, -1);
  if (receiver.type.startsWith('List<') && GIVES_AN_ITEM.includes(name)) return itemType(receiver.type);
  if (receiver.type.startsWith('List<') && ['iterator', 'values'].includes(name)) return receiver.type;
  if (receiver.type === 'DiscreteQuantity' && ['getQuantity', 'withdraw'].includes(name)) return 'long';
  const library = /JAVA_CLASSES\.(\w+)$/.exec(receiver.code)?.[1];
  if (library === 'Math' && ['abs', 'min', 'max'].includes(name))
    return operands.map(({ type }) => type).reduce(arithmeticType, 'long');
  if (library && name === 'valueOf') return javaType(library);
  const type = memberType(program, holderOf(locals, receiver), name, true, operands.length);
  return library === 'Math' && type !== 'long' ? 'double' : type;
}

function callOn(locals: Locals, node: JavaNode, receiver: Receiver, name: string, operands: readonly Typed[]): Typed {
  const { program } = locals.scope;
  const codes = operands.map(({ code }) => code);
  const type = resultType(locals, receiver, name, operands);
  const owner = holderOf(locals, receiver)?.ownerOfStatic(name, 'functions') ?? receiver.code;
  const asMethod = { code: `${member(owner, name)}(${codes.join(', ')})`, type };
  const asFunction = (): string => `${locals.helper(name)}(${[receiver.code, ...codes].join(', ')})`;
  if (name === 'executeQuery') {
    throw new JavaRefusal(node.at, { code: 'unsupported', message: 'SPARQL queries are not supported' });
  }
  if (name === 'getClass') unsupported(node, 'reflection');
  if (receiver.isChecked || holderOf(locals, receiver)?.declares(name)) return asMethod;
  checkMethod(program, node.children[node.children.length - 2]);
  const mayBeDeclared = receiver.type !== 'String' && program.ownerTypes.all.some((each) => each.declares(name));
  if (mayBeDeclared && !OVERRIDABLE.includes(name)) return asMethod;
  if (name === 'length' && codes.length === 0) return { code: `${receiver.code}.length`, type };
  if (UNCHANGED.includes(name)) return { code: receiver.code, type: name === 'booleanValue' ? 'boolean' : 'double' };
  return AS_FUNCTIONS.includes(name) ? { code: asFunction(), type: name === 'split' ? 'String[]' : type } : asMethod;
}

export function invocation(translator: Translator, node: JavaNode, locals: Locals): Typed {
  const [argumentList, { text: name }] = node.children.toReversed();
  const target = node.children.length > 2 ? node.children[0] : null;
  if (target?.name === 'super') {
    const codes = argumentList.children.map((each) => translator.expression(each, locals).code);
    return {
      code: `${member('super', name)}(${codes.join(', ')})`,
      type: memberType(locals.scope.program, locals.scope.context.self, name, true),
    };
  }
  const start = target ? pathOf(target) : locals.initialized && /^(add|put)/.test(name) ? ['this'] : [];
  const [root, rest] = start
    ? rootOf(locals, node, [...start, name], true)
    : [translator.expression(target as JavaNode, locals), [name]];
  const written = argumentList.children.map((each) => translator.expression(each, locals));
  const operands = start?.at(-1) === 'Math' ? written.map(asNumber) : written;
  if (rest.length === 0)
    return { code: `${root.code}(${operands.map(({ code }) => code).join(', ')})`, type: root.type };
  const receiver = rest.slice(0, -1).reduce((outer, field) => fieldOf(locals, outer, field), root);
  return callOn(locals, node, receiver, name, operands);
}
