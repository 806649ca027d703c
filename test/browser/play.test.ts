// Scenarios that are played, seen and heard, in Chromium.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeInBrowser } from '../support/browser.ts';
import { aorsim } from '../support/command.ts';
import { hex, quartered, silence, withAnimation } from '../support/pictures.ts';
import { code, doing, eachStep, reaction } from '../support/scenario.ts';

const folder = mkdtempSync(join(tmpdir(), 'aorsim-'));
writeFileSync(join(folder, 'four.png'), quartered());
writeFileSync(join(folder, 'knock.wav'), silence());
afterAll(() => rmSync(folder, { recursive: true }));

const pages = new Map();
function pageOf(xml) {
  const file = join(folder, `${pages.size}.xml`);
  if (!pages.has(xml)) {
    writeFileSync(file, xml);
    aorsim('build', xml === 'lander' ? xml : file, '-o', `${file}.html`);
    pages.set(xml, `${file}.html`);
  }
  return pages.get(xml);
}

const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true };
const button = (page, name) => page.getByRole('button', { name, exact: true });
const summary = (page) => page.evaluate(() => window.aorsim.simulation.summary());
const objects = (page) => page.evaluate(() => window.aorsim.simulation.objects());
const scene = (page) => page.locator('canvas').first();
/** Of the canvas, for a square space: a share of the way across and up. */
async function spot(page, across, up) {
  const { width, height } = await scene(page).boundingBox();
  const side = 0.93 * Math.min(width, height);
  return { x: width / 2 + (across - 0.5) * side, y: height / 2 - (up - 0.5) * side };
}

const action = (name, parameters, text) =>
  `<ActionRule name="${name}" agentVariable="me">${parameters}<DO>${code(text)}</DO></ActionRule>`;
const parameter = (name, type) => `<RuleParameter name="${name}" type="${type}"/>`;
const listener = (when, rule, slots) =>
  `<UserActionEventListener><WHEN>${when}</WHEN><EXECUTE actionRule="${rule}">${slots}</EXECUTE></UserActionEventListener>`;

const WALKERS = withAnimation(
  {
    steps: 1000,
    space: '<TwoDimensionalGrid xMax="10" yMax="10"/>',
    types: `<PhysicalAgentType name="Walker">${reaction(null, doing('me.y += 1'))}
      ${action('Walk', parameter('by', 'Integer'), 'me.x += by')}
      ${action('Jump', parameter('x', 'Integer') + parameter('y', 'Integer'), 'me.moveTo(x, y)')}</PhysicalAgentType>`,
    initial: ['Ann', 'Bob'].map((name) => `<PhysicalAgent type="Walker" name="${name}" x="1" y="1"/>`),
  },
  `<AgentControlUI initiallyPlayedAgent="Ann"><AgentControlByAgentType type="Walker" suspendReactionRules="OnStep">
    <TopOutputPanel><OutputFieldGroup><OutputField label="Column" agentAttribute="x"/></OutputFieldGroup></TopOutputPanel>
    ${listener('<KeyboardEventExpr keyIdentifier="Right"/><KeyboardEventExpr keyIdentifier="R"/>', 'Walk', '<ArgumentSlot parameter="by" value="2"/>')}
    ${listener(
      '<MouseEventExpr mouseEventType="click" targetType="GridCell"/>',
      'Jump',
      '<ArgumentSlot parameter="x"><TargetX/></ArgumentSlot><ArgumentSlot parameter="y"><TargetY/></ArgumentSlot>',
    )}
  </AgentControlByAgentType></AgentControlUI>`,
);

const EVIL = '&lt;img src=x onerror=&quot;window.ran=1&quot;&gt;';
const SHOP = withAnimation(
  {
    steps: 1000,
    types: `<AgentType name="Shop"><Attribute name="stock" type="Integer"/>
      ${action('Order', parameter('crates', 'Integer'), 'me.stock += crates')}
      ${action('Pick', '<RuleParameter name="lots" type="List" itemType="Integer"/>', 'me.stock += lots[0] * lots[1]')}</AgentType>
      <PerceptionEventType name="Friday"><Attribute name="week" type="Integer"/></PerceptionEventType>`,
    rules: eachStep("if (Sim.step % 5 === 4) Sim.schedule('Friday', { perceiver: 1, week: (Sim.step + 1) / 5 })"),
    model:
      '<documentation><description>A shop</description><description xml:lang="de">Ein Laden</description></documentation>',
    initial: '<Agent type="Shop" id="1" name="Corner"/>',
  },
  `<StartPageText><HtmlText><p onclick="window.ran=1">Keep <b>stock</b> ${EVIL}<script>window.ran=1</script>
    <a href="javascript:window.ran=1">here</a><img src="https://example.invalid/a.png"/></p></HtmlText>
    <HtmlText xml:lang="de"><p>Halte Vorrat</p></HtmlText></StartPageText>
  <AgentControlUI waitForUserInput="true"><AgentControlByAgentType type="Shop">
    <RightOutputPanel><EventList><PerceptionEventView perceptionEventType="Friday" label="${EVIL}">
      <EventProperty name="week"/></PerceptionEventView></EventList></RightOutputPanel>
    <UserActionForm actionRule="Order" enabledWhenEventOfType="Friday" label="Order">
      <Label><Text xml:lang="de">Bestellen</Text></Label>
      <ActionRuleParameterUI parameter="crates" label="Crates" maxValue="9"/></UserActionForm>
    <MultiChoiceUserActionForm actionRule="Pick" actionRuleParameter="lots" allowMultiSelection="true" label="Pick" positioning="RightTop">
      <Options><Option value="3" default="true"><Text>Three</Text></Option><Option value="5"><Text>Five</Text></Option></Options>
    </MultiChoiceUserActionForm>
  </AgentControlByAgentType></AgentControlUI>`,
);

