// One run with all that watches it. A reset makes a new session.
import type { Model, Simulation } from '../aor/api/simulation.ts';
import type { AorObject } from '../aor/entities/object.ts';
import type { Run } from '../aor/run.ts';
import { Marks } from '../view/overlays/marks.ts';
import { Motion } from '../view/overlays/motion.ts';
import { Scene } from '../view/scene.ts';
import { userInterfaceOf } from '../view/user-interface.ts';
import type { Instruments } from './instruments.ts';
import { stepsPerSecond } from './pace.ts';
import { Distribution } from './records/distribution.ts';
import { EventFeed, type EventFilter } from './records/event-feed.ts';
import { eventTypesOf, usualEventTypes } from './records/event-types.ts';
import type { Graph } from './records/quantities.ts';
import { Readings } from './records/readings.ts';
import { Recorders } from './records/recorder.ts';
import { Track } from './records/track.ts';
import type { Setup, Action, Changes, Line } from './time/playhead.ts';
import { Timeline } from './time/timeline.ts';

export type { Setup };

/** At normal speed. */
const TRAIL_SECONDS = 4;
/** Milliseconds of replay that may go into the past of a list of events, and into the trails after a jump. */
const [PAST_OF_THE_LOG, PAST_OF_AN_OBJECT, PAST_OF_TRAILS] = [3000, 500, 400];

const areEqual = (a: Uint8Array, b?: Uint8Array): boolean =>
  a.length === b?.length && a.every((byte, at) => byte === b[at]);

export class Session {
  readonly timeline: Timeline;
  readonly recorders = new Recorders();
  /** Going back replaces it, with `run` and `simulation`, so a caller must keep none of them. */
  scene: Scene;
  motion: Motion;
  marks = new Marks();
  readonly readings: Readings;
  tracks = new Map<Graph, Track>();
  readonly distributions: readonly Distribution[];
  feed: EventFeed;
  /** The events of the selected object. */
  diary: EventFeed | null = null;
  private readonly instruments: Instruments;
  private readonly usualTypes: readonly string[];
  private readonly printedAtStart: string[] = [];

  /** `onStep` is called after every step, also one that the page's own code makes through `simulation`. */
  constructor(model: Model, setup: Setup, instruments: Instruments, onStep: (session: Session) => void) {
    this.instruments = instruments;
    this.timeline = new Timeline(model, setup, {
      onStep: (run) => {
        this.readings.note(run);
        this.recorders.note(run);
        this.noteMotion();
        onStep(this);
      },
      onPrint: (step, text) => (this.timeline ? this.recorders.print(step, text) : this.printedAtStart.push(text)),
    });
    this.readings = new Readings(this.run);
    this.scene = new Scene(this.run);
    this.motion = this.newMotion();
    this.usualTypes = usualEventTypes(this.run, false);
    this.distributions = userInterfaceOf(model.definition).distributions.map((chart) => new Distribution(chart));
    this.feed = this.feedFor(null, this.logFilter(), PAST_OF_THE_LOG);
    this.refit();
  }

  get simulation(): Simulation {
    return this.timeline.head.simulation;
  }

  get run(): Run {
    return this.timeline.head.run;
  }

  get selected(): AorObject | null {
    const id = this.instruments.selected;
    return id === null ? null : this.run.population.withId(id);
  }

  /** The present step is only one on the way to another, and is not to be seen or heard. */
  get isReplaying(): boolean {
    return this.timeline.target !== null && this.run.step < this.timeline.furthest;
  }

  /** Applies an action and records it, in place of all that had been played beyond the present step. */
  act(action: Action, changes?: Changes): void {
    this.arrive();
    this.timeline.head.apply(action);
    this.keep(action, changes);
  }

  /**
   * Does `work`, which is `line` for the first time. The line is recorded if the run may have changed; if it throws, the run
   * is put back. Returns whether it has changed, or undefined where the state cannot be saved and so not be compared.
   */
  attempt(line: Line, work: () => void): boolean | undefined {
    this.arrive();
    const { head } = this.timeline;
    const before = head.save()?.bytes;
    const hasChanged = (): boolean | undefined => before && !areEqual(before, head.save()?.bytes);
    try {
      work();
    } catch (error) {
      if (hasChanged() !== false) this.putBack();
      throw error;
    }
    const outcome = hasChanged();
    if (outcome !== false) this.keep(line);
    return outcome;
  }

