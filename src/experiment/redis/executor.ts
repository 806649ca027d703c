// Has a sweep's runs done by workers: polls the queue, and bears with a Redis that is away.
import { setTimeout as sleep } from 'node:timers/promises';
import { RELEASE } from '../../diagnostics/release.ts';
import { SweepError, type Executor, type Listener, type Order } from '../job.ts';
import { sha256 } from '../parcel.ts';
import { Dispatcher } from './dispatcher.ts';
import { within, type Server } from './server.ts';

const POLL_MS = 100;
const LEASE_MS = 1000;
const RESTOCK_MS = 3000;
const FAREWELL_MS = 3000;
/** Of requests by Redis, with no sound round between. */
const MOST_REFUSALS = 10;
const LOST = 'Redis has lost runs, which are queued again. If it evicts keys, set its maxmemory-policy to noeviction.';

class Poller {
  private readonly server: Server;
  private readonly dispatcher: Dispatcher;
  private readonly listener: Listener;
  private readonly say: (text: string) => void;
  private leaseAt = 0;
  private restockAt = 0;
  private restocks = 0;
  private refusals = 0;
  private hasOutcomes = false;
  private hasLost = false;
  private isClosed = false;

  constructor(server: Server, dispatcher: Dispatcher, listener: Listener, say: (text: string) => void) {
    this.server = server;
    this.dispatcher = dispatcher;
    this.listener = listener;
    this.say = say;
  }

  /** After `signal` it collects once more, so that no finished run is lost. */
  async poll(orders: Iterator<Order, void>, signal: AbortSignal): Promise<void> {
    const { dispatcher } = this;
    for (let fresh = dispatcher.take(orders); !dispatcher.isDone && !this.isClosed; fresh = dispatcher.take(orders)) {
      const isLast = signal.aborted;
      const isSupplied = isLast || (await this.ask(() => this.supply(fresh)));
      const isCollected = await this.collect();
      if (isLast) return;
      if (isSupplied && isCollected) {
        this.refusals = 0;
        this.server.noteBack();
      }
      await sleep(POLL_MS);
    }
  }

  /** From now on the listener hears nothing. */
  close(): void {
    this.isClosed = true;
  }

  private async supply(fresh: readonly string[]): Promise<true> {
    const { dispatcher } = this;
    if (performance.now() >= this.leaseAt) {
      await dispatcher.renewLease();
      const running = await dispatcher.running();
      if (!this.isClosed) this.listener.running?.(running);
      this.leaseAt = performance.now() + LEASE_MS;
    }
    await (performance.now() >= this.restockAt ? this.restock() : dispatcher.post(fresh));
    return true;
  }

  private async restock(): Promise<void> {
    if ((await this.dispatcher.restock()) && !this.hasLost) {
      this.say(LOST);
      this.hasLost = true;
    }
    if (++this.restocks === 2 && !this.hasOutcomes && (await this.dispatcher.isUnattended()))
      this.say(`No worker has taken a run yet. Start "aorsim worker --redis URL", of release ${RELEASE}.`);
    this.restockAt = performance.now() + RESTOCK_MS;
  }

  /** Returns whether Redis answered. */
  private async collect(): Promise<boolean> {
    const finished = await this.ask(() => this.dispatcher.finished());
    if (!finished || this.isClosed) return false;
    if (finished.outcomes.length > 0) this.listener.finished(finished.outcomes);
    this.hasOutcomes ||= finished.outcomes.length > 0;
    return (await this.ask(() => this.dispatcher.remove(finished.ids))) !== null;
  }

  /** Null if Redis refused, and that may pass. */
  private async ask<T>(request: () => Promise<T>): Promise<T | null> {
    try {
      return await request();
    } catch (error) {
      if (error instanceof SweepError || this.isClosed) throw error;
      const kind = this.server.kindOf(error);
      if (kind === 'outage') this.server.noteAway();
      else if (kind === 'final' || ++this.refusals >= MOST_REFUSALS) throw this.server.unusable(error);
      this.leaseAt = this.restockAt = 0;
      return sleep(5 * POLL_MS, null);
    }
  }
}

/** `owner` is the same whenever the same command is given again, so that it finds its entries. */
export function onQueue(server: Server, owner: string, say: (text: string) => void): Executor {
  return async (job, orders, listener, signal) => {
    if (signal.aborted) return;
    const dispatcher = new Dispatcher(server, job, sha256([job.key, owner]).slice(0, 24));
    const poller = new Poller(server, dispatcher, listener, say);
    const polling = poller.poll(orders, signal);
    // While Redis is away a request waits, which Ctrl-C must not.
    const aborted = new Promise((resolve) => signal.addEventListener('abort', resolve));
    try {
      await Promise.race([polling, aborted]);
      await within(FAREWELL_MS / 2, polling);
    } finally {
      poller.close();
      await within(FAREWELL_MS, dispatcher.withdraw()).catch(() => {});
    }
  };
}
