// A checked scenario to the text of its module: classes, rule functions, and the definition that the kernel runs.
import type { Place } from '../aor/definition.ts';
import type { Report } from '../diagnostics/report.ts';
import { childOf } from '../scenario/element.ts';
import type { Files } from '../scenario/include.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { BUILT_IN_OBJECT_TYPES } from '../scenario/types.ts';
import { readUserInterface } from '../scenario/user-interface/index.ts';
import type { MediaFile } from '../scenario/user-interface/media.ts';
import { needsPlay, readPresentation } from '../scenario/user-interface/presentation.ts';
import { activityType } from './activity-types.ts';
import { AgentRules } from './behaviour.ts';
import { classOf, typeConstant } from './classes.ts';
import { shareCollections } from './collections.ts';
import { connectorTypes } from './connectors.ts';
import { dataTypes, declareDataTypes } from './data-types.ts';
import { environmentRules, type EnvironmentRules } from './environment-rules.ts';
import { eventType, messageType } from './event-types.ts';
import { heading, namesOf } from './heading.ts';
import type { Holder } from './holder.ts';
import { globalValues, initialState } from './initial-state.ts';
import { inputUseOf } from './input-use.ts';
import { block, entries, list, literal, type Lines } from './lines.ts';
import { objectType } from './object-types.ts';
import { warnIfUnmoved, warnOfUnboundedSliders } from './omissions.ts';
import { Program, type Room } from './program.ts';
import { propertiesOf } from './properties.ts';
import { ratesFactory } from './rates.ts';
import { physicsFactory, spaceDefinition } from './space.ts';
import { statistic, utilizationMeters } from './statistics.ts';
import { storedParts } from './stored.ts';

export interface GeneratedModule {
  readonly title: string;
  /** By name, the room of the runtime that exports it. The code knows each with `$` before its name. */
  readonly imports: ReadonlyMap<string, Room>;
  /** Statements that declare the constant `$definition`, a `ModelDefinition`. They expect `$places`. */
  readonly code: string;
  /** What the marks `$at = N` in the code refer to. */
  readonly places: readonly Place[];
  /** The pictures and recordings that were found, by the name that the scenario writes. */
  readonly media: ReadonlyMap<string, MediaFile>;
  /** Whether a player needs its parts for media, input and the scenario's own panels. */
  readonly hasPlay: boolean;
  /** Every file that it was made from: the scenario, its includes and its media. */
  readonly inputs: readonly string[];
}

/** The classes of which a run has one instance, and that of the cells. */
function singletonClasses(program: Program): Lines {
  const { globals, parameters, cell } = program.holders;
  const {
    stepDuration = 1,
    timeUnit = 's',
    stepTimeDelay = 0,
  } = childOf(program.scenario.root, 'SimulationParameters')?.attributes ?? {};
  const builtIn = [
    'SIMULATION_STEPS = this.$run.lastStep;',
    `STEP_DURATION = ${stepDuration};`,
    `TIME_UNIT = ${literal(timeUnit)};`,
    `STEP_TIME_DELAY = ${stepTimeDelay};`,
    'RANDOM_SEED = this.$run.seed;',
  ];
  return [
    ...[...classOf(program, parameters, { members: builtIn }), ...typeConstant(program, parameters)],
    ...[...classOf(program, globals, { isSetElsewhere: () => true }), ...typeConstant(program, globals)],
    ...(cell ? [...classOf(program, cell), ...typeConstant(program, cell)] : []),
  ];
}

function typeClasses(program: Program, agentRules: AgentRules): Lines {
  const { scenario, holders } = program;
  return [
    ...singletonClasses(program),
    ...[...scenario.messageTypes.values()].flatMap((type) => messageType(program, holders.of(type))),
    ...[...scenario.eventTypes.values()].flatMap((type) => eventType(program, holders.of(type))),
    ...[...scenario.objectTypes.values()].flatMap((type, index) => objectType(program, type, index, agentRules)),
    ...[...scenario.activityTypes.values()].flatMap((type) => activityType(program, type)),
  ];
}

