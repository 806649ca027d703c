// A checked scenario to the text of its module: classes, rule functions, and the definition that the kernel runs.
import { Effects } from '../analysis/effects.ts';
import { inputUseOf } from '../analysis/input-use.ts';
import type { Place } from '../aor/common/warnings.ts';
import type { Report } from '../diagnostics/report.ts';
import { childOf } from '../scenario/element.ts';
import type { Files } from '../scenario/include.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { BUILT_IN_OBJECT_TYPES } from '../scenario/types.ts';
import { readUserInterface } from '../scenario/user-interface/index.ts';
import type { MediaFile } from '../scenario/user-interface/media.ts';
import { needsPlay, readPresentation } from '../scenario/user-interface/presentation.ts';
import { namesForConsole } from './console-names.ts';
import { declarations } from './declarations.ts';
import { heading, namesOf } from './heading.ts';
import { globalValues, initialState } from './instances/initial-state.ts';
import { block, entries, list, literal, type Lines } from './lines.ts';
import { hasBorderEvents } from './mechanics/bodies.ts';
import { connectorTypes } from './mechanics/connectors.ts';
import { moduleFactories } from './modules.ts';
import { checkOmissions } from './omissions.ts';
import { Program, type RuntimeFile } from './program.ts';
import { AgentRules } from './rules/behaviour.ts';
import { shareCollections } from './rules/collections.ts';
import { environmentRules, type CompiledEnvironment } from './rules/environment-rules.ts';
import { compileScripts } from './scripts/modules.ts';
import { warnOfUnboundedSliders } from './sliders.ts';
import { energyFunction, freePlacesFactory, spaceDefinition } from './space.ts';
import { statistic, utilizationMeters } from './statistics.ts';
import { storedParts } from './stored.ts';
import { activityType } from './types/activity-types.ts';
import { classOf, typeConstant } from './types/classes.ts';
import { dataTypes, declareDataTypes } from './types/data-types.ts';
import { eventType, messageType } from './types/event-types.ts';
import { objectType } from './types/object-types.ts';
import type { OwnerType } from './types/owner-type.ts';
import { propertiesOf } from './types/properties.ts';

export interface GeneratedModule {
  readonly title: string;
  /** By name, the file of the runtime that exports it. The code knows each with `$` before its name. */
  readonly imports: ReadonlyMap<string, RuntimeFile>;
  /** Statements that declare the constant `$definition`, a `ModelDefinition`. They expect `$places`. */
  readonly code: string;
  /** What the marks `$at = N` in the code refer to. */
  readonly places: readonly Place[];
  /** By name, the text of each file that has a place. */
  readonly sources: ReadonlyMap<string, string>;
  /** The pictures and recordings that were found, by the name that the scenario writes. */
  readonly media: ReadonlyMap<string, MediaFile>;
  /** Whether a player needs its parts for media, input and the scenario's own panels. */
  readonly hasPlay: boolean;
  /** Every file that it was made from: the scenario, its includes, tables, scripts and media. */
  readonly inputs: readonly string[];
}

