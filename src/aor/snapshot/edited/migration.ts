// Loads a snapshot into a scenario that has been edited since. The state is the saved one, and the rules are the new.
import { Subject } from '../../agents/beliefs.ts';
import { mindOf } from '../../agents/mind.ts';
import type { SpaceModel } from '../../common/space-model.ts';
import { fieldsOf } from '../../entities/entity.ts';
import { AorObject } from '../../entities/object.ts';
import type { Property } from '../../entities/types.ts';
import type { Run } from '../../run.ts';
import { Cell } from '../../space/grid.ts';
import type { SavedStatistics } from '../../statistics/statistics.ts';
import type { Catalog } from '../catalog.ts';
import { defineField } from '../data.ts';
import { checkpointError, type Heading } from '../file.ts';
import { readGraph, type Contents, type Kind } from '../graph.ts';
import type { State } from '../state.ts';
import { Survey, standIn } from './survey.ts';
import { UNFIT, migrated } from './values.ts';

/** The parameters that repeat attributes of `SimulationParameters`, and so follow the text. */
const OF_THE_TEXT = ['STEP_DURATION', 'TIME_UNIT', 'STEP_TIME_DELAY'];

/** Format 1 does not name its space, but a run with physics shows it by its tables. */
function savedSpace({ space, size }: Heading, { physics }: State): string | undefined {
  const byTable: Record<string, SpaceModel['kind']> = { bodies: 'plane', tracks: 'grid', touches: 'lanes' };
  return space ?? (size[0] === 0 ? 'none' : Object.entries(byTable).find(([table]) => table in physics)?.[1]);
}

/** For a holder of variables, whose `load` removes those that were not saved. An edit has added them, so they stay. */
function keepingVariables(kind: Kind): Kind {
  const load = (holder: object, contents: Contents): void => {
    const before = Object.entries(Object.getOwnPropertyDescriptors(holder));
    kind.load(holder, contents);
    for (const [name, descriptor] of before)
      if (!Object.hasOwn(holder, name)) Object.defineProperty(holder, name, descriptor);
  };
  return { ...kind, load };
}

export class Migration {
  private readonly run: Run;
  private readonly heading: Heading;
  private readonly catalog: Catalog;
  private readonly properties: Readonly<Record<string, readonly Property[] | undefined>>;
  /** Entities that lack a property which the edit has added, each with the name of its kind. */
  private readonly incomplete = new Map<string, object[]>();

  /** `run` has its globals, and nothing of the snapshot yet. */
  constructor(run: Run, heading: Heading, catalog: Catalog) {
    this.run = run;
    this.heading = heading;
    this.catalog = catalog;
    this.properties = run.definition.stored(run).properties();
  }

  /** Throws a `ScenarioError` that names all that has no place. */
  read(bytes: Uint8Array): State {
    const { run, heading, catalog } = this;
    const { homeless, functions } = new Survey(bytes, catalog, this.properties, run.definition);
    this.demandPlaces([...homeless]);
    this.noteSize();
    const state = readGraph(bytes, (name) => this.kindNamed(functions.get(name) ?? name)) as State;
    const { kind, engine } = run.spaceModel;
    if ((savedSpace(heading, state) ?? kind) !== kind) this.demandPlaces(['its kind of space']);
    if (engine === 'p2') this.demandPlaces(['its world, which engine="p2" cannot take']);
    this.noteMeters(state);
    return {
      ...state,
      statistics: this.declaredOf(state.statistics),
      statisticsBeforeEnd: state.statisticsBeforeEnd && this.declaredOf(state.statisticsBeforeEnd),
      // Their lines are those of the earlier text.
      warnings: [],
      // The solver's records have the borders, the materials and the length of a step in them.
      physics: Object.fromEntries(Object.entries(state.physics).filter(([table]) => table !== 'caches')),
    };
  }

  /** Once the state is loaded, since an initial value may read it. */
  complete(): void {
    const { population, space, definition } = this.run;
    for (const [name, entities] of this.incomplete) for (const entity of entities) this.addProperties(entity, name);
    for (const object of population.objects()) {
      const mind = mindOf(object);
      object.$place = object.$type.place;
      if (mind?.self === object) mind.self = mind.behaviour.buildSubject?.(object) ?? object;
    }
    if (definition.space.cellProperties.length > 0) space.grid?.region();
  }

  private demandPlaces(homeless: readonly string[]): void {
    if (homeless.length === 0) return;
    const message = `This checkpoint holds what has no place in the edited scenario: ${homeless.join('; ')}`;
    throw checkpointError(this.run.definition, 'foreign', message, 'Declare it as it was, even if no rule uses it.');
  }

