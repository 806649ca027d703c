// The picture of one run, on any Canvas 2D context. It only ever reads the run.
import type { AorObject } from '../aor/entities/object.ts';
import type { Run } from '../aor/run.ts';
import type { Pictures } from './frame.ts';
import type { SpaceView, UserInterface } from '../scenario/user-interface/types.ts';
import { Board } from './board.ts';
import type { Box, Camera, Extent } from './camera.ts';
import { Frame, type Context, type Screen } from './frame.ts';
import type { NetworkView } from './networks/network-view.ts';
import { writeCaptions } from './objects/captions.ts';
import { EventViews } from './objects/event-views.ts';
import { Objects } from './objects/objects.ts';
import { Corners } from './objects/outline.ts';
import { Cones } from './overlays/cones.ts';
import { Flashes } from './overlays/flashes.ts';
import { GridLayout } from './space/grid.ts';
import { LanesLayout } from './space/lanes.ts';
import { boxOf, type Layout, type SpaceLayer } from './space/layout.ts';
import { BareLayout } from './space/none.ts';
import { PlaneLayout } from './space/plane.ts';
import type { Theme } from './theme.ts';
import { presentationOf, userInterfaceOf } from './user-interface.ts';

/** What a viewer adds to the picture of a space. */
export interface Overlay {
  /** Before the objects, in the coordinates of the stage. */
  under(frame: Frame, layout: Layout): void;
  /** After all else, in the coordinates of the screen. */
  over(frame: Frame, layout: Layout): void;
}

export interface DrawOptions {
  readonly overlay?: Overlay;
  readonly screen: Screen;
  readonly camera: Camera;
  readonly theme: Theme;
  /** A tag such as `en`, for the texts of views. */
  readonly language: string;
  readonly showsPerception: boolean;
  /** True unless it is given. */
  readonly showsFields?: boolean;
  /** For how many steps a contact flashes; 0 for no flashes. */
  readonly flashSteps: number;
  readonly pictures?: Pictures;
  /** The pace at which the run is shown, by which the pictures of events last their time. */
  readonly stepsPerSecond?: number;
}

/** AORSL's margin between the canvas and the drawing area, in which the text of views may lie. */
const CANVAS_MARGIN = 40;

function layOut(run: Run, { canvasWidth = 1000, canvasHeight = 700, plane, grid, lanes }: SpaceView): Layout {
  const inside = (length: number): number => Math.max(length - 2 * CANVAS_MARGIN, length / 2);
  const room = { width: inside(canvasWidth), height: inside(canvasHeight) };
  switch (run.spaceModel.kind) {
    case 'none':
      return new BareLayout(run, plane, room);
    case 'lanes':
      return new LanesLayout(run, lanes, room);
    case 'grid':
      return new GridLayout(run, grid, room);
    case 'plane':
    case 'volume':
      return new PlaneLayout(run, plane, room);
  }
}

export class Scene {
  readonly layout: Layout;
  /** Absent without a field. */
  readonly heatMaps: SpaceLayer | undefined;
  private readonly userInterface: UserInterface;
  private readonly objects: Objects;
  private readonly eventViews: EventViews;
  private readonly pictureNames: readonly string[];
  private readonly cones: Cones;
  private readonly flashes: Flashes;
  /** In place of all the rest, where nothing has a place. */
  private readonly board: Pick<Board, 'boundsOn' | 'draw' | 'objectAt'> | null;
  private readonly networks: NetworkView | null;

