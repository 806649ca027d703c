// The user's Redis server: its URL, the optional libraries, and connections. No message made here holds the password.
import { isIP } from 'node:net';
import type * as BullMq from 'bullmq';
import type { Redis, RedisOptions } from 'ioredis';
import { SettingError } from '../../aor/settings.ts';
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
  [/ECONNRESET|EPIPE|Connection is closed/, 'it closed the connection. A server with TLS needs rediss://'],
  [/ETIMEDOUT/, `it did not answer within ${PATIENCE_MS / 1000} seconds`],
  [/SELF_SIGNED|UNABLE_TO_(VERIFY|GET)/, 'its certificate is not trusted. NODE_EXTRA_CA_CERTS can name a file that is'],
];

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

async function loadLibraries(): Promise<[typeof BullMq, typeof Redis]> {
  try {
    const [bullmq, ioredis] = await Promise.all([import('bullmq'), import('ioredis')]);
    return [bullmq, ioredis.Redis];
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

export class Server {
  readonly bullmq: typeof BullMq;
  readonly shown: string;
  /** Once it has been reached, it is waited for whenever it goes away. */
  readonly client: Redis;
  /** Each release has its own, since only one release gives the same bits. */
  readonly queueName = `aorsim-${RELEASE}`;
  private readonly password: string | undefined;

  /** Throws a `SweepError` within seconds if the server cannot be used. */
  static async reach(address: Address, say: (text: string) => void): Promise<Server> {
    const server = new Server(address, ...(await loadLibraries()));
    await server.connect();
    server.reportOutages(say);
    return server;
  }

  private constructor({ shown, options }: Address, bullmq: typeof BullMq, Client: typeof Redis) {
    this.bullmq = bullmq;
    this.shown = shown;
    this.password = options.password;
    this.client = new Client({
      ...options,
      protocol: 2,
      lazyConnect: true,
      connectTimeout: PATIENCE_MS,
      disconnectTimeout: 100,
      keepAlive: PATIENCE_MS,
      maxRetriesPerRequest: null,
      retryStrategy: () => RECONNECT_MS,
    });
  }

  /** Where the job of a sweep is kept, for the workers to fetch. */
  keyOf(sweep: string): string {
    return `${this.queueName}:job:${sweep}`;
  }

  /** The libraries' errors carry the command that failed, password and all, so none is ever passed on. */
  reasonFor(error: unknown): string {
    const { code = '', message = String(error) } = error as NodeJS.ErrnoException;
    const known = REASONS.find(([pattern]) => pattern.test(`${code} ${message}`));
    return known?.[1] ?? (this.password ? message.replaceAll(this.password, '***') : message).trim().replace(/\.$/, '');
  }

  close(): void {
    this.client.disconnect();
  }

  private async connect(): Promise<void> {
    const { client } = this;
    const refused = new Promise<never>((_, reject) => client.on('error', reject));
    try {
      const answer = await within(PATIENCE_MS, Promise.race([refused, client.connect().then(() => client.ping())]));
      if (answer === undefined) throw new Error('ETIMEDOUT');
    } catch (error) {
      client.disconnect();
      throw new SweepError(`Redis at ${this.shown} cannot be used: ${this.reasonFor(error)}.`);
    }
  }

  private reportOutages(say: (text: string) => void): void {
    let isAway = false;
    this.client.on('reconnecting', () => {
      if (!isAway) say(`Redis at ${this.shown} has gone away. Waiting for it to come back.`);
      isAway = true;
    });
    this.client.on('ready', () => {
      if (isAway) say('Redis is back.');
      isAway = false;
    });
  }
}
