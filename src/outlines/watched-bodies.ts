// The pieces of those bodies that pass a test, kept up with what rules and physics do to them.
import type { PhysicalState } from '../aor/entities/physical-state.ts';
import type { ModuleHost } from '../aor/modules.ts';
import type { BodyWatcher } from '../aor/space/space.ts';
import { piecesOf } from './body-pieces.ts';
import type { Piece } from './piece.ts';

type Pose = Pick<PhysicalState, 'x' | 'y' | 'rotZ'>;

export class WatchedBodies implements BodyWatcher {
  private readonly host: ModuleHost;
  private readonly test: (body: PhysicalState) => boolean;
  /** Each member, with the pose that its pieces were made in. */
  private readonly members = new Map<PhysicalState, Pose & { readonly pieces: readonly Piece[] }>();
  private all: readonly Piece[] | null = null;
  private mayHaveMoved = false;
  private checkedStep = -1;

  constructor(host: ModuleHost, test: (body: PhysicalState) => boolean) {
    this.host = host;
    this.test = test;
    host.space.watch(this);
  }

  noteMove(body: PhysicalState | null): void {
    this.mayHaveMoved ||= body === null || this.test(body);
  }

  noteChange(body: PhysicalState): void {
    if (this.members.delete(body) || this.test(body)) this.all = null;
  }

  /** The same array for as long as nothing has changed. Its order is that of creation, whatever came before. */
  pieces(): readonly Piece[] {
    const { clock, population } = this.host;
    if (this.mayHaveMoved || this.checkedStep !== clock.step) this.dropMoved();
    return (this.all ??= population
      .bodies()
      .filter(this.test)
      .flatMap((body) => this.piecesOf(body)));
  }

  private dropMoved(): void {
    for (const [body, { x, y, rotZ }] of this.members)
      if (body.x !== x || body.y !== y || body.rotZ !== rotZ) this.noteChange(body);
    this.mayHaveMoved = false;
    this.checkedStep = this.host.clock.step;
  }

  private piecesOf(body: PhysicalState): readonly Piece[] {
    const { x, y, rotZ } = body;
    const member = this.members.get(body) ?? { x, y, rotZ, pieces: piecesOf(body, this.host.spaceModel) };
    this.members.set(body, member);
    return member.pieces;
  }
}

/** A test for the bodies of some types, subtypes included. */
export function ofTypes({ population }: ModuleHost, typeNames: readonly string[]): (body: PhysicalState) => boolean {
  const masks = typeNames.map((name) => population.maskOf(name));
  const mask = masks[0].map((_, index) => Number(masks.some((each) => each[index] === 1)));
  return (body) => mask[body.type.index + 1] === 1;
}
