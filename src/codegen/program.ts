// What the parts of one compilation share: the scenario, the table of places, and what the module will import.
import type { Place } from '../aor/definition.ts';
import type { Problem, Report } from '../diagnostics/report.ts';
import type { Position } from '../diagnostics/source.ts';
import type { ObjectType } from '../scenario/object-types.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { namesComparedInSearches } from './compared-names.ts';
import type { Holder } from './holder.ts';
import { Holders } from './holders.ts';
import { Namer, literal, type Lines } from './lines.ts';

/** The files of src/runtime. */
export type Room = 'kernel' | 'activities' | 'physics2d' | 'stock' | 'kinematics' | 'legacy';

export class Program {
  readonly scenario: Scenario;
  readonly report: Report;
  readonly maxObjects: number;
  readonly guardsLoops: boolean;
  readonly holders: Holders;
  /** The names of properties by which code may count neighbours. */
  readonly comparedInSearches: ReadonlySet<string>;
  readonly places: Place[] = [];
  readonly imports = new Map<string, Room>();
  /** By name, the code that makes each member of a run's `shared`. */
  readonly shared = new Map<string, string>();
  /** The statements that give each run the static side of its types. */
  readonly statics: string[] = [];
  /** The types that have one. */
  readonly staticSides = new Set<Holder>();
  /** By place, the code of each function that a restored run can make again. */
  readonly remakable = new Map<number, string>();
  /** The variables of class scripts that hold state where no snapshot can reach it. */
  readonly unreachable: string[] = [];
  /** The functions that calls of `Sim.create` have become. */
  readonly creators: Lines[] = [];
  /** For the module's own declarations. */
  readonly names = new Namer();
  /** Undeclared names of the older JavaScript: those that some snippet assigns, and each use. */
  readonly strays = { assigned: new Set<string>(), uses: [] as { name: string; at: Position; problem: Problem }[] };
  hasOldJavaScript = false;
  /** How many the batches of the initial state make, as far as that is stated in numbers. */
  initialObjects = 0;
  private readonly placeIndex = new Map<string, number>();

  constructor(scenario: Scenario, report: Report, maxObjects: number, guardsLoops: boolean) {
    this.scenario = scenario;
    this.report = report;
    this.maxObjects = maxObjects;
    this.guardsLoops = guardsLoops;
    this.holders = new Holders(scenario, this.names);
    this.comparedInSearches = namesComparedInSearches(scenario);
    this.place(scenario.root.at);
  }

  place({ file, offset }: Position): number {
    const key = `${offset} ${file.name}`;
    if (!this.placeIndex.has(key)) {
      const { line, column } = file.lineAndColumn(offset);
      this.placeIndex.set(key, this.places.push([file.name, line, column]) - 1);
    }
    return this.placeIndex.get(key) ?? 0;
  }

  /** The statement after which a fault is laid at `at`. */
  mark(at: Position): string {
    return `$at = ${this.place(at)};`;
  }

  /** The call with which a loop or a function reports to the watchdog, if there is one. */
  guard(at: Position): string | null {
    // Places are numbered alike with and without guards, since a run's state refers to them.
    const place = this.place(at);
    return this.guardsLoops ? `$watchdog.pass(${place})` : null;
  }

  /** The call that warns during a run. `message` is code. */
  warningAt(at: Position, code: string, message: string): string {
    return `$.warn(${this.place(at)}, ${literal(code)}, ${message})`;
  }

  /** The object types that fall under a name, which may be a built-in one. */
  kinOf(typeName: string): ObjectType[] {
    return [...this.scenario.objectTypes.values()].filter(({ lineage }) => lineage.includes(typeName));
  }

  /** The generated module's name for an export of the runtime. */
  use(name: string, room: Room = 'kernel'): string {
    this.imports.set(name, room);
    return `$${name}`;
  }

  /** Code for something that each run makes once, before anything else. */
  share(name: string, code: string): string {
    this.shared.set(name, code);
    return `$.shared.${name}`;
  }

  /** Reports an error, and returns no code. */
  refuse(at: Position, code: string, message: string, hint?: string): Lines {
    this.report.error(at, { code, message, hint });
    return [];
  }

  /** For a mistake that the original simulators let pass: a warning in a file that states a version, else an error. */
  disapprove(at: Position, code: string, message: string, hint?: string): Lines {
    const severity = this.scenario.root.attributes.version === undefined ? 'error' : 'warning';
    this.report.add(severity, at, { code, message, hint });
    return [];
  }

  warn(at: Position, code: string, message: string, hint?: string): void {
    this.report.warning(at, { code, message, hint });
  }
}
