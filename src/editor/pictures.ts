// The gallery's pictures. They are drawn in the reader's browser when first seen, and kept there.
import { Compiler } from './compiler/client.ts';
import { byPath, type Exhibit } from './project.ts';
import type { PictureOptions } from './sandbox/messages.ts';
import { Sandbox } from './sandbox/sandbox.ts';
import { keep, recall } from './store.ts';

interface Kept {
  readonly stamp: string;
  readonly picture: Blob;
}

interface Order {
  readonly exhibit: Exhibit;
  readonly options: PictureOptions;
  readonly signal: AbortSignal;
  readonly deliver: (picture: Blob | null) => void;
}

export class Pictures {
  private compiler: Compiler | undefined;
  private sandbox: Sandbox | undefined;
  private readonly orders: Order[] = [];
  private isDrawing = false;
  private onDrawn: (picture: Blob | null) => void = () => {};

  /** Null if the scenario fails, or if the picture is no longer wanted when its turn comes. */
  async of(exhibit: Exhibit, isDark: boolean, signal: AbortSignal): Promise<Blob | null> {
    const options = { isDark, language: navigator.language };
    const key = `picture ${JSON.stringify(options)} ${exhibit.path}`;
    const kept = await recall<Kept>(key);
    if (kept?.stamp === exhibit.stamp) return kept.picture;
    const picture = await new Promise<Blob | null>((deliver) => {
      this.orders.push({ exhibit, options, signal, deliver });
      if (!this.isDrawing) void this.drawAll();
    });
    if (picture) keep(key, { stamp: exhibit.stamp, picture } satisfies Kept);
    return picture;
  }

  /** One at a time, in the gallery's order. */
  private async drawAll(): Promise<void> {
    const next = (): Order | undefined => this.orders.sort((a, b) => byPath(a.exhibit, b.exhibit)).shift();
    this.isDrawing = true;
    for (let order = next(); order; order = next())
      order.deliver(order.signal.aborted ? null : await this.draw(order.exhibit, order.options));
    this.isDrawing = false;
    // Sandboxed frames share a process, which a browser ends only with the last of them.
    this.sandbox?.destroy();
    this.sandbox = undefined;
  }

  private async draw(exhibit: Exhibit, options: PictureOptions): Promise<Blob | null> {
    const { program } = await (this.compiler ??= new Compiler()).compile(exhibit);
    if (!program) return null;
    const sandbox = (this.sandbox ??= new Sandbox(document.body, 'Pictures', (reply) => {
      if (reply.kind !== 'drawn') return;
      this.onDrawn(reply.picture instanceof Blob ? new Blob([reply.picture], { type: 'image/png' }) : null);
    }));
    sandbox.frame.hidden = true;
    return new Promise((resolve) => {
      this.onDrawn = resolve;
      sandbox.send({ kind: 'draw', model: program.model, options });
    });
  }
}
