// What the compiler offers at a place in code.
import { readFileSync } from 'node:fs';
import { namesAtCursor } from '../../src/compiler/complete.ts';
import { LOCAL_FILES } from '../../src/node/files.ts';
import { CURSOR } from '../../src/syntax/cursor.ts';

function offered(name, before, code) {
  const fileName = `scenarios/${name}/scenario.xml`;
  const content = readFileSync(fileName, 'utf8').replace(before, `${code.replace('|', CURSOR)};$&`);
  return namesAtCursor({ content, fileName, files: LOCAL_FILES }).map(
    (each) => each.name + (each.isFunction ? '()' : ''),
  );
}

test.each([
  ['robots', 'robot.box = sighting.perceived;', 'robot.|', ['patience', 'turnToPush()', 'vx'], ['getPatience()']],
  ['robots', 'robot.box = sighting.perceived;', 'robot.box.|', ['pusher', 'x'], ['patience']],
  ['robots', 'robot.box = sighting.perceived;', 'sighting.|', ['perceived', 'distance'], ['vx']],
  ['robots', 'robot.box = sighting.perceived;', 'let near = 1; |', ['near', 'robot', 'Sim'], ['Field', 'this']],
  ['robots', 'const { box } = this;', 'this.|', ['box'], ['pusher']],
  ['robots', 'const { box } = this;', 'Global.|', ['thrust'], ['type', 'getThrust()']],
  ['robots', 'const { box } = this;', 'Math.|', ['sqrt()', 'PI', 'random()'], []],
  ['robots', 'const { box } = this;', 'Sim.energy.|', ['kinetic'], ['step']],
  ['robots', 'const { box } = this;', 'SimStatistics.|', ['delivered'], []],
  ['epidemic', 'this.health = health;', 'Health.|', ['ill'], []],
  ['epidemic', 'this.health = health;', 'Table.|', ['people'], []],
  ['epidemic', 'this.health = health;', 'Network.contacts.|', ['neighbors()', 'size'], []],
  ['epidemic', 'this.health = health;', 'Table.people[0].|', ['age'], []],
  ['robots', 'const { box } = this;', "Sim.all('Box')[0].|", ['pusher'], ['patience']],
  ['ants', 'Field.scent.add(', 'Field.scent.|', ['gradient()', 'total'], []],
])('in %s, before %s, %s', (name, before, code, wanted, unwanted) => {
  const names = offered(name, before, code);
  expect([wanted.filter((each) => !names.includes(each)), unwanted.filter((each) => names.includes(each))]).toEqual([
    [],
    [],
  ]);
});
