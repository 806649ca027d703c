import { get } from 'node:http';
import { describeInBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/command.ts';
import { scenario } from '../support/scenario.ts';

const folder = scratchFolder();
const save = (title, initial = '') =>
  folder.write('scenario.xml', scenario({ root: `scenarioTitle="${title}"`, initial }));

async function serve() {
  save('First');
  const [address] = await folder.start('serve', '.', '--port', '0').said(/http:\S+/);
  return address;
}

describeInBrowser('aorsim serve', (open) => {
  test('the page follows each save, through an error and back', async () => {
    const page = await open(await serve());
    await page.getByRole('heading', { name: 'First' }).waitFor();
    save('Second', '<Object type="Missing"/>');
    await page.getByText('There is no object type Missing').waitFor();
    save('Third');
    await page.getByRole('heading', { name: 'Third' }).waitFor();
    expect(await page.title()).toBe('Third');
  });
});

test('the server gives out the page alone, and only under its own name', async () => {
  const address = await serve();
  const statusOf = (path, headers = {}) =>
    new Promise((resolve) => get(address + path, { headers }, (response) => resolve(response.resume().statusCode)));
  expect([await statusOf(''), await statusOf('scenario.xml'), await statusOf('', { host: 'other.test' })]).toEqual([
    200, 404, 403,
  ]);
});

test('a scenario that is given by its folder gets no file from outside it', async () => {
  folder.write('secret.xml', '<ObjectType name="Hidden"/>');
  folder.write('site/scenario.xml', scenario({ types: '<xi:include href="../secret.xml"/>' }));
  const pageOf = async (given) =>
    (await fetch((await folder.start('serve', given, '--port', '0').said(/http:\S+/))[0])).text();
  const confined = await pageOf('site');
  expect(confined).toContain('it is no file of the folder that was given');
  expect(confined).not.toContain('Hidden');
  expect(await pageOf('site/scenario.xml')).toContain('Hidden');
});
