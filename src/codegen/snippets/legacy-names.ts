// The names that only old code uses: packages, other spellings of the API, and the libraries of the old simulators.
import * as library from '../../legacy/library.ts';
import type { Dialect } from '../../analysis/dialect.ts';
import { JAVA_CLASSES } from '../../legacy/java.ts';
import type { Program } from '../program.ts';
import type { Scope } from '../scope.ts';
import type { Meaning } from './meaning.ts';

const PACKAGE_ROOTS = ['sim', 'js', 'aors', 'java', 'physEngine'];
const PACKAGE_WORDS =
  'controller model dataTypes envsim agtsim envevt util reftypes refTypes economics algorithms lang'.split(' ');
const SYNONYMS = new Map([
  ['__Global', 'Global'],
  ['__Random', 'Random'],
  ['SimulationParameters', 'SimParameter'],
]);

/** How many parts at the start of `path` only name a package. */
export function skipPackage({ scenario }: Program, path: readonly string[]): number {
  const isRoot = PACKAGE_ROOTS.includes(path[0]) || path[0] === scenario.root.attributes.scenarioName?.toLowerCase();
  if (!isRoot || path.length < 2) return 0;
  let parts = 1;
  while (parts < path.length - 1 && PACKAGE_WORDS.includes(path[parts])) parts++;
  return parts > 1 || path[0] === 'physEngine' ? parts : 0;
}

function javaName(program: Program, [name, next]: readonly string[]): Meaning | null {
  if (!Object.hasOwn(JAVA_CLASSES, name) || (name === 'Math' && next === 'random')) return null;
  if (name === 'Collections' && next === 'shuffle') return { code: '$.random.shuffle', parts: 2 };
  const members = Object.keys(JAVA_CLASSES[name as keyof typeof JAVA_CLASSES]);
  return { code: `${program.use('JAVA_CLASSES', 'legacy')}.${name}`, parts: 1, members };
}

export function legacyName(
  { program, context }: Scope,
  path: readonly string[],
  dialect: Dialect,
  modern: (path: readonly string[]) => Meaning | null,
): Meaning | null {
  const [name, ...rest] = path;
  const perRun = (Class: string): string => program.share(Class, `new ${program.use(Class, 'legacy')}($)`);
  const synonym = SYNONYMS.get(name);
  if (synonym) return modern([synonym, ...rest]);
  if (name === 'Simulator' || name === '__Simulator') return { code: perRun('Simulator'), parts: 1 };
  if (name === 'getEnvironmentSimulator') return { code: `${perRun('Simulator')}.${name}`, parts: 1 };
  if (name === 'getAgentSubject' && context.agent) return { code: `(() => ${context.agent.variable.code})`, parts: 1 };
  if (name === 'System')
    return { code: perRun('System'), parts: 1, members: ['out', 'err', 'currentTimeMillis', 'nanoTime'] };
  if (name === 'simConsole' && rest[0] === 'message') return { code: '$.sim.log', parts: 2 };
  if (Object.hasOwn(library, name)) return { code: program.use(name, 'legacy'), parts: 1 };
  return dialect === 'Java' ? javaName(program, path) : null;
}
