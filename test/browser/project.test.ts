// The editor holds a project of many files.
import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { describeInBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/command.ts';
import {
  builtEditor,
  button,
  colorOf,
  disc,
  downloadOf,
  openFiles,
  openFolder,
  problem,
  scene,
  sceneTitled,
  startNew,
  textBox,
  textIn,
  textsIn,
  titled,
} from '../support/editor.ts';
import { quartered } from '../support/pictures.ts';

const folder = scratchFolder();
const tab = (page, name) => page.getByRole('tab', { name, exact: true });
const tabsOf = (page) => page.getByRole('tab').allTextContents();
const draftsOf = async (page) => (
  await page.getByRole('link', { name: 'Gallery' }).click(),
  await page.locator('.drafts').waitFor(),
  page.locator('.drafts b').allTextContents()
);
const discType = (color) => disc(color).types;
const withInclude = (title, href) => titled(title, { ...disc(), types: `<xi:include href="${href}"/>` });

async function sceneShows(page, color) {
  const shown = () => colorOf(scene(page).locator('canvas').first()).catch(String);
  while (String(await shown()) !== String(color)) await page.waitForTimeout(50);
}

/** Presses a button, and gives these answers to what it asks. Resolves to the questions. */
async function answer(page, name, ...answers) {
  const questions = [];
  const reply = (dialog) => dialog.accept(answers[questions.push(dialog.message()) - 1]);
  page.on('dialog', reply);
  await button(page, name).click();
  page.off('dialog', reply);
  return questions;
}

async function secondTab(page) {
  const [other] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void window.open(location.href))]);
  await textBox(other).waitFor();
  return other;
}

function writeTown() {
  const model = '<Table name="people" file="data/people.csv"/><Script as="Rules" src="rules.js"/>';
  const statistics = '<Variable name="answer" expr="Rules.twice(Table.people[0].age)"/>';
  folder.write(
    'town/scenario.xml',
    titled('Town', { ...disc(), types: '<xi:include href="parts/types.xml"/>', model, statistics }),
  );
  folder.write('town/parts/types.xml', discType('#ff0000'));
  folder.write('town/data/people.csv', 'name;age\r\nZoë;21\r\n');
  folder.write('town/rules.js', 'export const twice = (x) => 2 * x;');
  folder.write('town/four.png', quartered());
  folder.write('town/.git/config', 'clutter');
}

