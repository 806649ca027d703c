// A compiled scenario. It is constant, so any number of simulations can share it.
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { ModelDefinition } from './definition.ts';
import type { Model } from './api.ts';
import { Run } from './run.ts';
import { SettingError, Settings } from './settings.ts';
import { startSimulation } from './simulation.ts';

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

export function createModel(definition: ModelDefinition, warnings: Diagnostic[]): Model {
  return {
    warnings,
    definition,
    createSimulation(options = {}) {
      const run = new Run(definition, {
        seed: wholeNumber('seed', options.seed ?? definition.seed ?? drawSeed()),
        steps: wholeNumber('steps', options.steps ?? definition.steps, 0),
        settings: new Settings(definition, options.set ?? {}),
        modules: options.modules ?? [],
        onLog: options.onLog ?? ((text) => console.error(text)),
        maxObjects: wholeNumber('maxObjects', options.maxObjects ?? DEFAULT_LIMIT, 0),
        maxEvents: wholeNumber('maxEvents', options.maxEvents ?? DEFAULT_LIMIT, 0),
      });
      return startSimulation(run);
    },
  };
}