/** Last of all, since any snippet may ask for something that each run makes once. */
function buildGlobals(program: Program, hasDataTypes: boolean): Lines {
  const { globals, parameters } = program.holders;
  const values = globalValues(program);
  return block('($) =>', [
    ...[...program.shared].map(([name, code]) => `$.shared.${name} = ${code};`),
    ...(hasDataTypes ? ['$defineDataTypes($);'] : []),
    `$.parameters = new ${parameters.className}($);`,
    `$.globals = new ${globals.className}($);`,
    ...values,
  ]);
}

function activitiesFactory(program: Program, typeConstants: readonly string[]): string {
  const meters = literal(utilizationMeters(program));
  return `($) => new ${program.use('Activities', 'activities')}($, [${typeConstants.join(', ')}], ${meters})`;
}

function definition(program: Program, rules: EnvironmentRules, hasDataTypes: boolean): Lines {
  const { scenario, holders, report } = program;
  const constants = (...bases: Holder['base'][]): string[] =>
    holders.all.filter(({ base }) => bases.includes(base)).map((each) => each.typeConstant);
  const events = constants('AorEvent', 'RecurringEvent', 'ActionEvent', 'PerceptionEvent', 'InternalEvent');
  const activities = constants('Activity');
  const builtInEvents = [`...${program.use('BUILT_IN_EVENT_TYPES')}`];
  if (activities.length > 0) builtInEvents.push(`...${program.use('ACTIVITY_EVENT_TYPES', 'activities')}`);
  const fields = entries({
    ...heading(scenario),
    space: spaceDefinition(program),
    globals: literal(propertiesOf(program, holders.globals)),
    parameters: literal(propertiesOf(program, holders.parameters)),
    objectTypes: `[${[...constants('AorObject', 'PhysicalObject'), ...connectorTypes(program)].join(', ')}]`,
    objectTypeNames: literal([...new Set([...scenario.objectTypes.keys(), ...BUILT_IN_OBJECT_TYPES])]),
    eventTypes: `[${[...events, ...builtInEvents].join(', ')}]`,
    messageTypes: `[${constants('Message').join(', ')}]`,
    statistics: list(scenario.statistics.map((variable) => statistic(program, variable))),
    buildInitialState: block('($) =>', initialState(program)),
    environmentRules: rules.byEventType,
    eachStep: rules.eachStep,
    createActivities: activities.length > 0 && activitiesFactory(program, activities),
    createPhysics: physicsFactory(program),
    createRates: ratesFactory(program),
    userInterface: literal(readUserInterface(childOf(scenario.root, 'UserInterface'), report, scenario.statistics)),
    buildGlobals: buildGlobals(program, hasDataTypes),
    stored: storedParts(program),
    allowsUndeclaredWrites: String(program.hasOldJavaScript),
    watchdog: program.guardsLoops && '$watchdog',
    places: '$places',
  });
  return block('const $definition =', fields, ';');
}

/** The module is only of use if `report` has no errors afterwards. */
export function generate(
  scenario: Scenario,
  report: Report,
  maxObjects: number,
  guardLoops = false,
  files?: Files,
): GeneratedModule {
  const program = new Program(scenario, report, maxObjects, guardLoops);
  declareDataTypes(program);
  shareCollections(program);
  warnIfUnmoved(program);
  warnOfUnboundedSliders(program);
  const [agentRules, rules, data] = [new AgentRules(program), environmentRules(program), dataTypes(program)];
  const lines = [...typeClasses(program, agentRules), ...data, ...agentRules.functions, ...rules.functions];
  if (guardLoops) lines.unshift(`const $watchdog = new ${program.use('Watchdog')}();`);
  const model = [...lines, ...definition(program, rules, data.length > 0), ...program.creators.flat()].join('\n');
  const { presentation: stated, media } = readPresentation(scenario, report, files);
  const presentation = { ...stated, input: inputUseOf(model) };
  const code = `${model}\n$definition.userInterface.presentation = ${literal(presentation)};`;
  for (const { name, at, problem } of program.strays.uses)
    if (!program.strays.assigned.has(name)) report.error(at, problem);
  const inputs = [...scenario.files, ...Array.from(media.values(), ({ path }) => path)];
  const hasPlay = media.size > 0 || needsPlay(presentation);
  return {
    title: namesOf(scenario).title,
    imports: program.imports,
    code,
    places: program.places,
    media,
    hasPlay,
    inputs,
  };
}
