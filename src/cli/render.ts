// `aorsim render`: a picture or an animation of a run.
import type * as Canvases from '@napi-rs/canvas';
import type { Simulation } from '../aor/api/simulation.ts';
import { runOf } from '../aor/simulation.ts';
import { translate } from '../compiler/compile.ts';
import { linkForNode } from '../node/debugging.ts';
import { Gif } from '../node/gif.ts';
import { writeWhole } from '../node/output.ts';
import { stepsPerSecond } from '../player/pace.ts';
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
  const { from = 0 } = flags;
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

export async function renderCommand(file: string, flags: RenderFlags): Promise<number> {
  const { output, steps, seed, set } = flags;
  const format = /\.(png|gif)$/i.exec(output)?.[1].toLowerCase() as 'png' | 'gif' | undefined;
  if (!format) throw new UsageError('-o needs a file that ends in .png for a picture, or in .gif for an animation.');
  const idle = format === 'png' && (['every', 'from', 'fps'] as const).find((flag) => flags[flag] !== undefined);
  if (idle) throw new UsageError(`--${idle} is for a .gif. A .png shows the last step, which --steps sets.`);
  const translation = translate(sourceOf(file, flags.root));
  demandDistinct(translation.inputs, [output]);
  printDiagnostics(translation.warnings);
  const canvases = await loadCanvases(output);
  const simulation = linkForNode(translation).createSimulation({ steps, seed, set, onLog: printNote });
  const run = runOf(simulation);
  const painter = new Painter(canvases, simulation, await loadPictures(canvases, translation), flags, SIDES[format]);
  if (format === 'png') painter.paintAt(run.clock.lastStep);
  const bytes = format === 'png' ? await painter.canvas.encode('png') : animate(canvases, painter, simulation, flags);
  printDiagnostics(simulation.warnings);
  writeWhole(output, bytes);
  const facts = `${painter.canvas.width} by ${painter.canvas.height}, ${Math.ceil(bytes.length / 1000)} kB`;
  const when = `${format === 'png' ? 'step' : `steps ${flags.from ?? 0} to`} ${run.step}, seed ${run.seed}`;
  printResult(`${format === 'png' ? 'Picture' : 'Animation'}: ${output} (${facts}; ${when})`);
  return 0;
}
