// Typing in the editor, key by key.
import { describeInBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/command.ts';
import {
  builtEditor,
  button,
  disc,
  paste,
  problem,
  scene,
  sceneTitled,
  startNew,
  textBox,
  textIn,
  titled,
} from '../support/editor.ts';

const folder = scratchFolder();
const agent = (body) =>
  `<PhysicalAgentType name="Fox"><Attribute name="hunger" type="Float"/>
  <ReactionRule name="Live" agentVariable="me"><ON-EACH-SIMULATION-STEP/>${body}</ReactionRule></PhysicalAgentType>`;

/** Puts the text into the editor, and the cursor at its `|`. */
async function pasteUpToCursor(page, text) {
  const [before, after] = text.split('|');
  await paste(page, after);
  await page.keyboard.press('Control+Home');
  await page.keyboard.insertText(before);
  await page.keyboard.press('Escape');
}

async function offeredAfter(page, typed, expected) {
  await page.keyboard.type(typed);
  await page.getByRole('option', { name: expected }).first().waitFor();
  return page.locator('.cm-completionLabel').allTextContents();
}

describeInBrowser('typing in the editor', (open) => {
  async function begin(text) {
    const page = await open(builtEditor(folder));
    await startNew(page, titled('Typing', disc('red')));
    await sceneTitled(page, 'Typing');
    await pasteUpToCursor(page, text);
    return page;
  }

  test('completes inside snippets and expressions, also while they are unfinished', async () => {
    const inRule = (body) => titled('Typing', { ...disc('red'), types: disc('red').types + agent(body) });
    const inState = (initial) => titled('Typing', { ...disc('red'), initial });
    const page = await begin(inRule('<DO><Code>|</Code></DO>'));
    expect(await offeredAfter(page, 'if (me.h', /^hunger/)).not.toContain('getHunger');
    await page.getByRole('option', { name: /^hunger/ }).click();
    expect(await textIn(page)).toContain('<Code>if (me.hunger');
    for (const [text, typed, expected] of [
      [inRule('<DO><Code><![CDATA[for (const other of Space.near(me, 3)) { | }]]></Code></DO>'), 'other.hu', /^hunger/],
      [inRule('<DO><Code>const distance = 3;\n|</Code></DO>'), 'me.x += dis', /^distance/],
      [inRule('<IF>|</IF><THEN/>'), 'Sim.', /^schedule/],
      [inRule('<DO><UPDATE-AGT><Slot property="x" expr="|"/></UPDATE-AGT></DO>'), 'Math.sq', /^sqrt/],
      [inState('<PhysicalObject type="Disc" x="|"/>'), 'Random.', /^bernoulli/],
      [inState('|'), '<PhysicalObjects x="Random.u', /^uniform/],
    ]) {
      await pasteUpToCursor(page, text);
      await offeredAfter(page, typed, expected);
    }
  });

  test('completes in a script, and in an include the names of the scenario', async () => {
    const page = await begin(
      titled('Typing', {
        ...disc('red'),
        model: '<Script as="Rules" src="a.js"/>|',
        initial: '<xi:include href="b.xml"/>',
      }),
    );
    for (const [name, typed, expected] of [
      ['b.xml', '<PhysicalObject type="D', '"Disc"'],
      ['a.js', 'export const f = () => Random.n', /^normal/],
    ]) {
      page.once('dialog', (dialog) => dialog.accept(name));
      await button(page, 'New file').click();
      await offeredAfter(page, typed, expected);
    }
  });

  test.each([
    ['<A>text</A>', '<A>text</A>'],
    ['<A><A>x</A></A>', '<A><A>x</A></A>'],
    ['<A>text', '<A>text</A>'],
  ])('%s is left as %s', async (typed, left) => {
    const page = await begin('<Root>|</Root>');
    await page.keyboard.type(typed);
    expect(await textIn(page)).toBe(`<Root>${left}</Root>`);
  });

  test('Enter after a whole word or value makes a new line', async () => {
    const inCode = titled('Typing', { ...disc('red'), types: disc('red').types + agent('<DO><Code>|</Code></DO>') });
    const inState = titled('Typing', { ...disc('red'), initial: '|' });
    const page = await begin(inCode);
    for (const [text, typed] of [
      [inCode, 'try'],
      [inCode, 'me.hunger = me.x'],
      [inState, '<PhysicalObject type="Disc"'],
      [inState, '<PhysicalObject type="Disc" '],
    ]) {
      await pasteUpToCursor(page, text);
      await page.keyboard.type(typed, { delay: 40 });
      // Time for a list to open, if one would.
      await page.waitForTimeout(700);
      await page.keyboard.press('Enter');
      expect(
        await page.locator('.cm-activeLine').evaluate((line) => line.previousElementSibling.textContent.trim()),
      ).toMatch(new RegExp(`${typed.trim()}$`));
    }
  });

  test('offers ms first, and takes it with one closing quote', async () => {
    const page = await begin('<SimulationScenario><SimulationParameters| /></SimulationScenario>');
    expect((await offeredAfter(page, ' timeUnit="m', '"ms"'))[0]).toBe('"ms"');
    await page.getByRole('option', { name: '"ms"' }).click();
    expect(await textIn(page)).toContain('timeUnit="ms" />');
  });

  test('names a missing quote, and puts a cause before what follows from it', async () => {
    const page = await begin(titled('Typing', disc('red')).replace('x="5"', 'x="5|'));
    await problem(page, 'The value of x has no closing quote').waitFor();
    const statistics = '<Variable name="n"><Source><ObjectTypeExtensionSize objectType="Disc"/></Source></Variable>';
    await paste(
      page,
      titled('Typing', { ...disc('red'), statistics }).replace('PhysicalObjectType', 'PhysicalObjetType'),
    );
    await problem(page, 'PhysicalObjetType').waitFor();
    expect(await problem(page, /./).first().innerText()).toContain('Did you mean "PhysicalObjectType"?');
  });

  test("leaves the scene's controls as they are, but for one whose value the text changes", async () => {
    const text = (title, b) =>
      titled(title, {
        ...disc('red'),
        globals: [
          ['a', 1],
          ['b', b],
        ].map(([name, value]) => `<GlobalVariable name="${name}" initialValue="${value}" minValue="0" maxValue="9"/>`),
      });
    const page = await begin(`${text('One', 1)}|`);
    await sceneTitled(page, 'One');
    const slider = (name) => scene(page).getByRole('slider', { name, exact: true });
    for (const name of ['a', 'b']) await slider(name).fill('5');
    await button(scene(page), 'Trails').click();
    await scene(page).getByRole('combobox', { name: 'Speed' }).selectOption('2×');
    for (const [title, b, shown] of [
      ['Two', 1, '5'],
      ['Three', 2, '2'],
    ]) {
      await paste(page, text(title, b));
      await sceneTitled(page, title);
      expect([await slider('a').inputValue(), await slider('b').inputValue()]).toEqual(['5', shown]);
    }
    expect(await button(scene(page), 'Trails').getAttribute('aria-pressed')).toBe('true');
    expect(await scene(page).getByRole('combobox', { name: 'Speed' }).inputValue()).toBe('2');
    expect(await textBox(page).evaluate((box) => box === document.activeElement)).toBe(true);
  });
});
