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
