// Which methods Java code may call on values whose type the scenario does not declare.
import { List } from '../../aor/entities/list.ts';
import { StatisticsVariable } from '../../aor/statistics/variable.ts';
import { suggest } from '../../diagnostics/suggest.ts';
import { Collection } from '../../legacy/collection.ts';
import { JavaMap, StringBuilder } from '../../legacy/java-containers.ts';
import { SIMULATOR_CLASSES } from '../../legacy/simulator.ts';
import { membersOf } from '../types/members.ts';
import type { Program } from '../program.ts';
import type { JavaNode } from './syntax.ts';
import * as library from '../../legacy/library.ts';

/** Methods of Java's strings, numbers and objects that JavaScript's lack. `legacy/java.ts` has each as a function. */
export const AS_FUNCTIONS = `equals equalsIgnoreCase compareTo contains isEmpty intValue longValue replace replaceAll
  split matches`.split(/\s+/);
export const UNCHANGED = ['doubleValue', 'floatValue', 'booleanValue'];

/** Those of strings that both languages share, then those of iterators, comparators and exceptions. */
const OTHERS = `length charAt substring indexOf lastIndexOf startsWith endsWith trim toLowerCase toUpperCase concat
  hasNext next compare getMessage printStackTrace`.split(/\s+/);
const CLASSES = [List, StatisticsVariable, Collection, JavaMap, StringBuilder, ...SIMULATOR_CLASSES];
/** JavaScript's arrays have these too, but with another meaning. */
const FALSE_FRIENDS = ['push', 'pop', 'sort', 'forEach'];
const LIBRARY_METHODS: ReadonlySet<string> = new Set(
  [...CLASSES, ...Object.values(library)]
    .flatMap((each) => ('prototype' in each ? membersOf(each).functions : Object.keys(each)))
    .concat(AS_FUNCTIONS, UNCHANGED, OTHERS)
    .filter((name) => !FALSE_FRIENDS.includes(name)),
);

/** Reports a method that nothing has. An old file may have one in code that never runs, and gets a warning. */
export function checkMethod(program: Program, { text: name, at }: JavaNode): void {
  if (LIBRARY_METHODS.has(name)) return;
  const ownerTypes = program.ownerTypes.allWithBuiltIn;
  if (ownerTypes.some((ownerType) => ownerType.isOpen || ownerType.members('functions').includes(name))) return;
  const known = [...LIBRARY_METHODS, ...ownerTypes.flatMap((ownerType) => ownerType.members('functions'))];
  const message = `The method ${name} is not declared, and is not in the supported part of Java's library`;
  program.disapprove(at, 'unknown-member', message, suggest(name, known));
}
