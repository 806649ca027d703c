// The compiler, in a worker, so that typing never waits for it. It runs none of a scenario's code.
import { literal } from '../../codegen/lines.ts';
import { type Source, translate, type Translation } from '../../compiler/compile.ts';
import { namesAnywhere, namesAtCursor } from '../../compiler/complete.ts';
import { inlineMedia, withQuotes } from '../../compiler/page.ts';
import { ScenarioError, type Diagnostic } from '../../diagnostics/diagnostic.ts';
import { decodedHref } from '../../scenario/href.ts';
import type { Files } from '../../scenario/include.ts';
import type { Name } from '../../syntax/cursor.ts';
import { editOfText } from '../files/content.ts';
import { resolvePath } from '../files/paths.ts';
import { bytesOf, edited, type Project } from '../project.ts';
import type { CodeVariants } from '../text/code-completion.ts';

export interface Program {
  readonly title: string;
  /** An expression for the `Model`, where the kit has been loaded. */
  readonly model: string;
}

export interface Compilation {
  readonly diagnostics: readonly Diagnostic[];
  /** Null if there are errors. */
  readonly program: Program | null;
  /** The paths of the files that it has read, and of those that it has looked for in vain. */
  readonly read: readonly string[];
  readonly missed: readonly string[];
}

/** What may stand at the cursor in the file `path`? `sound` is the latest version of the project without errors. */
export interface Question extends CodeVariants {
  readonly project: Project;
  readonly sound: Project | null;
  readonly path: string;
}

export type Job = { readonly compile: Project } | { readonly complete: Question };

function sourceOf({ path, text, attachments }: Project, read: string[] = [], missed: string[] = []): Source {
  const isFile = (name: string): boolean => {
    const isThere = name === path || Object.hasOwn(attachments, name);
    (isThere ? read : missed).push(name);
    return isThere;
  };
  const files: Files = {
    resolve: (href, from) => resolvePath(decodedHref(href), from),
    isFile,
    read(name) {
      if (!isFile(name)) throw new Error('it is not among the files of the project');
      return name === path ? new TextEncoder().encode(text) : bytesOf(attachments[name]);
    },
    bundlePackage() {
      throw new Error('the editor has neither npm packages nor modules of Node. For packages, use "aorsim serve FILE"');
    },
  };
  return { content: text, fileName: path, files, guardLoops: true };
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

function compile(project: Project): Compilation {
  const [read, missed]: string[][] = [[], []];
  try {
    const translation = translate(sourceOf(project, read, missed));
    const program = { title: translation.title, model: modelExpression(translation) };
    return { diagnostics: translation.warnings, program, read, missed };
  } catch (error) {
    if (error instanceof ScenarioError) return { diagnostics: error.diagnostics, program: null, read, missed };
    throw error;
  }
}

function complete({ project, sound, path, texts, chain }: Question): Name[] {
  const variants = texts.map((text) => edited(project, editOfText(project, path, text)));
  let names: Name[] | null = null;
  for (const variant of variants) names ??= namesAtCursor(sourceOf(variant));
  // Its element may lack something yet, or the XML may be broken. What every snippet can name is known all the same.
  for (const version of [variants.at(-1), sound])
    if (version && chain) names ??= namesAnywhere(sourceOf(version), chain);
  return [...new Map(names?.map((each) => [each.name, each])).values()];
}

addEventListener('message', ({ data: job }: MessageEvent<Job>) =>
  postMessage('compile' in job ? compile(job.compile) : complete(job.complete)),
);
