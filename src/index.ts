// The package's face. All of it is a promise to users, so it holds nothing else.
import type { Model } from './aor/api.ts';
import { diagnose, link, translate, type Source } from './compiler/compile.ts';
import type { Diagnostic } from './diagnostics/diagnostic.ts';
import { LOCAL_FILES, readSource } from './node/files.ts';

export type {
  EventRecord,
  InitialState,
  Model,
  ObjectRecord,
  Simulation,
  SimulationModule,
  SimulationOptions,
  Summary,
} from './aor/api.ts';
export { ScenarioError, type Diagnostic } from './diagnostics/diagnostic.ts';

export interface CompileOptions {
  /** Named in diagnostics. Includes are found relative to it. */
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
  return promised(() => link(translate(sourceOf(textOrBytes, options))));
}

/** `path` is a file, a folder that holds `scenario.xml`, or the name of a shipped scenario. */
export function compileFile(path: string): Promise<Model> {
  return promised(() => link(translate(readSource(path))));
}

/** Every error and warning that can be found without running the scenario's code. */
export function validate(textOrBytes: string | Uint8Array, options: CompileOptions = {}): Promise<Diagnostic[]> {
  return promised(() => diagnose(sourceOf(textOrBytes, options)));
}
