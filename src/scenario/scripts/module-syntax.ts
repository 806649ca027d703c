// Turns a module into a plain script with the same lines, so that it can be compiled as any snippet is. Its imports
// become free names, and its exports a last call of `$export`.
import {
  parse,
  type AnyNode,
  type ArrowFunctionExpression,
  type ExportAllDeclaration,
  type ExportDefaultDeclaration,
  type ExportNamedDeclaration,
  type Identifier,
  type ImportDeclaration,
  type Literal,
} from 'acorn';
import MagicString from 'magic-string';

export const API_MODULE = 'aorsim/script';

/** One statement that names another module. */
export interface Request {
  readonly specifier: string;
  readonly offset: number;
  /** `imported` is null for the whole namespace. */
  readonly bindings: readonly { readonly local: string; readonly imported: string | null }[];
  /** `export ... from`, which in TypeScript may name types. */
  readonly isPassedOn: boolean;
  /** `export * from`. */
  readonly isStar: boolean;
}

export interface PlainScript {
  readonly code: string;
  readonly requests: readonly Request[];
  /** Without those of `export *`. */
  readonly exportedNames: readonly string[];
}

const nameOf = (node: Identifier | Literal): string => (node.type === 'Identifier' ? node.name : String(node.value));
const isNode = (value: unknown): value is AnyNode => typeof (value as AnyNode | null)?.type === 'string';

function namesIn(pattern: AnyNode | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap((each) => namesIn(each.type === 'Property' ? each.value : each));
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'RestElement':
      return namesIn(pattern.argument);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    default:
      return [];
  }
}

class Converter {
  readonly output: MagicString;
  readonly requests: Request[] = [];
  /** By exported name, the variable, and whether its value is fixed once the module has run. */
  readonly exports = new Map<string, { local: string; isFixed: boolean }>();
  private readonly source: string;

  constructor(source: string) {
    this.source = source;
    this.output = new MagicString(source);
  }

  convert(statement: AnyNode): void {
    if (statement.type === 'ImportDeclaration') this.convertImport(statement);
    else if (statement.type === 'ExportDefaultDeclaration') this.convertDefault(statement);
    else if (statement.type === 'ExportAllDeclaration') this.passOn(statement);
    else if (statement.type === 'ExportNamedDeclaration') this.convertExport(statement);
  }

  /** A function needs a block to trace its faults in. A short callback leaves that to the function around it. */
  giveBlocks(node: AnyNode, parent: AnyNode | null, isInFunction: boolean): void {
    for (const child of Object.values(node).flat().filter(isNode))
      this.giveBlocks(child, node, isInFunction || node.type.includes('Function'));
    if (node.type !== 'ArrowFunctionExpression' || !node.expression) return;
    const makesFunctions = /=>|function/.test(this.source.slice(node.body.start, node.body.end));
    if (!isInFunction || parent?.type !== 'CallExpression' || makesFunctions) this.giveBlock(node);
  }

  private giveBlock({ body, end }: ArrowFunctionExpression): void {
    this.output.appendLeft(this.source.lastIndexOf('=>', body.start - 2) + 2, '{return(').appendLeft(end, ');}');
  }

  private blank(start: number, end: number, code = ';'): void {
    this.output.update(start, end, code + this.source.slice(start + code.length, end).replace(/[^\n]/g, ' '));
  }

  private replace({ start, end }: AnyNode, code: string): void {
    this.output.update(start, end, `${code};${this.source.slice(start, end).replace(/[^\n]/g, '')}`);
  }

  private convertImport(statement: ImportDeclaration): void {
    const specifier = nameOf(statement.source);
    const bindings = statement.specifiers.map((each) => ({
      local: each.local.name,
      imported:
        each.type === 'ImportSpecifier'
          ? nameOf(each.imported)
          : each.type === 'ImportDefaultSpecifier'
            ? 'default'
            : null,
    }));
    if (specifier === API_MODULE) return this.replace(statement, bindings.map((each) => this.apiAlias(each)).join(''));
    this.requests.push({ specifier, offset: statement.start, bindings, isPassedOn: false, isStar: false });
    this.replace(statement, '');
  }

