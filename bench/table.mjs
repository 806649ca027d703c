// Agents from a table, beside the same number from `count` and a plain parse of the file.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { compile } from '../dist/index.js';

const scenarioWith = (table, source) => `<SimulationScenario>
  <SimulationParameters simulationSteps="1"/>
  <SimulationModel>
    ${table}
    <EntityTypes>
      <AgentType name="Person">
        <Attribute name="age" type="Integer"/><Attribute name="weight" type="Float"/>
        <Attribute name="immune" type="Boolean"/><Attribute name="home" type="String"/>
      </AgentType>
    </EntityTypes>
  </SimulationModel>
  <InitialState><Agents type="Person" ${source}/></InitialState>
</SimulationScenario>`;

export const peopleFrom = (file) => scenarioWith(`<Table name="t" file="${file}"/>`, 'from="t"');

export function peopleTable(count) {
  const row = (_, i) => `${i + 1},${i % 90},${50 + (i % 499) / 10},${i % 3 === 0 ? 'TRUE' : 'FALSE'},Town ${i % 700}\n`;
  return `id,age,weight,immune,home\n${Array.from({ length: count }, row).join('')}`;
}

async function millisecondsOf(work) {
  globalThis.gc();
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** For each round, the time from the file to step 0, and its ratio to that of the baseline. */
export async function loadTable(count, rounds) {
  const folder = mkdtempSync(join(tmpdir(), 'aorsim-bench-'));
  const [fileName, file] = [join(folder, 'scenario.xml'), join(folder, 'people.csv')];
  const load = async (text) => (await compile(text, { fileName })).createSimulation({ seed: 1 });
  const results = [];
  try {
    writeFileSync(file, peopleTable(count));
    while (results.length < rounds) {
      const ours = await millisecondsOf(() => load(peopleFrom('people.csv')));
      const counted = await millisecondsOf(() => load(scenarioWith('', `count="${count}"`)));
      const options = { header: true, dynamicTyping: true, skipEmptyLines: true };
      const parse = await millisecondsOf(() => Papa.parse(readFileSync(file, 'utf8'), options));
      results.push({ ours, ratio: ours / (counted + parse) });
    }
    return results;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
