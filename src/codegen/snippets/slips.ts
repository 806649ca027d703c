// Slips in modern code that JavaScript lets pass in silence, or reports in words that say nothing of the scenario.
import type { AnyNode, CallExpression, MemberExpression } from 'acorn';
import type { Syntax } from '../../analysis/syntax.ts';
import type { Declaration } from '../../aor/code/writes.ts';
import { suggest } from '../../diagnostics/suggest.ts';
import { usualWordHint } from '../../diagnostics/usual-words.ts';
import { caretSlip, commaSlip } from '../../syntax/operators.ts';
import { entryName, isWritten, memberName } from '../../syntax/tree.ts';
import { knownValueOf } from '../../syntax/value-types.ts';
import type { OwnerType } from '../types/owner-type.ts';
import { checkWrite } from '../values/vetting.ts';
import { checkArguments } from './arguments.ts';
import type { Receivers } from './receivers.ts';
import { checkStepLength } from './step-length.ts';

const COMPUTED = ['speed', 'kineticEnergy'];
const EQUALITIES = ['==', '!=', '===', '!=='];

function checkApiMember(receivers: Receivers, node: MemberExpression): void {
  const {
    scope: { program },
    syntax,
  } = receivers;
  const [name, at] = [receivers.apiName(node), receivers.positionOf(node)];
  if (name === 'Sim.dt') checkStepLength(receivers, node);
  const isOperand = syntax.parents.get(node)?.type === 'BinaryExpression';
  if (name.startsWith('SimStatistics.') && isWritten(syntax, node))
    program.refuse(at, 'read-only', `${name} cannot be assigned`, `Write ${name}.value.`);
  else if (isOperand && (name.startsWith('Random.') || name === 'Math.random'))
    program.warn(at, 'wrong-kind', `${name} is a function, and is not called`, `Write ${name}().`);
}

function checkComputed(receivers: Receivers, node: MemberExpression, name: string): void {
  const { program } = receivers.scope;
  if (!COMPUTED.includes(name) || !isWritten(receivers.syntax, node)) return;
  if (program.ownerTypes.all.some((ownerType) => ownerType.ownField(name))) return;
  if (!receivers.typesOf(node.object).some(({ base }) => base === 'PhysicalObject')) return;
  const message = `${name} follows from the motion, and cannot be assigned`;
  program.refuse(receivers.positionOf(node.property), 'read-only', message, 'Set vx and vy, or maxSpeed.');
}

/** The object's type is not known, so any object's member will do. */
function checkProperty(receivers: Receivers, node: MemberExpression, name: string): void {
  const { program } = receivers.scope;
  const ownerTypes = receivers.typesOf(node.object);
  // A faulty declaration has been dropped, and its uses are no further mistakes.
  if (program.report.hasErrors) return;
  // Old code may keep anything on an object.
  if (program.analysis.hasOldJavaScript || ownerTypes.some(({ isOpen }) => isOpen) || name in Object.prototype) return;
  if (ownerTypes.some((each) => each.members('fields').includes(name) || each.members('functions').includes(name)))
    return;
  const declared = ownerTypes.flatMap((each) => each.declared?.ownProperties.map((property) => property.name) ?? []);
  const message = `No object has a property ${name}`;
  const fields = ownerTypes.flatMap((each) => each.members('fields'));
  const hint = usualWordHint(name, fields) ?? suggest(name, declared);
  program.warn(receivers.positionOf(node.property), 'unknown-member', message, hint);
}

/** The values that a member is compared with, by an operator or in a `switch`. */
function comparedWith({ parents }: Syntax, node: AnyNode): AnyNode[] {
  const parent = parents.get(node);
  if (parent?.type === 'SwitchStatement') return parent.cases.flatMap(({ test }) => test ?? []);
  if (parent?.type !== 'BinaryExpression' || !EQUALITIES.includes(parent.operator)) return [];
  return [parent.left === node ? parent.right : parent.left];
}

