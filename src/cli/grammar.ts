// The grammar of the command line.
import { Command, Option } from 'commander';
import { RELEASE } from '../diagnostics/release.ts';
import { shippedScenarios } from '../node/files.ts';
import { writeWhole } from '../node/output.ts';
import { demandPlainFlags, namedFile, names, seconds, setting, shard, variation, wholeNumber } from './arguments.ts';
import type { SweepFlags } from './studies/sweep-runs.ts';
import { runCommand, type RunFlags } from './run.ts';
import { validateCommand } from './validate.ts';
import { buildCommand, type BuildFlags } from './build.ts';
import { renderCommand, type RenderFlags } from './render.ts';
import { sweepCommand } from './studies/sweep.ts';
import { workerCommand, type WorkerFlags } from './studies/worker.ts';
import { serveCommand, type ServeFlags } from './serve.ts';
import { initCommand } from './init.ts';
import { envCommand, type EnvFlags } from './studies/env.ts';
import { fitCommand, type FitFlags } from './studies/fit.ts';
import { typesCommand, type TypesFlags } from './types.ts';

const FILE = 'a scenario, a folder with scenario.xml, or the name of a shipped scenario';

const STEPS = ['--steps <n>', 'the number of steps', wholeNumber(0)] as const;
const SEED = ['--seed <n>', 'the random seed', wholeNumber()] as const;
const SET = [
  '--set <name=value>',
  'the initial value of a global, a parameter or ID.property (repeatable)',
  setting,
] as const;
const ROOT = [
  '--root <folder>',
  "also take tables, scripts and media from this folder, outside the scenario's own",
] as const;
const EDITED = ['--edited', 'resume although the scenario has been changed since the checkpoint'] as const;
const MAX_OBJECTS = ['--max-objects <n>', 'the limit of live objects (default: 5000000)', wholeNumber(1)] as const;
const MAX_EVENTS = ['--max-events <n>', 'the limit of queued events (default: 5000000)', wholeNumber(1)] as const;
const JOBS = ['--jobs <n>', 'runs at a time (default: the number of cores)', wholeNumber(1, 1024)] as const;

const end = (status: number): void => void (process.exitCode = status);

function addRun(program: Command): void {
  program
    .command('run')
    .description('run a scenario as fast as it can, and report')
    .argument('<file>', FILE)
    .option(...STEPS)
    .option(...SEED)
    .option(...SET)
    .option('--json', 'print the summary as JSON, and nothing else')
    .option('--objects', 'add the final objects to --json')
    .option('--events <file>', 'write the event log: .jsonl, .csv, or - for standard output')
    .option('--event-types <a,b>', 'log only these event types', names)
    .option('--stats <file>', 'write the statistics of each step: CSV, or .parquet')
    .option('--trace <file>', "write each body's motion in each step: CSV, or .parquet")
    .option('--table <type=file>', 'write the final objects of a type: CSV, or .parquet (repeatable)', namedFile)
    .option('--field <name=file>', 'write the final cells of a field: CSV, or .parquet (repeatable)', namedFile)
    .option('--every <n>', 'keep every nth step in --stats, --trace and --table', wholeNumber(1))
    .option('--checkpoint <file>', 'save the whole state at the end, on Ctrl-C or SIGTERM, and at the time limit')
    .option('--checkpoint-every <n>', 'also save it at every nth step', wholeNumber(1))
    .option('--resume <file>', 'go on from a checkpoint up to step --steps; with --set or another --seed, branch')
    .option(...EDITED)
    .option('--timeout <seconds>', 'stop a run that goes on longer, and name the rule', seconds)
    .option(...MAX_OBJECTS)
    .option(...MAX_EVENTS)
    .option(...ROOT)
    .action(async (file: string, flags: RunFlags) => end(await runCommand(file, flags)));
}

function addValidate(program: Command): void {
  program
    .command('validate')
    .description('report every problem, without running any code')
    .argument('<file...>', FILE)
    .option('--json', 'print the diagnostics as one JSON array')
    .option(...ROOT)
    .action((files: string[], flags: object) => end(validateCommand(files, flags)));
}

