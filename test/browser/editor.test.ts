import { readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { describeInBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/command.ts';
import {
  builtEditor,
  button,
  colorOf,
  disc,
  downloadOf,
  openFiles,
  paste,
  problem,
  scene,
  sceneTitled,
  startNew,
  textBox,
  textIn,
  textsIn,
  titled,
} from '../support/editor.ts';
import { testInFirefox } from '../support/firefox.ts';
import { eachStep } from '../support/scenario.ts';

const folder = scratchFolder();
const serve = async (...args) => (await folder.start('serve', ...args, '--port', '0').said(/http:\S+/))[0];

describeInBrowser('the editor', (open) => {
  test('a scenario of the gallery is exported as a page that runs as the command does', async () => {
    const page = await open(await serve());
    await page.getByRole('link', { name: 'Galton board' }).locator('img').waitFor();
    expect(await page.getByRole('listitem').count()).toBe(readdirSync('scenarios').length);
    await page.getByRole('link', { name: 'Galton board' }).click();
    await sceneTitled(page, 'Galton board');
    const { name, text } = await downloadOf(page, () => button(page, 'Export page').click());
    folder.write(name, text);
    expect([name, text]).toEqual(['galton.html', expect.stringMatching(/\np2\n[^]*Permission is hereby granted/)]);

    expect(text).toMatch(/Content-Security-Policy" content="default-src 'none'/);

    const exported = await open(`${folder.path(name)}#seed=5`);
    const hash = await exported.evaluate(() => (aorsim.simulation.run(200), aorsim.simulation.summary().stateHash));
    const { stdout } = folder.run('run', 'galton', '--seed', '5', '--steps', '200', '--json');
    expect([await exported.title(), hash]).toEqual(['Galton board', JSON.parse(stdout).stateHash]);
  });

  test('the scene follows the text, and an error is marked where it stands', async () => {
    const page = await open(builtEditor(folder));
    await startNew(page, titled('Red', disc('#ff0000')));
    await sceneTitled(page, 'Red');
    expect(await colorOf(scene(page).locator('canvas').first())).toEqual([255, 0, 0]);

    await paste(page, titled('Blue', disc('#0000ff')).replace('type="Disc"', 'type="Disk"'));
    await problem(page, 'There is no object type Disk. Did you mean "Disc"?').click();
    expect(await page.locator('.cm-lintRange-error').textContent()).toBe('type="Disk"');
    await sceneTitled(page, 'Red');
    await button(page, 'Export page').click();
    await page.getByText('A scenario with errors cannot be exported').waitFor();

    await problem(page, 'Disk').click();
    for (const key of [...Array('type="Dis'.length).fill('ArrowRight'), 'Delete', 'c']) await page.keyboard.press(key);
    await sceneTitled(page, 'Blue');
    expect(await colorOf(scene(page).locator('canvas').first())).toEqual([0, 0, 255]);
    expect(await page.getByRole('status').textContent()).toBe('No problems');
  });

  test('it completes elements, attributes and declared names, each by its place', async () => {
    const page = await open(builtEditor(folder));
    await startNew(page, titled('Completed', { ...disc('red'), initial: ' ' }));
    await page.locator('.cm-line', { hasText: '<InitialState>' }).click();
    const complete = async (typed, choice) => {
      await page.keyboard.type(typed);
      await page.getByRole('option', { name: choice }).waitFor();
      const offered = await page.locator('.cm-completionLabel').allTextContents();
      await page.getByRole('option', { name: choice }).click();
      return offered;
    };
    await page.keyboard.press('End');
    expect(await complete('<PhysicalObj', /^PhysicalObject$/)).not.toContain('PhysicalObjectType');
    await complete(' typ', /^type/);
    await complete('="Di', '"Disc"');
    await complete(' shape2', 'shape2D');
    expect(await complete('="r', '"rectangle"')).not.toContain('"Disc"');
    expect(await textIn(page)).toContain('<InitialState><PhysicalObject type="Disc" shape2D="rectangle"\n');

    await page.locator('.cm-line span', { hasText: /^radius$/ }).hover();
    await page.locator('.cm-tooltip', { hasText: /Takes: number/ }).waitFor();
  });

  test('a draft outlasts a reload and the opening of others, is shared by tabs, and goes only when deleted', async () => {
    folder.write('given.xml', titled('Given'));
    const page = await open(`${builtEditor(folder)}#scenario=given.xml`);
    await paste(page, titled('Mine'));
    await page.waitForURL(/#draft=/);
    await page.reload();
    await sceneTitled(page, 'Mine');
    await openFiles(page, folder.path('given.xml'));
    await sceneTitled(page, 'Given');
    await page.getByRole('link', { name: 'Gallery' }).click();
    await page.getByRole('region', { name: 'Scenarios' }).getByRole('link').click();
    await paste(page, titled('Another'));
    await page.getByRole('link', { name: 'Gallery' }).click();
    await page.getByRole('link', { name: 'Mine' }).click();
    await sceneTitled(page, 'Mine');
    expect(await textIn(page)).toBe(titled('Mine'));

    const [tab] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void window.open(location.href))]);
    await paste(tab, titled('Ours'));
    await tab.close();
    await sceneTitled(page, 'Ours');
    await page.getByRole('link', { name: 'Gallery' }).click();
    page.once('dialog', (dialog) => dialog.accept());
    await button(page, 'Delete Another').click();
    await page.reload();
    await page.getByRole('link', { name: 'Ours' }).waitFor();
    expect(await page.locator('.drafts b').allTextContents()).toEqual(['Ours', 'Given']);
  });

  test('it says so when the browser cannot keep the draft', async () => {
    const page = await open(builtEditor(folder));
    await startNew(page, titled('Small'));
    await page.evaluate(() => {
      for (let size = 1 << 23; size >= 1; size >>= 1) {
        try {
          localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
        } catch {
          // The next one is smaller.
        }
      }
    });
    await paste(page, titled('Larger', disc('red')));
    await page.getByText('This browser cannot keep the draft').waitFor();
    await page.getByRole('link', { name: 'Gallery' }).click();
    await page.getByRole('link', { name: 'Larger' }).click();
    await sceneTitled(page, 'Larger');
  });

  test("it says so when the browser cannot keep a draft's other files", async () => {
    const page = await open(builtEditor(folder));
    await startNew(page, titled('Small'));
    await page.getByText('Kept in this browser').waitFor();
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('The disk is full', 'QuotaExceededError');
      };
    });
    folder.write('type.xml', '<ObjectType name="Part"/>');
    await openFiles(page, folder.path('type.xml'));
    await page.getByText('This browser cannot keep the draft').waitFor();
  });

  test('a Latin-1 file is opened, given its include, and saved as UTF-8', async () => {
    const page = await open(builtEditor(folder));
    const text = (encoding) =>
      `<?xml version="1.0" encoding="${encoding}"?>\n${titled('Größe', { types: '<xi:include href="parts/type.xml"/>' })}`;
    folder.write('größe.xml', Buffer.from(text('ISO-8859-1').replaceAll('\n', '\r\n'), 'latin1'));
    folder.write('parts/type.xml', '<ObjectType name="Part"/>');
    await openFiles(page, folder.path('parts/type.xml'));
    await page.getByText('There is no <SimulationScenario> in type.xml.').waitFor();
    await openFiles(page, folder.path('größe.xml'));
    await problem(page, 'parts/type.xml cannot be included').waitFor();
    await openFiles(page, folder.path('parts/type.xml'));
    await sceneTitled(page, 'Größe');
    await page.reload();
    await sceneTitled(page, 'Größe');
    expect(textsIn((await downloadOf(page, () => page.keyboard.press('Control+s'))).bytes)).toEqual({
      'größe/größe.xml': text('UTF-8'),
      'größe/parts/type.xml': '<ObjectType name="Part"/>',
    });
  });

  test("a folder's gallery follows its files, pictures too, and holds nothing from outside", async () => {
    folder.write('secret.xml', '<ObjectType name="Secret"/>');
    folder.write('other.xml', titled('Secret'));
    folder.write('class/disc.xml', titled('Red', disc('#ff0000')));
    folder.write('class/nosy/scenario.xml', titled('Nosy', { types: '<xi:include href="../../secret.xml"/>' }));
    symlinkSync(folder.path('other.xml'), folder.path('class/link.xml'));
    const page = await open(await serve('class'));
    expect(await colorOf(page.getByRole('link', { name: 'Red' }).locator('img'))).toEqual([255, 0, 0]);
    folder.write('class/disc.xml', titled('Blue', disc('#0000ff')));
    expect(await colorOf(page.getByRole('link', { name: 'Blue' }).locator('img'))).toEqual([0, 0, 255]);

    const gallery = JSON.parse(await page.locator('script#gallery').textContent());
    expect(gallery.map(({ path, attachments }) => [path, attachments])).toEqual([
      ['disc.xml', {}],
      ['nosy/scenario.xml', {}],
    ]);
    await page.getByRole('link', { name: 'It does not run' }).click();
    await problem(page, 'secret.xml cannot be included').waitFor();
  });

  test('a picture that is opened with its scenario is drawn in the scene and in the exported page', async () => {
    const page = await open(builtEditor(folder));
    const views = '<SpaceView><TwoDimensionalSpaceView2D backgroundImage="lawn.svg"/></SpaceView>';
    const userInterface = `<UserInterface><AnimationUI><Views>${views}</Views></AnimationUI></UserInterface>`;
    folder.write(
      'a.xml',
      titled('Lawn', { space: disc().space }).replace('</SimulationScenario>', `${userInterface}$&`),
    );
    const fill = '<rect width="9" height="9" fill="#00ff00"/>';
    folder.write('lawn.svg', `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">${fill}</svg>`);
    await openFiles(page, folder.path('a.xml'), folder.path('lawn.svg'));
    await sceneTitled(page, 'Lawn');
    expect(await page.getByRole('status').textContent()).toBe('No problems');
    folder.write('a.html', (await downloadOf(page, () => button(page, 'Export page').click())).text);
    for (const shown of [scene(page), await open(folder.path('a.html'))]) {
      const isGreen = ([red, green]) => red < 60 && green > 200;
      while (!isGreen(await colorOf(shown.locator('canvas').first()))) await page.waitForTimeout(50);
    }
  });

  test("a scenario's own text is shown as text", async () => {
    const markup = '</script><img src=x onerror=console.error(1)><!--';
    const escaped = markup.replaceAll('<', '&lt;');
    const model = `<documentation><shortDescription>${escaped}</shortDescription></documentation>`;
    folder.write('<b>.xml', titled(escaped, { model, rules: eachStep(`throw new Error('${markup}')`) }));
    const page = await open(builtEditor(folder));
    await page.getByRole('link', { name: `${markup} ${markup}` }).click();
    await sceneTitled(page, markup);
    await button(scene(page), 'Step').click();
    await problem(page, `${markup} (at step 1)`).waitFor();
    expect(await page.getByRole('heading').textContent()).toBe('<b>.xml');
    folder.write('page.html', (await downloadOf(page, () => button(page, 'Export page').click())).text);
    await (await open(folder.path('page.html'))).getByRole('heading', { name: markup }).waitFor();
  });

  test('the frame and a worker may compile WebAssembly from bytes', async () => {
    const page = await open(builtEditor(folder));
    await startNew(page, titled('Compiled'));
    await sceneTitled(page, 'Compiled');
    const attempt = `(() => {
      try {
        return String(new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)));
      } catch (error) {
        return error.message;
      }
    })()`;
    // In a script of the frame's own, since the policy does not bind what a test evaluates.
    const inFrame = (body, code) => {
      body.append(Object.assign(document.createElement('script'), { textContent: `window.outcome = ${code}` }));
      return window.outcome;
    };
    const inWorker = (code) =>
      new Promise((resolve) => {
        new Worker(URL.createObjectURL(new Blob([`postMessage(${code})`]))).onmessage = ({ data }) => resolve(data);
      });
    const outcomes = [
      await scene(page).locator('body').evaluate(inFrame, attempt),
      await page.evaluate(inWorker, attempt),
    ];
    expect(outcomes).toEqual(Array(2).fill('[object WebAssembly.Module]'));
  });

  test('the frame reaches neither the page around it nor a server', async () => {
    const requests = [];
    const server = createServer((request, response) => (requests.push(request.url), response.end()));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    try {
      const page = await open(builtEditor(folder));
      await startNew(page, titled('Curious', { rules: eachStep('[].at.constructor("return parent")()') }));
      await sceneTitled(page, 'Curious');
      // The browser reports each refusal.
      for (const event of ['console', 'request']) page.removeAllListeners(event);
      await button(scene(page), 'Step').click();
      await problem(page, /Content Security Policy/).waitFor();

      const address = `http://127.0.0.1:${server.address().port}/`;
      const body = scene(page).locator('body');
      const outcomes = await body.evaluate((_, src) => {
        const image = () => Object.assign(new Image(), { src }).decode();
        const attempts = [
          () => parent.document.title,
          () => localStorage.length,
          () => fetch(src, { mode: 'no-cors' }),
          image,
        ];
        return Promise.allSettled(attempts.map(async (attempt) => attempt())).then((all) =>
          all.map(({ status }) => status),
        );
      }, address);
      await Promise.all([
        page.waitForEvent('console', (message) => /frame-src/.test(message.text())),
        body.evaluate((_, href) => void (location.href = href), address),
      ]);
      expect([new Set(outcomes), requests]).toEqual([new Set(['rejected']), []]);
    } finally {
      server.close();
    }
  });

  test('what no guard can end is stopped by a button, and does not start again after a reload', async () => {
    const page = await open(builtEditor(folder));
    const backtracking = `/(a+)+$/.test('a'.repeat(60) + '!') ? 1 : 2`;
    const text = titled('Stuck', { ...disc('red'), initial: `<PhysicalObject type="Disc" x="${backtracking}"/>` });
    await startNew(page, titled('Fine'));
    await sceneTitled(page, 'Fine');
    await paste(page, text);
    await page.waitForFunction(() => Object.keys(localStorage).some((key) => key.includes('building')));
    // Only a start that has taken long counts as a hang.
    await page.waitForTimeout(5000);
    await page.reload();
    await page.getByText('This scenario was still starting').waitFor();
    expect(await textIn(page)).toBe(text);
    await button(page, 'Run it').click();
    await button(page, 'Stop').click();
    await page.getByText('The scenario is stopped.').waitFor();
    await paste(page, titled('Mended'));
    await button(page, 'Run it').click();
    await sceneTitled(page, 'Mended');
  });

  test('it works by keyboard alone, and by touch at the width of a phone', async () => {
    const page = await open(builtEditor(folder), { viewport: { width: 360, height: 740 }, hasTouch: true });
    await button(page, 'New scenario').press('Enter');
    await sceneTitled(page, 'My scenario');
    await button(page, 'Export page').press('Tab');
    while (!(await textBox(page).evaluate((box) => box === document.activeElement))) await page.keyboard.press('Tab');
    for (const key of ['Escape', 'Tab']) await page.keyboard.press(key);
    await scene(page).locator(':focus').waitFor();

    await button(page, 'Scene').tap();
    await button(scene(page), 'Play').tap();
    await button(scene(page), 'Pause').waitFor();
    expect(await textBox(page).isVisible()).toBe(false);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test('an endless loop in a rule is stopped at its line', async () => {
    const page = await open(builtEditor(folder));
    const text = titled('Endless', { rules: eachStep('\nwhile (true) {}') });
    await startNew(page, text);
    await sceneTitled(page, 'Endless');
    await button(scene(page), 'Play').click();
    const line = text.split('\n').findIndex((each) => each.startsWith('while')) + 1;
    await problem(page, `Line ${line} The run was stopped, since one step took more than 3 s (at step 1)`).waitFor();
    expect(await textIn(page)).toBe(text);
  });
});

