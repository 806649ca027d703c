// Each old spelling compiles to the same code as the present one.
import { translate } from '../../src/compiler/compile.ts';
import { MANY, attribute, problemOf, slot, snippet, value } from '../support/parts.ts';
import { FILE, doing, play, printedBy, problemsOf, reaction, rule, scenario } from '../support/scenario.ts';

/** Without the checksum and the numbers of places, which differ with the text. */
const codeOf = (parts) =>
  translate({ content: typeof parts === 'string' ? parts : scenario(parts), fileName: FILE }).code.replace(
    /(\$at = |place: |Faulty\(\$, |identity: ")[\da-f]+/g,
    '$1',
  );

const agent = (members, attributes = '') => ({
  types: `<PhysicalAgentType name="A" ${attributes}>${attribute('goalX')}${attribute('list', 'Integer', MANY)}${members}</PhysicalAgentType>`,
});
const editing = (statement) => agent(reaction(null, `<DO><UPDATE-AGT>${statement}</UPDATE-AGT></DO>`));
const scheduling = (children) => ({
  types: '<CausedEventType name="E"/>',
  rules: rule(
    null,
    `<DO><SCHEDULE-EVT><CausedEventExpr eventType="E">${children}</CausedEventExpr></SCHEDULE-EVT></DO>`,
  ),
});
const recurring = (children) => ({ types: `<ExogenousEventType name="E">${children}</ExogenousEventType>` });
const model = (attributes, space) =>
  scenario({ model: space }).replace('<SimulationModel>', `<SimulationModel ${attributes}>`);
const flat = (attributes, children = '') => ({ model: `<SpaceModel ${attributes}>${children}</SpaceModel>` });
const java = (text) => value(text, 'Java');
const STOP = '<SCHEDULE-EVT><CausedEventExpr eventType="StopSimulationEvent"/></SCHEDULE-EVT>';
const CELL = '<GridCellProperty name="food" type="Float"/>';
const DRAW = '<Exponential lambda="2"/>';

test.each([
  [
    'AgentRule',
    agent(reaction(null, doing('1')).replaceAll('ReactionRule', 'AgentRule')),
    agent(reaction(null, doing('1'))),
  ],
  ['statements directly in a rule', { rules: rule(null, STOP) }, { rules: rule(null, `<DO>${STOP}</DO>`) }],
  [
    'the same after a condition',
    { rules: rule(null, `<IF>false</IF>${STOP}`) },
    { rules: rule(null, `<IF>false</IF><THEN>${STOP}</THEN>`) },
  ],
  [
    'InitialAttributeValue',
    agent('<InitialAttributeValue attribute="m" value="2"/>'),
    agent('<InheritedAttributeSettings attribute="m" initialValue="2"/>'),
  ],
  [
    'xsi:type',
    editing(
      '<Slot xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:type="aors:SimpleSlot" property="m" value="2"/>',
    ),
    editing('<Slot property="m" value="2"/>'),
  ],
  [
    'switches on the model',
    model(
      'autoKinematics="true" autoCollision="true" autoImpulse="true"',
      '<SpaceModel dimensions="2" xMax="4" yMax="5"/>',
    ),
    { space: '<TwoDimensional xMax="4" yMax="5" physics="true"/>' },
  ],
  [
    'autoGravitation',
    model('autoGravitation="true"', '<SpaceModel dimensions="3" xMax="4" yMax="5" zMax="6"/>'),
    { space: '<ThreeDimensional xMax="4" yMax="5" zMax="6" gravitation="9.81"/>' },
  ],
  ['one dimension', flat('dimensions="1" xMax="4" yMax="0"'), { space: '<OneDimensional xMax="4"/>' }],
  ['two lanes', flat('dimensions="1+1" xMax="4"'), { space: '<OneDimensional xMax="4" multiplicity="2"/>' }],
  [
    'a discrete space',
    flat('dimensions="2" discrete="true" xMax="4" yMax="5" gridCellMaxOccupancy="2"', CELL),
    { space: `<TwoDimensionalGrid xMax="4" yMax="5" gridCellMaxOccupancy="2">${CELL}</TwoDimensionalGrid>` },
  ],
  [
    'code in Periodicity',
    recurring(snippet('Periodicity', '7 / 2', 'Java')),
    recurring(`<Periodicity>${java('7 / 2')}</Periodicity>`),
  ],
  [
    'code in Delay',
    scheduling(snippet('Delay', '7 / 2', 'Java') + snippet('Delay', '1', 'PHP')),
    scheduling(`<Delay>${java('7 / 2')}</Delay>`),
  ],
  [
    'a Delay for each language',
    scheduling(`<Delay>${java('1')}</Delay><Delay>${value('2', 'JavaScript')}</Delay>`),
    scheduling(`<Delay>${value('2', 'JavaScript')}</Delay>`),
  ],
  ['code as the text of a slot', editing('<Slot property="m">7 / 2</Slot>'), editing(slot('m', '7 / 2', 'Java'))],
  [
    'RandomVariable for a number of steps',
    scheduling(`<Delay><RandomVariable>${DRAW}</RandomVariable></Delay>`),
    scheduling(`<Delay><DiscreteRandomVariable>${DRAW}</DiscreteRandomVariable></Delay>`),
  ],
  [
    'ValueExpr directly in a statistic',
    { statistics: `<Variable name="v">${java('1')}</Variable>` },
    { statistics: `<Variable name="v"><Source>${java('1')}</Source></Variable>` },
  ],
  [
    'Add, and ValueExpr in AddAll',
    editing(`<MultiValuedSlot property="list"><Add itemValue="1"/><AddAll>${java('list')}</AddAll></MultiValuedSlot>`),
    editing(
      `<MultiValuedSlot property="list"><AddLast itemValue="1"/><AddAll>${snippet('ListExpr', 'list', 'Java')}</AddAll></MultiValuedSlot>`,
    ),
  ],
  ['designTimeVocabulary', agent('', 'beliefRepresentationStyle="designTimeVocabulary"'), agent('')],
  [
    'StopSimulation',
    { rules: rule(null, STOP.replace('StopSimulationEvent', 'StopSimulation')) },
    { rules: rule(null, STOP) },
  ],
  ['rotationAngleZ', editing(slot('rotationAngleZ', 1)), editing(slot('rotZ', 1))],
  ['a capital at the start of a property', editing(slot('GoalX', 1)), editing(slot('goalX', 1))],
])('%s is read as its present form', (_, old, present) => {
  expect(codeOf(old)).toBe(codeOf(present));
});

test('communication rules run before the reaction rules of their type', async () => {
  const rules =
    reaction(null, doing('Sim.log("reaction")')) +
    reaction(null, doing('Sim.log("communication")')).replaceAll('ReactionRule', 'CommunicationRule');
  expect(await printedBy({ types: `<AgentType name="A">${rules}</AgentType>`, initial: '<Agent type="A"/>' })).toEqual([
    'communication',
    'reaction',
  ]);
});

test('a display name becomes the caption of its statistic', async () => {
  const { model: compiled } = await play({ statistics: '<Variable name="v" displayName="Waiting time"/>' });
  expect(JSON.stringify(compiled.definition.userInterface)).toContain('Waiting time');
});

test('elements are known by their local names, under any prefix', async () => {
  const prefixed = scenario({
    rules: rule(null, doing('Sim.log(1)')),
    root: 'xmlns:a="http://aor-simulation.org"',
  }).replace(/<(\/?)(?=[A-Z])/g, '<$1a:');
  expect(await printedBy(prefixed)).toEqual(['1']);
});

test.each([
  [{ types: '<Organization name="Firm"/>' }, /^<Organization/],
  [{ rules: rule(null, '<FOR-ListVariable variable="v"/>') }, /^<FOR-ListVariable/],
  [{ types: '<AgentType name="A"/>', initial: '<Agent type="A" organizations="1"/>' }, /^organizations/],
])('the draft %j is refused', async (parts, source) => {
  expect(await problemOf(parts)).toMatchObject({ severity: 'error', source: expect.stringMatching(source) });
});

test('components are left out with a warning', async () => {
  const parts = {
    types: '<ObjectType name="Car"><ComponentType name="Wheel"/></ObjectType>',
    initial: '<Object type="Car"><Component type="Wheel"/></Object>',
  };
  expect(await problemsOf(parts)).toMatchObject([1, 2].map(() => ({ severity: 'warning', code: 'no-effect' })));
});
