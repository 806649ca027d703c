// The grammar of the command line. A command's code is loaded when it is chosen.
import { Command, Option } from 'commander';
import { RELEASE } from '../diagnostics/release.ts';
import { shippedScenarios } from '../node/files.ts';
import { writeWhole } from '../node/output.ts';
import { demandPlainFlags, names, seconds, setting, shard, variation, wholeNumber } from './arguments.ts';
import type { BuildFlags } from './build.ts';
import type { RenderFlags } from './render.ts';
import type { RunFlags } from './run.ts';
import type { SweepFlags } from './sweep.ts';
import type { WorkerFlags } from './worker.ts';

const FILE = 'a scenario, a folder with scenario.xml, or the name of a shipped scenario';

const STEPS = ['--steps <n>', 'the number of steps', wholeNumber(0)] as const;
const SEED = ['--seed <n>', 'the random seed', wholeNumber()] as const;
const SET = [
  '--set <name=value>',
  'the initial value of a global, a parameter or ID.property (repeatable)',
  setting,
] as const;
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
    .option('--stats <file>', 'write the statistics of each step as CSV')
    .option('--trace <file>', "write each body's motion in each step as CSV")
    .option('--every <n>', 'keep every nth step in --stats and --trace', wholeNumber(1))
    .option('--checkpoint <file>', 'save the whole state at the end, on Ctrl-C or SIGTERM, and at the time limit')
    .option('--checkpoint-every <n>', 'also save it at every nth step', wholeNumber(1))
    .option('--resume <file>', 'go on from a checkpoint up to step --steps; with --set or another --seed, branch')
    .option('--timeout <seconds>', 'stop a run that goes on longer, and name the rule', seconds)
    .option(...MAX_OBJECTS)
    .option(...MAX_EVENTS)
    .action(async (file: string, flags: RunFlags) => end(await (await import('./run.ts')).runCommand(file, flags)));
}

function addValidate(program: Command): void {
  program
    .command('validate')
    .description('report every problem, without running any code')
    .argument('<file...>', FILE)
    .option('--json', 'print the diagnostics as one JSON array')
    .action(async (files: string[], flags: object) =>
      end((await import('./validate.ts')).validateCommand(files, flags)),
    );
}

function addBuild(program: Command): void {
  program
    .command('build')
    .description('compile a scenario to one page or one ES module')
    .argument('[file]', FILE)
    .requiredOption('-o, --output <file>', 'OUT.html for a page, OUT.js for a module')
    .option('--no-minify', 'readable code, with a source map back to the XML')
    .option('--editor', 'the editor as one page, with the scenarios in the given folder or else the shipped ones')
    .action(async (file: string | undefined, flags: BuildFlags) =>
      end(await (await import('./build.ts')).buildCommand(file, flags)),
    );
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
    .option('--from <step>', 'the first step of a GIF (default: 0)', wholeNumber(0))
    .option(
      '--every <n>',
      'steps to a frame of a GIF (default: at the pace of the player, in at most 250 frames)',
      wholeNumber(1),
    )
    .option('--fps <n>', 'frames of a GIF in a second', wholeNumber(1, 50))
    .action(async (file: string, flags: RenderFlags) =>
      end(await (await import('./render.ts')).renderCommand(file, flags)),
    );
}

function addSweep(program: Command): void {
  program
    .command('sweep')
    .description('run a scenario over parameters and seeds, and write tables and a report')
    .argument('<file>', FILE)
    .requiredOption('-o, --output <folder>', 'where the results go; with the same folder, only what is missing is done')
    .option('--vary <name=values>', 'FROM:TO:STEP or A,B,C; with --sample also FROM:TO (repeatable)', variation)
    .option('--sample <n>', 'a Latin hypercube of n parameter sets, in place of all combinations', wholeNumber(1))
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
    .action(async (file: string, flags: SweepFlags) =>
      end(await (await import('./sweep.ts')).sweepCommand(file, flags)),
    );
}

function addWorker(program: Command): void {
  program
    .command('worker')
    .description('do the runs of sweeps from a shared queue; whoever can write to it can run code here')
    .requiredOption('--redis <url>', 'redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS')
    .option(...JOBS)
    .action(async (flags: WorkerFlags) => end(await (await import('./worker.ts')).workerCommand(flags)));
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
    .action(async (file: string | undefined, flags: object) =>
      end(await (await import('./serve.ts')).serveCommand(file, flags)),
    );
}

function addInit(program: Command): void {
  program
    .command('init')
    .description('start a scenario, with the schema wired in for editors')
    .argument('[folder]', 'where to put it', '.')
    .option('--from <name>', 'the shipped scenario to start from', 'projectile')
    .action(async (folder: string, flags: { from: string }) =>
      end((await import('./init.ts')).initCommand(folder, flags)),
    );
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
  for (const add of [addRun, addValidate, addBuild, addRender, addSweep, addWorker, addServe, addInit]) add(program);
  // After the commands, which would inherit it.
  return program.showHelpAfterError('A command comes first, as in "aorsim run FILE". "aorsim --help" lists them.');
}
