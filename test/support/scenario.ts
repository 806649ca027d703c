// Builds small scenarios from their parts, and runs them.
import { ScenarioError, compile, validate } from '../../src/index.ts';

export const FILE = 'test.xml';

/** Each part is XML, or a list of it. `root` and `parameters` are attributes. */
export function scenario(parts) {
  const { steps = 1, root = '', parameters = '', space, geometry = 'Euclidean', spaceModel = '' } = parts;
  const section = (tag, content) => (content ? `<${tag}>\n${[content].flat().join('\n')}\n</${tag}>\n` : '');
  return [
    `<SimulationScenario ${root}>\n`,
    `<SimulationParameters simulationSteps="${steps}" randomSeed="1" ${parameters}/>\n`,
    '<SimulationModel>\n',
    space ? `<SpaceModel geometry="${geometry}" ${spaceModel}>${[space].flat().join('\n')}</SpaceModel>\n` : '',
    section('Statistics', parts.statistics),
    section('DataTypes', parts.dataTypes),
    section('Globals', parts.globals),
    section('EntityTypes', parts.types),
    section('EnvironmentRules', parts.rules),
    parts.model ?? '',
    '</SimulationModel>\n',
    section('InitialState', parts.initial),
    '</SimulationScenario>\n',
  ].join('');
}

const textOf = (parts) => (typeof parts === 'string' || parts instanceof Uint8Array ? parts : scenario(parts));

export const code = (text, language) => `<Code${language ? ` language="${language}"` : ''}><![CDATA[${text}]]></Code>`;

/** An environment rule for an event type, whose event is `e`; or for each step, with `null`. */
export function rule(eventType, body, filters = '') {
  const trigger = eventType
    ? `<WHEN eventType="${eventType}" eventVariable="e" ${filters}/>`
    : '<ON-EACH-SIMULATION-STEP/>';
  return `<EnvironmentRule name="On${eventType ?? 'Step'}">${trigger}${body}</EnvironmentRule>`;
}

/** The same for an agent, which is `me`. */
export const reaction = (eventType, body, filters = '') =>
  rule(eventType, body, filters)
    .replaceAll('EnvironmentRule', 'ReactionRule')
    .replace(' name=', ' agentVariable="me" name=');

export const doing = (text, language) => `<DO>${code(text, language)}</DO>`;
export const eachStep = (text, language) => rule(null, doing(text, language));

/** A simulation at step 0. `printed` collects what it logs, and `events` what occurs. */
export async function start(parts, options = {}) {
  const model = await compile(textOf(parts), { fileName: FILE });
  const [printed, events] = [[], []];
  const sim = model.createSimulation({ onLog: (line) => printed.push(line), ...options });
  sim.onEvent((record) => events.push(record));
  return {
    model,
    sim,
    printed,
    events: (type) => events.filter((record) => type === undefined || record.type === type),
    object: (id) => sim.objects().find((object) => object.id === id),
    statistics: () => sim.summary().statistics,
  };
}

export async function play(parts, options) {
  const run = await start(parts, options);
  run.sim.run();
  return run;
}

/** What a whole run prints. */
export const printedBy = async (parts, options) => (await play(parts, options)).printed;

function withLines(parts, diagnostics) {
  const lines = String(textOf(parts)).split('\n');
  return diagnostics.map((each) => ({ ...each, source: lines[each.line - 1]?.slice(each.column - 1) }));
}

/** Each diagnostic has as `source` the rest of its line, from its column on. */
export async function problemsOf(parts) {
  return withLines(parts, await validate(textOf(parts), { fileName: FILE }));
}

/** The diagnostic that ends the run, with its `source`. */
export async function faultOf(parts, options) {
  const error = await play(parts, options).then(
    () => new Error('The run went through'),
    (thrown) => thrown,
  );
  if (!(error instanceof ScenarioError)) throw error;
  return withLines(parts, error.diagnostics)[0];
}