  constructor(run: Run) {
    const { spaceView, objectViews } = (this.userInterface = userInterfaceOf(run.definition));
    const corners = new Corners();
    this.layout = layOut(run, spaceView);
    this.heatMaps = run.shared.heatMaps as SpaceLayer | undefined;
    this.objects = new Objects(run, this.layout, objectViews, corners, spaceView.isSeenFromBehind ? -1 : 1);
    this.eventViews = new EventViews(run, this.layout);
    this.pictureNames = presentationOf(run.definition).pictures;
    this.cones = new Cones(run, this.layout, corners);
    this.flashes = new Flashes(run, this.layout);
    const hasPlaces =
      run.spaceModel.kind !== 'none' ||
      objectViews.some(
        ({ isPhysical, cases, ids, type }) =>
          !isPhysical && cases.length > 0 && (ids ?? run.definition.objectTypeNames.includes(type ?? '')),
      ) ||
      run.population.bodies().some(({ x, y }) => x !== 0 || y !== 0);
    // Generated code brings the class, so that only a page with networks carries it.
    const Networks = run.shared.NetworkView as typeof NetworkView | undefined;
    this.networks = Networks ? new Networks(run) : null;
    this.board = hasPlaces ? null : (this.networks ?? new Board(run));
  }

  /** Width over height of a picture that it fills well. */
  get proportions(): number {
    const { left, bottom, right, top } = this.boundsOn({ width: 960, height: 540 });
    return (right - left) / (top - bottom);
  }

  /** To be called after each step whose contacts are to flash. */
  noteStep(): void {
    this.flashes.noteStep();
  }

  /** Whether it is a space, and not a board of cards or a graph. */
  get hasPlaces(): boolean {
    return this.board === null;
  }

  /** The object without a body that was last drawn at a point of the stage. */
  bodilessAt(x: number, y: number): AorObject | null {
    return this.board ? this.board.objectAt(x, -y) : this.objects.bodilessAt(x, y);
  }

  colorOf(object: AorObject, theme: Theme): string {
    return this.objects.colorOf(object, theme);
  }

  /** Covers the whole screen, and leaves the state of the context as it was. */
  draw(context: Context, options: DrawOptions): void {
    const { screen, camera, theme } = options;
    const frame = new Frame(context, screen, camera.project(this.boundsOn(screen), screen), theme);
    const stated = this.board ? undefined : this.userInterface.spaceView.canvasColor;
    frame.pictures = options.pictures;
    frame.pictureNames = this.pictureNames;
    context.save();
    frame.useScreenCoordinates();
    context.fillStyle = frame.backdrop = stated ?? theme.canvas;
    context.fillRect(0, 0, screen.width, screen.height);
    if (this.board) {
      frame.useStageCoordinates();
      this.board.draw(frame, (object) => this.colorOf(object, theme));
    } else {
      this.drawSpace(frame, options);
      options.overlay?.over(frame, this.layout);
    }
    context.restore();
  }

  private drawSpace(
    frame: Frame,
    { overlay, showsPerception, showsFields = true, flashSteps, language, stepsPerSecond = 30 }: DrawOptions,
  ): void {
    const { layout } = this;
    const heatMaps = showsFields ? this.heatMaps : undefined;
    layout.paint(frame);
    heatMaps?.paint(frame, layout);
    frame.context.save();
    frame.useStageCoordinates();
    frame.context.lineJoin = 'round';
    if (layout.wraps) frame.clipTo(layout.area);
    overlay?.under(frame, layout);
    if (showsPerception) this.cones.draw(frame, (agent) => this.colorOf(agent.owner, frame.theme));
    this.networks?.drawBetweenBodies(frame, layout);
    const captions = this.objects.draw(frame, language);
    this.eventViews.draw(frame, stepsPerSecond);
    if (flashSteps > 0) this.flashes.draw(frame, flashSteps);
    frame.context.restore();
    frame.useScreenCoordinates();
    writeCaptions(frame, captions);
    heatMaps?.drawKey(frame, layout);
  }

  private boundsOn(screen: Extent): Box {
    if (this.board) return this.board.boundsOn(screen);
    const { bounds, area } = this.layout;
    if (this.userInterface.objectViews.every(({ isPhysical }) => isPhysical)) return bounds;
    const canvas = boxOf(area, CANVAS_MARGIN / 2);
    const [left, bottom] = [Math.min(bounds.left, canvas.left), Math.min(bounds.bottom, canvas.bottom)];
    return { left, bottom, right: Math.max(bounds.right, canvas.right), top: Math.max(bounds.top, canvas.top) };
  }
}
