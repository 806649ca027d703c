// One network of a run: its first links, what a death does to it, and its part of a snapshot.
import { Fault } from '../aor/common/fault.ts';
import { fieldsOf } from '../aor/entities/entity.ts';
import type { AorObject } from '../aor/entities/object.ts';
import type { Lifecycle } from '../aor/lifecycle.ts';
import type { ModuleHost, ScenarioModule, Tables } from '../aor/modules.ts';
import { Graph, type SavedNode } from './graph.ts';
import { LinkList } from './link-list.ts';
import { scaleFree, type Model } from './models.ts';
import { Network } from './network.ts';

export interface NetworkDefinition {
  readonly name: string;
  readonly of: string;
  readonly isDirected: boolean;
  readonly place: number;
  readonly makeLinks: (module: NetworkModule) => void;
}

/** The columns of a table of links, with the line of each row. */
export interface LinkTable {
  readonly file: string;
  readonly lines: readonly number[];
  readonly a: readonly number[];
  readonly b: readonly number[];
  readonly weights?: readonly (number | null)[];
}

type NetworkHost = ModuleHost & { readonly lifecycle: Pick<Lifecycle, 'onDestroy'> };

export class NetworkModule implements ScenarioModule {
  readonly graph: Graph;
  readonly api: Network;
  private readonly host: NetworkHost;
  private readonly definition: NetworkDefinition;
  private hasStarted = false;

  constructor(host: NetworkHost, definition: NetworkDefinition) {
    this.host = host;
    this.definition = definition;
    this.graph = new Graph(definition.isDirected);
    this.api = new Network(this.graph, definition.name, definition.of, host.population.maskOf(definition.of));
    host.lifecycle.onDestroy((object) => this.graph.remove(object));
  }

  /** Makes the first links. The initial state calls it before its rules; else an edit has added it to a saved run. */
  simulationInitialize(): void {
    if (this.hasStarted) return;
    this.hasStarted = true;
    this.definition.makeLinks(this);
  }

  linkByModel(model: Model, degree: number, rewire: number): void {
    const { isDirected, of } = this.definition;
    const members = this.members();
    // Directed, its links lead only to earlier objects.
    const most = Math.max(0, members.length - 1) / (isDirected && model === scaleFree ? 2 : 1);
    if (!(rewire >= 0 && rewire <= 1)) throw new Fault('wrong-value', `rewire must be from 0 to 1, but is ${rewire}`);
    if (!(degree >= 0 && (degree <= most || members.length === 0))) {
      const message = `With ${members.length} of the type ${of}, degree must be from 0 to ${most}, but is ${degree}`;
      throw new Fault('wrong-value', message);
    }
    const links = Math.round((members.length * degree) / (isDirected ? 1 : 2));
    this.demandRoomFor(links);
    const list = new LinkList(members.length, links, isDirected);
    model(list, links, this.host.random, rewire);
    this.graph.linkAll(members, list);
  }

  /** An object with no value belongs to no group. */
  linkGroups(field: string): void {
    const groups = new Map<unknown, AorObject[]>();
    for (const object of this.members()) {
      const value = fieldsOf(object)[field];
      if (value == null || value === '' || Number.isNaN(value)) continue;
      if (groups.get(value)?.push(object) === undefined) groups.set(value, [object]);
    }
    const { isDirected } = this.definition;
    const pairs = [...groups.values()].reduce((sum, { length }) => sum + length * (length - 1), 0);
    const links = isDirected ? pairs : pairs / 2;
    this.demandRoomFor(links);
    const members = [...groups.values()].flat();
    const list = new LinkList(members.length, links, isDirected);
    let end = 0;
    for (const { length } of groups.values()) {
      const first = end;
      end += length;
      for (let a = first; a < end; a++)
        for (let b = isDirected ? first : a + 1; b < end; b++) if (a !== b) list.add(a, b);
    }
    this.graph.linkAll(members, list);
  }

  linkRows({ file, lines, a, b, weights }: LinkTable): void {
    const { of, place } = this.definition;
    const find = (id: number, column: string, line: number): AorObject => {
      const object = this.host.population.withId(id);
      if (object?.is(of)) return object;
      throw new Fault('no-object', `${file}:${line}: The column ${column} has ${id}, but no ${of} has that id`);
    };
    lines.forEach((line, row) => {
      const [from, to, weight] = [find(a[row], 'a', line), find(b[row], 'b', line), weights?.[row] ?? undefined];
      if (weight !== undefined && (this.graph.weight(from, to) ?? weight) !== weight)
        this.host.warnings.warn(place, 'said-twice', `${file}:${line}: This row gives an earlier link another weight`);
      this.graph.link(from, to, weight);
    });
  }

  save(): Tables {
    return { nodes: this.graph.save(), kind: [{ isDirected: this.graph.isDirected }] };
  }

  load({ nodes, kind: [kind] }: Tables): void {
    const { name, isDirected, place } = this.definition;
    if (fieldsOf(kind).isDirected !== isDirected)
      throw new Fault('foreign', `The network ${name} was saved with directed="${!isDirected}"`, { place });
    this.hasStarted = true;
    this.graph.load(nodes as SavedNode[]);
  }

  private members(): readonly AorObject[] {
    return this.host.population.ofType(this.definition.of);
  }

  private demandRoomFor(links: number): void {
    const hint = 'Make further links in an <InitializationRule>.';
    if (this.graph.size > 0)
      throw new Fault('wrong-value', `Code has linked objects before ${this.definition.name} had its links`, { hint });
    this.graph.demandRoomFor(links);
  }
}
