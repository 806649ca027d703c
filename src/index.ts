// The package's face. All of it is a promise to users, so it holds nothing else.
import type { Model } from './aor/api/simulation.ts';
import { diagnose, translate, type Source } from './compiler/compile.ts';
import type { Diagnostic } from './diagnostics/diagnostic.ts';
import { linkForNode } from './node/debugging.ts';
import { LOCAL_FILES, isShippedName, readSource } from './node/files.ts';
import { shippedModel } from './node/shipped.ts';

export type { InitialState, SimulationModule } from './aor/api/modules.ts';
export type {
  Action,
  Environment,
  Model,
  Simulation,
  SimulationOptions,
  Summary,
  Transition,
} from './aor/api/simulation.ts';
export type { EventRecord, LiveObject, ObjectRecord } from './aor/api/values.ts';
export { ScenarioError, type Diagnostic } from './diagnostics/diagnostic.ts';

export interface CompileOptions {
  /** Named in diagnostics. Includes, tables and scripts are found relative to it. */
  fileName?: string;
}

function sourceOf(content: string | Uint8Array, { fileName = 'scenario.xml' }: CompileOptions): Source {
  return { content, fileName, files: LOCAL_FILES };
}

/** Runs `work` so that what it throws is a rejection. */
function promised<T>(work: () => T): Promise<T> {
  return new Promise((resolve) => resolve(work()));
}

/** Rejects with a `ScenarioError` if the scenario has errors. */
export function compile(textOrBytes: string | Uint8Array, options: CompileOptions = {}): Promise<Model> {
  return promised(() => linkForNode(translate(sourceOf(textOrBytes, options))));
}

/** `path` is a file, a folder that holds `scenario.xml`, or the name of a shipped scenario. */
export function compileFile(path: string): Promise<Model> {
  return promised(() => (isShippedName(path) ? shippedModel(path) : linkForNode(translate(readSource(path)))));
}

/** Every error and warning that can be found without running the scenario's code. */
export function validate(textOrBytes: string | Uint8Array, options: CompileOptions = {}): Promise<Diagnostic[]> {
  return promised(() => diagnose(sourceOf(textOrBytes, options)));
}
