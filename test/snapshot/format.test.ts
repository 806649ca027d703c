// Format 1 is a promise. The files in format-1/ were written by its first release, and are never written again: each
// .bin is a snapshot of the .xml, and the .json says what that run was then, what it printed after, and how it ended.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { runOf } from '../../src/aor/simulation.ts';
import { compile, compileFile } from '../../src/index.ts';
import { differences } from '../support/same-state.ts';

const pathOf = (file) => join(__dirname, 'format-1', file);
const bytesOf = (name) => new Uint8Array(readFileSync(pathOf(`${name}.bin`)));
const stateOf = (simulation) =>
  JSON.parse(JSON.stringify({ summary: simulation.summary(), objects: simulation.objects() }));

async function open(name, options = {}) {
  const printed = [];
  const simulation = (await compileFile(pathOf(`${name}.xml`))).restore(bytesOf(name), {
    onLog: (line) => printed.push(line),
    ...options,
  });
  return { simulation, printed, recorded: JSON.parse(readFileSync(pathOf(`${name}.json`), 'utf8')) };
}

describe('a snapshot of format 1', () => {
  test.each(['yard', 'market', 'road', 'bytes'])('of %s opens with the state that was saved', async (name) => {
    const { simulation, printed, recorded } = await open(name);
    expect(stateOf(simulation)).toMatchObject(recorded.saved);
    expect(printed).toEqual([]);
  });

  test.each(['market', 'road', 'bytes'])('of %s, whose numbers are exact, goes on as its run did', async (name) => {
    const { simulation, printed, recorded } = await open(name);
    simulation.run();
    expect(printed).toEqual(recorded.printed);
    expect(stateOf(simulation)).toMatchObject(recorded.end);
  });

  test('keeps its warnings, and says once that it is of another release', async () => {
    const { simulation } = await open('market');
    const kept = { code: 'no-object', file: pathOf('market.xml'), line: 10, step: 1 };
    const release = { code: 'checkpoint-release', message: expect.stringContaining('made by aorsim 0.1.0') };
    expect(simulation.warnings).toMatchObject([kept, release]);
    expect((await compileFile(pathOf('market.xml'))).restore(simulation.snapshot()).warnings).toMatchObject([kept]);
  });

  test('of bodies goes on as its run did, but for what better numerics may change', async () => {
    const { simulation, printed, recorded } = await open('yard');
    simulation.run();
    // Contacts and percepts that had begun do not begin again, those of the destroyed crate end, and the draws go on.
    expect(printed.slice(0, 3)).toEqual(recorded.printed.slice(0, 3));
    const objects = simulation.objects();
    expect(objects.map(({ id }) => id)).toEqual(recorded.end.objects.map(({ id }) => id));
    recorded.end.objects.forEach(({ x = 0, y = 0 }, i) =>
      expect(Math.hypot((objects[i].x ?? 0) - x, (objects[i].y ?? 0) - y)).toBeLessThan(0.05),
    );
    expect(simulation.summary().statistics.meanHeight).toBeCloseTo(recorded.end.summary.statistics.meanHeight, 1);
  });

  test('gives the bodies of the world its velocities as they are', async () => {
    let world;
    const modules = [{ simulationInitialize: (state) => ({ world } = state) }];
    const { recorded } = await open('yard', { modules });
    const bodies = recorded.saved.objects.filter((object) => 'vx' in object);
    expect(bodies.map(({ id }) => [...world.getBodyById(id).velocity])).toEqual(bodies.map(({ vx, vy }) => [vx, vy]));
    expect(world.time).toBeCloseTo(recorded.saved.summary.time, 12);
  });

  test('is framed as the manual says', () => {
    const bytes = Buffer.from(bytesOf('road'));
    expect([bytes.toString('latin1', 0, 8), bytes.readUInt32LE(8)]).toEqual(['\x89aorsim\n', 1]);
    expect(bytes.readUInt32LE(12)).toBe(crc32(bytes.subarray(16)));
    const identity = crc32(readFileSync(pathOf('road.xml'), 'utf8').replaceAll('\r', ''))
      .toString(16)
      .padStart(8, '0');
    expect(JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(16)))).toMatchObject({ identity, step: 5 });
  });
});

test.each(['yard', 'market', 'road'])('%s is the same inside when restored before every step', async (name) => {
  const model = await compileFile(pathOf(`${name}.xml`));
  const [expected, printed] = [[], []];
  const original = model.createSimulation({ onLog: (line) => expected.push(line) });
  let restored = model.createSimulation();
  while (original.step()) {
    restored = model.restore(restored.snapshot(), { onLog: (line) => printed.push(line) });
    restored.step();
    expect(differences(runOf(original), runOf(restored))).toEqual([]);
  }
  expect([printed, restored.summary()]).toEqual([expected, original.summary()]);
});

describe('restore refuses', () => {
  const text = readFileSync(pathOf('road.xml'), 'utf8');
  const refusal = async (bytes, xml = text) => {
    const model = await compile(xml);
    try {
      model.restore(bytes);
    } catch (error) {
      return `${error.diagnostics[0].code}: ${error.diagnostics[0].message}`;
    }
    return 'opened';
  };

  test('a snapshot that is cut anywhere, or has any bit turned', async () => {
    const [model, sound] = [await compile(text), bytesOf('road')];
    for (let at = 0; at < sound.length; at++) {
      const turned = sound.with(at, sound[at] ^ (1 << (at % 8)));
      for (const bytes of [turned, sound.subarray(0, at)])
        expect(() => model.restore(bytes)).toThrow(/not a checkpoint|damaged|has format/);
    }
  });

  test('a newer format, by its number', async () => {
    expect(await refusal(bytesOf('road').with(8, 3))).toMatch(/^checkpoint-newer: .*format 3.*format 2/);
  });

  test('another scenario, and another version of the same', async () => {
    expect(await refusal(bytesOf('yard'))).toMatch(/^checkpoint-foreign: .*another scenario, yard/);
    expect(await refusal(bytesOf('road'), text.replace('vx="2"', 'vx="3"'))).toMatch(/another version of road/);
  });

  test('nothing for the encoding or the line ends of the scenario, or for where the bytes lie', async () => {
    const utf16 = Buffer.from(`\ufeff${text.replace(/\r?\n/g, '\r\n')}`, 'utf16le');
    expect(await refusal(new Uint8Array([0, ...bytesOf('road')]).subarray(1), new Uint8Array(utf16))).toBe('opened');
  });
});