  /** Sets out for a step; `Timeline.travel` gets there. Trails and forces need the steps before it too. */
  seek(step: number, isSpoilt = false): void {
    const { timeline, run } = this;
    const { trails, forces } = this.instruments.layers;
    const forTrails = trails ? Math.min(this.motion.span, timeline.stepsIn(PAST_OF_TRAILS)) : 0;
    // The tape would otherwise end with a body in the hand or a key down, and the user lets go elsewhere in time.
    if (step < run.step && run.step >= timeline.furthest) this.letGo();
    timeline.seek(step, Math.max(forTrails, forces ? 1 : 0), isSpoilt);
    if (this.run === run) return;
    this.scene = new Scene(this.run);
    this.motion = this.newMotion();
    this.marks = new Marks();
    this.recorders.cut(timeline.furthest);
    this.refit();
  }

  /** Gets to the step that it is on its way to, or gives up one that has not been played yet. */
  private arrive(): void {
    const { timeline } = this;
    if ((timeline.target ?? Infinity) <= timeline.furthest) timeline.travel(Infinity);
    timeline.target = null;
  }

  /** Makes the recorders those that the instruments ask for. */
  refit(): void {
    const { run, instruments } = this;
    const trackFor = (graph: Graph): Track =>
      this.tracks.get(graph) ??
      new Track(
        [...graph.quantities, ...(graph.against ? [graph.against] : [])].map(
          (each) => (past) => this.readings.of(each, past),
        ),
      );
    const charted = instruments.graphs.filter(({ hasNoChart }) => !hasNoChart);
    this.tracks = new Map(charted.map((graph) => [graph, trackFor(graph)]));
    this.feed = this.feedFor(this.feed, this.logFilter(), PAST_OF_THE_LOG);
    const { selected: objectId } = instruments;
    const types = this.diary?.filter.types ?? usualEventTypes(run, true);
    this.diary =
      objectId === null ? null : this.feedFor(this.diary, { types, wanted: [], objectId }, PAST_OF_AN_OBJECT);
    const overTime = this.distributions.filter(({ isOverTime }) => isOverTime);
    this.recorders.connect([...(this.diary ? [this.diary] : []), this.feed, ...this.tracks.values(), ...overTime], run);
    this.noteMotion();
  }

  private putBack(): void {
    this.seek(this.run.step, true);
    this.arrive();
  }

  private keep(action: Action, changes?: Changes): void {
    const { timeline, run } = this;
    const cuts = run.step < timeline.furthest;
    timeline.keep(action, changes);
    if (!cuts) return;
    this.recorders.cut(run.step);
    this.readings.cut(run.step);
    // The ends of a drag or a keystroke that was going on at this step have been cut off.
    this.letGo(action);
  }

  /** Ends all that the user is doing, but for what an action has just begun. */
  private letGo(begun?: Action): void {
    const { held, keys, pointer } = this.run.user;
    for (const { id } of held) if (begun?.kind !== 'hold' || begun.id !== id) this.act({ kind: 'release', id });
    for (const key of keys)
      if (begun?.kind !== 'key' || begun.key !== key) this.act({ kind: 'key', key, isDown: false });
    if (pointer.isDown && begun?.kind !== 'pointer') this.act({ kind: 'pointer', ...pointer, isDown: false });
  }

  private logFilter(): EventFilter {
    const { eventChoices, filtersByObject, selected } = this.instruments;
    const types = eventTypesOf(this.run).filter((type) => eventChoices.get(type) ?? this.usualTypes.includes(type));
    return {
      types,
      wanted: types.filter((type) => eventChoices.has(type)),
      objectId: filtersByObject ? selected : null,
    };
  }

  private feedFor(present: EventFeed | null, filter: EventFilter, milliseconds: number): EventFeed {
    const { target, furthest } = this.timeline;
    const step = Math.min(target ?? this.run.step, furthest);
    // One that is full has dropped its oldest entries, and a new one would do so again.
    const covers = present && (present.since <= step || present.isFull);
    if (covers && JSON.stringify(present.filter) === JSON.stringify(filter)) return present;
    const feed = new EventFeed(filter, Math.max(0, step - this.timeline.stepsIn(milliseconds)));
    if (feed.last === 0 && filter.objectId === null) for (const text of this.printedAtStart) feed.add(0, '', text);
    return feed;
  }

  private newMotion(): Motion {
    return new Motion(this.run, Math.ceil(TRAIL_SECONDS * stepsPerSecond(this.run.definition)));
  }

  private noteMotion(): void {
    const { trails, forces } = this.instruments.layers;
    if (trails || forces) this.motion.note(this.selected?.$state ?? null);
  }
}