/** The classes of which a run has one instance, and that of the cells. */
function singletonClasses(program: Program): Lines {
  const { globals, parameters, cell } = program.ownerTypes;
  const {
    stepDuration = 1,
    timeUnit = 's',
    stepTimeDelay = 0,
  } = childOf(program.scenario.root, 'SimulationParameters')?.attributes ?? {};
  const builtIn = [
    'SIMULATION_STEPS = this.$run.clock.lastStep;',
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
  const { scenario, ownerTypes } = program;
  return [
    ...singletonClasses(program),
    ...[...scenario.messageTypes.values()].flatMap((type) => messageType(program, ownerTypes.of(type))),
    ...[...scenario.eventTypes.values()].flatMap((type) => eventType(program, ownerTypes.of(type))),
    ...[...scenario.objectTypes.values()].flatMap((type, index) => objectType(program, type, index, agentRules)),
    ...[...scenario.activityTypes.values()].flatMap((type) => activityType(program, type)),
  ];
}

/** Last of all, since any snippet may ask for something that each run makes once. */
function buildGlobals(program: Program, hasDataTypes: boolean): Lines {
  const { globals, parameters } = program.ownerTypes;
  const values = [...globalValues(program), ...compileScripts(program)];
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
  return `($) => new ${program.use('Activities', 'activities')}($, $.scheduler, [${typeConstants.join(', ')}], ${meters})`;
}

function definition(program: Program, rules: CompiledEnvironment, hasDataTypes: boolean): Lines {
  const { scenario, ownerTypes, report } = program;
  const constants = (...bases: OwnerType['base'][]): string[] =>
    ownerTypes.all.filter(({ base }) => bases.includes(base)).map((each) => each.typeConstant);
  const events = constants('AorEvent', 'RecurringEvent', 'ActionEvent', 'PerceptionEvent', 'InternalEvent');
  const activities = constants('Activity');
  const unlessDeclared = scenario.eventTypes.has('BorderEvent') ? '.filter(({ name }) => name !== "BorderEvent")' : '';
  const builtInEvents = [`...${program.use('BUILT_IN_EVENT_TYPES')}${unlessDeclared}`];
  if (activities.length > 0) builtInEvents.push(`...${program.use('ACTIVITY_EVENT_TYPES', 'activities')}`);
  const userInterface = readUserInterface(childOf(scenario.root, 'UserInterface'), report, scenario.statistics);
  const fields = entries({
    ...heading(scenario),
    space: spaceDefinition(program),
    globals: literal(propertiesOf(program, ownerTypes.globals)),
    parameters: literal(propertiesOf(program, ownerTypes.parameters)),
    objectTypes: `[${[...constants('AorObject', 'PhysicalObject'), ...connectorTypes(program)].join(', ')}]`,
    objectTypeNames: literal([...new Set([...scenario.objectTypes.keys(), ...BUILT_IN_OBJECT_TYPES])]),
    eventTypes: `[${[...events, ...builtInEvents].join(', ')}]`,
    messageTypes: `[${constants('Message').join(', ')}]`,
    statistics: list(scenario.statistics.map((variable) => statistic(program, variable))),
    buildInitialState: block('($) =>', initialState(program)),
    environmentRules: rules.byEventType,
    eachStep: rules.eachStep,
    createActivities: activities.length > 0 && activitiesFactory(program, activities),
    modules: moduleFactories(program),
    hasBorderEvents: String(hasBorderEvents(program)),
    energy: energyFunction(program),
    createFreePlaces: freePlacesFactory(program),
    userInterface: literal({ ...userInterface, declared: declarations(program) }),
    buildGlobals: buildGlobals(program, hasDataTypes),
    stored: storedParts(program),
    names: namesForConsole(program),
    allowsUndeclaredWrites: String(program.analysis.hasOldJavaScript),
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
  checkOmissions(program);
  warnOfUnboundedSliders(program);
  const [agentRules, rules, data] = [new AgentRules(program), environmentRules(program), dataTypes(program)];
  const lines = [...typeClasses(program, agentRules), ...data, ...agentRules.functions, ...rules.functions];
  if (guardLoops) lines.unshift(`const $watchdog = new ${program.use('Watchdog')}();`);
  const whole = [...lines, ...definition(program, rules, data.length > 0), ...program.helpers.flat()];
  const model = [...whole, ...Array.from(program.constants, ([value, name]) => `const ${name} = ${value};`)].join('\n');
  const { presentation: stated, media } = readPresentation(scenario, report, files);
  // A type that the scenario names Input takes that name from the API.
  const input = inputUseOf(program.ownerTypes.named('Input') ? new Effects([]) : program.analysis.effects);
  const presentation = { ...stated, input };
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
    sources: program.sources,
    media,
    hasPlay,
    inputs,
  };
}
