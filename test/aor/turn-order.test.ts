// Turns whose order cannot matter are taken as the agents lie in memory. A call that does nothing keeps them shuffled.
import { translate } from '../../src/compiler/compile.ts';
import { FILE, doing, play, reaction, scenario } from '../support/scenario.ts';

const SIGHT = 'physicalObjectType="A" perceivedObjectVariable="o"';
const partsWith = (onSight, inEachStep) => ({
  steps: 6,
  space: '<TwoDimensional xMax="20" yMax="20" physics="true" border="bounce"/>',
  types: `<PhysicalAgentType name="A" radius="0.2" autoPerception="true" perceptionRadius="4">
    <Attribute name="n" type="Float"/><Attribute name="size" type="Float" initialValue="2"/>
    <Attribute name="total" type="Float" isStatic="true"/>
    ${reaction('PhysicalObjectPerceptionEvent', doing(onSight), SIGHT)}${reaction(null, doing(inEachStep))}
  </PhysicalAgentType>`,
  initial: '<PhysicalAgents type="A" count="40" hasRandomPosition="true" vx="Random.uniform(-1, 1)"/>',
});
const isIndependent = (parts) => translate({ content: scenario(parts), fileName: FILE }).code.includes('isIndependent');

test.each([
  [true, 'me.n += o.x - me.x', 'me.n = Math.sqrt(Math.abs(me.n))'],
  [true, 'const half = o.size / 2; if (o.vx > 0) me.n += half', 'me.n /= 2'],
  [false, 'me.n += o.n + 1', 'me.n /= 2'],
  [false, 'me.n += o.size', 'me.size = me.n / 100'],
  [false, 'o.n = me.x', 'me.n /= 2'],
  [false, 'const { n } = o; me.n += n + 1', 'me.n /= 2'],
  [false, 'const other = o; me.n += other.n + 1', 'me.n /= 2'],
  [false, 'me.n += o.getN() + 1', 'me.n /= 2'],
  [false, 'me.n += o.vx', 'me.vx = me.n / 100'],
  [false, 'me.n++', 'me.n = me.total++'],
  [false, 'me.n++', 'me.n += Math.random()'],
  [false, 'me.n++', 'me.n += Random.uniform(0, 1)'],
])('independence is %s of `%s` and `%s`, and changes no result', async (expected, onSight, inEachStep) => {
  const [plain, shuffled] = [partsWith(onSight, inEachStep), partsWith(onSight, `Sim.all('A'); ${inEachStep}`)];
  expect([isIndependent(plain), isIndependent(shuffled)]).toEqual([expected, false]);
  const [one, other] = [(await play(plain, { seed: 3 })).sim, (await play(shuffled, { seed: 3 })).sim];
  expect(one.objects()).toEqual(other.objects());
  expect(one.summary().stateHash).toBe(other.summary().stateHash);
});
