// Runs and sweeps in the words of the command line.
import { counted } from '../diagnostics/counts.ts';
import { axisText } from './axes.ts';
import type { Design } from './design.ts';
import type { Order } from './job.ts';
import type { Plan } from './plan.ts';
import type { Trouble } from './results.ts';
import { studyFlags } from './folder.ts';

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

const pairs = (settings: object): string[] => Object.entries(settings).map(([name, value]) => `${name}=${value}`);
const flag = (name: string, value: number | null | undefined): string[] => (value == null ? [] : [name, String(value)]);

function sharedFlags({ job, model }: Plan): string[] {
  return [
    ...pairs(job.set).flatMap((pair) => ['--set', pair]),
    ...flag('--steps', job.steps === model.definition.steps ? null : job.steps),
    ...flag('--timeout', job.timeout),
    ...flag('--max-objects', job.maxObjects),
    ...flag('--max-events', job.maxEvents),
  ];
}

export function designText({ points, seeds, isSample }: Design): string {
  return `${counted(points, isSample ? 'sampled parameter set' : 'parameter set')} with ${counted(seeds, 'seed')}`;
}

export function troubleText({ status, count }: Trouble): string {
  return `${counted(count, 'run')} ${status === 'timeout' ? 'timed out' : 'failed'}`;
}

export function runName(set: Order['set'], seed: number): string {
  return [...pairs(set), `seed ${seed}`].join(', ');
}

/** The command that repeats one run. */
export function runCommandLine(file: string, plan: Plan, run: number): string {
  const { design } = plan;
  const varied = pairs(design.settingsAt(design.pointOf(run))).flatMap((pair) => ['--set', pair]);
  const words = ['aorsim', 'run', file, ...flag('--seed', design.seedOf(run)), ...varied, ...sharedFlags(plan)];
  return words.map(quoted).join(' ');
}

export function sweepCommandLine(file: string, plan: Plan): string {
  const { identity, design } = plan;
  const varied = identity.vary.flatMap((axis) => ['--vary', axisText(axis)]);
  const sizes = [...flag('--sample', identity.sample), ...studyFlags(identity.study), ...flag('--seeds', design.seeds)];
  return ['aorsim', 'sweep', file, ...varied, ...sizes, ...sharedFlags(plan)].map(quoted).join(' ');
}

export function fitCommandLine(file: string, data: string, plan: Plan): string {
  const varied = plan.identity.vary.flatMap((axis) => ['--vary', axisText(axis)]);
  return ['aorsim', 'fit', file, ...varied, '--to', data, ...studyFlags(plan.identity.study), ...sharedFlags(plan)]
    .map(quoted)
    .join(' ');
}
