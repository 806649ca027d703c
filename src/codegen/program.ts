// What the parts of one compilation share: the scenario, the table of places, and what the module will import.
import { Analysis } from '../analysis/analysis.ts';
import type { Place } from '../aor/common/warnings.ts';
import type { Problem, Report } from '../diagnostics/report.ts';
import type { Position } from '../diagnostics/source.ts';
import type { ObjectType } from '../scenario/object-types.ts';
import type { Scenario } from '../scenario/scenario.ts';

import type { OwnerType } from './types/owner-type.ts';
import { OwnerTypes } from './types/owner-types.ts';
import { Namer, literal, type Lines } from './lines.ts';
import { MemberIndex } from './types/member-index.ts';

/** The files of src/runtime. */
export type RuntimeFile =
  | 'kernel'
  | 'activities'
  | 'physics2d'
  | 'stock'
  | 'kinematics'
  | 'rates'
  | 'fields'
  | 'navigation'
  | 'legacy'
  | 'tables'
  | 'networks'
  | 'scripts';

export class Program {
  readonly scenario: Scenario;
  readonly report: Report;
  readonly maxObjects: number;
  readonly guardsLoops: boolean;
  readonly analysis: Analysis;
  readonly ownerTypes: OwnerTypes;
  /** The properties of bodies that the space keeps in columns. */
  readonly columns: readonly string[];
  readonly places: Place[] = [];
  readonly imports = new Map<string, RuntimeFile>();
  /** By name, the code that makes each member of a run's `shared`. */
  readonly shared = new Map<string, string>();
  /** The statements that give each run the static side of its types. */
  readonly statics: string[] = [];
  /** The types that have one. */
  readonly staticSides = new Set<OwnerType>();
  /** By place, the code of each function that a restored run can make again. */
  readonly remakable = new Map<number, string>();
  /** The variables of class scripts that hold state where no snapshot can reach it. */
  readonly unreachable: string[] = [];
  /** Functions that serve one place of the code each, such as a call of `Sim.create`. */
  readonly helpers: Lines[] = [];
  /** By their code, the names of the constants at the end of the module. */
  readonly constants = new Map<string, string>();
  /** By the name of a table, that of the constant with its rows. */
  readonly tableRows = new Map<string, string>();
  /** Code for further entries of `StoredParts.services`. */
  readonly services = new Set<string>();
  /** The text of each file that has a place. */
  readonly sources = new Map<string, string>();
  /** For the module's own declarations. */
  readonly names = new Namer();
  /** Undeclared names of the older JavaScript: those that some snippet assigns, and each use. */
  readonly strays = { assigned: new Set<string>(), uses: [] as { name: string; at: Position; problem: Problem }[] };

  /** How many the batches of the initial state make, as far as that is stated in numbers. */
  initialObjects = 0;
  private memberIndex: MemberIndex | undefined;
  /** By the name of a file, then by offset. */
  private readonly placeIndex = new Map<string, Map<number, number>>();

  constructor(scenario: Scenario, report: Report, maxObjects: number, guardsLoops: boolean) {
    this.scenario = scenario;
    this.report = report;
    this.maxObjects = maxObjects;
    this.guardsLoops = guardsLoops;
    this.analysis = new Analysis(scenario);
    this.ownerTypes = new OwnerTypes(scenario, this.names);
    const { effects } = this.analysis;
    const bodies = [...scenario.objectTypes.values()].filter(({ isPhysical }) => isPhysical);
    const isDeclared = (name: string): boolean => bodies.some(({ declared }) => declared.property(name));
    this.columns = effects.mayListKeys() ? [] : effects.scanned().filter(isDeclared);
    this.place(scenario.root.at);
  }

  place({ file, offset }: Position): number {
    let inFile = this.placeIndex.get(file.name);
    if (!inFile) this.placeIndex.set(file.name, (inFile = new Map<number, number>()));
    let place = inFile.get(offset);
    if (place === undefined) {
      const { line, column } = file.lineAndColumn(offset);
      this.sources.set(file.name, file.text);
      inFile.set(offset, (place = this.places.push([file.name, line, column]) - 1));
    }
    return place;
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
    return `$.warnings.warn(${this.place(at)}, ${literal(code)}, ${message})`;
  }

  /** Made when first asked for, which is after Java's classes have declared their members. */
  get members(): MemberIndex {
    return (this.memberIndex ??= new MemberIndex(this.ownerTypes.allWithBuiltIn, this.scenario.enumerations));
  }

  /** The object types that fall under a name, which may be a built-in one. */
  kinOf(typeName: string): ObjectType[] {
    return [...this.scenario.objectTypes.values()].filter(({ lineage }) => lineage.includes(typeName));
  }

  /** The generated module's name for an export of the runtime. */
  use(name: string, file: RuntimeFile = 'kernel'): string {
    this.imports.set(name, file);
    return `$${name}`;
  }

  /** Code for something that each run makes once, before anything else. */
  share(name: string, code: string): string {
    this.shared.set(name, code);
    return `$.shared.${name}`;
  }

  /** The name of something that the model makes once, and that only the functions of a run may use. */
  constant(code: string): string {
    if (!this.constants.has(code)) this.constants.set(code, `$constant${this.constants.size + 1}`);
    return this.constants.get(code) as string;
  }

  /** Code for the run's index of the shapes on a plane. */
  colliderIndex(): string {
    return this.share('colliders', `new ${this.use('ColliderIndex', 'physics2d')}($)`);
  }

  /** Reports an error, and returns no code. */
  refuse(at: Position, code: string, message: string, hint?: string): Lines {
    this.report.error(at, { code, message, hint });
    return [];
  }

  /** For a mistake that the original simulators let pass: a warning in a file that states a version, else an error. */
  disapprove(at: Position, code: string, message: string, hint?: string): Lines {
    const severity = this.scenario.hasVersion ? 'warning' : 'error';
    this.report.add(severity, at, { code, message, hint });
    return [];
  }

  warn(at: Position, code: string, message: string, hint?: string): void {
    this.report.warning(at, { code, message, hint });
  }
}
