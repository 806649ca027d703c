import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { readAddress } from '../../src/experiment/redis/server.ts';
import { scratchFolder } from '../support/command.ts';
import { describeWithRedis, freePort } from '../support/redis.ts';
import { SLOW, dice, journalIn, tablesIn, until, withEnvironment } from '../support/sweep.ts';

jest.setTimeout(240_000);
const folder = scratchFolder();
const QUEUE = `bull:aorsim-${JSON.parse(readFileSync('package.json', 'utf8')).version}`;
const GRID = 'sweep dice.xml --vary p=1:10:1 --seeds 2'.split(' ');
const PASSWORD = 'se/cr#et@word';
const journal = () => journalIn(folder.path('out'));
const sweepOn = ({ url }) => folder.start(...GRID, '--redis', url, '-o', 'out');
const workerOn = ({ url }) => folder.start('worker', '--redis', url, '--jobs', '1');
const outputOf = async (process) => (await process.said(/[^]*/))[0];

let local;
beforeEach(() => folder.write('dice.xml', dice(SLOW)));

/** The tables are those of one machine, and the journal has each run once. */
async function expectWhole(sweep) {
  expect([await sweep.status, await outputOf(sweep)]).toEqual([0, expect.anything()]);
  local ??= folder.run(...GRID, '-o', 'local') && tablesIn(folder.path('local'));
  expect([tablesIn(folder.path('out')), journal().length]).toEqual([local, 20]);
}

describeWithRedis('a sweep on a queue', (startRedis) => {
  test('workers need nothing but the URL, faults come back with their line, and nothing is left in Redis', async () => {
    const redis = await startRedis();
    const text = dice('if (Global.p === 2) Sim.get(9).x = 1; Sim.log("rolled")');
    const [rule] = /<EnvironmentRule [^]*<\/EnvironmentRule>/.exec(text);
    const include = '<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="parts/rule.xml"/>';
    folder.write('dice.xml', text.replace(rule, include));
    folder.write('parts/rule.xml', rule);
    folder.run(...GRID, '-o', 'local');
    const sweep = sweepOn(redis);
    await sweep.said(/No worker has taken a run/);
    for (const name of ['dice.xml', 'parts']) rmSync(folder.path(name), { recursive: true });
    const workers = [workerOn(redis), workerOn(redis)];

    expect(await sweep.status).toBe(1);
    expect(await outputOf(sweep)).toMatch(/\[p=2, seed 1] parts.rule.xml:2:.*OnStep/);
    expect(await outputOf(sweep)).toContain('[p=3, seed 2] rolled');
    expect(tablesIn(folder.path('out'))).toEqual(tablesIn(folder.path('local')));
    expect(redis.ask('keys', '*').filter((key) => /:job:|-\d+-\d+$/.test(key))).toEqual([]);
    for (const worker of workers) await worker.said(/takes 1 run/).then(() => worker.child.kill('SIGTERM'));
    expect(await Promise.all(workers.map(({ status }) => status))).toEqual([0, 0]);
  });

  test('the run of a killed worker is done by another', async () => {
    const redis = await startRedis();
    const [sweep, victim] = [sweepOn(redis), workerOn(redis)];
    await victim.said(/] ok/);
    victim.child.kill('SIGKILL');
    await victim.status;
    expect(redis.ask('llen', `${QUEUE}:active`)).toEqual(['1']);
    workerOn(redis);
    await expectWhole(sweep);
  });

  test('a worker that is stopped hands its run back, and a sweep that is stopped takes its runs back', async () => {
    const redis = await startRedis();
    folder.write('dice.xml', dice('while (true);'));
    const [sweep, worker] = [sweepOn(redis), workerOn(redis)];
    const lengths = () => ['active', 'wait'].flatMap((list) => redis.ask('llen', `${QUEUE}:${list}`)).join();
    await until(() => lengths() === '1,19');
    worker.child.kill('SIGINT');
    expect([await worker.status, lengths()]).toEqual([0, '0,20']);
    sweep.child.kill('SIGINT');
    expect([await sweep.status, lengths()]).toEqual([130, '0,0']);
  });

  test('a killed sweep collects what was done without it, and no run is done twice', async () => {
    const redis = await startRedis();
    const [victim, worker] = [sweepOn(redis), workerOn(redis)];
    await until(() => journal().length > 0);
    victim.child.kill('SIGKILL');
    await worker.said(/p=10, seed 2] ok/);
    expect(journal().length).toBeLessThan(20);
    await expectWhole(sweepOn(redis));
    expect((await outputOf(worker)).match(/] ok/g)).toHaveLength(20);
  });

  test.each([
    ['with its data', true],
    ['empty', false],
  ])('Redis is killed, and comes back %s', async (_, keepsData) => {
    const redis = await startRedis({ keepsData });
    const sweep = sweepOn(redis);
    workerOn(redis);
    await until(() => journal().length > 0);
    await redis.kill();
    await sweep.said(/has gone away/);
    await redis.start();
    await expectWhole(sweep);
  });

  test('while Redis is away, both can still be stopped', async () => {
    const redis = await startRedis();
    const both = [sweepOn(redis), workerOn(redis)];
    await until(() => journal().length > 0);
    await redis.kill();
    for (const each of both) await each.said(/has gone away/).then(() => each.child.kill('SIGINT'));
    expect(await Promise.all(both.map(({ status }) => status))).toEqual([130, 0]);
  });

  test('a Redis that keeps refusing is an error, with its reason', async () => {
    const redis = await startRedis();
    redis.ask('config', 'set', 'maxmemory', '1');
    const sweep = sweepOn(redis);
    expect([await sweep.status, await outputOf(sweep)]).toEqual([1, expect.stringContaining('maxmemory')]);
  });

  test('a password and TLS work, and the password is never shown', async () => {
    const redis = await startRedis({ password: PASSWORD, tls: true });
    const bare = redis.url.replace(/:[^/]*@/, '');
    const trusting = (work, more = {}) => withEnvironment({ NODE_EXTRA_CA_CERTS: redis.certificate, ...more }, work);
    const attempt = (url) => folder.start('worker', '--debug', '--redis', url);
    const refusals = [
      [attempt(redis.url), /certificate is not trusted/],
      [attempt(redis.url.replace('rediss', 'redis')), /needs rediss:/],
      [trusting(() => attempt(bare)), /needs a password/],
      [trusting(() => attempt(redis.url.replace('word@', 'word2@'))), /password is wrong/],
      [trusting(() => attempt(`${redis.url}/99`)), /out of range/],
    ];
    for (const [process, reason] of refusals)
      expect([await process.status, await outputOf(process)]).toEqual([1, expect.stringMatching(reason)]);

    const sweep = trusting(() => sweepOn({ url: `${redis.url}/2` }));
    const worker = trusting(() => workerOn({ url: `${bare}/2` }), { AORSIM_REDIS_PASSWORD: PASSWORD });
    await expectWhole(sweep);
    const said = await Promise.all([sweep, worker, ...refusals.map(([process]) => process)].map(outputOf));
    const stored = [folder.read('out/report.html'), folder.read('out/sweep.json')];
    expect([...said, ...stored].join()).not.toMatch(/et(@|%40)word/);
  });
});