function addBuild(program: Command): void {
  program
    .command('build')
    .description('compile a scenario to one page or one ES module')
    .argument('[file]', FILE)
    .requiredOption('-o, --output <file>', 'OUT.html for a page, OUT.js for a module')
    .option(...SET)
    .option('--no-minify', 'readable code, with a source map back to the XML')
    .option(...ROOT)
    .option('--editor', 'the editor as one page, with the scenarios in the given folder or else the shipped ones')
    .action(async (file: string | undefined, flags: BuildFlags) => end(await buildCommand(file, flags)));
}

function addRender(program: Command): void {
  program
    .command('render')
    .description('draw a scenario as a picture or an animation, without a browser')
    .argument('<file>', FILE)
    .requiredOption('-o, --output <file>', 'OUT.png for the last step, OUT.gif for the run')
    .option('--steps <n>', 'the number of steps; 0 for the initial state', wholeNumber(0))
    .option(...SEED)
    .option(...SET)
    .option('--width <pixels>', 'default: in proportion to the scene', wholeNumber(16, 16_000))
    .option('--height <pixels>', 'default: in proportion to the scene', wholeNumber(16, 16_000))
    .option('--scale <n>', 'multiply the pixels, for print or a dense screen', wholeNumber(1, 4))
    .addOption(new Option('--theme <name>', 'the colours that the scenario leaves open').choices(['light', 'dark']))
    .option('--language <tag>', 'that of the captions (default: en)')
    .option('--no-perception', 'leave out what agents can see')
    .option('--no-fields', 'leave out the heat maps of fields')
    .option('--trails', 'draw the way that each body has come')
    .option('--arrows <kinds>', 'draw arrows: velocity, force, or both with a comma', names)
    .option('--graph <a,b>', 'draw these statistics over time, under the scene (repeatable)', names)
    .option('--labels', 'write the names of the bodies')
    .option('--grid', 'draw numbered lines in the unit of the space')
    .option('--resume <file>', 'start from a checkpoint; with --steps, go on up to that step')
    .option(...EDITED)
    .option('--from <step>', 'the first step of a GIF (default: the first of the run)', wholeNumber(0))
    .option(
      '--every <n>',
      'steps to a frame of a GIF (default: at the pace of the player, in at most 250 frames)',
      wholeNumber(1),
    )
    .option('--fps <n>', 'frames of a GIF in a second', wholeNumber(1, 50))
    .option(...ROOT)
    .action(async (file: string, flags: RenderFlags) => end(await renderCommand(file, flags)));
}

function addSweep(program: Command): void {
  program
    .command('sweep')
    .description('run a scenario over parameters and seeds, and write tables and a report')
    .argument('<file>', FILE)
    .requiredOption('-o, --output <folder>', 'where the results go; with the same folder, only what is missing is done')
    .option(
      '--vary <name=values>',
      'FROM:TO:STEP or A,B,C; with --sample or --sobol also FROM:TO (repeatable)',
      variation,
    )
    .option('--sample <n>', 'a Latin hypercube of n parameter sets, in place of all combinations', wholeNumber(1))
    .option('--sobol <n>', "rank the names by Sobol's indices, from n base points", wholeNumber(2))
    .option('--series <n>', 'also keep the statistics of every nth step', wholeNumber(1))
    .option('--table <type>', "also keep each run's final objects of a type (repeatable)", names)
    .option('--seeds <n>', 'run each parameter set with seeds 1 to n (default: 1)', wholeNumber(1))
    .option(...STEPS)
    .option(...SET)
    .option('--timeout <seconds>', 'stop each run that takes longer', seconds)
    .option('--retry', 'do again the runs that failed or timed out')
    .option(...JOBS)
    .option('--shard <i/n>', 'do only the ith of n parts, and write no tables', shard)
    .option('--redis <url>', 'have the runs done by "aorsim worker", through this Redis server')
    .option(...MAX_OBJECTS)
    .option(...MAX_EVENTS)
    .option(...ROOT)
    .action(async (file: string, flags: SweepFlags) => end(await sweepCommand(file, flags)));
}

