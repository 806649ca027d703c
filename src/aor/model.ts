// A compiled scenario. It is constant, so any number of simulations can share it.
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { Model, SimulationOptions } from './api/simulation.ts';
import { SettingError } from './common/fault.ts';
import type { ModelDefinition } from './definition.ts';
import { Run } from './run.ts';
import { Settings } from './settings.ts';
import { startSimulation } from './simulation.ts';
import { demandOwnScenario, unframe, type Heading } from './snapshot/file.ts';
import { resume } from './snapshot/restore.ts';
import { environmentOf } from './learning/environment.ts';
import { Episodes } from './learning/episodes.ts';

/** Of live objects, and of queued events. */
export const DEFAULT_LIMIT = 5_000_000;

function wholeNumber(name: string, value: number, least = -Infinity): number {
  if (Number.isSafeInteger(value) && value >= least) return value;
  throw new SettingError(
    `${name} must be a whole number${least === -Infinity ? '' : ` of at least ${least}`}, not ${value}.`,
  );
}

function drawSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] >>> 1;
}

/** `seed` stands apart since V8 gives each object that starts as a spread a layout of its own, which is slow to read. */
function createRun(definition: ModelDefinition, options: SimulationOptions, seed = options.seed): Run {
  return new Run(definition, {
    seed: wholeNumber('seed', seed ?? definition.seed ?? drawSeed()),
    steps: wholeNumber('steps', options.steps ?? definition.steps, 0),
    settings: new Settings(definition, options.set ?? {}),
    modules: options.modules ?? [],
    onLog: options.onLog ?? ((text) => console.error(text)),
    maxObjects: wholeNumber('maxObjects', options.maxObjects ?? DEFAULT_LIMIT, 0),
    maxEvents: wholeNumber('maxEvents', options.maxEvents ?? DEFAULT_LIMIT, 0),
  });
}

/** Those that a saved run began with, but for variables that an edit has removed. */
function firstSettings({ set }: Heading, { globals, parameters }: ModelDefinition): Heading['set'] {
  const names = new Set([...globals, ...parameters].map(({ name }) => name));
  return Object.fromEntries(Object.entries(set).filter(([name]) => names.has(name)));
}

export function episodesOf(definition: ModelDefinition, options: SimulationOptions): Episodes {
  return new Episodes(definition, (seed) => startSimulation(createRun(definition, options, seed)));
}

/** `presets` are settings that stand in place of the scenario's own values, unless a caller sets others. */
export function createModel(
  definition: ModelDefinition,
  warnings: Diagnostic[],
  presets?: SimulationOptions['set'],
): Model {
  const preset = (options: SimulationOptions): SimulationOptions =>
    presets ? { ...options, set: { ...presets, ...options.set } } : options;
  return {
    warnings,
    definition,
    createSimulation: (options = {}) => startSimulation(createRun(definition, preset(options))),
    createEnvironment: (options = {}) => environmentOf(episodesOf(definition, preset(options))),
    restore(snapshot, options = {}) {
      const { heading, state } = unframe(snapshot, definition);
      if (!options.edited) demandOwnScenario(heading, definition);
      const { seed = heading.seed, steps = heading.lastStep } = options;
      const { maxObjects = heading.maxObjects, maxEvents = heading.maxEvents } = options;
      if (steps < heading.step)
        throw new SettingError(`The checkpoint is at step ${heading.step}, so the last step cannot be ${steps}.`);
      const set = firstSettings(heading, definition);
      const run = createRun(definition, { ...options, seed, steps, maxObjects, maxEvents, set });
      return startSimulation(run, () => resume(run, heading, state, options.set));
    },
  };
}
