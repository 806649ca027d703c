// One run of a sweep, with whatever goes wrong in it as data.
import type { Model, Simulation } from '../../aor/api.ts';
import { SettingError } from '../../aor/settings.ts';
import { ScenarioError, type Diagnostic } from '../../diagnostics/diagnostic.ts';
import { timeLimit } from '../../node/time-limit.ts';
import type { Failure, Job, Order, Outcome, Success } from '../job.ts';

/** Of one run. An endless loop may print. */
const MOST_PRINTED_CHARACTERS = 100_000;

function faultOf(error: unknown, { definition }: Model): Diagnostic {
  if (error instanceof ScenarioError) return error.diagnostics[0];
  const [file, line, column] = definition.places[0];
  const code = error instanceof SettingError ? 'setting' : 'run-failed';
  const message = error instanceof Error ? error.message : String(error);
  return { severity: 'error', code, message, file, line, column };
}

function successOf(simulation: Simulation, { definition }: Model): Success {
  const { steps, stateHash, statistics } = simulation.summary();
  const values = definition.statistics.map(({ name }) => statistics[name]);
  return {
    status: 'ok',
    steps,
    stateHash,
    statistics: values.map((value) => (Number.isFinite(value) ? value : String(value))),
  };
}

export function perform(model: Model, job: Job, { point, seed, set }: Order): Outcome {
  const { steps, timeout, maxObjects, maxEvents } = job;
  const printed: string[] = [];
  let room = MOST_PRINTED_CHARACTERS;
  const onLog = (text: string): void => {
    if (room < 0) return;
    room -= text.length + 1;
    printed.push(room < 0 ? 'The rest of what this run prints is left out; "aorsim run" shows it all.' : text);
  };
  let simulation: Simulation | undefined;
  let result: Success | Failure;
  try {
    const limited = timeLimit(model.definition, timeout);
    result = limited(() => {
      simulation = model.createSimulation({ seed, steps, set: { ...job.set, ...set }, onLog, maxObjects, maxEvents });
      simulation.run();
      return successOf(simulation, model);
    });
  } catch (error) {
    const fault = faultOf(error, model);
    result = fault.code === 'timeout' ? { status: 'timeout', fault, timeout } : { status: 'failed', fault };
  }
  const warnings = simulation?.warnings ?? [];
  return { point, seed, result, ...(printed.length + warnings.length > 0 ? { printed, warnings } : {}) };
}
