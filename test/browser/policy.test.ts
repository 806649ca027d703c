// A built page opens no connection, whatever its scenario tries.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { describeWithChromium } from '../support/browser.ts';
import { scratchFolder } from '../support/command.ts';
import { eachStep, scenario } from '../support/scenario.ts';

const folder = scratchFolder();

describeWithChromium('the policy of a built page', (executablePath) => {
  test('lets the physics run, and keeps a rule and any other script from a server', async () => {
    const requests = [];
    const server = createServer(({ url }, response) => void (requests.push(url), response.end()));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const address = `http://127.0.0.1:${server.address().port}`;
    const parts = {
      space: '<TwoDimensional xMax="9" yMax="9" physics="true"/>',
      types: '<PhysicalObjectType name="Ball" radius="0.5"/>',
      initial: '<PhysicalObject type="Ball" x="2" y="2" vx="3"/>',
      parameters: 'stepDuration="0.5" timeUnit="s"',
      rules: eachStep(`try { [].map.constructor('return fetch')()('${address}/rule', { mode: 'no-cors' }); } catch {}`),
    };
    folder.write('a.xml', scenario(parts));
    folder.run('build', 'a.xml', '-o', 'page.html');
    folder.write('bare.html', folder.read('page.html').replace(/<meta http-equiv.*/, ''));
    const browser = await chromium.launch({ executablePath });
    const visit = async (file) => {
      const page = await browser.newPage();
      await page.goto(pathToFileURL(folder.path(file)).href);
      await page.keyboard.press('.');
      await page.waitForFunction(() => aorsim.simulation.summary().steps === 1);
      const attempt = (url) => fetch(url, { mode: 'no-cors' }).then(Boolean, () => false);
      return [
        await page.evaluate(() => aorsim.simulation.objects()[0].x),
        await page.evaluate(attempt, `${address}/script`),
      ];
    };
    try {
      expect([await visit('page.html'), requests]).toEqual([[3.5, false], []]);
      // Without the policy both get through, so the test can tell.
      expect(await visit('bare.html')).toEqual([3.5, true]);
      while (!requests.includes('/rule')) await once(server, 'request');
    } finally {
      await browser.close();
      server.close();
    }
  });
});
