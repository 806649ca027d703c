// One run's instances of the script modules. They are never saved: a restored run loads them again, so a run whose
// scripts have changed their own variables cannot be saved.
import { Fault } from '../aor/common/fault.ts';
import { fieldsOf, type Fields } from '../aor/entities/entity.ts';
import type { ScenarioModule, Tables } from '../aor/modules.ts';
import type { Run } from '../aor/run.ts';
import { Footprint, type Watch } from './footprint.ts';

/** With `isPassedOn`, as by `export *`, it leaves out the default and what the module exports itself. */
type Export = (exports: object, isPassedOn?: boolean) => void;
type Module = (run: Run, scripts: Scripts, exporting: Export) => void;

const ADVICE = 'Keep what changes in a <GlobalVariable>, or in a property of an object.';
/** How far below a run's `shared` an object of the API may lie, as a network does in its module. */
const API_DEPTH = 3;

/** An entity, whose state the run saves. */
const isEntity = (node: object): boolean => Object.hasOwn(node, '$run');

function partsOf(node: object): object[] {
  if (isEntity(node) || ArrayBuffer.isView(node)) return [];
  const parts: unknown[] = node instanceof Map ? [...node.values()] : Object.values(node);
  return parts.filter((part) => typeof part === 'object' && part !== null);
}

export class Scripts implements ScenarioModule {
  /** The exports of each module. */
  readonly namespaces: Fields[];
  isLoading = false;
  private readonly run: Run;
  private readonly modules: readonly Module[];
  private readonly watches: Watch[] = [];
  private footprint: Footprint | null = null;
  private hasDrawn = false;

  constructor(run: Run, modules: readonly Module[]) {
    this.run = run;
    this.modules = modules;
    this.namespaces = modules.map(() => ({}));
  }

  /** The initial value of a global may need a script before the others have theirs. */
  exportsOf(index: number): Fields {
    if (this.footprint === null) this.start();
    return this.namespaces[index];
  }

  /** Runs the modules, unless that has been done. */
  start(): void {
    if (this.isLoading || this.footprint !== null) return;
    const { run, namespaces } = this;
    const before = run.random.generator.getState().join();
    this.isLoading = true;
    this.modules.forEach((module, index) => {
      module(run, this, (exports, isPassedOn) => {
        for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(exports))) {
          if (isPassedOn && (name === 'default' || Object.hasOwn(namespaces[index], name))) continue;
          Object.defineProperty(namespaces[index], name, descriptor);
        }
      });
      Object.freeze(namespaces[index]);
    });
    this.isLoading = false;
    this.hasDrawn = before !== run.random.generator.getState().join();
    const api = this.apiObjects();
    this.footprint = new Footprint(this.watches, (node) => api.has(node) || isEntity(node));
  }

  /** While the modules load, for each variable that may outlive that. */
  watch(name: string, place: number, read: () => unknown): void {
    this.watches.push({ name, place, read });
  }

  /** For a snapshot, so that an object which refers to one of these still does when it is restored. */
  heldObjects(): [string, object][] {
    return this.footprint?.named().map(([name, node]) => [`${name} of a script`, node]) ?? [];
  }

  save(): Tables {
    const changed = this.footprint?.changed();
    const { name, place } = changed ?? this.footprint?.opaque() ?? {};
    if (name === undefined) return { loads: [{ seed: this.run.seed }] };
    const reason = changed
      ? `a script has changed its variable ${name}, or something that it holds`
      : `a script's variable ${name} holds a WeakMap, a WeakSet or an iterator, which may have changed`;
    throw new Fault('unsavable', `Step ${this.run.step} cannot be saved: ${reason}`, { hint: ADVICE, place });
  }

  load({ loads: [saved] }: Tables): void {
    if (!this.hasDrawn || fieldsOf(saved).seed === this.run.seed) return;
    const message = 'A script draws random numbers as it loads, and with the new seed it has drawn others';
    this.run.warnings.notice('checkpoint-script', message, 'To keep them in a branch, draw them into globals.');
  }

  private apiObjects(): Set<object> {
    const { sim, space, random, input, statistics, shared } = this.run;
    const found = new Set<object>([this.run, this, sim, space, random, input]);
    let level: object[] = [shared];
    for (let depth = 0; depth < API_DEPTH; depth++) {
      level = level.flatMap(partsOf).filter((node) => found.size < found.add(node).size);
    }
    return new Set([...found, statistics.byName, ...partsOf(statistics.byName)]);
  }
}