function declarationsIn({ scope }: Receivers, ownerTypes: readonly OwnerType[], name: string): Declaration[] {
  const fields = ownerTypes
    .flatMap((ownerType) => [ownerType, ...ownerType.subtypes])
    .flatMap((each) => each.field(name) ?? []);
  return fields.map((field) => scope.program.members.declarationOf(field, name) ?? { name, type: '' });
}

/** A value that the property cannot hold, where it is written or compared. */
function checkValues(receivers: Receivers, node: MemberExpression, name: string): void {
  const {
    scope: { program },
    syntax,
    positionOf,
  } = receivers;
  const ownerTypes = receivers.typesOf(node.object);
  const parent = syntax.parents.get(node);
  if (parent?.type === 'AssignmentExpression' && parent.left === node && ['=', '+='].includes(parent.operator))
    checkWrite(
      program,
      declarationsIn(receivers, ownerTypes, name),
      knownValueOf(parent.right),
      positionOf(parent.right),
    );
  for (const other of comparedWith(syntax, node)) {
    const { constant } = knownValueOf(other);
    const candidates =
      ownerTypes.length > 0 ? declarationsIn(receivers, ownerTypes, name) : program.members.declarationsOf(name);
    const isNeverHeld = ({ literals }: Declaration): boolean => literals?.includes(constant as string) === false;
    if (typeof constant !== 'string' || candidates.length === 0 || !candidates.every(isNeverHeld)) continue;
    const message = `${name} is never "${constant}", which is no literal of ${candidates[0].type}`;
    program.warn(positionOf(other), 'wrong-value', message, suggest(constant, candidates[0].literals ?? []));
  }
}

/** The properties that `Sim.create` and `Sim.schedule` are given in so many words. */
function checkGivenValues(receivers: Receivers, { callee, arguments: [type, given] }: CallExpression): void {
  const { program } = receivers.scope;
  const [name, typeName] = [receivers.apiName(callee), type && (knownValueOf(type).constant as string | undefined)];
  const ownerType =
    name === 'Sim.create'
      ? program.ownerTypes.object(typeName)
      : name === 'Sim.schedule' && program.ownerTypes.event(typeName);
  if (!ownerType || given?.type !== 'ObjectExpression') return;
  for (const entry of given.properties) {
    const key = entryName(entry) ?? '';
    const declaration = program.members.declarationOf(ownerType.ownField(key), key);
    if (declaration && entry.type === 'Property')
      checkWrite(program, [declaration], knownValueOf(entry.value), receivers.positionOf(entry.value));
  }
}

function checkOperator({ scope: { program }, syntax, positionOf }: Receivers, node: AnyNode, isValue: boolean): void {
  const comma = node.type === 'SequenceExpression' && commaSlip(syntax, node, syntax.shift > 0);
  const caret = node.type === 'BinaryExpression' && caretSlip(syntax, node);
  if (comma) program.report.error(positionOf(comma.node), comma);
  if (caret) program.report.add(isValue ? 'error' : 'warning', positionOf(node), caret);
}

/** `isValue` says that the snippet is an expression for a value, as in an attribute. */
export function reportSlips(receivers: Receivers, isValue: boolean): void {
  for (const node of receivers.syntax.nodes) {
    checkOperator(receivers, node, isValue);
    if (node.type === 'CallExpression' || node.type === 'NewExpression') checkArguments(receivers, node);
    if (node.type === 'CallExpression') checkGivenValues(receivers, node);
    const name = node.type === 'MemberExpression' ? memberName(node) : null;
    if (node.type !== 'MemberExpression' || name === null) continue;
    checkApiMember(receivers, node);
    checkComputed(receivers, node, name);
    checkValues(receivers, node, name);
    if (!node.computed && receivers.isObject(node.object)) checkProperty(receivers, node, name);
  }
}
