// Starts Redis servers of the tests' own, on the loopback address.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeUnless, findProgram } from './programs.ts';
import { until } from './sweep.ts';

const PROGRAMS = ['redis-server', 'redis-cli', 'openssl'];

/** One that was ours a moment ago, and is closed now. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Settings for a server with TLS alone, whose certificate is `certificate.pem`. */
function tlsSettings(folder, port) {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=aorsim-test';
  const files = '-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem';
  execFileSync('openssl', `${request} ${files}`.split(' '), { cwd: folder, stdio: 'ignore' });
  return `--port 0 --tls-port ${port} --tls-cert-file certificate.pem --tls-key-file key.pem --tls-auth-clients no`;
}

async function startRedis(cleanups, { password = '', tls = false, keepsData = false, more = [] } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'aorsim-redis-'));
  const port = await freePort();
  const settings = [
    ...(tls ? tlsSettings(folder, port) : `--port ${port}`).split(' '),
    ...['--bind', '127.0.0.1', '--save', '', '--appendonly', keepsData ? 'yes' : 'no', '--requirepass', password],
    ...more,
  ];
  let child;
  const start = () =>
    new Promise((resolve, reject) => {
      let log = '';
      child = spawn('redis-server', settings, { cwd: folder });
      child.stdout.on('data', (text) => /Ready to accept/.test((log += text)) && resolve(log));
      child.on('exit', () => reject(new Error(`Redis ended after saying: ${log}`)));
    });
  const kill = async () => child.kill('SIGKILL') && once(child, 'exit');
  cleanups.push(() => kill().then(() => rmSync(folder, { recursive: true, force: true })));
  await start();
  const credentials = password ? `:${encodeURIComponent(password)}@` : '';
  return {
    url: `${tls ? 'rediss' : 'redis'}://${credentials}127.0.0.1:${port}`,
    port,
    certificate: join(folder, 'certificate.pem'),
    start,
    kill,
    /** The lines of its answer. Only for a server with no password and no TLS. */
    ask: (...words) =>
      execFileSync('redis-cli', ['-h', '127.0.0.1', '-p', String(port), ...words], { encoding: 'utf8' })
        .split('\n')
        .filter(Boolean),
  };
}

/** Three primaries that share the slots. */
async function startCluster(cleanups) {
  const nodes = [];
  for (const [from, to] of [
    [0, 5460],
    [5461, 10922],
    [10923, 16383],
  ]) {
    const busPort = String(await freePort());
    const node = await startRedis(cleanups, { more: ['--cluster-enabled', 'yes', '--cluster-port', busPort] });
    node.ask('cluster', 'addslotsrange', String(from), String(to));
    for (const other of nodes) other.ask('cluster', 'meet', '127.0.0.1', String(node.port), busPort);
    nodes.push(node);
  }
  await until(() => nodes.every((node) => node.ask('cluster', 'info')[0].includes('cluster_state:ok')));
  return nodes;
}

type Suite = (
  start: (options?) => ReturnType<typeof startRedis>,
  cluster: () => ReturnType<typeof startCluster>,
) => void;

/** A suite whose tests start servers, which end with each test. */
export function describeWithRedis(title: string, suite: Suite) {
  const missing = PROGRAMS.filter((program) => !findProgram([program]));
  describeUnless(missing.length > 0 && `Put ${missing.join(' and ')} on PATH.`, title, () => {
    const cleanups = [];
    afterEach(() => Promise.all(cleanups.splice(0).map((cleanup) => cleanup())));
    suite(
      (options) => startRedis(cleanups, options),
      () => startCluster(cleanups),
    );
  });
}
