// Installs the package in empty folders, from its archive and from a git URL, and uses it there as its README says.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const scratch = mkdtempSync(join(tmpdir(), 'aorsim-package-'));
const run = (command, cwd) => execSync(command, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

function packedArchive() {
  run(`npm pack --silent --pack-destination "${scratch}"`);
  return join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith('.tgz')),
  );
}

/** Of a new repository that holds the working tree, committed or not. npm clones it, and builds in the clone. */
function gitUrl() {
  const repository = join(scratch, 'aorsim.git');
  const git = `git --git-dir="${repository}" --work-tree=. -c user.name=aorsim -c user.email=aorsim@example.org`;
  run(`git init --quiet --bare "${repository}"`);
  run(`${git} add --all`);
  run(`${git} commit --quiet --no-gpg-sign --message="The working tree"`);
  return `git+${pathToFileURL(repository)}`;
}

/** Returns the folder of the new project. */
function install(name, source) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  run(`npm install --loglevel=error --prefer-offline --no-audit "${source}"`, folder);
  return folder;
}

function useCommands(folder) {
  const inFolder = (command) => run(command, folder);
  assert.match(inFolder('npx aorsim run galton'), /landed +\d+/);
  inFolder('npx aorsim build galton -o page.html');
  assert.match(readFileSync(join(folder, 'page.html'), 'utf8'), /<title>.*Galton/i);
  inFolder('npx aorsim build --editor -o editor.html');
  assert.match(readFileSync(join(folder, 'editor.html'), 'utf8'), /Galton board[^]*@codemirror\/view\n/);
  inFolder('npx aorsim init mine --from cradle');
  assert.match(readFileSync(join(folder, 'mine', 'aorsl.xsd'), 'utf8'), /<xs:schema/);
  inFolder('npx aorsim validate mine');
  assert.match(inFolder('npx aorsim sweep queue --vary desks=2,3 --seeds 2 --steps 50 -o bank'), /4 runs, 4 ok/);
  assert.match(readFileSync(join(folder, 'bank/report.html'), 'utf8'), /Mean wait \(min\) against Desks/);
}

function useLibrary(folder) {
  const inFolder = (command) => run(command, folder);
  const program = `import { compileFile, type Summary } from 'aorsim';
    const simulation = (await compileFile('galton')).createSimulation({ steps: 3 });
    simulation.run();
    const summary: Summary = simulation.summary();
    console.log(summary.steps);`;
  writeFileSync(join(folder, 'use.ts'), program);
  inFolder(`node "${resolve('node_modules/typescript/bin/tsc')}" --strict --module nodenext --target es2022 use.ts`);
  assert.equal(inFolder('node use.js').trim(), '3');
}

try {
  const packed = install('packed', packedArchive());
  useCommands(packed);
  useLibrary(packed);
  console.log('The packed package installs, runs, sweeps, builds a page and the editor, and type-checks.');

  const cloned = install('cloned', gitUrl());
  assert.match(run('npx aorsim run galton --steps 10', cloned), /landed +\d+/);
  run('npx aorsim build galton -o page.html', cloned);
  assert.match(readFileSync(join(cloned, 'page.html'), 'utf8'), /<title>.*Galton/i);
  useLibrary(cloned);
  console.log('From a git URL it installs, runs, builds a page and type-checks too.');
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
