// `npm run crowds [-- NAME... --seed=N --plot=FILE]`: measures the table of docs/crowds.md, and draws its plot.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { compile } from '../dist/index.js';

const DT = 0.05;
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' }, plot: { type: 'string' } },
});

const weidmann = (density) => 1.34 * (1 - Math.exp(-1.913 * (1 / density - 1 / 5.4)));
const walls = (points) => `<Walls type="Wall" points="${points}" thickness="0.2"/>`;
const exit = (x, y, width, height, type = 'Exit') =>
  `<PhysicalObject type="${type}" x="${x}" y="${y}" width="${width}" height="${height}"/>`;
const people = (count, region, more = '') =>
  `<PhysicalAgents type="Person" count="${count}" hasRandomPosition="true" region="${region}" ${more}/>`;
const personsIn = (sim) => sim.objects().filter(({ type }) => type === 'Person');

/** `times` gets the time at which each person reaches the end of their route. */
async function start(...initial) {
  const model = await compile(`<SimulationScenario>
    <SimulationParameters simulationSteps="12000" stepDuration="${DT}" timeUnit="s"/>
    <SimulationModel>
      <SpaceModel>
        <TwoDimensional xMax="150" yMax="30" physics="true"/>
        <Route name="Exit" to="Exit" clearance="0.25"/><Route name="West" to="West" clearance="0.25"/>
      </SpaceModel>
      <EntityTypes>
        <PhysicalObjectType name="Wall" physicsType="INFINITE_MASS"/>
        <PhysicalObjectType name="Goal" physicsType="INFINITE_MASS" sensor="true"/>
        <PhysicalObjectType name="Exit" superType="Goal"/><PhysicalObjectType name="West" superType="Goal"/>
        <PhysicalAgentType name="Person" radius="0.2" m="70" route="Exit"/>
      </EntityTypes>
      <EnvironmentRules><EnvironmentRule name="Leave">
        <WHEN eventType="CollisionStartEvent" typeA="Person" typeB="Goal" eventVariable="e"/>
        <IF>e.b.is(e.a.route)</IF>
        <THEN><Code>Sim.destroy(e.a); Sim.log(Sim.time); if (Sim.count('Person') === 0) Sim.stop();</Code></THEN>
      </EnvironmentRule></EnvironmentRules>
    </SimulationModel>
    <InitialState>${initial.join('')}</InitialState>
  </SimulationScenario>`);
  const times = [];
  return {
    sim: model.createSimulation({ seed: Number(flags.seed), onLog: (time) => times.push(Number(time)) }),
    times,
  };
}

async function timesOf(...initial) {
  const { sim, times } = await start(...initial);
  sim.run();
  if (personsIn(sim).length > 0) throw new Error(`${personsIn(sim).length} persons are stuck`);
  return times;
}

const longestWait = (times) => Math.max(...times.slice(1).map((time, index) => time - times[index])).toFixed(1);

/** Of those in the middle of a crowd 100 m long and 4 m wide, from second 10 to second 20. */
async function speedAt(density) {
  const corridor = [walls('145,0.9 0.9,0.9 0.9,5.1 145,5.1'), exit(140, 3, 1, 4)];
  const { sim } = await start(...corridor, people(400 * density, '1 1 101 5'));
  sim.run(10 / DT);
  const middle = personsIn(sim).filter(({ x }) => x > 35 && x < 65);
  sim.run(10 / DT);
  const later = new Map(personsIn(sim).map(({ id, x }) => [id, x]));
  return middle.reduce((sum, { id, x }) => sum + (later.get(id) - x) / 10, 0) / middle.length;
}

const throughDoor = (width) =>
  timesOf(
    walls(`12,${7 - width / 2} 12,2 2,2 2,12 12,12 12,${7 + width / 2}`),
    exit(15, 7, 1, 8),
    people(150, '2.5 2.5 11.5 11.5'),
  );

/** 30 m by 20 m, with two doors of 1 m in each long wall, or in just one. */
async function hallTime(doors) {
  const side = (y) => [`2,${y} 9,${y}`, `10,${y} 24,${y}`, `25,${y} 32,${y}`].map(walls);
  const top = doors === 4 ? [...side(23), exit(17, 25, 30, 1)] : [walls('2,23 32,23')];
  const rest = [...side(3), exit(17, 1, 30, 1), walls('2,3 2,23'), walls('32,3 32,23')];
  return (await timesOf(...top, ...rest, people(1000, '2.5 3.5 31.5 22.5'))).at(-1);
}