const DIARY = withAnimation(
  {
    steps: 1000,
    types: `<AgentType name="Writer"><Attribute name="text" type="String"/>
      ${action('Write', parameter('line', 'String') + parameter('page', 'Integer'), 'me.text = line + page')}</AgentType>`,
    initial: '<Agent type="Writer" id="1" name="Ann"/>',
  },
  `<AgentControlUI initiallyPlayedAgent="Ann"><AgentControlByAgentType type="Writer"><UserActionForm actionRule="Write">
    <ActionRuleParameterUI parameter="line" textareaHeight="3"/>
    <ActionRuleParameterUI parameter="page" widget="Slider" minValue="1" maxValue="9" defaultValue="4" readonly="true"/>
  </UserActionForm></AgentControlByAgentType></AgentControlUI>`,
);

const EASEL = withAnimation(
  {
    steps: 1000,
    space: '<TwoDimensional xMax="10" yMax="10"/>',
    types: '<CausedEventType name="Knock"><Attribute name="pitch" type="Integer"/></CausedEventType>',
    statistics: ['Input.pointer.x', 'Input.pointer.y', 'Number(Input.pointer.isDown)', "Number(Input.isDown(' '))"].map(
      (expr, index) => `<Variable name="${['x', 'y', 'down', 'space'][index]}" expr="${expr}"/>`,
    ),
    rules: eachStep("if (Sim.step === 1) Sim.schedule('Knock', { pitch: 12 })"),
  },
  `<Views><SpaceView><TwoDimensionalSpaceView2D backgroundImage="four.png"/></SpaceView>
    <EventAppearance eventType="Knock"><Sound soundFile="knock"/><MidiSound noteSequence="69/100 57/100">
      <MidiSonificationMap soundProperty="note" property="pitch" mapType="polynomial" a1="1"/></MidiSound></EventAppearance></Views>`,
);

