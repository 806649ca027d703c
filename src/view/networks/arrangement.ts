// Where the objects of a model with no space stand in the picture of its networks. It draws none of the run's random numbers.
import { forceLink, forceManyBody, forceSimulation, forceX, forceY, type SimulationNodeDatum } from 'd3-force';
import type { AorObject } from '../../aor/entities/object.ts';
import type { Box } from '../camera.ts';
import type { Linked, Spot } from './lines.ts';

type Node = SimulationNodeDatum & Spot;
type Link = { source: Node; target: Node };

/** The room of one object, in the units of d3-force. */
export const SPACING = 20;
/** Past these, forces would hold a page up for seconds, and the objects stand in rows. */
const [MOST_NODES, MOST_LINKS] = [3000, 30_000];
/** Objects times ticks, for the first arrangement. */
const EFFORT = 100_000;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** By model, the latest first arrangement. A player makes a new picture each time that it goes back in time. */
const firsts = new WeakMap<object, { readonly fingerprint: number; readonly spots: readonly Spot[] }>();

export class Arrangement {
  nodes = new Map<AorObject, Node>();
  bounds: Box = { left: -SPACING, bottom: -SPACING, right: SPACING, top: SPACING };
  private readonly model: object;
  private readonly networks: readonly Linked[];
  /** Of the objects and links that it was made for. */
  private fingerprint = NaN;

  constructor(model: object, networks: readonly Linked[]) {
    this.model = model;
    this.networks = networks;
  }

  /** Those that have a place keep near it, so that the picture does not jump. */
  update(objects: readonly AorObject[]): void {
    const links = this.networks.reduce((sum, { size }) => sum + size, 0);
    const isSmall = objects.length <= MOST_NODES && links <= MOST_LINKS;
    const fingerprint = this.fingerprintOf(objects, isSmall);
    if (fingerprint === this.fingerprint) return;
    this.fingerprint = fingerprint;
    if (!isSmall) this.putInRows(objects);
    else if (this.nodes.size > 0) this.relax(objects);
    else this.arrangeFirst(objects);
    let [left, bottom, right, top] = [0, 0, 0, 0];
    for (const { x, y } of this.nodes.values())
      [left, bottom, right, top] = [Math.min(left, x), Math.min(bottom, y), Math.max(right, x), Math.max(top, y)];
    this.bounds = { left: left - SPACING, bottom: bottom - SPACING, right: right + SPACING, top: top + SPACING };
  }

  private fingerprintOf(objects: readonly AorObject[], withLinks: boolean): number {
    let hash = objects.length;
    const mix = ({ $birth }: AorObject): void => void (hash = (Math.imul(hash, 31) + $birth) | 0);
    for (const object of objects) {
      mix(object);
      if (withLinks) for (const network of this.networks) network.neighbors(object).forEach(mix);
    }
    return hash;
  }

  private arrangeFirst(objects: readonly AorObject[]): void {
    const { fingerprint, model } = this;
    const known = firsts.get(model);
    if (known?.fingerprint === fingerprint) {
      this.nodes = new Map(objects.map((object, index) => [object, { ...known.spots[index] }]));
      return;
    }
    this.relax(objects);
    firsts.set(model, { fingerprint, spots: Array.from(this.nodes.values(), ({ x, y }) => ({ x, y })) });
  }

  private putInRows(objects: readonly AorObject[]): void {
    const columns = Math.ceil(Math.sqrt(1.6 * objects.length));
    const nodeAt = (index: number): Node => ({
      x: SPACING * (index % columns),
      y: -SPACING * Math.floor(index / columns),
    });
    this.nodes = new Map(objects.map((object, index) => [object, nodeAt(index)]));
  }

  private relax(objects: readonly AorObject[]): void {
    const earlier = this.nodes;
    const isFirst = objects.every((object) => !earlier.has(object));
    const radius = SPACING * Math.sqrt(objects.length);
    const newNode = (object: AorObject, index: number): Node => {
      const [near] = this.networks.flatMap((each) =>
        each.neighbors(object).flatMap((other) => earlier.get(other) ?? []),
      );
      // Starting on a circle in creation order keeps a ring from tangling.
      const angle = isFirst ? (2 * Math.PI * index) / objects.length : GOLDEN_ANGLE * object.$birth;
      const [x, y, reach] = near ? [near.x, near.y, SPACING] : [0, 0, radius];
      return { x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle) };
    };
    this.nodes = new Map(objects.map((object, index) => [object, earlier.get(object) ?? newNode(object, index)]));
    const ticks = isFirst ? Math.min(300, Math.ceil(EFFORT / objects.length)) : 3;
    forceSimulation([...this.nodes.values()])
      .stop()
      .alpha(isFirst ? 1 : 0.1)
      .alphaDecay(isFirst ? 1 - 0.01 ** (1 / ticks) : 0)
      .force('links', forceLink(this.links(objects)).distance(SPACING))
      .force('repulsion', forceManyBody().strength(-45).theta(1.2))
      // Screens are wider than they are high.
      .force('x', forceX().strength(0.05))
      .force('y', forceY().strength(0.1))
      .tick(ticks);
  }

  private links(objects: readonly AorObject[]): Link[] {
    const nodeOf = (object: AorObject): Node => this.nodes.get(object) as Node;
    return this.networks.flatMap((network) =>
      objects.flatMap((object) =>
        network
          .neighbors(object)
          .filter((other) => network.isDirected || object.$birth < other.$birth)
          .map((other) => ({ source: nodeOf(object), target: nodeOf(other) })),
      ),
    );
  }
}
