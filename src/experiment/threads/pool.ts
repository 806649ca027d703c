// Worker threads that outlive whatever a run does to them.
import type { Job, Order, Outcome } from '../job.ts';
import { HostProcess } from './host-process.ts';

type Deliver = (outcome: Outcome) => void;

export class Pool {
  private readonly threads: number;
  private shared: HostProcess | undefined;
  private readonly solitary = new Set<HostProcess>();
  private isClosed = false;

  constructor(threads: number) {
    this.threads = threads;
  }

  /**
   * Does the first orders, at least one, and returns how many; after `close` or `signal` it may be none. The caller
   * keeps no more batches going than there are threads. `deliver` must not throw.
   */
  async run(job: Job, orders: readonly Order[], deliver: Deliver, signal?: AbortSignal): Promise<number> {
    if (this.isClosed || signal?.aborted) return 0;
    if (!this.shared?.isAlive) this.shared = new HostProcess(this.threads);
    const { done, death } = await this.shared.run(job, orders, deliver, signal);
    return death === undefined ? done : done + (await this.isolate(job, orders.slice(done), deliver, signal));
  }

  close(): void {
    this.isClosed = true;
    for (const host of [this.shared, ...this.solitary]) host?.close();
  }

  /** A run that died may only have shared its process with the culprit. Alone, it either ends or shows where it dies. */
  private async isolate(job: Job, orders: readonly Order[], deliver: Deliver, signal?: AbortSignal): Promise<number> {
    if (this.isClosed || signal?.aborted) return 0;
    const host = new HostProcess('traced');
    this.solitary.add(host);
    try {
      for (const [index, order] of orders.entries()) {
        const { done, death } = await host.run(job, [order], deliver, signal);
        if (this.isClosed || signal?.aborted) return index + done;
        if (death === undefined && host.isAlive) continue;
        const fault = host.faultOf(job, death ?? '');
        if (done === 0) deliver({ point: order.point, seed: order.seed, result: { status: 'failed', fault } });
        return index + 1;
      }
      return orders.length;
    } finally {
      host.close();
      this.solitary.delete(host);
    }
  }
}
