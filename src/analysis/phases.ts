// Which code runs while the initial state is built, which in the steps, and which only for the statistics.
import { childOf, childrenOf, textOf, walk, type Element, type Kind } from '../scenario/element.ts';
import { PLURAL_KINDS, SINGLE_KINDS } from '../scenario/language/instances.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Timing } from '../scenario/user-interface/types.ts';
import { FUNCTIONS, type Analysis } from './analysis.ts';
import { dialectOf } from './dialect.ts';
import { Effects } from './effects.ts';
import type { Use } from './uses.ts';

/** Elements whose code runs once, before the first step, with all that is below them. */
const AT_START: readonly Kind[] = ['InitialState', 'GlobalVariable', 'GridCellProperty', 'Network'];
/** The attributes that are read once, of a space or a field. Their others are read in each step. */
const SIZES = ['xMax', 'yMax', 'zMax', 'cellSize', 'initialValue'];
/** The children of an object type that run when an instance is made. So do the type's own attributes. */
const AT_BIRTH = /Attribute$|Property$|^InheritedAttributeSettings$|^Part$/;
const HOLDERS = ['Global', 'SimParameter'];
export const MOTION = ['x', 'y', 'rotZ', 'vx', 'vy', 'speed', 'omegaZ', 'kineticEnergy', 'energy', 'force'];

export class Phases {
  private readonly scenario: Scenario;
  private readonly analysis: Analysis;
  /** By name, what the functions of that name do. */
  private readonly functions = new Map<string, Use[]>();
  /** By the name of an object type, what making one does. */
  private readonly births = new Map<string, Use[]>();
  /** The object types that an element of a rule makes. */
  private readonly created = new Set<string>();
  private readonly start: Use[] = [];
  private readonly steps: Use[] = [];
  /** Old code and scripts have ways to variables and types that their uses do not show. */
  private isOpaque: boolean;

  constructor(scenario: Scenario, analysis: Analysis) {
    this.scenario = scenario;
    this.analysis = analysis;
    this.isOpaque = scenario.scripts.modules.length > 0;
    this.steps.push(...analysis.usesInFiles);
    for (const kind of ['SimulationModel', 'InitialState'] as const)
      for (const section of childrenOf(scenario.root, kind)) this.sort(section, this.steps);
    this.start = this.withCallees([...this.start, ...[...this.births.values()].flat()]);
    this.steps = this.withBirths(this.steps);
  }

  /** One that shapes the initial state and is otherwise read only by statistics counts as one of the start. */
  timingOf(variable: string): Timing {
    const isUsedIn = (uses: readonly Use[]): boolean => {
      const hasAlias =
        this.isOpaque || uses.some(({ kind, owner }) => kind === 'name' && HOLDERS.includes(owner ?? ''));
      return uses.some(
        ({ kind, owner, member }) =>
          (kind === 'read' || kind === 'write') &&
          (member ?? variable).toLowerCase() === variable.toLowerCase() &&
          (hasAlias || HOLDERS.includes(owner ?? '')),
      );
    };
    return !isUsedIn(this.start) ? 'steps' : isUsedIn(this.steps) ? 'both' : 'start';
  }

  readsMotion(statistic: Element<'Variable'>): boolean {
    const property = childOf(childOf(statistic, 'Source'), 'ObjectProperty')?.attributes.property ?? '';
    return MOTION.includes(property) || new Effects(this.withCallees(this.usesBelow(statistic))).mayRead(...MOTION);
  }

  /** Adds the uses of an element to the phase that it has of itself, or else to that of its parent. */
  private sort(element: Element, outer: Use[]): void {
    const { kind, children } = element;
    if (kind === 'Statistics') return;
    if (FUNCTIONS.includes(kind)) return this.noteFunction(element);
    const phase = AT_START.includes(kind) ? this.start : outer;
    const birth = this.birthOf(element);
    const isOfSpace = kind === 'Field' || element === this.scenario.space.element;
    const once = isOfSpace ? SIZES.flatMap((name) => this.analysis.usesIn(textOf(element, name))) : [];
    for (const use of this.usesAt(element)) (birth ?? (once.includes(use) ? this.start : phase)).push(use);
    if (phase !== this.start)
      for (const maker of childrenOf(element, ...SINGLE_KINDS, ...PLURAL_KINDS))
        this.created.add(maker.attributes.type);
    for (const child of children) this.sort(child, birth && AT_BIRTH.test(child.kind) ? birth : phase);
  }

  private usesAt(element: Element): readonly Use[] {
    const { kind, xml } = element;
    this.isOpaque ||= dialectOf(element) !== 'modern';
    if (/^(Update|Increment).*GlobalVariable$/.test(kind))
      return [...this.analysis.usesAt(element), { kind: 'write', owner: 'Global', member: xml.get('name') ?? null }];
    return this.analysis.usesAt(element);
  }

  private usesBelow(root: Element): Use[] {
    const uses: Use[] = [];
    walk(root, (element) => uses.push(...this.usesAt(element)));
    return uses;
  }

  private noteFunction(element: Element): void {
    const name = element.xml.get('name')?.trim() ?? '';
    const asCalled = (use: Use): Use =>
      element.kind === 'GlobalFunction' && use.owner === 'this' ? { ...use, owner: 'Global' } : use;
    this.functions.set(name, [...(this.functions.get(name) ?? []), ...this.usesBelow(element).map(asCalled)]);
  }

  private birthOf(element: Element): Use[] | undefined {
    const name = element.xml.get('name')?.trim() ?? '';
    if (this.scenario.objectTypes.get(name)?.declared.element !== element) return undefined;
    return this.births.set(name, []).get(name);
  }

  /** Any function of a name that is mentioned may be called. */
  private withCallees(uses: readonly Use[]): Use[] {
    const all = new Set(uses);
    for (const { kind, member } of all) {
      const callees = kind === 'name' ? [] : member === null && kind === 'call' ? this.functions.keys() : [member];
      for (const name of callees) for (const use of this.functions.get(name ?? '') ?? []) all.add(use);
    }
    return [...all];
  }

  /** With all that these uses may call, and what the objects do that they may make. */
  private withBirths(uses: readonly Use[]): Use[] {
    const all = this.withCallees(uses);
    const effects = new Effects(all);
    const born = [...this.scenario.objectTypes.values()]
      .filter(({ name }) => this.isOpaque || this.created.has(name) || effects.mayCreate(name))
      .flatMap(({ lineage }) => lineage.flatMap((name) => this.births.get(name) ?? []));
    const known = new Set(all);
    return born.every((use) => known.has(use)) ? all : this.withBirths([...all, ...born]);
  }
}
