// What the player shows describes the run that it shows.
import { describeInBrowser } from '../support/browser.ts';
import { aorsim } from '../support/command.ts';
import {
  LAB,
  RED,
  button,
  clickOn,
  download,
  enter,
  find,
  goTo,
  objectOf,
  pageBuilder,
  panel,
  press,
  slider,
  summaryOf,
} from '../support/player.ts';
import { scenario } from '../support/scenario.ts';

const pageOf = pageBuilder();
const graphsOf = (page) => panel(page, 'Graphs').innerText();
const hashOf = (page) => new URL(page.url()).hash;

async function select(page, name) {
  await panel(page, 'Objects').getByRole('button', { name }).click();
}

describeInBrowser('the read-outs of a player', (open) => {
  test.each([
    ['gas', 'Particles', '100'],
    ['robots', 'Boxes', '5'],
    ['atwood', 'Left mass', '1'],
  ])('in %s, the control %s says that it waits, and moves no read-out', async (name, control, value) => {
    const [page, untouched] = [await open(`${pageOf(name)}#seed=1`), await open(`${pageOf(name)}#seed=1`)];
    await goTo(page, 20);
    await slider(page, control).fill(value);
    for (const each of [page, untouched]) await goTo(each, 40);
    expect(await panel(page, 'Controls').innerText()).toMatch(
      new RegExp(`${control}\\s+at the start[^]*Waits for Reset`),
    );
    expect(await graphsOf(page)).toBe(await graphsOf(untouched));
    await press(page, 'Reset');
    expect(await slider(page, control).inputValue()).toBe(value);
    expect((await summaryOf(page)).stateHash).not.toBe(
      (await press(untouched, 'Reset'), await summaryOf(untouched)).stateHash,
    );
  });

  test('labels and units stand on controls, read-outs and in the data', async () => {
    const page = await open(pageOf('projectile'));
    await goTo(page, 60);
    expect(await panel(page, 'Controls').innerText()).toMatch(/Gravity\s+m\/s²/);
    expect(await graphsOf(page)).toMatch(
      new RegExp(`Distance in vacuum\\s+${(21 * Math.cos((55 * Math.PI) / 180)).toFixed(1)}\\d* m`),
    );
    expect(String((await download(page, 'Download data')).bytes)).toMatch(/^step,time,Distance in vacuum \(m\),/);
  });

  test('a graph of an object ends when its id has gone to another', async () => {
    const types = '<PhysicalObjectType name="Guard" vx="1"/><PhysicalObjectType name="Thief" vx="2"/>';
    const initial = ['Guard" count="Global.guards', 'Thief" count="1'].map(
      (what) => `<PhysicalObjects type="${what}" x="3" y="2 + i"/>`,
    );
    const globals = '<GlobalVariable name="guards" dataType="Integer" initialValue="1" minValue="0" maxValue="3"/>';
    const page = await open(
      pageOf(scenario({ space: '<TwoDimensional xMax="9" yMax="9"/>', globals, types, initial })),
    );
    await select(page, /Guard/);
    await press(page, 'Plot vx');
    expect(await graphsOf(page)).toMatch(/Guard #1: vx\s+1 m\/s/);
    await slider(page, 'guards').fill('0');
    await press(page, 'Step');
    expect(await graphsOf(page)).toMatch(/Guard #1: vx\s+–/);
  });

  test('the address agrees with the controls wherever the run stands', async () => {
    const page = await open(pageOf(LAB));
    await goTo(page, 50);
    await slider(page, 'Gravity').fill('4');
    await page.waitForURL(/#seed=5&g=4$/);
    await goTo(page, 0);
    await page.waitForURL(/#seed=5$/);
    expect(await slider(page, 'Gravity').inputValue()).toBe('0');
    await goTo(page, 60);
    await page.waitForURL(/#seed=5&g=4$/);
  });

  test('a change that gets past a fault is not undone by a step back', async () => {
    const page = await open(`${pageOf(LAB)}#failAt=30`);
    await slider(page, 'Timeline').fill('100');
    await page.getByRole('alert').waitFor();
    await enter(page.getByRole('spinbutton', { name: 'failAt' }), '0');
    await press(page, 'Step back');
    await goTo(page, 100);
    await page.waitForURL(/#seed=5&failAt=0$/);
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('downloaded rows begin at step 0, have clean numbers, and are each of one moment', async () => {
    const page = await open(pageOf(LAB));
    await goTo(page, 35);
    await clickOn(page, RED);
    await press(page, 'Plot x');
    await page.locator('canvas').first().press('Shift+ArrowRight');
    await goTo(page, 40);
    const [, ...rows] = String((await download(page, 'Download data')).bytes)
      .trim()
      .split('\r\n')
      .map((row) => row.split(','));
    expect(rows.map(([step, time]) => [step, time])).toEqual(
      Array.from({ length: 41 }, (_, step) => [`${step}`, `${(step * 2) / 100}`]),
    );
    // The statistic and the property are the same number, so a row that mixed two moments would show it.
    for (const [, , way, , , x] of rows) expect(way).toBe(x);
    expect(rows[0][2]).toBe('2');
  });

  test('a body at rest reads 0', async () => {
    const space = '<TwoDimensional_LateralView xMax="9" yMax="9" physics="true"/>';
    const types = '<PhysicalObjectType name="Box" width="1" height="0.7" restitution="0" color="#f00"/>';
    const initial = '<PhysicalObject type="Box" x="3" y="1" vx="1" rotZ="20"/>';
    const statistics = ['vx', 'vy', 'kineticEnergy'].map(
      (name) => `<Variable name="${name}" expr="Sim.all('Box')[0].${name}"/>`,
    );
    const page = await open(
      pageOf(
        scenario({ steps: 600, parameters: 'stepDuration="20" timeUnit="ms"', space, types, initial, statistics }),
      ),
    );
    await goTo(page, 600);
    await clickOn(page, RED);
    expect(await panel(page, 'Inspector').innerText()).toMatch(/vx\s+0 m\/s[^]*kineticEnergy\s+0 J/);
    expect(await page.locator('aside').innerText()).not.toMatch(/\de-\d/);
  });

  test('there is one energy, and a tank is full at step 0', async () => {
    const graphs = await graphsOf(await open(pageOf('double-pendulum')));
    const energy = 2 * 9.81 * (2 * 2.3 - 3 * Math.cos((125 * Math.PI) / 180));
    expect(
      Array.from(graphs.matchAll(/(?:Total e|^E)nergy\s+([\d.]+) J/gm), ([, joules]) => Math.round(joules)),
    ).toEqual(Array(2).fill(Math.round(energy)));
    const lander = await (await open(pageOf('lander'))).locator('.aorsim').innerText();
    expect(new Set(Array.from(lander.matchAll(/Fuel\s+(\S+)/g), ([, fuel]) => fuel))).toEqual(new Set(['100']));
  });

  test('the scale of arrows starts anew with the run', async () => {
    const picture = async (page, ...steps) => {
      await press(page, 'Force');
      for (const step of steps) await (step === 'Reset' ? press(page, step) : goTo(page, step));
      return page.evaluate(
        async () => (await new Promise(requestAnimationFrame), document.querySelector('canvas').toDataURL()),
      );
    };
    const fresh = await picture(await open(pageOf('atwood')), 10);
    const page = await open(pageOf('atwood'));
    expect(await picture(page, ...Array.from({ length: 30 }, (_, index) => 180 + 2 * index), 'Reset', 10)).toBe(fresh);
  });

  test('an object keeps its name in the list of events after its end', async () => {
    const page = await open(`${pageOf('patrol')}#seed=1`);
    await page.getByText(/\d of \d+ types/).click();
    await page.getByRole('checkbox', { name: 'PerceptionEndEvent' }).check();
    await goTo(page, 2500);
    const log = page.getByRole('list', { name: 'Event log' });
    await log
      .getByText(/loses sight of Thief #\d+/)
      .first()
      .waitFor();
    expect(await log.innerText()).not.toMatch(/of -?\d/);
  });

  test('a body is free after a step back during a drag', async () => {
    const page = await open(`${pageOf(LAB)}#g=5`);
    await goTo(page, 10);
    const { x, y } = await find(page, RED);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 40, y, { steps: 3 });
    for (const key of '...,') await page.keyboard.press(key);
    await page.mouse.up();
    await goTo(page, 40);
    expect((await objectOf(page, 1)).vy).toBeLessThan(-2);
  });

  test('a refusal goes with Reset', async () => {
    const page = await open(pageOf(LAB));
    await enter(page.getByRole('spinbutton', { name: 'Value of Gravity' }), '21');
    await page.getByRole('alert').waitFor();
    await press(page, 'Reset');
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('rows are added and deleted, travel in the address, and run as --set runs them', async () => {
    const page = await open(pageOf(LAB));
    await press(page, 'Add Ball');
    await enter(page.getByRole('group', { name: 'Ball 4' }).getByRole('spinbutton', { name: 'Mass' }), '7');
    await press(page, 'Delete red');
    await page.waitForURL(/delete\.1=true/);
    await page.reload();
    const settings = [...new URLSearchParams(hashOf(page).slice(1))]
      .slice(1)
      .flatMap((pair) => ['--set', pair.join('=')]);
    expect(
      await page.evaluate(() =>
        window.aorsim.simulation.objects().flatMap(({ type, id, m }) => (type === 'Ball' ? [[id, m]] : [])),
      ),
    ).toEqual([
      [2, 4],
      [4, 7],
    ]);
    expect(await summaryOf(page)).toEqual(JSON.parse(aorsim('run', LAB, '--steps', '0', '--json', ...settings)));
    await press(page, 'Restore all');
    expect(await button(page, 'Delete red').count()).toBe(1);
  });

  test('a page that is built with --set starts with those values', async () => {
    const page = await open(pageOf(LAB, '--set', 'g=4.5', '--set', '1.m=3'));
    expect(await slider(page, 'Gravity').inputValue()).toBe('4.5');
    await goTo(page, 30);
    const inNode = aorsim('run', LAB, '--steps', '30', '--json', '--set', 'g=4.5', '--set', '1.m=3');
    expect(await summaryOf(page)).toEqual(JSON.parse(inNode));
  });
});
