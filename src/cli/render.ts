// `aorsim render`: the player's drawing code, on a canvas in Node.
import type * as Canvases from '@napi-rs/canvas';
import type { Simulation } from '../aor/api.ts';
import { runOf } from '../aor/simulation.ts';
import { link, translate, type Translation } from '../compiler/compile.ts';
import { readSource } from '../node/files.ts';
import { Gif } from '../node/gif.ts';
import { OutputError, writeWhole } from '../node/output.ts';
import { stepsPerSecond } from '../player/pace.ts';
import { Camera, type Extent } from '../view/camera.ts';
import type { Context } from '../view/frame.ts';
import type { Pictures } from '../view/pictures.ts';
import { Scene, type DrawOptions } from '../view/scene.ts';
import { DARK, LIGHT } from '../view/theme.ts';
import { UsageError } from './errors.ts';
import { demandDistinct } from './paths.ts';
import { printDiagnostics, printNote, printResult } from './terminal.ts';

export interface RenderFlags {
  readonly output: string;
  readonly steps?: number;
  readonly seed?: number;
  readonly set?: Record<string, string>;
  readonly width?: number;
  readonly height?: number;
  readonly scale?: number;
  readonly every?: number;
  readonly from?: number;
  readonly fps?: number;
  readonly theme?: 'light' | 'dark';
  readonly language?: string;
  readonly perception: boolean;
}

/** The longer side in pixels, where no size is asked for. */
const SIDES = { png: 960, gif: 640 };
const [MOST_PIXELS, MOST_GIF_PIXELS] = [64e6, 2e9];
/** Frames of a GIF: a second, and the most that it has unless `--every` asks for more. */
const [USUAL_FPS, USUAL_FRAMES] = [25, 250];

async function loadCanvases(output: string): Promise<typeof Canvases> {
  try {
    return await import('@napi-rs/canvas');
  } catch (error) {
    const reason = 'drawing needs the optional package @napi-rs/canvas. Add it with: npm install @napi-rs/canvas';
    throw new OutputError(output, new Error(reason, { cause: error }));
  }
}

async function loadPictures({ loadImage }: typeof Canvases, { media }: Translation): Promise<Pictures> {
  const pictures = new Map<string, CanvasImageSource>();
  for (const [name, { type, bytes }] of media) {
    if (!type.startsWith('image/')) continue;
    const picture = await loadImage(Buffer.from(bytes)).catch(() => null);
    if (picture) pictures.set(name, picture as unknown as CanvasImageSource);
    else printNote(`warning: ${name} is damaged, so a plain colour stands in`);
  }
  return pictures;
}

/** A side that is not asked for follows from the proportions of the scene. */
function sizeOf(scene: Scene, { width, height }: RenderFlags, side: number): Extent {
  const ratio = Math.min(4, Math.max(1 / 3, scene.proportions));
  const across = width ?? (height === undefined ? side * Math.min(1, ratio) : height * ratio);
  return { width: Math.round(across), height: height ?? Math.round(across / ratio) };
}

class Painter {
  readonly canvas: Canvases.Canvas;
  private readonly simulation: Simulation;
  private readonly scene: Scene;
  private readonly options: DrawOptions;

  constructor(canvases: typeof Canvases, simulation: Simulation, pictures: Pictures, flags: RenderFlags, side: number) {
    const run = runOf(simulation);
    const { scale: pixelRatio = 1, language = 'en' } = flags;
    this.simulation = simulation;
    this.scene = new Scene(run);
    const screen = { ...sizeOf(this.scene, flags, side), pixelRatio };
    const [width, height] = [screen.width * pixelRatio, screen.height * pixelRatio];
    if (width * height > MOST_PIXELS)
      throw new UsageError(
        `A picture may have ${MOST_PIXELS / 1e6} million pixels, and ${width} by ${height} is more.`,
      );
    this.canvas = canvases.createCanvas(width, height);
    this.options = {
      screen,
      camera: new Camera(),
      theme: flags.theme === 'dark' ? DARK : LIGHT,
      language,
      pictures,
      showsPerception: flags.perception,
      flashSteps: 0,
      stepsPerSecond: stepsPerSecond(run.definition),
    };
  }

  /** Runs on to `step`, or to the end if that comes first, and draws. */
  paintAt(step: number): Canvases.SKRSContext2D {
    const context = this.canvas.getContext('2d');
    this.simulation.run(step - runOf(this.simulation).step);
    // The canvas keeps a list of all that was drawn on it, until it is cleared whole.
    context.reset();
    this.scene.draw(context as unknown as Context, this.options);
    return context;
  }
}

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
  if (from > run.lastStep) throw new UsageError(`--from ${from} lies after the last step, ${run.lastStep}.`);
  const [rate, span] = [stepsPerSecond(run.definition), run.lastStep - from];
  const every = flags.every ?? Math.max(1, Math.round(rate / (flags.fps ?? USUAL_FPS)), Math.ceil(span / USUAL_FRAMES));
  if ((span / every + 1) * width * height > MOST_GIF_PIXELS)
    throw new UsageError('This animation would be too large. Raise --every, or lower --steps or --width.');
  const fps = flags.fps ?? Math.min(USUAL_FPS, Math.max(2, rate / every));
  const gif = new Gif(GifEncoder, width, height, 10 * Math.round(100 / fps));
  for (let step = from; step === from || !run.isOver; step += every)
    gif.add(painter.paintAt(step).getImageData(0, 0, width, height).data);
  return gif.finish();
}

export async function renderCommand(file: string, flags: RenderFlags): Promise<number> {
  const { output, steps, seed, set } = flags;
  const format = /\.(png|gif)$/i.exec(output)?.[1].toLowerCase() as 'png' | 'gif' | undefined;
  if (!format) throw new UsageError('-o needs a file that ends in .png for a picture, or in .gif for an animation.');
  const idle = format === 'png' && (['every', 'from', 'fps'] as const).find((flag) => flags[flag] !== undefined);
  if (idle) throw new UsageError(`--${idle} is for a .gif. A .png shows the last step, which --steps sets.`);
  const translation = translate(readSource(file));
  demandDistinct(translation.inputs, [output]);
  printDiagnostics(translation.warnings);
  const canvases = await loadCanvases(output);
  const simulation = link(translation).createSimulation({ steps, seed, set, onLog: printNote });
  const run = runOf(simulation);
  const painter = new Painter(canvases, simulation, await loadPictures(canvases, translation), flags, SIDES[format]);
  if (format === 'png') painter.paintAt(run.lastStep);
  const bytes = format === 'png' ? await painter.canvas.encode('png') : animate(canvases, painter, simulation, flags);
  printDiagnostics(simulation.warnings);
  writeWhole(output, bytes);
  const facts = `${painter.canvas.width} by ${painter.canvas.height}, ${Math.ceil(bytes.length / 1000)} kB`;
  const when = `${format === 'png' ? 'step' : `steps ${flags.from ?? 0} to`} ${run.step}, seed ${run.seed}`;
  printResult(`${format === 'png' ? 'Picture' : 'Animation'}: ${output} (${facts}; ${when})`);
  return 0;
}
