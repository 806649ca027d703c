// What format 2 adds to format 1, and runs whose physics cannot be saved. The files in format-2/ are never written
// again. They are snapshots of the scenarios in format-1/ at the same steps, and only the yard has numbers of its own.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Fault } from '../../src/aor/common/fault.ts';
import { runOf } from '../../src/aor/simulation.ts';
import { ByteReader, ByteWriter } from '../../src/aor/snapshot/bytes.ts';
import { RELEASE } from '../../src/diagnostics/release.ts';
import { compileFile } from '../../src/index.ts';
import { scenario, start } from '../support/scenario.ts';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const globals = ['kept', 'alias'].map((name) => `<GlobalVariable name="${name}" dataType="String"/>`);
const plane = (attributes = '') => `\n<TwoDimensional xMax="9" yMax="9" physics="true" ${attributes}/>`;
const noise = (length) => Uint8Array.from({ length }, (_, i) => Math.imul(i, 0x9e3779b1) >>> 24);

test("the release is the package's version", () => expect(RELEASE).toBe(version));

test('a snapshot has format 2, and its heading names the release', async () => {
  const bytes = Buffer.from((await start({})).sim.snapshot());
  expect(bytes.readUInt32LE(8)).toBe(2);
  expect(JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(16))).release).toBe(version);
});

describe('a stored snapshot of format 2', () => {
  const read = (file) => readFileSync(join(__dirname, file));
  const stateOf = (sim) => JSON.parse(JSON.stringify({ summary: sim.summary(), objects: sim.objects() }));

  async function open(name) {
    const [model, printed] = [await compileFile(join(__dirname, `format-1/${name}.xml`)), []];
    const bytes = read(`format-2/${name}.bin`);
    expect(bytes.readUInt32LE(8)).toBe(2);
    const sim = model.restore(new Uint8Array(bytes), { onLog: (line) => printed.push(line) });
    const recorded = JSON.parse(read(`format-${name === 'yard' ? 2 : 1}/${name}.json`));
    // A mass that was saved as 0 reads as the 1 kg that it had.
    const objects = recorded.saved.objects.map(({ m, ...rest }) => (m ? { ...rest, m } : rest));
    expect(stateOf(sim)).toMatchObject({ ...recorded.saved, objects });
    sim.run();
    return { end: stateOf(sim), printed, recorded };
  }

  test.each(['market', 'road', 'bytes'])('of %s opens, and goes on as its run did', async (name) => {
    const { end, printed, recorded } = await open(name);
    expect(printed).toEqual(recorded.printed);
    expect(end).toMatchObject(recorded.end);
  });

  test('of bodies opens, and goes on to within a centimetre with any build of the core', async () => {
    const { end, printed, recorded } = await open('yard');
    expect(printed.slice(0, 3)).toEqual(recorded.printed.slice(0, 3));
    const near = (value) => value && expect.closeTo(value, 1.7);
    expect(end.objects.map(({ id, x, y }) => [id, x, y])).toEqual(
      recorded.end.objects.map(({ id, x, y }) => [id, near(x), near(y)]),
    );
  });
});

describe('a Uint8Array', () => {
  test.each([0, 1, 4096, 3_000_000])('of %d bytes is stored raw, and comes back shared', async (length) => {
    const { model, sim } = await start({ globals });
    const kept = noise(length);
    Object.assign(runOf(sim).globals, { kept, alias: kept });
    const bytes = sim.snapshot();
    expect(Buffer.from(bytes).includes(kept)).toBe(true);
    expect(bytes.length).toBeLessThan(length + 2000);
    const restored = runOf(model.restore(bytes)).globals;
    bytes.fill(0);
    expect(Buffer.compare(restored.kept, kept)).toBe(0);
    expect(restored.alias === restored.kept).toBe(true);
  });

  test("may be a cell of the physics' tables", async () => {
    const { model, sim } = await start({ space: plane() });
    const tables = { caches: [{ version: 7, bytes: noise(300) }] };
    runOf(sim).physics.save = () => tables;
    const load = jest.spyOn(Object.getPrototypeOf(runOf(sim).physics), 'load').mockImplementation(() => {});
    model.restore(sim.snapshot());
    expect(load).toHaveBeenCalledWith(tables);
    load.mockRestore();
  });

  test('is never read from beyond the end of the state', () => {
    const writer = new ByteWriter();
    writer.raw(noise(10));
    expect(() => new ByteReader(writer.result().subarray(0, 10)).raw()).toThrow(RangeError);
  });
});

describe('saving is refused at the line of the space', () => {
  const lines = scenario({ space: plane() }).split('\n');
  const line = lines.findIndex((each) => each.startsWith('<TwoDimensional')) + 1;
  const refusal = (message, hint) =>
    expect.objectContaining({
      diagnostics: [expect.objectContaining({ code: 'checkpoint-unsavable', line, message, hint })],
    });

  test('with engine="p2", and the run goes on', async () => {
    const { sim } = await start({ space: plane('engine="p2"') });
    expect(() => sim.snapshot()).toThrow(refusal('A run with engine="p2" cannot be saved', 'Drop engine="p2".'));
    expect(sim.step()).toBe(true);
  });

  test('where the physics module throws a fault', async () => {
    const { sim } = await start({ space: plane() });
    runOf(sim).physics.save = () => {
      throw new Fault('unsupported', 'Not now', { hint: 'Later.' });
    };
    expect(() => sim.snapshot()).toThrow(refusal('Not now', 'Later.'));
  });
});
