// The inside of a Java class, as `ClassDef` gives it: fields, constructors and methods.
import type { SourceText } from '../../diagnostics/source.ts';
import type { Holder } from '../holders.ts';
import { block, key, type Lines } from '../lines.ts';
import type { Overload } from '../methods.ts';
import type { Program } from '../program.ts';
import { methodScope } from '../scope.ts';
import { declared, initializer, parametersOf, statedType } from './creation.ts';
import { TRANSLATOR, demandSound, unlessRefused } from './index.ts';
import { Locals, zeroOf } from './locals.ts';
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

export function declareJavaClass(program: Program, holder: Holder, text: SourceText): void {
  for (const member of membersOf(program, text)) {
    const isField = member.name === 'FieldDeclaration';
    const declarators = isField
      ? childrenNamed(member, 'VariableDeclarator')
      : member.name === 'MethodDeclaration'
        ? [member]
        : [];
    for (const { name, type } of declarators.map((each) => declared(each, statedType(member)))) {
      holder.extras[isField ? 'fields' : 'functions'].set(name, type);
      if (isStatic(member)) holder.staticExtras.add(name);
    }
  }
}

function field(program: Program, holder: Holder, member: JavaNode, declarator: JavaNode): string {
  const { name, type } = declared(declarator, statedType(member));
  const head = `${isStatic(member) ? 'static ' : ''}${key(name)} =`;
  if (name === 'constructor') unsupported(declarator, 'field named constructor');
  if (!childNamed(declarator, 'AssignOp')) return `${head} ${zeroOf(type)};`;
  const scope = methodScope(program, holder, declarator.at);
  const { code } = initializer(TRANSLATOR, declarator.children[declarator.children.length - 1], new Locals(scope));
  demandSound(code, declarator);
  return /^[\w."-]+$/.test(code)
    ? `${head} ${code};`
    : block(`${head} (() =>`, scope.body([`return ${code};`]), ')();').join('\n');
}

function overload(program: Program, holder: Holder, member: JavaNode): Overload {
  const scope = methodScope(program, holder, member.at);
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

export function translateJavaClass(program: Program, holder: Holder, text: SourceText): JavaClass {
  const result = { fields: [] as string[], constructors: [] as Overload[], methods: [] as Overload[] };
  for (const member of membersOf(program, text)) {
    unlessRefused(program, 0, () => {
      if (member.name === 'MethodDeclaration') return result.methods.push(overload(program, holder, member));
      if (member.name === 'ConstructorDeclaration') return result.constructors.push(overload(program, holder, member));
      if (member.name !== 'FieldDeclaration') unsupported(member);
      return result.fields.push(
        ...childrenNamed(member, 'VariableDeclarator').map((each) => field(program, holder, member, each)),
      );
    });
  }
  return result;
}
