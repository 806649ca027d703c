// What may follow the text before the cursor. It runs none of the line, and only reads properties.
import { fieldsOf } from '../../aor/entities/entity.ts';
import type { Run } from '../../aor/run.ts';
import { isObject } from '../../view/texts.ts';
import { fieldsToInspect } from '../records/quantities.ts';
import type { LineScope } from './scope.ts';

export interface Completions {
  /** Where the word starts that they replace. */
  readonly from: number;
  readonly options: readonly string[];
}

const MOST_OPTIONS = 60;
const QUOTED_ARGUMENT = /\b(?:Sim|Space)\.(\w+)\((?:[^()'"]*,\s*)?['"]([^'"]*)$/;
/** A name or a search for objects, then members and indices, then the word that is being typed. */
const CHAIN = /(?<![\w$.)\]])(?:(?:Sim\.(get|all)\(([^()]*)\)|([A-Za-z_]\w*))((?:\??\.\w+|\[\d+\])*)\??\.)?(\w*)$/;
/** Ours, and the accessors of old code. */
const HIDDEN = /\$|^_|^(get|set|is|add|remove)[A-Z]|^(constructor|toJSON|equals|\d+)$/;

function membersOf(value: unknown): string[] {
  const names = isObject(value) ? fieldsToInspect(value.$object).map(({ name }) => name) : [];
  for (let holder: unknown = value == null ? null : Object(value); holder; holder = Object.getPrototypeOf(holder)) {
    // A list may be long, and has no names of its own.
    if (Array.isArray(holder) && holder.length > 0) continue;
    if (holder !== Object.prototype && holder !== Function.prototype) names.push(...Object.getOwnPropertyNames(holder));
  }
  return names.filter((name) => !HIDDEN.test(name) || /^is(Down|Finite|NaN|Integer|Array)$/.test(name));
}

function namesInQuotes({ definition, population }: Run, method: string): string[] {
  if (method === 'get') return population.objects().flatMap(({ $name }) => $name || []);
  const types =
    method === 'schedule' ? definition.eventTypes.filter(({ isDeclared }) => isDeclared) : definition.objectTypes;
  return types.map(({ name }) => name);
}

function candidates(text: string, run: Run, scope: LineScope): [word: string, names: readonly string[]] {
  const [, method, quoted] = QUOTED_ARGUMENT.exec(text) ?? [];
  if (method) return [quoted, namesInQuotes(run, method)];
  const [whole, search, argument, name, path, word = ''] = CHAIN.exec(text) ?? [];
  if (!whole || /['"`]/.test(text.replace(/'[^']*'|"[^"]*"|`[^`]*`/g, ''))) return ['', []];
  if (path === undefined) return [word, scope.names];
  const key = /['"]/.test(argument ?? '') ? argument.trim().slice(1, -1) : Number(argument);
  const start =
    search === 'get' ? run.sim.get(key) : search ? run.sim.all((key || undefined) as string) : scope.get(name);
  const value = (path.match(/\w+/g) ?? []).reduce<unknown>(
    (owner, member) => fieldsOf(Object(owner) as object)[member],
    start,
  );
  return [word, membersOf(value)];
}

export function completions(text: string, run: Run, scope: LineScope): Completions {
  try {
    const [word, names] = candidates(text, run, scope);
    const fitting = [...new Set(names)].filter((name) => name.toLowerCase().startsWith(word.toLowerCase()));
    const options = fitting.length === 1 && fitting[0] === word ? [] : fitting.slice(0, MOST_OPTIONS);
    return { from: text.length - word.length, options };
  } catch {
    // What does not exist has no members. Running the line will say why.
    return { from: text.length, options: [] };
  }
}