describe('with no Redis', () => {
  test('a closed port and a silent server are errors, and nothing is written', async () => {
    const silent = createServer((socket) => socket.resume().on('error', () => {})).listen(0, '127.0.0.1');
    await once(silent, 'listening');
    const [closed, mute] = [await freePort(), silent.address().port].map((port) =>
      sweepOn({ url: `redis://:hunter2@127.0.0.1:${port}` }),
    );
    const statuses = [await closed.status, await mute.status];
    silent.close();
    expect(statuses).toEqual([1, 1]);
    expect(await outputOf(closed)).toMatch(/Redis at redis:\/\/127.0.0.1:\d+ cannot be used: nothing listens/);
    expect(await outputOf(mute)).toContain('did not answer');
    expect(folder.list()).toEqual(['dice.xml']);
  });

  // These only read the text, and connect to nothing.
  test.each(['', 'redis://', 'redis:///0', 'host:6379', 'http://:hunter2@host', 'redis://me:12/hunter2@host'])(
    '%j is no address, and none is assumed',
    (text) => {
      expect(() => readAddress(text)).toThrow(/^--redis needs a URL(?![^]*hunter2)/);
    },
  );

  test('a misspelt flag does not show the password', () => {
    const { status, stderr } = folder.run(...GRID, '-o', 'out', '--reddis=redis://:hunter2@host');
    expect([status, stderr]).toEqual([2, expect.stringContaining('--reddis=redis://***@host')]);
  });

  test('missing libraries are named, with the way to get them', async () => {
    for (const name of ['dist', 'package.json']) cpSync(name, folder.path(`bare/${name}`), { recursive: true });
    const command = [folder.path('bare/dist/cli.js'), 'worker', '--redis', `redis://127.0.0.1:${await freePort()}`];
    expect(spawnSync(process.execPath, command, { encoding: 'utf8' })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('npm install bullmq'),
    });
  });
});
