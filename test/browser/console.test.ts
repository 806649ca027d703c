// The player's console, in a built page.
import { describeInBrowser } from '../support/browser.ts';
import { LAB, RED, clickOn, enter, goTo, objectOf, pageBuilder, press, slider, summaryOf } from '../support/player.ts';

const pageOf = pageBuilder();
const prompt = (page) => page.getByRole('combobox', { name: 'Line of code' });

async function ask(page, line) {
  await enter(prompt(page), line);
  return page.getByRole('log').locator('> div').last().locator('p').last().innerText();
}

describeInBrowser('the console', (open) => {
  async function openConsole(address = pageOf(LAB)) {
    const page = await open(address);
    await press(page, 'Console');
    return page;
  }

  test("answers with the scenario's API, in readable form, and a question changes nothing", async () => {
    const page = await openConsole();
    await goTo(page, 100);
    await goTo(page, 50);
    const before = await summaryOf(page);
    expect(await ask(page, "Sim.all('Ball').length")).toBe('2');
    expect(await ask(page, '0.1 + 0.2')).toBe('0.3');
    expect(await ask(page, "Sim.all('Ball')")).toBe('[red, <img src=x>]');
    expect(await ask(page, "Sim.get('red')")).toMatch(/^red \{ x: 2\.5, y: 10, vx: 0\.5/);
    await ask(page, "const red = Sim.get('red')");
    expect(await ask(page, 'Space.distance(red, Sim.get(2))')).toBe(String(+Math.hypot(7.5, 6).toPrecision(12)));
    expect(await ask(page, 'Global.mood === Mood.calm')).toBe('true');
    expect(await ask(page, 'mood')).toBe('There is nothing named mood. Write Global.mood.');
    expect(await ask(page, 'document')).toContain('There is nothing named document');
    expect([await summaryOf(page), await page.locator('img').count()]).toEqual([before, 0]);
    // What had been played beyond this step is still there.
    expect(await slider(page, 'Timeline').getAttribute('style')).toContain('--aorsim-played: 0.1');
  });

  test('a change goes on the tape, so going back and playing on repeats it', async () => {
    const page = await openConsole();
    await goTo(page, 20);
    expect(await ask(page, 'selected.vx = 3')).toBe('Nothing is selected. Click an object first.');
    await clickOn(page, RED);
    await ask(page, 'selected.vx = 3');
    await ask(page, "Sim.create('Ball', { x: Random.uniform(15, 18), y: 12 })");
    await goTo(page, 70);
    const changed = await summaryOf(page);
    expect((await objectOf(page, 1)).x).toBeCloseTo(2 + 0.5 * 0.4 + 3 * 1, 9);
    await page.keyboard.press('Escape');
    await goTo(page, 5);
    expect(await page.evaluate(() => window.aorsim.simulation.objects().length)).toBe(3);
    await goTo(page, 70);
    expect(await summaryOf(page)).toEqual(changed);
  });

  test.each([
    ["Sim.get(1).vx = 9; Random.uniform(0, 1); Sim.destroy(Sim.get(2)); Sim.get('nobody').x = 1", /null/],
    ['Global.g = 3; while (true) Sim.get(1).x += 1e-9', /took too long/],
    ['Sim.get(1).y = 3; Sim.get(1).vx = "fast"', /vx/],
    ['Sim.get(1).vx = (', /ends too early/],
  ])('a fault leaves the run as it was: %s', async (line, message) => {
    const [page, untouched] = [await openConsole(), await open(pageOf(LAB))];
    await goTo(page, 30);
    expect(await ask(page, line)).toMatch(message);
    for (const each of [page, untouched]) await goTo(each, 60);
    expect(await summaryOf(page)).toEqual(await summaryOf(untouched));
  });

  test('has a history and completes, and its keys are no shortcuts', async () => {
    const page = await openConsole();
    for (const line of ['1 + 1', 'Sim.step']) await ask(page, line);
    for (const key of ['ArrowUp', 'ArrowUp']) await page.keyboard.press(key);
    expect(await prompt(page).inputValue()).toBe('1 + 1');
    await prompt(page).fill('');
    for (const typed of ["Sim.all('Ba", "')[0].kineticE"]) {
      await page.keyboard.type(typed);
      await page.keyboard.press('Tab');
    }
    expect(await prompt(page).inputValue()).toBe("Sim.all('Ball')[0].kineticEnergy");
    expect((await summaryOf(page)).steps).toBe(0);
  });

  test('the address gets the value of a control that a line has set, and never the line', async () => {
    const page = await openConsole();
    await goTo(page, 10);
    await ask(page, 'Global.g = 1 + 2; Sim.get(1).vx = 0');
    await page.waitForURL(/#seed=5&g=3$/);
    expect(await slider(page, 'Gravity').inputValue()).toBe('3');
  });
});