describeInBrowser('playing a scenario', (open) => {
  test('the lander answers to the arrow keys, and the flight replays exactly', async () => {
    const page = await open(pageOf('lander'));
    await page.keyboard.down('ArrowUp');
    for (let step = 0; step < 4; step++) await page.keyboard.press('.');
    await page.keyboard.up('ArrowUp');
    for (let step = 0; step < 2; step++) await page.keyboard.press('.');
    const { stateHash, statistics } = await summary(page);
    expect(statistics.fuel).toBeCloseTo(100 - 4 * 5 * 0.02, 9);
    expect((await objects(page)).at(-1).vy).toBeCloseTo((4 * 5 - 6 * 1.62) * 0.02, 9);
    for (const key of ',,,,,.....') await page.keyboard.press(key);
    expect((await summary(page)).stateHash).toBe(stateHash);
  });

  test('on a phone, a button stands in for each key', async () => {
    const page = await open(pageOf('lander'), PHONE);
    await button(page, 'Key ArrowLeft').tap();
    for (let step = 0; step < 2; step++) await button(page, 'Step').tap();
    expect((await objects(page)).at(-1)).toMatchObject({ manual: true, omegaZ: 0 });
    expect(await page.evaluate(() => document.querySelector('.aorsim').scrollWidth)).toBeLessThanOrEqual(390);
  });

  test('code gets the pointer in space units, and the space bar in place of Play', async () => {
    const page = await open(pageOf(EASEL));
    await scene(page).hover({ position: await spot(page, 0.25, 0.8) });
    await page.mouse.down();
    await page.keyboard.down(' ');
    await page.keyboard.press('.');
    const { steps, statistics } = await summary(page);
    expect(statistics).toEqual({ x: expect.closeTo(2.5, 1), y: expect.closeTo(8, 1), down: 1, space: 1 });
    expect([steps, await button(page, 'Play').count()]).toEqual([1, 1]);
  });

  test('a picture is drawn, and an event sounds once: not when muted, and not on the way back', async () => {
    const page = await open(pageOf(EASEL));
    const colorAt = ({ x, y }) => [...document.querySelector('canvas').getContext('2d').getImageData(x, y, 1, 1).data];
    const place = await spot(page, 0.25, 0.25);
    while (hex(await page.evaluate(colorAt, place)) !== '#0000ff') await page.waitForTimeout(20);
    await page.evaluate(() => {
      const [{ start }, { play }] = [OscillatorNode.prototype, HTMLMediaElement.prototype];
      window.heard = [];
      OscillatorNode.prototype.start = function (time) {
        window.heard.push(this.frequency.value);
        start.call(this, time);
      };
      HTMLMediaElement.prototype.play = function () {
        window.heard.push(this.src.slice(0, 14));
        return play.call(this);
      };
    });
    for (const name of ['Step', 'Step', 'Step', 'Step back', 'Reset']) await button(page, name).click();
    await page.getByLabel('Sound').uncheck();
    for (const name of ['Step', 'Step']) await button(page, name).click();
    expect(await page.evaluate(() => window.heard)).toEqual(['data:audio/wav', 880, 440]);
  });

  test('the played agent follows keys and clicks while its own rule rests, also after a reset', async () => {
    const page = await open(pageOf(WALKERS));
    const places = async () => (await objects(page)).flatMap(({ x, y }) => [x, y]);
    for (const key of ['ArrowRight', 'r', '.']) await page.keyboard.press(key);
    expect(await places()).toEqual([5, 1, 1, 2]);
    expect(await page.getByRole('region', { name: 'Read-outs' }).innerText()).toMatch(/Column\s+5/);
    await scene(page).click({ position: await spot(page, 0.75, 0.35) });
    await page.keyboard.press('.');
    expect(await places()).toEqual([8, 4, 1, 3]);
    await page.getByLabel('You are').selectOption('Bob');
    for (const name of ['Reset', 'Walk (→ or R)', 'Step']) await button(page, name).click();
    expect(await places()).toEqual([1, 2, 3, 1]);
  });

  test('a run in rounds waits for a sound order, and goes on by itself', async () => {
    const page = await open(pageOf(SHOP));
    await page.getByLabel('You are').selectOption('Corner');
    expect(await button(page, 'Order').count()).toBe(0);
    await button(page, 'Play').click();
    for (const crates of ['12', '7']) {
      await page.getByLabel('Crates').fill(crates);
      expect((await summary(page)).steps).toBe(5);
      await button(page, 'Order').click();
    }
    await page.getByRole('region', { name: 'What you perceive' }).getByText('2', { exact: true }).waitFor();
    expect([(await summary(page)).steps, (await objects(page))[0].stock]).toEqual([10, 7]);
    await page.getByLabel('Five').check();
    await button(page, 'Pick').click();
    await page.waitForFunction(() => window.aorsim.simulation.objects()[0].stock === 7 + 3 * 5);
  });

  test("a form's long text takes the keys of the shortcuts, and its read-only slider stays put", async () => {
    const page = await open(pageOf(DIARY));
    await page.locator('[name=line]').pressSequentially('Dear diary, no. ');
    await page.locator('[name=page]').press('End');
    await button(page, 'Write').click();
    await button(page, 'Step').click();
    expect([(await summary(page)).steps, (await objects(page))[0].text]).toEqual([1, 'Dear diary, no. 4']);
  });

  test("a scenario's texts are shown as text, in the reader's language", async () => {
    const page = await open(pageOf(SHOP));
    await page.getByLabel('You are').selectOption('Corner');
    await button(page, 'Play').click();
    await page.getByText('Your move').waitFor();
    await page.getByText('here').first().click();
    expect(await page.getByText('<img src=x onerror="window.ran=1">').count()).toBe(2);
    expect(await page.locator('.aorsim :is(img, script, a[href^="j"], [onclick])').count()).toBe(0);
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
    await page.getByLabel('Language').selectOption('de');
    expect(await button(page, 'Bestellen').count()).toBe(1);
    const german = await open(pageOf(SHOP), { locale: 'de-CH' });
    expect(await german.getByText(/Halte Vorrat|Ein Laden/).count()).toBe(2);
  });
});

test('with nobody playing, no rule rests', () => {
  writeFileSync(join(folder, 'headless.xml'), WALKERS);
  const { objects } = JSON.parse(aorsim('run', join(folder, 'headless.xml'), '--steps', '3', '--json', '--objects'));
  expect(objects.map(({ y }) => y)).toEqual([4, 4]);
});
