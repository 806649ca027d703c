// The pipeline: bytes to a checked scenario, that to a module's text, and the text to a model. It runs in a browser too.
import type { Model } from '../aor/api/simulation.ts';
import type { ModelDefinition } from '../aor/definition.ts';
import { DEFAULT_LIMIT } from '../aor/model.ts';
import { generate, type GeneratedModule } from '../codegen/generate.ts';
import { ScenarioError, type Diagnostic } from '../diagnostics/diagnostic.ts';
import { Report } from '../diagnostics/report.ts';
import type { Files } from '../scenario/include.ts';
import { readScenario } from '../scenario/read.ts';
import * as runtime from '../runtime/index.ts';

export interface Source {
  readonly content: string | Uint8Array;
  readonly fileName: string;
  readonly files?: Files;
  readonly maxObjects?: number;
  /**
   * Puts a cheap guard into every loop and function, so that `model.definition.watchdog.within(seconds, work)` can stop
   * them. It needs nothing of Node, and changes no result.
   */
  readonly guardLoops?: boolean;
}

export interface Translation extends GeneratedModule {
  readonly warnings: Diagnostic[];
}

function analyse(
  { content, fileName, files, maxObjects = DEFAULT_LIMIT, guardLoops }: Source,
  report: Report,
): GeneratedModule | null {
  const scenario = readScenario(content, fileName, report, files);
  return scenario && generate(scenario, report, maxObjects, guardLoops, files);
}

/** Every problem that can be found without running any of the scenario's code. */
export function diagnose(source: Source): Diagnostic[] {
  const report = new Report();
  analyse(source, report);
  return report.diagnostics();
}

/** Throws a `ScenarioError` if there are errors. */
export function translate(source: Source): Translation {
  const report = new Report();
  const module = analyse(source, report);
  if (!module || report.hasErrors) throw new ScenarioError(report.diagnostics());
  return { ...module, warnings: report.diagnostics() };
}

/** V8 lets equal texts share what it has learnt of their objects, and a model is then slowed by the classes of earlier ones. */
let links = 0;

/**
 * Evaluates the module's declarations. None of the scenario's own code runs until a simulation is created. `annotate` may
 * add comments for a debugger to the text that is evaluated.
 */
export function link({ imports, code, places, warnings }: Translation, annotate = (text: string) => text): Model {
  const names = [...imports.keys()];
  const parameters = ['$places', ...names.map((name) => `$${name}`)].join(', ');
  // Unlike `new Function`, an indirect `eval` adds no lines, which would shift a source map.
  const text = annotate(`(function (${parameters}) { 'use strict';\n${code}\nreturn $definition; }) /* ${++links} */`);
  const define = (0, eval)(text) as () => unknown;
  const definition = Reflect.apply(define, undefined, [
    places,
    ...names.map((name) => runtime[name as keyof typeof runtime]),
  ]) as ModelDefinition;
  return runtime.createModel(definition, warnings);
}