describeInBrowser('a project in the editor', (open) => {
  test('is opened as a folder, edited in its tabs, kept, and saved as a zip that the command runs and the editor opens', async () => {
    const page = await open(builtEditor(folder));
    writeTown();
    await openFolder(page, folder.path('town'));
    await scene(page).getByText('42', { exact: true }).waitFor();
    expect(await tabsOf(page)).toEqual(['scenario.xml', 'data/people.csv', 'four.png', 'parts/types.xml', 'rules.js']);
    await tab(page, 'four.png').click();
    expect(
      await page.getByRole('img', { name: 'four.png' }).evaluate((image) => image.decode().then(() => image.width)),
    ).toBeGreaterThan(0);
    for (const [name, text] of [
      ['rules.js', 'export const twice = (x) => 3 * x;'],
      ['data/people.csv', 'name;age\nZoë;30'],
    ]) {
      await tab(page, name).click();
      await page.getByRole('textbox').fill(text);
    }
    await scene(page).getByText('90', { exact: true }).waitFor();
    await page.reload();
    await scene(page).getByText('90', { exact: true }).waitFor();

    const { name, bytes } = await downloadOf(page, () => button(page, 'Save').click());
    for (const [path, text] of Object.entries(textsIn(bytes))) folder.write(`out/${path}`, text);
    expect([name, JSON.parse(folder.run('run', 'out/town', '--json').stdout).statistics]).toEqual([
      'town.zip',
      { answer: 90 },
    ]);
    folder.write(name, bytes);
    await page.getByRole('link', { name: 'Gallery' }).click();
    await openFiles(page, folder.path(name));
    await scene(page).getByText('90', { exact: true }).waitFor();
    expect(await tabsOf(page)).toHaveLength(5);
  });

  test('is saved in a folder, and asks before it replaces a file there', async () => {
    writeTown();
    const page = await open(
      `${(await folder.start('serve', '.', '--port', '0').said(/http:\S+/))[0]}#scenario=town/scenario.xml`,
    );
    // A test cannot work the system's dialog, so the browser's private folder stands in for the chosen one.
    await page.evaluate(() => void (window.showDirectoryPicker = () => navigator.storage.getDirectory()));
    const saved = () =>
      page.evaluate(async () => {
        const parts = await (await navigator.storage.getDirectory()).getDirectoryHandle('parts');
        return (await (await parts.getFileHandle('types.xml')).getFile()).text();
      });
    await button(page, 'Save folder').click();
    await page.getByText('Saved in the folder').waitFor();
    await tab(page, 'parts/types.xml').click();
    await page.getByRole('textbox').fill(discType('blue'));
    const [dialog] = await Promise.all([page.waitForEvent('dialog'), button(page, 'Save folder').click()]);
    expect(dialog.message()).toMatch(/^Replace parts\/types\.xml in/);
    await dialog.dismiss();
    expect(await saved()).toBe(discType('#ff0000'));
  });

  test('gets new files, which are renamed and deleted, and an error leads to its tab', async () => {
    const page = await open(builtEditor(folder));
    await startNew(page, withInclude('Parts', 'b.xml'));
    const questions = await answer(page, 'New file', 'My-Scenario.xml', 'a?.xml', 'a.xml');
    expect(questions.slice(1)).toEqual([
      'The project has my-scenario.xml already.',
      expect.stringContaining('cannot hold'),
    ]);
    await page.keyboard.insertText(discType('#0000ff').replace('radius', 'radios'));
    await answer(page, 'Rename file', 'b.xml');
    await tab(page, 'my-scenario.xml').click();
    await answer(page, 'Rename file', 'discs.xml');
    await problem(page, /b\.xml, line 1.*no attribute radios/).click();
    expect(await page.locator('.cm-lintRange-error').textContent()).toBe('radios="4"');
    await page.getByRole('textbox').fill(discType('#0000ff'));
    await sceneShows(page, [0, 0, 255]);
    await answer(page, 'Delete file', '');
    await problem(page, 'b.xml cannot be included').waitFor();
    await page.reload();
    await problem(page, 'b.xml cannot be included').waitFor();
    expect(await tabsOf(page)).toEqual(['discs.xml']);
  });

  test('runs with includes that are scenarios or mention one, and leaves no stray drafts', async () => {
    const page = await open(builtEditor(folder));
    const types = '<xi:include href="../base.xml" xpointer="disc"/><xi:include href="note.xml"/>';
    folder.write('a/main.xml', titled('Main', { ...disc(), types }));
    folder.write('base.xml', titled('Base', { types: discType('#00ff00').replace('name', 'xml:id="disc" name') }));
    folder.write('a/note.xml', '<!-- For a <SimulationScenario>. -->\n<ObjectType name="Note"/>');
    await openFiles(page, ...['base.xml', 'a/main.xml', 'a/note.xml'].map(folder.path));
    await sceneShows(page, [0, 255, 0]);
    folder.write('base.xml', folder.read('base.xml').replace('#00ff00', '#0000ff'));
    await openFiles(page, folder.path('base.xml'));
    await sceneShows(page, [0, 0, 255]);
    expect(Object.keys(textsIn((await downloadOf(page, () => button(page, 'Save').click())).bytes)).sort()).toEqual([
      'main/base.xml',
      'main/main/main.xml',
      'main/main/note.xml',
    ]);
    expect(await draftsOf(page)).toEqual(['Main']);
  });

  test('takes a newer file in place of the old one, in the scene and in the export', async () => {
    folder.write('a/scenario.xml', withInclude('Newer', 'parts/type.xml'));
    folder.write('a/parts/type.xml', discType('#ff0000'));
    const page = await open(`${builtEditor(folder)}#scenario=a/scenario.xml`);
    await sceneShows(page, [255, 0, 0]);
    folder.write('type.xml', discType('#0000ff'));
    await openFiles(page, folder.path('type.xml'));
    await page.getByText('Replaced parts/type.xml.').waitFor();
    await sceneShows(page, [0, 0, 255]);
    folder.write('a.html', (await downloadOf(page, () => button(page, 'Export page').click())).text);
    expect(await colorOf((await open(folder.path('a.html'))).locator('canvas').first())).toEqual([0, 0, 255]);
  });

  test('loses nothing in two tabs, and neither moves the cursor of the other or undoes its typing', async () => {
    const page = await open(builtEditor(folder));
    await startNew(page, `${titled('Shared')}\n<!-- a -->`);
    const other = await secondTab(page);
    for (const [each, name] of [
      [page, 'one.csv'],
      [other, 'two.csv'],
    ]) {
      folder.write(name, 'x\n1');
      await openFiles(each, folder.path(name));
    }
    for (const each of [page, other]) for (const name of ['one.csv', 'two.csv']) await tab(each, name).waitFor();

    await textBox(page).press('Control+End');
    for (const key of [...Array(4).fill('ArrowLeft'), 'b']) await page.keyboard.press(key);
    await other.getByText('<!-- ab -->').waitFor();
    await textBox(other).press('Control+Home');
    await other.keyboard.insertText('<!-- top -->');
    await page.getByText('<!-- top -->').waitFor();
    await page.keyboard.press('c');
    await other.getByText('<!-- abc -->').waitFor();
    for (let times = 0; times < 3; times++) await other.keyboard.press('Control+z');
    await page.getByText('<!-- top -->').waitFor({ state: 'detached' });
    await page.reload();
    await tab(page, 'two.csv').waitFor();
    expect([await textIn(page), await tabsOf(page)]).toEqual([
      `${titled('Shared')}\n<!-- abc -->`,
      ['my-scenario.xml', 'one.csv', 'two.csv'],
    ]);

    await other.getByRole('link', { name: 'Gallery' }).click();
    other.once('dialog', (dialog) => dialog.accept());
    await button(other, 'Delete Shared').click();
    await page.getByText('This draft was deleted elsewhere').waitFor();
    await textBox(page).press('Control+End');
    await page.keyboard.press('Enter');
    await page.getByText('Kept in this browser').waitFor();
    await other.getByRole('link', { name: 'Shared' }).click();
    await tab(other, 'one.csv').waitFor();
  });

  test('loses no text to a rename, or to a file of the same name', async () => {
    const page = await open(builtEditor(folder));
    writeTown();
    await openFolder(page, folder.path('town'));
    await sceneTitled(page, 'Town');
    folder.write('rules.js', 'export const twice = () => 7;');
    await openFiles(page, folder.path('rules.js'));
    await scene(page).getByText('7', { exact: true }).waitFor();
    await tab(page, 'rules.js').click();
    for (const name of ['other.js', 'rules.js']) await answer(page, 'Rename file', name);
    await page.getByRole('textbox').press('Control+z');
    await scene(page).getByText('42', { exact: true }).waitFor();

    folder.write('scenario.xml', '<SimulationScenari0/>');
    await openFiles(page, folder.path('scenario.xml'));
    await page.getByText('scenario.xml has the name of this scenario').waitFor();
    folder.write('scenario.xml', folder.read('town/scenario.xml').replace('"Town"', '"City"'));
    await openFiles(page, folder.path('scenario.xml'));
    await sceneTitled(page, 'City');
    expect(await draftsOf(page)).toEqual(['City', 'Town']);
  });

  test('opens a draft of release 0.1 whole', async () => {
    const page = await open(builtEditor(folder));
    const draft = { id: 'old', path: 'old.xml', text: withInclude('Old', 'parts/type.xml'), changedAt: 1 };
    await page.evaluate(
      async ([stored, files]) => {
        localStorage.setItem('aorsim-draft-old', JSON.stringify(stored));
        const request = indexedDB.open('aorsim-editor', 1);
        request.onupgradeneeded = () => request.result.createObjectStore('values');
        await new Promise((resolve) => (request.onsuccess = resolve));
        const transaction = request.result.transaction('values', 'readwrite');
        transaction.objectStore('values').put(files, 'aorsim-draft-old');
        await new Promise((resolve) => (transaction.oncomplete = resolve));
        location.hash = 'draft=old';
      },
      [draft, { 'type.xml': btoa(discType('#00ff00')), 'spare.csv': btoa('x\n1') }],
    );
    await sceneShows(page, [0, 255, 0]);
    await page.reload();
    await sceneShows(page, [0, 255, 0]);
    expect([await tabsOf(page), await textIn(page)]).toEqual([['old.xml', 'parts/type.xml', 'spare.csv'], draft.text]);
  });

  test('takes a drop and Ctrl-S on the scene too', async () => {
    const page = await open(builtEditor(folder));
    await startNew(page, titled('First', disc('red')));
    await sceneTitled(page, 'First');
    await scene(page).locator('canvas').first().click();
    expect((await downloadOf(page, () => page.keyboard.press('Control+s'))).text).toBe(titled('First', disc('red')));
    folder.write('dropped.xml', titled('Dropped'));
    const { x, y } = await page.locator('iframe[title="Scene"]').boundingBox();
    const input = await page.context().newCDPSession(page);
    const data = { items: [], files: [folder.path('dropped.xml')], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await input.send('Input.dispatchDragEvent', { type, x: x + 99, y: y + 199, data });
    await sceneTitled(page, 'Dropped');
  });

  test('reads a zip as systems make it, and says what is wrong with others', async () => {
    const page = await open(builtEditor(folder));
    const files = {
      'p\\a.XML': strToU8(withInclude('Zipped', 'sub/t.xml')),
      'p\\sub\\t.xml': strToU8(discType('red')),
    };
    folder.write(
      'good.ZIP',
      zipSync({ ...files, 'p/': new Uint8Array(), '__MACOSX/p/._a.XML': strToU8('\0'), 'p/.DS_Store': strToU8('\0') }),
    );
    folder.write('cut.zip', readFileSync(folder.path('good.ZIP')).subarray(0, 99));
    folder.write('huge.zip', zipSync({ 'a.csv': new Uint8Array(65 * 2 ** 20) }, { level: 1 }));
    for (const [name, message] of [
      ['cut.zip', 'cut.zip cannot be unpacked'],
      ['huge.zip', 'at most 64 MB'],
    ]) {
      await openFiles(page, folder.path(name));
      await page.getByText(message).waitFor();
    }
    await openFiles(page, folder.path('good.ZIP'));
    await sceneTitled(page, 'Zipped');
    expect(await tabsOf(page)).toEqual(['a.XML', 'sub/t.xml']);
  });
});