  private kindNamed(name: string): Kind {
    const [kind, properties] = [this.catalog.find(name), this.properties[name]];
    // The survey has found that it holds nothing.
    if (!kind) return standIn(name);
    if (properties) return this.fitting(kind, properties);
    return /^(class|prototype|script) /.test(name) ? keepingVariables(kind) : kind;
  }

  private fitting(kind: Kind, properties: readonly Property[]): Kind {
    const declared = new Map(properties.map((each) => [each.name, each]));
    const incomplete: object[] = [];
    const fit = (value: unknown, property?: Property): unknown => {
      const result = property ? migrated(value, property) : value;
      return result === UNFIT ? value : result;
    };
    const load = (entity: object, { items, names, values: saved }: Contents): void => {
      const values = saved.map((value, i) => fit(value, declared.get(names[i])));
      if (entity === this.run.parameters) this.reconcileParameters(names, values);
      kind.load(entity, { items, names, values });
      // What a run has once was made from the new text. The static fields of a Java class belong to that class.
      if (this.catalog.nameOf(entity) !== undefined) return;
      const isMissing = ({ name }: Property): boolean =>
        !names.includes(name) && !Object.keys(entity.constructor).includes(name);
      if (properties.some(isMissing)) incomplete.push(entity);
    };
    this.incomplete.set(kind.name, incomplete);
    return { ...kind, load };
  }

  /** Takes them from a twin that is made as the new text says. */
  private addProperties(entity: object, kind: string): void {
    const Class = entity.constructor as new (...operands: unknown[]) => object;
    const twin = new Class(...this.operandsFor(entity, kind));
    for (const [field, value] of Object.entries(twin))
      if (!Object.hasOwn(entity, field)) defineField(entity, field, value);
  }

  private operandsFor(entity: object, kind: string): unknown[] {
    if (entity instanceof Subject) return [entity.$object, entity.$beliefTypes];
    if (entity instanceof AorObject) return [this.run, entity.$id];
    if (entity instanceof Cell) return [this.run, entity.$x, entity.$y];
    return kind.startsWith('data ') ? [] : [this.run];
  }

  /** Puts what follows the text into `values`, and says where the text and the saved run disagree. */
  private reconcileParameters(names: readonly string[], values: unknown[]): void {
    const { parameters, definition } = this.run;
    const { step, dt } = this.run.clock;
    const saved = Object.fromEntries(names.map((name, i) => [name, values[i]]));
    const [before, now] = [saved, parameters].map(
      ({ STEP_DURATION, TIME_UNIT }) => `${Number((STEP_DURATION as number).toPrecision(6))} ${TIME_UNIT as string}`,
    );
    if (before !== now) {
      const message = `A step was ${before} and is now ${now}, so the saved step counts as ${Number((step * dt).toPrecision(6))} s`;
      this.note(message, 'Queued events keep the numbers of their steps.');
    }
    for (const { name, field = name } of definition.parameters) {
      const [kept, stated] = [saved[name], fieldsOf(parameters)[field]];
      if (name in saved && typeof kept !== 'object' && !Object.is(kept, stated))
        this.note(`${name} keeps its saved value, ${JSON.stringify(kept)}`, `Change it with --set ${name}=VALUE.`);
    }
    for (const name of OF_THE_TEXT) values[names.indexOf(name)] = parameters[name];
  }

  private noteSize(): void {
    const [xMax, yMax] = this.heading.size;
    const [width, height] = this.run.definition.space.size(this.run);
    if (width !== xMax || height !== yMax) this.note(`The space keeps its saved size, ${xMax} by ${yMax}`);
  }

  private noteMeters({ activities: saved }: State): void {
    const count = this.run.activities?.save().stepsUsed.length ?? 0;
    if (!saved || count === 0 || saved.stepsUsed.length === 0 || saved.stepsUsed.length === count) return;
    this.note(
      'The saved steps of each ResourceUtilization go to the one at the same position in the edited scenario',
      'Add new ones after the others.',
    );
  }

  /** A statistic that the edit has removed is dropped. */
  private declaredOf({ variables, random }: SavedStatistics): SavedStatistics {
    const { byName } = this.run.statistics;
    return { variables: new Map([...variables].filter(([name]) => Object.hasOwn(byName, name))), random };
  }

  private note(message: string, hint?: string): void {
    this.run.warnings.notice('checkpoint-edited', message, hint);
  }
}
