// Each way to build a scenario carries as much of p2 as its user can reach.
import { execFileSync } from 'node:child_process';
import { describeInBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/command.ts';
import { button, downloadOf, sceneTitled, startNew } from '../support/editor.ts';
import { G, ball, body, partsOf, wall } from '../support/mechanics.ts';
import { scenario } from '../support/scenario.ts';

const folder = scratchFolder();
const INITIAL = [
  wall(9, 'shape2D="segment" points="0,2 9,1"'),
  ball(1, 'x="3" y="4"'),
  body(2, 'x="3.4" y="6" width="1" height="1" rotZ="20"'),
  ball(3, 'x="8" y="6"'),
  '<Rod a="3" anchorB="6 6"/>',
  '<Spring a="3" b="2" stiffness="2"/>',
];

function textWith(engine) {
  const switches = `physics="true" border="bounce" engine="${engine}"`;
  const root = 'scenarioTitle="Tumble"';
  return scenario(partsOf({ root, seconds: 3, ms: 10, gravity: G, switches, initial: INITIAL }));
}

function hashOfCommand(engine) {
  folder.write('scenario.xml', textWith(engine));
  return JSON.parse(folder.run('run', '.', '--json').stdout).stateHash;
}

const hashOfPage = (page) => page.evaluate(() => (aorsim.simulation.run(), aorsim.simulation.summary().stateHash));

describe.each(['aorsim', 'p2'])('with engine="%s"', (engine) => {
  describeInBrowser('a page', (open) => {
    test('that is built or served plays, and ends as the command does', async () => {
      const hash = hashOfCommand(engine);
      folder.run('build', '.', '-o', 'page.html');
      const [served] = await folder.start('serve', 'scenario.xml', '--port', '0').said(/http:\S+/);
      for (const address of [folder.path('page.html'), served]) {
        const page = await open(address);
        await button(page, 'Play').click();
        await page.waitForFunction(() => aorsim.simulation.summary().steps >= 20);
        expect(await hashOfPage(page)).toBe(hash);
      }
    });

    test('is shown by the editor, and exported', async () => {
      folder.run('build', '.', '--editor', '-o', 'site/index.html');
      const editor = await open(folder.path('site/index.html'));
      await startNew(editor, textWith(engine));
      await sceneTitled(editor, 'Tumble');
      const { name, text } = await downloadOf(editor, () => button(editor, 'Export page').click());

      folder.write(name, text);
      expect(await hashOfPage(await open(folder.path(name)))).toBe(hashOfCommand(engine));
    });
  });

  test('a module of a built ES module has the queries of p2', () => {
    folder.write('scenario.xml', textWith(engine));
    folder.run('build', '.', '-o', 'model.mjs');
    folder.write(
      'use.mjs',
      `import { model } from './model.mjs';
      function simulationInitialize({ world, p2 }) {
        const [ray, hit] = [new p2.Ray({ mode: p2.Ray.CLOSEST, from: [0, 4], to: [9, 4] }), new p2.RaycastResult()];
        world.raycast(hit, ray);
        console.log(hit.body.id, hit.getHitDistance(ray).toFixed(6), world.hitTest([3.4, 6], world.bodies)[0].id);
      }
      model.createSimulation({ modules: [{ simulationInitialize }] }).run();`,
    );
    expect(execFileSync(process.execPath, [folder.path('use.mjs')], { encoding: 'utf8' })).toBe('1 2.500000 2\n');
  });
});
