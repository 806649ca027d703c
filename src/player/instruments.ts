// What the user has chosen to look at. None of it changes a run, and all of it outlasts a reset.
import type { Graph } from './records/quantities.ts';

export type Layer = 'perception' | 'contacts' | 'trails' | 'velocities' | 'forces' | 'labels' | 'grid' | 'fields';

export class Instruments {
  readonly layers: Record<Layer, boolean> = {
    perception: true,
    contacts: true,
    trails: false,
    velocities: false,
    forces: false,
    labels: false,
    grid: false,
    fields: true,
  };
  /** The id of the object in the inspector. */
  selected: number | null = null;
  follows = false;
  /** Those of the scenario's statistics. */
  statistics: readonly Graph[];
  ownGraphs: readonly Graph[] = [];
  /** Whether an event type is listed, where the user has said. */
  readonly eventChoices = new Map<string, boolean>();
  /** The log lists only the events of the selected object. */
  filtersByObject = false;

  constructor(statistics: readonly Graph[]) {
    this.statistics = statistics;
  }

  get graphs(): Graph[] {
    return [...this.statistics, ...this.ownGraphs];
  }

  addGraph(graph: Graph): void {
    this.ownGraphs = [...this.ownGraphs, graph];
  }

  removeGraph(graph: Graph): void {
    this.ownGraphs = this.ownGraphs.filter((other) => other !== graph);
  }

  select(id: number | null): void {
    this.selected = id;
    if (id === null) this.follows = this.filtersByObject = false;
  }
}