// There a sandboxed frame shares the page's thread.
testInFirefox(
  'in Firefox, an endless initial state is stopped, also after a reload, and the text stays',
  async (visit) => {
    const loop = '<PhysicalObject type="Disc" x="(() => { for (;;); })()"/>';
    const text = titled('Endless', { ...disc('red'), initial: loop });
    folder.write('a.xml', titled('Fine', disc('red')));
    const outcome = await visit(readFileSync(builtEditor(folder), 'utf8'), text, async (typed) => {
      const find = async (selector) => {
        while (!document.querySelector(selector)) await new Promise((resolve) => setTimeout(resolve, 50));
        return document.querySelector(selector);
      };
      if (location.hash === '') {
        (await find('.card img')).click();
        (await find('.cm-content')).textContent = typed;
        sessionStorage.before = (await find('.problems')).textContent;
        return new Promise(() => location.reload());
      }
      const after = (await find('.problems')).textContent;
      const lines = Array.from(document.querySelectorAll('.cm-line'), ({ textContent }) => textContent);
      return { before: sessionStorage.before, after, text: lines.join('\n').trim() };
    });
    const stopped = expect.stringContaining(`Line ${text.split('\n').indexOf(loop) + 1}The run was stopped`);
    expect(outcome).toEqual({ before: stopped, after: stopped, text: text.trim() });
  },
);
