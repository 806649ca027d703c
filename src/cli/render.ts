// `aorsim render`: a picture or an animation of a run.
import type * as Canvases from '@napi-rs/canvas';
import type { Simulation } from '../aor/api/simulation.ts';
import { runOf } from '../aor/simulation.ts';
import { unframe } from '../aor/snapshot/file.ts';
import { translate, type Translation } from '../compiler/compile.ts';
import { linkForNode } from '../node/debugging.ts';
import { isShippedName } from '../node/files.ts';
import { Gif } from '../node/gif.ts';
import { writeWhole } from '../node/output.ts';
import { markShipped, modelOfSnapshot } from '../node/shipped.ts';
import { stepsPerSecond } from '../player/pace.ts';
import { opening, readCheckpoint, resumeFrom } from './checkpoints.ts';
import { UsageError } from './errors.ts';
import { demandDistinct, sourceOf } from './paths.ts';
import { printDiagnostics, printNote, printResult } from './terminal.ts';
import { Painter, loadCanvases, loadPictures, type Look } from './painter.ts';

export interface RenderFlags extends Look {
  readonly output: string;
  readonly root?: string;
  readonly steps?: number;
  readonly seed?: number;
  readonly set?: Record<string, string>;
  readonly resume?: string;
  readonly edited?: boolean;
  readonly every?: number;
  readonly from?: number;
  readonly fps?: number;
}

/** The longer side in pixels, where no size is asked for. */
const SIDES = { png: 960, gif: 640 };
const MOST_GIF_PIXELS = 2e9;
/** Frames of a GIF: a second, and the most that it has unless `--every` asks for more. */
const [USUAL_FPS, USUAL_FRAMES] = [25, 250];

/** At the player's pace, or faster if that would take too many frames. */
function animate(
  { GifEncoder }: typeof Canvases,
  painter: Painter,
  simulation: Simulation,
  flags: RenderFlags,
): Buffer {
  const run = runOf(simulation);
  const { width, height } = painter.canvas;
  const { from = run.step } = flags;
  if (from < run.step) throw new UsageError(`--from ${from} lies before the checkpoint, which is at step ${run.step}.`);
  if (from > run.clock.lastStep)
    throw new UsageError(`--from ${from} lies after the last step, ${run.clock.lastStep}.`);
  const [rate, span] = [stepsPerSecond(run.definition), run.clock.lastStep - from];
  const every = flags.every ?? Math.max(1, Math.round(rate / (flags.fps ?? USUAL_FPS)), Math.ceil(span / USUAL_FRAMES));
  if ((span / every + 1) * width * height > MOST_GIF_PIXELS)
    throw new UsageError('This animation would be too large. Raise --every, or lower --steps or --width.');
  const fps = flags.fps ?? Math.min(USUAL_FPS, Math.max(2, rate / every));
  const gif = new Gif(GifEncoder, width, height, 10 * Math.round(100 / fps));
  for (let step = from; step === from || !run.clock.isOver; step += every)
    gif.add(painter.paintAt(step).getImageData(0, 0, width, height).data);
  return gif.finish();
}

/** Without `--steps`, a picture shows the saved step, and an animation goes on to the end. */
function begin(file: string, translation: Translation, flags: RenderFlags, isStill: boolean): Simulation {
  const { steps, seed, set, resume, edited } = flags;
  const stated = isShippedName(file) ? markShipped(linkForNode(translation), file) : linkForNode(translation);
  if (resume === undefined) return stated.createSimulation({ steps, seed, set, onLog: printNote });
  const saved = readCheckpoint(resume);
  return opening(resume, () => {
    const model = edited ? stated : modelOfSnapshot(stated, saved);
    const last = steps ?? (isStill ? unframe(saved, model.definition).heading.step : undefined);
    return resumeFrom(saved, model, { steps: last, seed, set, edited, onLog: printNote }).simulation;
  });
}

export async function renderCommand(file: string, flags: RenderFlags): Promise<number> {
  const { output, resume } = flags;
  const format = /\.(png|gif)$/i.exec(output)?.[1].toLowerCase() as 'png' | 'gif' | undefined;
  if (!format) throw new UsageError('-o needs a file that ends in .png for a picture, or in .gif for an animation.');
  const idle = format === 'png' && (['every', 'from', 'fps'] as const).find((flag) => flags[flag] !== undefined);
  if (idle) throw new UsageError(`--${idle} is for a .gif. A .png shows the last step, which --steps sets.`);
  if (flags.edited && resume === undefined) throw new UsageError('--edited needs --resume.');
  const translation = translate(sourceOf(file, flags.root));
  demandDistinct([...translation.inputs, ...(resume ? [resume] : [])], [output]);
  printDiagnostics(translation.warnings);
  const canvases = await loadCanvases(output);
  const simulation = begin(file, translation, flags, format === 'png');
  const run = runOf(simulation);
  const { from = run.step } = flags;
  const painter = new Painter(canvases, simulation, await loadPictures(canvases, translation), flags, SIDES[format]);
  if (format === 'png') painter.paintAt(run.clock.lastStep);
  const bytes = format === 'png' ? await painter.canvas.encode('png') : animate(canvases, painter, simulation, flags);
  printDiagnostics(simulation.warnings);
  writeWhole(output, bytes);
  const facts = `${painter.canvas.width} by ${painter.canvas.height}, ${Math.ceil(bytes.length / 1000)} kB`;
  const when = `${format === 'png' ? 'step' : `steps ${from} to`} ${run.step}, seed ${run.seed}`;
  printResult(`${format === 'png' ? 'Picture' : 'Animation'}: ${output} (${facts}; ${when})`);
  return 0;
}