function addFit(program: Command): void {
  program
    .command('fit')
    .description('find the values with which a scenario matches observed data')
    .argument('<file>', FILE)
    .requiredOption('-o, --output <folder>', 'where the results go; with the same folder, only what is missing is done')
    .requiredOption('--vary <name=range>', 'FROM:TO, within which the value lies (repeatable)', variation)
    .requiredOption('--to <file>', 'a table with step or time, and a column for each statistic to match')
    .option('--runs <n>', 'the budget (default: 2000)', wholeNumber(1, 100_000))
    .option('--seeds <n>', 'average n runs for each parameter set, within the budget (default: 1)', wholeNumber(1))
    .option(...STEPS)
    .option(...SET)
    .option('--timeout <seconds>', 'stop each run that takes longer', seconds)
    .option(...JOBS)
    .option('--redis <url>', 'have the runs done by "aorsim worker", through this Redis server')
    .option(...MAX_OBJECTS)
    .option(...MAX_EVENTS)
    .option(...ROOT)
    .action(async (file: string, flags: FitFlags) => end(await fitCommand(file, flags)));
}

function addEnv(program: Command): void {
  program
    .command('env')
    .description('let another program, such as the Python package, drive the learners through a pipe')
    .argument('<file>', FILE)
    .option('--copies <n>', 'how many environments step together (default: 1)', wholeNumber(1, 65_536))
    .option(...STEPS)
    .option(...SET)
    .option('--quiet', 'leave out the warnings of the compiler, as when another process prints them')
    .option('--parent <pid>', 'end as soon as this process has ended', wholeNumber(1))
    .option(...ROOT)
    .action(async (file: string, flags: EnvFlags) => end(await envCommand(file, flags)));
}

function addWorker(program: Command): void {
  program
    .command('worker')
    .description('do the runs of sweeps from a shared queue; whoever can write to it can run code here')
    .requiredOption('--redis <url>', 'redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS')
    .option(...JOBS)
    .action(async (flags: WorkerFlags) => end(await workerCommand(flags)));
}

function addServe(program: Command): void {
  program
    .command('serve')
    .description('play a scenario in the browser, reloading when it is saved; or open the gallery and editor')
    .argument('[file]', `${FILE}; for the editor, a folder of scenarios or nothing`)
    .option(
      '--port <n>',
      'on the loopback address; 0 for any (default: 4700, or any if that is taken)',
      wholeNumber(0, 65_535),
    )
    .option(...ROOT)
    .action(async (file: string | undefined, flags: ServeFlags) => end(await serveCommand(file, flags)));
}

function addInit(program: Command): void {
  program
    .command('init')
    .description('start a scenario, with the schema wired in for editors')
    .argument('[folder]', 'where to put it', '.')
    .option('--from <name>', 'the shipped scenario to start from', 'projectile')
    .action((folder: string, flags: { from: string }) => end(initCommand(folder, flags)));
}

function addTypes(program: Command): void {
  program
    .command('types')
    .description("write declarations of a scenario's types, globals and API, for editing its scripts")
    .argument('<file>', FILE)
    .option('-o, --output <file>', 'default: aorsim.d.ts beside the scenario; - for standard output')
    .option(...ROOT)
    .action((file: string, flags: TypesFlags) => end(typesCommand(file, flags)));
}

function firstSteps(): string {
  const shipped = shippedScenarios().join(', ');
  return `
To begin:
  aorsim serve                  the gallery, and an editor in the browser
  aorsim run galton             a shipped scenario, or a file of your own

Shipped scenarios:
${shipped.replace(/(.{1,76})( |$)/g, '  $1\n').trimEnd()}`;
}

export function commandLine(): Command {
  const program = new Command('aorsim')
    .description('Agent-based simulation with real bodies and real eyes, from one AORSL file.')
    .version(RELEASE)
    .option('--debug', 'show stack traces')
    .configureOutput({
      writeOut: (text) => writeWhole('-', text),
      // A misspelt flag is repeated, and may hold the password of a Redis server.
      outputError: (text, write) => write(text.replace(/:\/\/.*@/g, '://***@')),
    })
    .hook('preSubcommand', () => demandPlainFlags(process.argv))
    .addHelpText('after', firstSteps)
    .exitOverride();
  for (const add of [
    addRun,
    addValidate,
    addBuild,
    addRender,
    addSweep,
    addFit,
    addWorker,
    addEnv,
    addServe,
    addInit,
    addTypes,
  ])
    add(program);
  // After the commands, which would inherit it.
  return program.showHelpAfterError('A command comes first, as in "aorsim run FILE". "aorsim --help" lists them.');
}