function plot(speeds) {
  const at = (density, speed) => [(60 + 130 * density).toFixed(1), (290 - 180 * speed).toFixed(1)];
  const text = ([x, y], words, more = '') => `<text x="${x}" y="${y}" ${more}>${words}</text>`;
  const dot = ([x, y]) => `<circle cx="${x}" cy="${y}" r="4.5" fill="#2f7de1"/>`;
  const line = (points, look) => `<polyline points="${points.join(' ')}" fill="none" ${look}/>`;
  const curve = Array.from({ length: 80 }, (_, index) => at((index + 1) / 20, weidmann((index + 1) / 20)));
  const [rule, ink] = ['stroke="#d5dbe4"', 'stroke="#1b2330" stroke-width="1.5"'];
  return [
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 340" width="600" font-family="sans-serif" font-size="13" text-anchor="middle">',
    '<rect width="600" height="340" fill="#fff"/>',
    ...[0, 0.5, 1, 1.5].map((speed) => line([at(0, speed), at(4, speed)], rule) + text(at(-0.15, speed - 0.02), speed)),
    ...[0, 1, 2, 3, 4].map((density) => text(at(density, -0.1), density)),
    line(curve, ink),
    ...speeds.map((pair) => dot(at(...pair))),
    text([320, 330], 'Density (persons a square metre)'),
    text([-155, 18], 'Speed (m/s)', 'transform="rotate(-90)"'),
    line([at(2.9, 1.35), at(3.1, 1.35)], ink) + text(at(3.2, 1.33), 'Weidmann', 'text-anchor="start"'),
    dot(at(3, 1.22)) + text(at(3.2, 1.2), 'aorsim', 'text-anchor="start"'),
    '</svg>\n',
  ].join('\n');
}

const CHECKS = {
  async corridor() {
    const walker = '<PhysicalAgent type="Person" x="2" y="2"/>';
    const [time] = await timesOf(walls('46,0.9 1,0.9 1,3.1 46,3.1'), exit(42.7, 2, 1, 2), walker);
    return `${(40 / time).toFixed(2)} m/s`;
  },
  async density() {
    const speeds = [];
    for (const density of flags.plot ? [0.25, 0.5, 1, 1.5, 2, 2.5, 3, 3.5] : [1, 2, 3])
      speeds.push([density, await speedAt(density)]);
    if (flags.plot) writeFileSync(flags.plot, plot(speeds));
    return speeds.map(([at, speed]) => `${speed.toFixed(2)} m/s at ${at} (${weidmann(at).toFixed(2)})`).join(', ');
  },
  async corner() {
    const corridor = [walls('0.9,0.9 13.1,0.9 13.1,13 10.9,13 10.9,3.1 0.9,3.1 0.9,0.9'), exit(12, 12.5, 2, 0.5)];
    const { sim, times } = await start(...corridor, people(20, '1 1 7 3'));
    let least = Infinity;
    while (sim.step())
      for (const { x, y } of personsIn(sim))
        least = Math.min(least, x - 1, y - 1, 13 - x, Math.hypot(Math.max(0, x - 11), Math.max(0, 3 - y)));
    return `${times.length} arrive; no centre comes nearer to a wall than ${least.toFixed(2)} m`;
  },
  async hall() {
    const [four, two] = [await hallTime(4), await hallTime(2)];
    return `${four.toFixed(0)} s by four doors, ${two.toFixed(0)} s by two: ${(two / four).toFixed(2)} times`;
  },
  async doors() {
    const flows = [];
    for (const width of [1, 1.2, 1.6, 2, 2.4]) {
      const times = await throughDoor(width);
      flows.push(`${(110 / (times[129] - times[19]) / width).toFixed(2)} at ${width} m`);
    }
    return `${flows.join(', ')}, in persons a metre and second`;
  },
  async narrow() {
    const times = await throughDoor(0.8);
    return `150 pass in ${times.at(-1).toFixed(0)} s; the longest wait for the next is ${longestWait(times)} s`;
  },
  async streams() {
    const corridor = [walls('1,0.9 41,0.9 41,5.1 1,5.1 1,0.9'), exit(40, 3, 1, 4), exit(2, 3, 1, 4, 'West')];
    const times = await timesOf(...corridor, people(60, '3 1 18 5'), people(60, '24 1 39 5', 'route="West"'));
    return `60 and 60 pass each other in ${times.at(-1).toFixed(0)} s`;
  },
};

for (const name of positionals.length > 0 ? positionals : Object.keys(CHECKS)) {
  if (!Object.hasOwn(CHECKS, name))
    throw new Error(`There is no check ${name}, only ${Object.keys(CHECKS).join(', ')}`);
  console.log(`${name.padEnd(9)} ${await CHECKS[name]()}`);
}
