import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { resolve } from 'node:path';
import { RELEASE } from '../../src/diagnostics/release.ts';
import { readAddress } from '../../src/experiment/redis/server.ts';
import { errorHandler } from '../../src/experiment/redis/worker.ts';
import { scratchFolder } from '../support/command.ts';
import { describeWithRedis, freePort } from '../support/redis.ts';
import { SLOW, dice, journalIn, lineOf, tablesIn, until, withEnvironment } from '../support/sweep.ts';

jest.setTimeout(240_000);
const folder = scratchFolder();
const QUEUE = `bull:{aorsim-${RELEASE}}`;
const GRID = 'sweep dice.xml --vary p=1:10:1 --seeds 2'.split(' ');
const PASSWORD = 'se/cr#et@word';
const journal = () => journalIn(folder.path('out'));
const sweepOn = ({ url }) => folder.start(...GRID, '--redis', url, '-o', 'out');
const workerOn = ({ url }) => folder.start('worker', '--redis', url, '--jobs', '1');
const outputOf = async (process) => (await process.said(/[^]*/))[0];
const leftIn = (redis) => redis.ask('keys', '*').filter((key) => /:(job|lease|patience):|-\d+-\d+$/.test(key));

let local;
beforeEach(() => folder.write('dice.xml', dice(SLOW)));

/** The tables are those of one machine, and the journal has each run once. */
async function expectWhole(sweep) {
  expect([await sweep.status, await outputOf(sweep)]).toEqual([0, expect.anything()]);
  local ??= folder.run(...GRID, '-o', 'local') && tablesIn(folder.path('local'));
  expect([tablesIn(folder.path('out')), journal().length]).toEqual([local, 20]);
}