  /** A name of the API needs no declaration, unless it is imported under another. */
  private apiAlias({ local, imported }: Request['bindings'][number]): string {
    if (imported === local) return '';
    if (imported === 'default') throw Object.assign(new SyntaxError(`${API_MODULE} has no default export`), { pos: 0 });
    if (imported !== null) return `const ${local} = ${imported};`;
    const uses = this.source.matchAll(/([\p{ID_Continue}$]+)\.(\p{ID_Start}\p{ID_Continue}*)/gu);
    const names = new Set(Array.from(uses).flatMap(([, owner, name]) => (owner === local ? name : [])));
    return `const ${local} = { ${[...names].map((name) => `get ${name}() { return ${name}; }`).join(', ')} };`;
  }

  private convertDefault({ start, end, declaration }: ExportDefaultDeclaration): void {
    const id = declaration.type.endsWith('Declaration') ? (declaration as { id: Identifier | null }).id : null;
    const keywordsEnd = this.source.indexOf('default', start) + 'default'.length;
    this.exports.set('default', { local: id?.name ?? '$value', isFixed: true });
    this.blank(start, keywordsEnd, id ? ';' : 'const $value =');
    if (!id) this.output.appendLeft(end, ';');
  }

  private convertExport(statement: ExportNamedDeclaration): void {
    const { declaration, specifiers, source } = statement;
    if (source) return this.passOn(statement);
    for (const each of specifiers)
      this.exports.set(nameOf(each.exported), { local: nameOf(each.local), isFixed: false });
    if (!declaration) return this.replace(statement, '');
    const isVariable = declaration.type === 'VariableDeclaration';
    const names = (isVariable ? declaration.declarations : [declaration]).flatMap(({ id }) => namesIn(id));
    for (const local of names) this.exports.set(local, { local, isFixed: !isVariable || declaration.kind === 'const' });
    this.blank(statement.start, declaration.start);
  }

  private passOn(statement: ExportNamedDeclaration | ExportAllDeclaration): void {
    const specifier = nameOf(statement.source as Literal);
    const isAll = statement.type === 'ExportAllDeclaration';
    const pairs: [imported: string | null, exported: string][] = isAll
      ? [statement.exported ?? []].flat().map((exported) => [null, nameOf(exported)])
      : statement.specifiers.map(({ local, exported }) => [nameOf(local), nameOf(exported)]);
    const bindings = pairs.map(([imported, exported]) => {
      const local = specifier === API_MODULE && imported !== null ? imported : `$passed${this.exports.size}`;
      this.exports.set(exported, { local, isFixed: false });
      return { local, imported };
    });
    const isStar = isAll && !statement.exported;
    if (specifier !== API_MODULE || isAll)
      this.requests.push({ specifier, offset: statement.start, bindings, isPassedOn: true, isStar });
    this.replace(statement, '');
  }
}

/** Throws a `SyntaxError` whose `pos` is an offset. */
export function plainScriptOf(source: string): PlainScript {
  const tree = parse(source, { ecmaVersion: 'latest', sourceType: 'module' });
  const converter = new Converter(source);
  converter.giveBlocks(tree, null, false);
  for (const statement of tree.body) converter.convert(statement);
  const { output, requests, exports } = converter;
  const entries = Array.from(exports, ([name, { local, isFixed }]) =>
    isFixed ? `[${JSON.stringify(name)}]: ${local}` : `get ${JSON.stringify(name)}() { return ${local}; }`,
  );
  const code = `${output.toString()}\n;$export({ ${entries.join(', ')} });`;
  return { code, requests, exportedNames: [...exports.keys()] };
}
