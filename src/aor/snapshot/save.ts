// `Simulation.snapshot`.
import { RELEASE } from '../../diagnostics/release.ts';
import { Subject } from '../agents/beliefs.ts';
import { Fault } from '../common/fault.ts';
import type { ModelDefinition } from '../definition.ts';
import { Entity } from '../entities/entity.ts';
import { AorObject } from '../entities/object.ts';
import type { Tables } from '../modules.ts';
import type { Run } from '../run.ts';
import { Cell } from '../space/grid.ts';
import { Catalog } from './catalog.ts';
import { checkpointError, frame, type Heading } from './file.ts';
import { Unsavable, writeGraph } from './graph.ts';
import { stateOf } from './state.ts';

function headingOf({ definition, seed, clock, settings, spaceModel, limits }: Run): Heading {
  const { step, lastStep } = clock;
  const { name: scenario, identity, shippedAs } = definition;
  const [set, { kind: space, xMax, yMax, zMax }] = [Object.fromEntries(settings.variables), spaceModel];
  const origin = { release: RELEASE, scenario, identity, shippedAs };
  return { ...origin, seed, step, lastStep, set, space, size: [xMax, yMax, zMax], ...limits };
}

/** A name that the scenario's author knows, for a holder that needs no path to it. */
function titleOf(holder: object, catalog: Catalog): string | undefined {
  if (holder instanceof AorObject) return `${holder.$type.name} ${holder.$id}`;
  if (holder instanceof Subject) return titleOf(holder.$object, catalog);
  if (holder instanceof Cell) return `the cell ${holder.$x}, ${holder.$y}`;
  return catalog.nameOf(holder)?.replace(/^[a-z]/, 'the $&');
}

/** Such as `plan.steps[2] of Robot 7`. */
function describePlace({ trail }: Unsavable, catalog: Catalog): string {
  let path = '';
  let found = 'The run';
  for (const [holder, key] of trail) {
    if (holder instanceof Map) path = `[${String([...holder.keys()][Number(key) >> 1])}]${path}`;
    else path = typeof key === 'number' ? `[${key}]${path}` : `.${key.replace('$', '')}${path}`;
    const title = titleOf(holder, catalog);
    if (title) return `${path.slice(1)} of ${title}`;
    if (holder instanceof Entity) found = `${path.slice(1)} of a ${holder.$type.name}`;
  }
  return found;
}

/** The engine has refused to grow a `Map`, which takes 2^24 entries, or a buffer. */
function tooLarge({ definition, step }: Run, { message }: RangeError): Error {
  const hint = 'A snapshot holds at most 16,777,216 lists, records and events, and as many different texts.';
  return checkpointError(definition, 'unsavable', `Step ${step} cannot be saved: it is too large (${message})`, hint);
}

const refusalAtSpace = (definition: ModelDefinition, message: string, hint?: string): Error =>
  checkpointError(definition, 'unsavable', message, hint, definition.space.place);

/** Throws if the model's engine can save no step at all, which is known before a run starts. */
export function demandSavableEngine(definition: ModelDefinition): void {
  if (definition.space.model.engine === 'p2')
    throw refusalAtSpace(definition, 'A run with engine="p2" cannot be saved', 'Drop engine="p2".');
}

function saveModules({ modules, definition }: Run): Record<string, Tables> {
  try {
    return modules.save();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    throw checkpointError(definition, 'unsavable', error.message, error.hint, error.place ?? definition.space.place);
  }
}

/** `outputs` goes into the heading. */
export function snapshotOf(run: Run, outputs?: unknown): Uint8Array {
  demandSavableEngine(run.definition);
  const [unreachable] = run.definition.stored(run).unreachable;
  if (unreachable !== undefined) {
    const message = `This run cannot be saved: a ClassDef keeps ${unreachable} inside a function or a block`;
    throw checkpointError(run.definition, 'unsavable', message, 'Declare it at the top level of the ClassDef.');
  }
  const catalog = new Catalog(run);
  try {
    return frame({ ...headingOf(run), outputs }, writeGraph(stateOf(run, saveModules(run), catalog), catalog));
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(run, error);
    if (error instanceof Fault)
      throw checkpointError(
        run.definition,
        'unsavable',
        `Step ${run.step} cannot be saved: ${error.message}`,
        error.hint,
      );
    if (!(error instanceof Unsavable)) throw error;
    const message = `Step ${run.step} cannot be saved: ${describePlace(error, catalog)} holds ${error.message}`;
    const hint = 'Keep data in properties and variables, and declare functions with <Function>.';
    throw checkpointError(run.definition, 'unsavable', message, hint);
  }
}
