// The user's Redis server: its URL, the optional libraries, and connections. No message made here holds the password.
import { isIP } from 'node:net';
import type * as BullMq from 'bullmq';
import type * as IoRedis from 'ioredis';
import type { Cluster, Redis, RedisOptions } from 'ioredis';
import { SettingError } from '../../aor/common/fault.ts';
import { RELEASE } from '../../diagnostics/release.ts';
import { SweepError } from '../job.ts';

const PATIENCE_MS = 5000;
const RECONNECT_MS = 500;
const URL_FORM =
  '--redis needs a URL like redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS. ' +
  'In a password, write / ? # % as %2F %3F %23 %25.';

const REASONS: readonly [RegExp, string][] = [
  [/ECONNREFUSED/, 'nothing listens there'],
  [/ENOTFOUND|EAI_AGAIN/, 'there is no such host'],
  [/WRONGPASS|invalid password/, 'the user or the password is wrong'],
  [/NOAUTH/, 'it needs a password'],
  [/READONLY/, 'it is a read-only replica. Give the URL of its primary'],
  [/ECONNRESET|EPIPE|Connection is closed/, 'it closed the connection. A server with TLS needs rediss://'],
  [/ETIMEDOUT/, `it did not answer within ${PATIENCE_MS / 1000} seconds`],
  [/SELF_SIGNED|UNABLE_TO_(VERIFY|GET)/, 'its certificate is not trusted. NODE_EXTRA_CA_CERTS can name a file that is'],
];

/** Errors that say that the server, or the cluster's node, is away or not ready yet. */
const OUTAGE = /LOADING|CLUSTERDOWN|TRYAGAIN|Cluster redirections|slots cache|ECONN|EPIPE|ETIMEDOUT|is closed/;
/** Refusals that no waiting cures. */
const FINAL = /READONLY|NOPERM|NOAUTH|WRONGPASS|WRONGTYPE|can't (run|access)|unknown command/;

export interface Address {
  /** The URL without user and password. */
  readonly shown: string;
  readonly options: Pick<RedisOptions, 'host' | 'port' | 'db' | 'username' | 'password' | 'tls'>;
}

/** Throws a `SettingError` that repeats no part of the text. */
export function readAddress(text: string): Address {
  try {
    const url = new URL(text);
    const isSound = /^rediss?:$/.test(url.protocol) && url.hostname !== '' && /^(\/\d*)?$/.test(url.pathname);
    if (!isSound || url.search !== '' || url.hash !== '') throw new Error();
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const options = {
      host,
      port: Number(url.port || 6379),
      db: Number(url.pathname.slice(1)),
      username: decodeURIComponent(url.username) || undefined,
      password: decodeURIComponent(url.password) || process.env.AORSIM_REDIS_PASSWORD || undefined,
      tls: url.protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined,
    };
    return { shown: `${url.protocol}//${url.host}${url.pathname}`, options };
  } catch {
    throw new SettingError(URL_FORM);
  }
}

