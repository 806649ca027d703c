// What `render` adds to a scene: trails, arrows, names, a scale, and graphs under it.
import type { Run } from '../aor/run.ts';
import { suggest } from '../diagnostics/suggest.ts';
import { lengthUnitOf, statisticQuantity, type Quantity } from '../player/records/quantities.ts';
import { Track } from '../player/records/track.ts';
import type { StillGraph } from '../view/graphs.ts';
import { Marks, type MarkOptions } from '../view/overlays/marks.ts';
import { Motion } from '../view/overlays/motion.ts';
import type { Overlay, Scene } from '../view/scene.ts';
import type { Theme } from '../view/theme.ts';
import { UsageError } from './errors.ts';
import { printNote } from './terminal.ts';

export interface Additions {
  readonly trails?: boolean;
  readonly arrows?: readonly string[];
  readonly graph?: readonly string[];
  readonly labels?: boolean;
  readonly grid?: boolean;
  readonly language?: string;
}

const ARROWS = ['velocity', 'force'];
/** Enough for a smooth line over a whole run. */
const POINTS_OF_A_TRAIL = 4000;

function demandKnown(flag: string, given: readonly string[], known: readonly string[]): void {
  const wrong = given.find((name) => !known.includes(name));
  if (wrong !== undefined)
    throw new UsageError(`${flag} does not know ${wrong}. ${suggest(wrong, known) ?? ''}`.trim());
}

export class Worksheet {
  private readonly run: Run;
  private readonly scene: Scene;
  private readonly layers: MarkOptions['layers'];
  private readonly motion: Motion;
  private readonly marks = new Marks();
  private readonly quantities: readonly Quantity[];
  private readonly track: Track;
  private readonly firstStep: number;

  constructor(run: Run, scene: Scene, additions: Additions) {
    const { trails = false, arrows = [], graph = [], labels = false, grid = false, language = 'en' } = additions;
    const statistics = run.definition.statistics.filter(({ onlyAtEnd }) => !onlyAtEnd).map(({ name }) => name);
    demandKnown('--arrows', arrows, ARROWS);
    demandKnown('--graph', graph, statistics);
    this.layers = { trails, velocities: arrows.includes('velocity'), forces: arrows.includes('force'), labels, grid };
    if (!scene.hasPlaces && Object.values(this.layers).includes(true))
      throw new UsageError('--trails, --arrows, --labels and --grid need a scenario with a space.');
    if (run.clock.isOver && (trails || this.layers.forces || graph.length > 0))
      printNote('warning: no step is run, so trails, forces and graphs stay empty. --steps names a later one.');
    [this.run, this.scene, this.firstStep] = [run, scene, run.step];
    this.motion = new Motion(run, Math.max(1, run.clock.lastStep - run.step), POINTS_OF_A_TRAIL);
    this.quantities = graph.map((name) => statisticQuantity(run.definition, name, language));
    this.track = new Track(this.quantities.map(({ read }) => read));
    this.noteStep();
  }

  /** One for each unit, since a shared axis would mislead. */
  get graphs(): StillGraph[] {
    const { dt, lastStep } = this.run.clock;
    const timeOf = (step: number): number => (dt < 1 ? step * dt : step);
    const all = this.quantities.map((quantity, index) => ({ ...quantity, values: this.track.columns[index] }));
    return [...new Set(all.map(({ unit }) => unit))].map((unit) => ({
      times: this.track.steps.map(timeOf),
      timeTitle: dt < 1 ? 'time (s)' : 'step',
      span: [timeOf(this.firstStep), timeOf(Math.max(lastStep, this.firstStep + 1))],
      series: all.filter((series) => series.unit === unit),
    }));
  }

  /** After every step. */
  noteStep(): void {
    if (this.layers.trails || this.layers.forces) this.motion.note(null);
    if (this.quantities.length > 0 && this.run.step > 0) this.track.note(this.run);
  }

  overlay(theme: Theme): Overlay {
    const { run, motion, layers, scene } = this;
    const colorOf: MarkOptions['colorOf'] = (object) => scene.colorOf(object, theme);
    return this.marks.overlay({ run, motion, layers, selected: null, lengthUnit: lengthUnitOf(run), colorOf });
  }
}