describeWithRedis('a sweep on a queue', (startRedis, startCluster) => {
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
    expect(leftIn(redis)).toEqual([]);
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

  test('a run that hangs is named, and dropped when its sweep stops, while other sweeps keep theirs', async () => {
    const redis = await startRedis();
    const text = dice('while (Global.p === 2);');
    folder.write('hangs.xml', text);
    const hanging = (name) =>
      folder.start(...`sweep hangs.xml --vary p=1,2 -o ${name} --redis ${redis.url}`.split(' '));
    const [stopped, killed] = [hanging('stopped'), hanging('killed')];
    const worker = folder.start('worker', '--redis', redis.url, '--jobs', '2');
    await stopped.said(new RegExp(`\\[p=2, seed 1] hangs.xml:${lineOf(text, 'while')}:.*still going.*OnStep`));
    stopped.child.kill('SIGINT');
    expect(await stopped.status).toBe(130);
    await worker.said(/p=2, seed 1] dropped/);
    await until(() => redis.ask('llen', `${QUEUE}:active`)[0] === '1');
    expect(leftIn(redis)).toHaveLength(4);

    killed.child.kill('SIGKILL');
    await killed.status;
    redis.ask('del', ...redis.ask('keys', '*:lease:*'));
    await worker.said(/dropped[^]*dropped/);
    await expectWhole(sweepOn(redis));
  });

  test('keys that Redis evicts are made up for, in a sweep and in its rerun', async () => {
    const redis = await startRedis();
    const waiting = () => redis.ask('llen', `${QUEUE}:wait`)[0] === '20';
    const victim = sweepOn(redis);
    await until(waiting);
    victim.child.kill('SIGKILL');
    await victim.status;
    redis.ask('del', `${QUEUE}:wait`);
    const sweep = sweepOn(redis);
    await until(waiting);
    redis.ask('del', `${QUEUE}:wait`);
    await sweep.said(/noeviction/);
    await until(waiting);
    redis.ask('del', ...redis.ask('keys', '*-[0-3]-1'), ...redis.ask('keys', '*:job:*'), `${QUEUE}:meta`);
    const worker = workerOn(redis);
    await worker.said(/] ok/);
    redis.ask('del', `${QUEUE}:active`, `${QUEUE}:completed`, `${QUEUE}:marker`);
    await expectWhole(sweep);
    expect(await outputOf(worker)).not.toMatch(/refuses/);
  });

  test('a cluster works through any of its nodes, for a user without the dangerous commands', async () => {
    const nodes = await startCluster();
    for (const node of nodes) node.ask(...'acl setuser tame on >word ~*{aorsim-* +@all -@dangerous'.split(' '));
    const [first, ...others] = nodes.map(({ url }) => ({ url: url.replace('//', '//tame:word@') }));
    const [sweep, ...workers] = [sweepOn(first), ...others.map(workerOn)];
    await expectWhole(sweep);
    for (const worker of workers) await worker.said(/takes 1 run/).then(() => worker.child.kill('SIGTERM'));
    expect(await Promise.all(workers.map(({ status }) => status))).toEqual([0, 0]);
    expect(nodes.flatMap((node) => [...node.ask('acl', 'log'), ...leftIn(node)])).toEqual([]);
  });

  test("the cluster's node with the queue is killed, and comes back empty", async () => {
    const nodes = await startCluster();
    const sweep = sweepOn(nodes[0]);
    workerOn(nodes[1]);
    await until(() => journal().length > 0);
    const owner = nodes.find((node) => leftIn(node).length > 0);
    await owner.kill();
    await sweep.said(/has gone away/);
    await owner.start();
    await expectWhole(sweep);
  });

  test('with more runs than the window that a loss leaves, each still counts once', async () => {
    const redis = await startRedis();
    folder.write('dice.xml', dice());
    const sweep = folder.start(...`sweep dice.xml --seeds 1100 -o out --redis ${redis.url}`.split(' '));
    const waiting = (count) => until(() => redis.ask('llen', `${QUEUE}:wait`)[0] === count);
    await waiting('1100');
    redis.ask('flushall');
    await waiting('1000');
    workerOn(redis);
    expect([await sweep.status, journal().length, new Set(journal()).size]).toEqual([0, 1100, 1100]);
  });

  test('a single server works for a user without the dangerous commands', async () => {
    const redis = await startRedis();
    redis.ask(...'acl setuser default -@dangerous +acl'.split(' '));
    workerOn(redis);
    await expectWhole(sweepOn(redis));
    expect(redis.ask('acl', 'log')).toEqual([]);
  });

  test('a replica is refused at once, and ends a worker that is at work', async () => {
    const [primary, redis] = [await startRedis(), await startRedis()];
    const early = workerOn(redis);
    await early.said(/takes 1 run/);
    redis.ask('replicaof', '127.0.0.1', String(primary.port));
    for (const each of [early, workerOn(redis), sweepOn(redis)])
      expect([await each.status, await outputOf(each)]).toEqual([1, expect.stringContaining('read-only replica')]);
    expect(folder.list()).toEqual(['dice.xml']);
  });

  test.each([
    ['may run no scripts', ['acl setuser tame -@scripting'], /permissions/],
    ['loses its password', ['acl setuser tame resetpass >other', 'client kill user tame'], /password is wrong/],
  ])('a worker whose user %s ends', async (_, commands, reason) => {
    const redis = await startRedis();
    redis.ask(...'acl setuser tame on >word ~* +@all'.split(' '));
    const worker = workerOn({ url: redis.url.replace('//', '//tame:word@') });
    await worker.said(/takes 1 run/);
    for (const command of commands) redis.ask(...command.split(' '));
    expect([await worker.status, await outputOf(worker)]).toEqual([1, expect.stringMatching(reason)]);
  });

  test('a worker of another release takes no run', async () => {
    const redis = await startRedis();
    for (const name of ['dist/package.json', 'dist/cli.js', 'dist/command.js', 'dist/libraries', 'dist/sweep'])
      cpSync(name, folder.path(`other/${name}`), { recursive: true });
    symlinkSync(resolve('node_modules'), folder.path('other/node_modules'));
    folder.write('other/dist/command.js', folder.read('other/dist/command.js').replace(`"${RELEASE}"`, '"99.0.0"'));
    const other = spawn(process.execPath, [folder.path('other/dist/cli.js'), 'worker', '--redis', redis.url]);
    try {
      await until(() => redis.ask('keys', '*aorsim-99.0.0*').length > 0);
      await sweepOn(redis).said(/No worker has taken a run/);
      expect([redis.ask('llen', `${QUEUE}:wait`), journal()]).toEqual([['20'], []]);
    } finally {
      other.kill('SIGKILL');
    }
  });

  test('workers check the stored runs of an edited scenario', async () => {
    const redis = await startRedis();
    folder.write('dice.xml', dice());
    folder.run(...GRID.slice(0, -2), '-o', 'out');
    workerOn(redis);
    folder.write('dice.xml', dice('Global.q++'));
    const refused = sweepOn(redis);
    expect([await refused.status, await outputOf(refused)]).toEqual([2, expect.stringContaining('Nothing was added')]);
    folder.write('dice.xml', dice(SLOW));
    await expectWhole(sweepOn(redis));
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

  test('a worker bears with refusals that pause, and ends after a minute of them', () => {
    const server = { kindOf: () => 'refusal', reasonFor: String, unusable: (error) => error };
    const [say, stop, clock] = [jest.fn(), jest.fn(), jest.spyOn(performance, 'now')];
    const handle = errorHandler(server as never, say, stop);
    const refuseFor = (from, seconds) => {
      for (let second = from; second <= from + seconds; second++) {
        clock.mockReturnValue(1000 * second);
        handle(new Error('OOM'));
      }
      return [say.mock.calls.length, stop.mock.calls.length];
    };
    const counts = [refuseFor(0, 50), refuseFor(100, 61)];
    clock.mockRestore();
    expect(counts).toEqual([
      [1, 0],
      [2, 1],
    ]);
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
