// Compiles each module of the scripts to a function that runs it for one simulation.
import type { AnyNode } from 'acorn';
import type MagicString from 'magic-string';
import { parseSnippet, type Syntax } from '../../analysis/syntax.ts';
import type { Position, SourceText } from '../../diagnostics/source.ts';
import type { ScriptModule } from '../../scenario/scripts/modules.ts';
import { isWithin } from '../../syntax/tree.ts';
import { literal, member, type Lines } from '../lines.ts';
import type { Program } from '../program.ts';
import { Scope } from '../scope.ts';
import { meaningOf } from '../snippets/free-names.ts';
import { Binder } from '../snippets/javascript.ts';
import { watchedField, watchedVariables, type Watched } from './variables.ts';

const FUNCTIONS = ['FunctionExpression', 'FunctionDeclaration', 'ArrowFunctionExpression'];
/** What a script has of JavaScript's library, beyond what a snippet has. */
const MORE_GLOBALS = `Reflect Proxy ArrayBuffer DataView Uint8ClampedArray BigInt64Array BigUint64Array SyntaxError
  ReferenceError URIError encodeURIComponent decodeURIComponent structuredClone`.split(/\s+/);

/** Adds to a module what a snippet has no need of: faults traced in each function, and watched variables. */
class Instrumenter {
  private readonly program: Program;
  private readonly text: SourceText;
  private readonly syntax: Syntax;
  private readonly binder: Binder;
  private readonly watched: Map<AnyNode, Watched[]>;

  constructor(program: Program, text: SourceText, syntax: Syntax, binder: Binder) {
    this.program = program;
    this.text = text;
    this.syntax = syntax;
    this.binder = binder;
    this.watched = watchedVariables(syntax);
  }

  visit(node: AnyNode, output: MagicString): void {
    const { program, syntax } = this;
    const watches = (this.watched.get(node) ?? []).map((each) => this.watch(each, this.binder.localName(each.name)));
    const watching = watches.length > 0 ? ` if ($scripts.isLoading) { ${watches.join('; ')}; }` : '';
    if (node.type === 'Program') output.prepend(watching);
    else if (node.type === 'BlockStatement' && FUNCTIONS.includes(syntax.parents.get(node)?.type ?? '')) {
      output.appendLeft(node.start + 1, ` let $at = ${this.placeOf(node)}; try {${watching}`);
      output.prependRight(node.end - 1, `} catch ($error) { throw ${program.use('thrownAt')}($error, $at); } `);
    } else if (watching) output.appendLeft(syntax.source.indexOf('{', node.start) + 1, watching);
    else if (node.type === 'PropertyDefinition') {
      const field = watchedField(syntax, node);
      const watch = field && `${field.name}$watch = $scripts.isLoading && ${this.watch(field, `this.${field.name}`)}`;
      if (watch) output.prependRight(node.start, `${node.static ? 'static ' : ''}${watch}; `);
    }
  }

  private placeOf({ start }: AnyNode): number {
    return this.program.place(this.text.positionOf(start));
  }

  private watch({ name, changedAt }: Watched, code: string): string {
    return `$scripts.watch(${literal(name)}, ${this.placeOf(changedAt)}, () => ${code})`;
  }
}

/** The size of the space may depend on globals, which may depend on scripts. So it is 0 while they load. */
function refuseEarlySpace(program: Program, text: SourceText, syntax: Syntax): void {
  for (const { identifier } of syntax.free) {
    const isRead = identifier.name === 'Space' && syntax.parents.get(identifier)?.type === 'MemberExpression';
    if (!isRead || isWithin(syntax, identifier, [...FUNCTIONS, 'PropertyDefinition'])) continue;
    const message = 'There is no space yet while a script loads';
    program.refuse(text.positionOf(identifier.start), 'unsupported', message, 'Use Space inside a function.');
  }
}

function authorsCode(program: Program, { at, imports }: ScriptModule, text: SourceText): Lines {
  const { modules } = program.scenario.scripts;
  const scope = new Scope(program, { at });
  const namespaceOf = (module: ScriptModule): string => `$module${modules.indexOf(module)}`;
  for (const name of [...MORE_GLOBALS, '$export']) scope.alias(name, { code: name });
  for (const { module, bindings } of imports) {
    for (const { local, imported } of bindings)
      scope.bind(local, { code: imported === null ? namespaceOf(module) : member(namespaceOf(module), imported) });
  }
  const syntax = parseSnippet(text, false, true, program.report);
  if (!syntax) return [];
  refuseEarlySpace(program, text, syntax);
  const binder = new Binder(scope, text, syntax, 'modern', true);
  const instrumenter = new Instrumenter(program, text, syntax, binder);
  const code = binder.translate('statements', (node, output) => instrumenter.visit(node, output)).toString();
  const imported = [...new Set(imports.map(({ module }) => module))];
  return [
    ...imported.map((module) => `const ${namespaceOf(module)} = $scripts.namespaces[${modules.indexOf(module)}];`),
    ...scope.body([code]),
    ...imports.flatMap(({ isStar, module }) => (isStar ? `$export(${namespaceOf(module)}, true);` : [])),
  ];
}

/** Its lines are not indented, which would reach into its texts. */
function packageCode(program: Program, at: Position, code: string): Lines {
  const scope = new Scope(program, { at });
  const [math, date] = ['Math', 'Date'].map((name) => meaningOf(scope, [name], 'modern')?.code);
  const running = `$export(${program.constant(`(Math, Date) => {\n${code}return $package.namespace; }`)}(${math}, ${date}));`;
  return scope.body([running]);
}

/** The statement that loads the scripts, which ends the building of the globals. */
export function compileScripts(program: Program): Lines {
  const { modules } = program.scenario.scripts;
  // After an import that has failed, each use of what it names would be a further error.
  if (modules.length === 0 || modules.some(({ hasFaultyImport }) => hasFaultyImport)) return [];
  const functions = modules.map((module) => {
    const { at, code } = module;
    const body = typeof code === 'string' ? packageCode(program, at, code) : authorsCode(program, module, code);
    return program.constant(['($, $scripts, $export) => {', ...body, '}'].join('\n'));
  });
  const scripts = program.share('scripts', `new ${program.use('Scripts', 'scripts')}($, [${functions.join(', ')}])`);
  program.services.add(`...${scripts}.heldObjects()`);
  return [`${scripts}.start();`];
}
