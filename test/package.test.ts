// What the package offers is a promise, so it is exactly what the manual documents.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { parse } from 'acorn';
import ts from 'typescript';
import * as library from '../src/index.ts';

const manual = readFileSync('docs/library.md', 'utf8');
const section = (title) => manual.split(/^## /m).find((part) => part.startsWith(title));

function declarations() {
  const { types } = JSON.parse(readFileSync('package.json', 'utf8')).exports['.'];
  const options = { strict: true, module: ts.ModuleKind.NodeNext, lib: ['lib.es2022.d.ts'], types: [] };
  const program = ts.createProgram([types], options);
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(types)));
  const resolved = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  return {
    errors: ts.getPreEmitDiagnostics(program).map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText)),
    symbols: exported.map(resolved),
  };
}

const { errors, symbols } = declarations();
const isValue = (symbol) => Boolean(symbol.flags & ts.SymbolFlags.Value);
const namesOf = (some) => some.map(({ name }) => name).sort();

test('the declarations stand alone, and their values are those of the module and of the manual', () => {
  const documented = Array.from(section('Functions').matchAll(/^\| `(\w+)/gm), ([, name]) => name).sort();
  expect(errors).toEqual([]);
  expect(namesOf(symbols.filter(isValue))).toEqual(documented);
  expect(Object.keys(library).sort()).toEqual(documented);
});

test('the declared types, and each of their members, are in the manual', () => {
  const documented = Array.from(section('Types').matchAll(/`(\w+)`/g), ([, name]) => name).sort();
  const types = symbols.filter((symbol) => !isValue(symbol));
  expect(namesOf(types)).toEqual(documented);
  const members = types.flatMap((type) => [...(type.members?.keys() ?? [])]).filter((name) => name !== '__index');
  expect(members.filter((name) => !new RegExp(`[\`{,] ?${name}\\b`).test(manual))).toEqual([]);
});

describe('the packed package', () => {
  const listing = execFileSync('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'], { encoding: 'utf8' });
  const paths = JSON.parse(listing)[0].files.map(({ path }) => path);

  test('holds only what users need', () => {
    const needed =
      /^(package\.json|(README|CHANGELOG|CONTRIBUTING)\.md|LICENSE|(docs|schema)\/[^/]+|(earlier-)?scenarios\/[^/]+\/[^/]+|python\/(aorsim\/)?[^/]+|dist\/.+)$/;
    expect(paths.filter((path) => !needed.test(path))).toEqual([]);
  });

  test('holds its manual, and all that it links to but the source', () => {
    const targets = paths
      .filter((path) => path.endsWith('.md'))
      .flatMap((page) => {
        const links = readFileSync(page, 'utf8').matchAll(/\]\((?!https?:|\.\.\/(?:src|test|bench)\/)([^)#\s]+)/g);
        return Array.from(links, ([, link]) => posix.join(posix.dirname(page), link));
      });
    const isPacked = (target) => paths.some((path) => path === target || path.startsWith(`${target}/`));
    expect(targets).toContain('docs/tutorial.md');
    expect(targets.filter((target) => !isPacked(target))).toEqual([]);
  });

  test('depends on what its code for Node loads, and on nothing else', () => {
    const loaded = new Set();
    for (const path of paths.filter(
      (each) => /^dist\/(chunks\/|libraries\/|sweep\/|[^/]+$)/.test(each) && each.endsWith('.js'),
    )) {
      // By tokens, since a library may hold such code as text.
      const tokens = [];
      parse(readFileSync(path, 'utf8'), { ecmaVersion: 'latest', sourceType: 'module', onToken: tokens });
      tokens.forEach(({ type, value }, i) => {
        const isCall = tokens[i - 1]?.type.label === '(' && /^(import|(__)?require)$/.test(tokens[i - 2]?.value);
        if (type.label === 'string' && (isCall || /^(from|import)$/.test(tokens[i - 1]?.value))) loaded.add(value);
      });
    }
    const { dependencies, optionalDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
    const packages = [...loaded].filter((name) => !name.startsWith('.') && !isBuiltin(name));
    expect(packages.sort()).toEqual(Object.keys({ ...dependencies, ...optionalDependencies }).sort());
    expect(JSON.parse(readFileSync('package-lock.json', 'utf8')).packages[''].dependencies).toEqual(dependencies);
  });

  test('has its command in ASCII, which V8 reads and keeps with one byte a character', () => {
    // esbuild escapes all but regular expressions and tagged templates.
    expect(readFileSync('dist/command.js', 'utf8').match(/.{0,40}\P{ASCII}/gu)).toBeNull();
  });

  test('has the licences of the libraries in each of its bundles', () => {
    const hasNotices = (path) =>
      paths.includes(path.replace(/(chunks\/|sweep\/)?[^/]+$/, 'NOTICES.txt')) ||
      /^\/\*![^]*?Permission is hereby granted/.test(readFileSync(path, 'utf8'));
    expect(paths.filter((path) => path.endsWith('.js') && !hasNotices(path))).toEqual([]);
    expect(readFileSync('dist/runtime/NOTICES.txt', 'utf8')).toMatch(/^p2\n[^]*Permission is hereby granted/m);
  });
});
