// The picture of a run's networks: lines between bodies, or a graph of all objects where there is no space.
import type { AorObject } from '../../aor/entities/object.ts';
import type { Run } from '../../aor/run.ts';
import type { Box } from '../camera.ts';
import type { Frame } from '../frame.ts';
import { writeNote } from '../overlays/notes.ts';
import type { Layout } from '../space/layout.ts';
import { Arrangement, SPACING } from './arrangement.ts';
import { drawLinks, type Linked, type Spot } from './lines.ts';

const RADIUS = 0.32 * SPACING;
/** In pixels. Below this radius, a square looks the same as a disc and is quicker. */
const LEAST_DISC = 2;

export class NetworkView {
  private readonly run: Run;
  private readonly networks: readonly Linked[];
  private readonly arrangement: Arrangement;

  constructor(run: Run) {
    this.run = run;
    this.networks = (run.shared.networks as { graph: Linked }[]).map(({ graph }) => graph);
    this.arrangement = new Arrangement(run.definition, this.networks);
  }

  /** In a space, under the objects. */
  drawBetweenBodies(frame: Frame, layout: Layout): void {
    const spotOf = ({ $state }: AorObject): Spot | undefined => ($state ? layout.poseOf($state) : undefined);
    const torus = layout.wraps ? layout.area : undefined;
    this.noteLeftOut(frame, drawLinks(frame, this.networks, this.run.population.objects(), spotOf, torus));
  }

  /** Arranges the graph. */
  boundsOn(): Box {
    this.arrangement.update(this.run.population.objects());
    return this.arrangement.bounds;
  }

  draw(frame: Frame, colorOf: (object: AorObject) => string): void {
    const { context, pixel } = frame;
    const { nodes } = this.arrangement;
    const leftOut = drawLinks(frame, this.networks, [...nodes.keys()], (object) => nodes.get(object));
    const side = Math.max(2 * RADIUS, pixel);
    context.strokeStyle = frame.backdrop;
    context.lineWidth = pixel;
    for (const [object, { x, y }] of nodes) {
      if (!frame.shows(x, y, RADIUS)) continue;
      context.fillStyle = colorOf(object);
      if (RADIUS < LEAST_DISC * pixel) context.fillRect(x - side / 2, y - side / 2, side, side);
      else {
        context.beginPath();
        context.arc(x, y, RADIUS, 0, 2 * Math.PI);
        context.fill();
        context.stroke();
      }
    }
    this.noteLeftOut(frame, leftOut);
  }

  /** `down` counts from the top, as on a board. */
  objectAt(x: number, down: number): AorObject | null {
    let [nearest, least]: [AorObject | null, number] = [null, SPACING / 2];
    for (const [object, node] of this.arrangement.nodes) {
      const distance = Math.hypot(node.x - x, node.y + down);
      if (distance < least) [nearest, least] = [object, distance];
    }
    return nearest;
  }

  private noteLeftOut(frame: Frame, links: number): void {
    if (links === 0) return;
    frame.context.save();
    frame.useScreenCoordinates();
    writeNote(frame, `${links.toLocaleString('en-US')} links are not drawn`, frame.screen.width / 2, 22, 'center');
    frame.context.restore();
  }
}
