// The modules that a scenario calls for, in the order in which they act in a step.
import { block, entries, type Lines } from './lines.ts';
import { compileRates } from './mechanics/rates.ts';
import { sensorsFactory } from './mechanics/robots.ts';
import type { Program } from './program.ts';
import { networkFactories } from './networks.ts';
import { physicsFactory } from './space.ts';
import { fieldsFactory, walkingFactory } from './worlds/fields-and-routes.ts';

/** Code for the definition's `ModuleFactories`. */
export function moduleFactories(program: Program): Lines {
  const rates = compileRates(program);
  const scripts = program.scenario.scripts.modules.length > 0 && '($) => $.shared.scripts';
  const acting = entries({
    walking: walkingFactory(program),
    rates: rates.module,
    physics: physicsFactory(program, rates.system),
    rangeSensors: sensorsFactory(program),
    fields: fieldsFactory(program),
  });
  return block('', [...acting, ...entries({ ...networkFactories(program), scripts })]);
}
