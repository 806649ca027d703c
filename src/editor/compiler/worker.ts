// The compiler, in a worker, so that typing never waits for it. It runs none of a scenario's code.
import { literal } from '../../codegen/lines.ts';
import { translate, type Translation } from '../../compiler/compile.ts';
import { inlineMedia, withQuotes } from '../../compiler/page.ts';
import { ScenarioError, type Diagnostic } from '../../diagnostics/diagnostic.ts';
import { decodedHref } from '../../scenario/href.ts';
import type { Files } from '../../scenario/include.ts';
import { baseName, bytesOf, type Attachments, type Project } from '../project.ts';

export interface Program {
  readonly title: string;
  /** An expression for the `Model`, where the kit has been loaded. */
  readonly model: string;
}

export interface Compilation {
  readonly diagnostics: readonly Diagnostic[];
  /** Null if there are errors. */
  readonly program: Program | null;
}

function resolve(href: string, from: string): string {
  const parts = from.split('/').slice(0, -1);
  for (const part of decodedHref(href).split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

function filesOf(attachments: Attachments): Files {
  // A browser tells only the names of the files that the user picks, and not their folders.
  const find = (path: string): string | undefined =>
    [path, baseName(path)].find((each) => Object.hasOwn(attachments, each));
  return {
    resolve,
    isFile: (path) => find(path) !== undefined,
    read(path) {
      const name = find(path);
      if (name === undefined) throw new Error('it is not among the files that were opened');
      return bytesOf(attachments[name]);
    },
    bundlePackage() {
      throw new Error('the editor has neither npm packages nor modules of Node. For packages, use "aorsim serve FILE"');
    },
  };
}

function modelExpression({ imports, code, places, sources, warnings, media }: Translation): string {
  const names = [...new Set([...imports.keys(), 'createModel'])].map((name) => `${name}: $${name}`);
  return [
    "(() => { 'use strict';",
    `const { ${names.join(', ')} } = aorsimKit.runtime;`,
    `const $places = ${literal(withQuotes(places, sources))};`,
    code,
    ...inlineMedia(media),
    `return $createModel($definition, ${literal(warnings)});`,
    '})()',
  ].join('\n');
}

function compile({ path, text, attachments }: Project): Compilation {
  const files = filesOf(attachments);
  try {
    const translation = translate({ content: text, fileName: path, files, guardLoops: true });
    const program = {
      title: translation.title,
      model: modelExpression(translation),
    };
    return { diagnostics: translation.warnings, program };
  } catch (error) {
    if (error instanceof ScenarioError) return { diagnostics: error.diagnostics, program: null };
    throw error;
  }
}

addEventListener('message', ({ data }: MessageEvent<Project>) => postMessage(compile(data)));
