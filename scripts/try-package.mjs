// Installs the packed package in an empty folder, and uses it there as its README says.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const folder = mkdtempSync(join(tmpdir(), 'aorsim-package-'));
const inFolder = (command) =>
  execSync(command, { cwd: folder, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

try {
  execSync(`npm pack --silent --pack-destination "${folder}"`, { stdio: ['ignore', 'ignore', 'inherit'] });
  const [archive] = readdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  inFolder(`npm install --silent ./${archive}`);

  assert.match(inFolder('npx aorsim run galton'), /landed +\d+/);
  inFolder('npx aorsim build galton -o page.html');
  assert.match(readFileSync(join(folder, 'page.html'), 'utf8'), /<title>.*Galton/i);
  inFolder('npx aorsim build --editor -o editor.html');
  assert.match(readFileSync(join(folder, 'editor.html'), 'utf8'), /Galton board[^]*@codemirror\/view\n/);
  inFolder('npx aorsim init mine --from cradle');
  assert.match(readFileSync(join(folder, 'mine', 'aorsl.xsd'), 'utf8'), /<xs:schema/);
  inFolder('npx aorsim validate mine');
  assert.match(inFolder('npx aorsim sweep queue --vary desks=2,3 --seeds 2 --steps 50 -o bank'), /4 runs, 4 ok/);
  assert.match(readFileSync(join(folder, 'bank/report.html'), 'utf8'), /meanWait against desks/);

  const program = `import { compileFile, type Summary } from 'aorsim';
    const simulation = (await compileFile('galton')).createSimulation({ steps: 3 });
    simulation.run();
    const summary: Summary = simulation.summary();
    console.log(summary.steps);`;
  writeFileSync(join(folder, 'use.ts'), program);
  inFolder(`node "${resolve('node_modules/typescript/bin/tsc')}" --strict --module nodenext --target es2022 use.ts`);
  assert.equal(inFolder('node use.js').trim(), '3');
  console.log('The packed package installs, runs, sweeps, builds a page and the editor, and type-checks.');
} finally {
  rmSync(folder, { recursive: true, force: true });
}