async function loadLibraries(): Promise<[typeof BullMq, typeof IoRedis]> {
  try {
    return await Promise.all([import('bullmq'), import('ioredis')]);
  } catch (error) {
    if (!/MODULE_NOT_FOUND/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    const hint = 'Install them beside aorsim: npm install bullmq@6 ioredis@6';
    throw new SweepError(`--redis needs the optional packages bullmq and ioredis, which are missing. ${hint}`);
  }
}

/** Settles as `work` does, or with nothing after `ms`. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), ms)));
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** Neither library may ask for INFO, which a user without the `@dangerous` commands is refused. */
const CLIENT_OPTIONS = {
  protocol: 2,
  lazyConnect: true,
  enableReadyCheck: false,
  connectTimeout: PATIENCE_MS,
  disconnectTimeout: 100,
  keepAlive: PATIENCE_MS,
  maxRetriesPerRequest: null,
} as const;

function clusterClient(ioredis: typeof IoRedis, { host, port, ...credentials }: Address['options']): Cluster {
  return new ioredis.Cluster([{ host, port }], {
    redisOptions: { ...credentials, ...CLIENT_OPTIONS },
    lazyConnect: true,
    clusterRetryStrategy: () => RECONNECT_MS,
    slotsRefreshTimeout: PATIENCE_MS,
    // The name stays, since a certificate is made out to it.
    dnsLookup: (name, found) => found(null, name),
  });
}

export class Server {
  readonly bullmq: typeof BullMq;
  readonly shown: string;
  /** Once it has been reached, it is waited for whenever it goes away. */
  client: Redis | Cluster;
  /** Each release has its own, since only one release gives the same bits. The braces keep it on one node of a cluster. */
  readonly queueName = `{aorsim-${RELEASE}}`;
  private readonly password: string | undefined;
  private readonly say: (text: string) => void;
  private isAway = false;

  /** Throws a `SweepError` within seconds if the server cannot be used. */
  static async reach(address: Address, say: (text: string) => void): Promise<Server> {
    const [bullmq, ioredis] = await loadLibraries();
    const client = new ioredis.Redis({ ...address.options, ...CLIENT_OPTIONS, retryStrategy: () => RECONNECT_MS });
    const server = new Server(address, bullmq, client, say);
    try {
      const opened = server.open(() => clusterClient(ioredis, address.options)).then(() => true);
      if (!(await within(PATIENCE_MS, opened))) throw new Error('ETIMEDOUT');
    } catch (error) {
      server.close();
      throw server.unusable(error);
    }
    server.client.on('reconnecting', () => server.noteAway()).on('ready', () => server.noteBack());
    return server;
  }

  private constructor({ shown, options }: Address, bullmq: typeof BullMq, client: Redis, say: (text: string) => void) {
    this.bullmq = bullmq;
    this.shown = shown;
    this.password = options.password;
    this.client = client;
    this.say = say;
  }

  /** For BullMQ's queues and workers. */
  get queueOptions(): { connection: Redis | Cluster; skipVersionCheck: boolean } {
    return { connection: this.client, skipVersionCheck: true };
  }

  /**
   * What Redis holds of a sweep beside its entries: the `job` for the workers to fetch, a `lease` that lapses unless the
   * sweep is alive, and the `patience`, in seconds, that workers have with a run once it has lapsed.
   */
  keysOf(sweep: string): Record<'job' | 'lease' | 'patience', string> {
    const keyOf = (kind: string): string => `${this.queueName}:${kind}:${sweep}`;
    return { job: keyOf('job'), lease: keyOf('lease'), patience: keyOf('patience') };
  }

  /** The libraries' errors carry the command that failed, password and all, so none is ever passed on. */
  reasonFor(error: unknown): string {
    const { code = '', message = String(error) } = error as NodeJS.ErrnoException;
    const known = REASONS.find(([pattern]) => pattern.test(`${code} ${message}`));
    return known?.[1] ?? (this.password ? message.replaceAll(this.password, '***') : message).trim().replace(/\.$/, '');
  }

  unusable(error: unknown): SweepError {
    return new SweepError(`Redis at ${this.shown} cannot be used: ${this.reasonFor(error)}.`);
  }

  /** An `outage` is waited for, and a `refusal`, such as for lack of memory, may pass. */
  kindOf(error: unknown): 'final' | 'outage' | 'refusal' {
    if (FINAL.test(String(error))) return 'final';
    return this.client.status !== 'ready' || OUTAGE.test(String(error)) ? 'outage' : 'refusal';
  }

  noteAway(): void {
    if (!this.isAway) this.say(`Redis at ${this.shown} has gone away. Waiting for it to come back.`);
    this.isAway = true;
  }

  noteBack(): void {
    if (this.isAway) this.say('Redis is back.');
    this.isAway = false;
  }

  close(): void {
    this.client.disconnect();
  }

  private async open(toCluster: () => Cluster): Promise<void> {
    await this.connect();
    // A server that is no node of a cluster refuses this.
    const cluster = await this.client.cluster('INFO').catch(() => undefined);
    if (cluster?.includes('cluster_state:fail')) throw new Error('its cluster is down');
    if (cluster && this.client.status === 'ready') {
      this.close();
      this.client = toCluster();
      await this.connect();
    }
    // A write that changes nothing, which a replica refuses.
    await this.client.del(`${this.queueName}:none`);
  }

  private async connect(): Promise<void> {
    const { client } = this;
    const refused = new Promise<never>((_, reject) => client.on('error', reject));
    await Promise.race([refused, client.connect().then(() => client.ping())]);
  }
}
