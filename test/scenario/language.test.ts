import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { PhysicalObject } from '../../src/aor/entities/physical-object.ts';
import { generatedFiles } from '../../src/scenario/language/generated-files.ts';
import { CHAPTERS, LANGUAGE } from '../../src/scenario/language/index.ts';
import { BODY_ATTRIBUTES, SENSOR_ATTRIBUTES } from '../../src/scenario/language/physical.ts';

test.each(Object.entries(generatedFiles()))(
  '%s is what the declaration gives; `npm run generate` mends it',
  (path, text) => {
    expect(readFileSync(path, 'utf8') === text).toBe(true);
  },
);

test('every child is a declared kind, and every kind can be reached from the root', () => {
  const reached = new Set(['SimulationScenario']);
  for (const kind of reached) for (const child of Object.keys(LANGUAGE[kind].children)) reached.add(child);
  expect([...reached].sort()).toEqual(Object.keys(LANGUAGE).sort());
});

test('no two chapters declare the same kind', () => {
  expect(Object.values(CHAPTERS).flatMap(Object.keys).sort()).toEqual(Object.keys(LANGUAGE).sort());
});

test('the kernel can write each physical attribute of the language', () => {
  const names = Object.keys({ ...BODY_ATTRIBUTES, ...SENSOR_ATTRIBUTES });
  expect(names.filter((name) => !Object.getOwnPropertyDescriptor(PhysicalObject.prototype, name)?.set)).toEqual([]);
});

test('the published JSON Schema accepts a scenario, and refuses one with a wrong value deep inside', () => {
  const validate = new Ajv({ allowUnionTypes: true }).compile(
    JSON.parse(readFileSync('schema/aorsl.schema.json', 'utf8')),
  );
  const withSteps = (simulationSteps) => ({
    attributes: {},
    children: { SimulationParameters: [{ attributes: { simulationSteps } }], SimulationModel: [{}] },
  });
  expect([validate(withSteps(10)), validate(withSteps(0))]).toEqual([true, false]);
});
