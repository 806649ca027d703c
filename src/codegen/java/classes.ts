// The inside of a Java class, as `ClassDef` gives it: fields, constructors and methods.
import type { SourceText } from '../../diagnostics/source.ts';
import type { OwnerType } from '../types/owner-type.ts';
import { block, key, type Lines } from '../lines.ts';
import type { Overload } from '../types/methods.ts';
import type { Program } from '../program.ts';
import { methodScope } from '../scope.ts';
import { declared, initializer, parametersOf, statedType } from './creation.ts';
import { TRANSLATOR, demandSound, unlessRefused } from './index.ts';
import { Locals, widened, zeroOf } from './locals.ts';
import { childNamed, childrenNamed, parseJava, unsupported, type JavaNode } from './syntax.ts';

export interface JavaClass {
  readonly fields: Lines;
  readonly constructors: readonly Overload[];
  readonly methods: readonly Overload[];
}

const isStatic = (member: JavaNode): boolean => /\bstatic\b/.test(childNamed(member, 'Modifiers')?.text ?? '');

function membersOf(program: Program, text: SourceText): readonly JavaNode[] {
  return unlessRefused(
    program,
    [],
    () => childNamed(parseJava(text, 'members', program.report).children[0], 'ClassBody')?.children ?? [],
  );
}

export function declareJavaClass(program: Program, ownerType: OwnerType, text: SourceText): void {
  for (const member of membersOf(program, text)) {
    const kind = member.name === 'MethodDeclaration' ? 'functions' : 'fields';
    for (const declarator of kind === 'functions' ? [member] : childrenNamed(member, 'VariableDeclarator')) {
      const { name, type } = declared(declarator, statedType(member));
      ownerType.extras[kind].set(name, type);
      if (isStatic(member)) ownerType.staticExtras[kind].add(name);
    }
  }
}

/** These are the names that a JavaScript class keeps for itself. */
function demandUsableName(node: JavaNode): void {
  const { name } = declared(node);
  if (name === 'constructor' || name === 'prototype') unsupported(node, `member named ${name}`);
}

function field(program: Program, ownerType: OwnerType, member: JavaNode, declarator: JavaNode): string {
  const { name, type } = declared(declarator, statedType(member));
  const head = `${isStatic(member) ? 'static ' : ''}${key(ownerType.ownField(name)?.field ?? name)} =`;
  demandUsableName(declarator);
  if (!childNamed(declarator, 'AssignOp')) return `${head} ${zeroOf(type)};`;
  const scope = methodScope(program, ownerType, declarator.at);
  const value = initializer(TRANSLATOR, declarator.children[declarator.children.length - 1], new Locals(scope));
  const code = widened(value, type);
  demandSound(code, declarator);
  return /^[\w."-]+$/.test(code)
    ? `${head} ${code};`
    : block(`${head} (() =>`, scope.body([`return ${code};`]), ')();').join('\n');
}

function overload(program: Program, ownerType: OwnerType, member: JavaNode): Overload {
  const scope = methodScope(program, ownerType, member.at);
  const locals = new Locals(scope);
  const parameters = parametersOf(member).map(({ name, type }) => locals.declare(name, type));
  const all = (childNamed(member, 'Block') ?? childNamed(member, 'ConstructorBody'))?.children ?? [];
  // A bare `super()` is what happens anyway.
  const body = TRANSLATOR.statements(
    all.filter(({ text }) => !/^super\s*\(\s*\)/.test(text)),
    locals,
  );
  demandSound(`(${parameters.join(', ')}) => {\n${body.join('\n')}\n}`, member);
  // The class is made inside a function of its run, so `$` is at hand, also for static methods.
  return { name: declared(member).name, parameters, body: scope.body(body), isStatic: isStatic(member) };
}

/** Overloads are told apart by their number of parameters alone. */
function addOverload(overloads: Overload[], added: Overload, member: JavaNode): void {
  const isTwin = ({ name, parameters }: Overload): boolean =>
    name === added.name && parameters.length === added.parameters.length;
  if (overloads.some(isTwin)) unsupported(member, `overloading of ${added.name} by the types of its parameters`);
  demandUsableName(member);
  overloads.push(added);
}

export function translateJavaClass(program: Program, ownerType: OwnerType, text: SourceText): JavaClass {
  const [fields, constructors, methods]: [string[], Overload[], Overload[]] = [[], [], []];
  const translate = (member: JavaNode): void => {
    if (member.name === 'MethodDeclaration') addOverload(methods, overload(program, ownerType, member), member);
    else if (member.name === 'ConstructorDeclaration')
      addOverload(constructors, overload(program, ownerType, member), member);
    else if (member.name !== 'FieldDeclaration') unsupported(member);
    else
      fields.push(
        ...childrenNamed(member, 'VariableDeclarator').map((each) => field(program, ownerType, member, each)),
      );
  };
  for (const member of membersOf(program, text)) unlessRefused(program, undefined, () => translate(member));
  // A static initialiser may use the class, before the statement that declares it has ended.
  const enrolment = `static { $.shared.dataTypes.${ownerType.className} = this; }`;
  return { fields: ownerType.staticExtras.fields.size > 0 ? [enrolment, ...fields] : fields, constructors, methods };
}
