// From the XML of a user interface to the data that a page carries.
import { Report } from '../../src/diagnostics/report.ts';
import { SourceFile } from '../../src/diagnostics/source.ts';
import { check } from '../../src/scenario/check.ts';
import type { Element } from '../../src/scenario/element.ts';
import { normaliseUserInterface } from '../../src/scenario/normalise/user-interface.ts';
import { readUserInterface } from '../../src/scenario/user-interface/index.ts';
import { parseXml } from '../../src/scenario/xml/parse.ts';

function read(xml: string) {
  const report = new Report();
  const root = parseXml(new SourceFile('test.xml', `<SimulationScenario>${xml}</SimulationScenario>`), report)!;
  normaliseUserInterface(root);
  const checked = check(root.child('UserInterface')!, 'UserInterface', report) as Element<'UserInterface'>;
  const data = JSON.parse(JSON.stringify(readUserInterface(checked, report)));
  return { data, problems: report.diagnostics().map(({ severity, message }) => `${severity}: ${message}`) };
}

const views = (xml: string): string =>
  `<UserInterface><AnimationUI><Views>${xml}</Views></AnimationUI></UserInterface>`;

test('a view in the old spelling means the same as in the present one', () => {
  const old = read(`<Views>
    <SpaceView><Grid><VisualizationMap cellViewProperty="fill" cellProperty="food" caseWise="true" v0="rgb(0,0,128)"/></Grid></SpaceView>
    <View physicalObjectType="Ant" shape2D="circle">
      <ShapeSlot shapeProperty="fill" value="navi"/><ShapeSlot shapeProperty="stroke-width" value="2"/>
      <VisualizationMap property="load" shapeProperty="r" caseWise="false" a1="2"/>
    </View></Views>`);
  const present = read(
    views(`<SpaceView><TwoDimensionalGridSpaceView2D>
      <GridCellPropertyVisualizationMap cellViewProperty="fill" property="food" mapType="caseWise" v0="navy"/>
    </TwoDimensionalGridSpaceView2D></SpaceView>
    <PhysicalObjectView physicalObjectType="Ant"><PhysicalShape2D><Circle fillRGB="0 0 128" strokeWidth="2">
      <ShapePropertyVisualizationMap property="load" shapeProperty="r" mapType="polynomial" a1="2"/>
    </Circle></PhysicalShape2D></PhysicalObjectView>`),
  );
  expect(old).toEqual(present);
  expect(present.problems).toEqual([]);
  expect(present.data.spaceView.grid.maps[0].v).toEqual(['#000080']);
  expect(present.data.objectViews[0].cases[0].shape.properties).toEqual({ fill: '#000080', strokeWidth: 2 });
});

test('old agent controls are understood without a warning', () => {
  const { problems } = read(`<UserInterface><AnimationUI playableAgents="Ann" timeoutSec="9">
    <AgentControlUI agent="Ann" agentType="Rower"><AgentRuleUI rule="Drift" activationType="suspend"/>
      <UserInterfaceEventListener><WHEN><KeyActivate key="arrow-up"/></WHEN><Action type="Pull"/></UserInterfaceEventListener>
    </AgentControlUI></AnimationUI></UserInterface>`);
  expect(problems).toEqual([]);
});

test('a solid stands in with its outline and colour where there is no flat shape', () => {
  const { data } = read(
    views(
      '<PhysicalObjectView physicalObjectIdRef="4"><PhysicalShape3D><Cone fill="red"/></PhysicalShape3D></PhysicalObjectView>',
    ),
  );
  expect(data.objectViews[0]).toMatchObject({
    ids: [4, 4],
    cases: [{ shape: { kind: 'Circle', properties: { fill: '#ff0000' } } }],
  });
});

test('a mistake is a warning, and the rest of the view is kept', () => {
  const { data, problems } = read(
    views(`<ObjectView objectType="Tank"><Shape2D x="10%" y="5px"><Square width="20" fill="bleu">
      <ShapePropertyVisualizationMap shapeProperty="width" property="level" mapType="caseWise" v0="wide" a0="1" v1="50%"/>
    </Square></Shape2D></ObjectView>`),
  );
  expect(problems).toEqual([
    expect.stringMatching(/^warning: fill="bleu"/),
    expect.stringMatching(/^warning: v0="wide"/),
  ]);
  const { properties, maps } = data.objectViews[0].cases[0].shape;
  expect(properties).toEqual({ x: { percent: 10 }, y: 5, width: 20 });
  expect(maps[0].v).toEqual([null, { percent: 50 }]);
});
