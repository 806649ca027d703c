import fc from 'fast-check';
import { runOf } from '../../src/aor/simulation.ts';
import { start } from '../support/scenario.ts';

const TYPES = [
  '<PhysicalObjectType name="Ant"/>',
  '<PhysicalObjectType name="Queen" superType="Ant"/>',
  '<ObjectType name="Nest"/>',
];
const KIN = { Ant: ['Ant', 'Queen'], Queen: ['Queen'], Nest: ['Nest'], Physical: ['Ant', 'Queen'] };
const action = fc.record({
  verb: fc.constantFrom('create', 'create', 'create', 'destroy', 'destroy', 'ask'),
  type: fc.constantFrom('Ant', 'Queen', 'Nest'),
  asked: fc.constantFrom(...Object.keys(KIN), undefined),
  pick: fc.nat(),
});

test('objects are listed in creation order, whenever a list is first asked for', async () => {
  const { model } = await start({ space: '<TwoDimensional xMax="9" yMax="9"/>', types: TYPES });
  const holds = (actions) => {
    const { sim } = runOf(model.createSimulation());
    const living = [];
    for (const { verb, type, asked, pick } of actions) {
      if (verb === 'create') living.push(sim.create(type));
      else if (verb === 'destroy') sim.destroy(living.splice(pick % living.length, 1)[0] ?? null);
      else {
        const expected = living.filter((object) => asked === undefined || KIN[asked].includes(object.type));
        expect(sim.all(asked).map(({ id }) => id)).toEqual(expected.map(({ id }) => id));
        expect(sim.count(asked)).toBe(expected.length);
      }
    }
  };
  fc.assert(fc.property(fc.array(action, { maxLength: 300, size: 'max' }), holds), { seed: 1 });
});

test('a name finds its object while no other bears it', async () => {
  const { sim } = await start({ types: '<ObjectType name="Nest"/>' });
  const script = runOf(sim).sim;
  const [first, second, third] = ['home', 'home', 'home'].map((name) => script.create('Nest', { name }));
  script.destroy(first);
  expect(script.get('home')).toBeNull();
  second.name = 'away';
  expect([script.get('home').id, script.get('away').id]).toEqual([third.id, second.id]);
  script.destroy(third);
  expect(script.get('home')).toBeNull();
});
