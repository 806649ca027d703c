// The player's drawing code, on a canvas in Node.
import type * as Canvases from '@napi-rs/canvas';
import type { Simulation } from '../aor/api/simulation.ts';
import { runOf } from '../aor/simulation.ts';
import type { Translation } from '../compiler/compile.ts';
import { OutputError } from '../node/output.ts';
import { stepsPerSecond } from '../player/pace.ts';
import { Camera, type Extent } from '../view/camera.ts';
import type { Context, Pictures } from '../view/frame.ts';
import { drawGraph } from '../view/graphs.ts';
import { Scene, type DrawOptions } from '../view/scene.ts';
import { DARK, LIGHT } from '../view/theme.ts';
import { UsageError } from './errors.ts';
import { printNote } from './terminal.ts';
import { Worksheet, type Additions } from './worksheet.ts';

export interface Look extends Additions {
  readonly width?: number;
  readonly height?: number;
  readonly scale?: number;
  readonly theme?: 'light' | 'dark';
  readonly perception: boolean;
  readonly fields: boolean;
}

const MOST_PIXELS = 64e6;
/** Of a graph: its height where the picture's is not given, and else the most that all may take of that. */
const [GRAPH_HEIGHT, SHARE_OF_GRAPHS] = [200, 0.5];
/** With less, its axis has no room for two numbers. */
const LEAST_GRAPH_HEIGHT = 140;

export async function loadCanvases(output: string): Promise<typeof Canvases> {
  try {
    return await import('@napi-rs/canvas');
  } catch (error) {
    const reason = 'drawing needs the optional package @napi-rs/canvas. Add it with: npm install @napi-rs/canvas';
    throw new OutputError(output, new Error(reason, { cause: error }));
  }
}

export async function loadPictures({ loadImage }: typeof Canvases, { media }: Translation): Promise<Pictures> {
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
function sizeOf(scene: Scene, { width, height }: Look, side: number): Extent {
  const ratio = Math.min(4, Math.max(1 / 3, scene.proportions));
  const across = width ?? (height === undefined ? side * Math.min(1, ratio) : height * ratio);
  return { width: Math.round(across), height: height ?? Math.round(across / ratio) };
}

export class Painter {
  readonly canvas: Canvases.Canvas;
  private readonly simulation: Simulation;
  private readonly scene: Scene;
  private readonly worksheet: Worksheet;
  private readonly graphHeight: number;
  private readonly options: DrawOptions;

  constructor(canvases: typeof Canvases, simulation: Simulation, pictures: Pictures, flags: Look, side: number) {
    const run = runOf(simulation);
    const { scale: pixelRatio = 1, language = 'en' } = flags;
    this.simulation = simulation;
    this.scene = new Scene(run);
    this.worksheet = new Worksheet(run, this.scene, flags);
    const { length: graphs } = this.worksheet.graphs;
    this.graphHeight = Math.min(
      GRAPH_HEIGHT,
      Math.floor((SHARE_OF_GRAPHS * (flags.height ?? Infinity)) / (graphs || 1)),
    );
    if (graphs > 0 && this.graphHeight < LEAST_GRAPH_HEIGHT)
      throw new UsageError(
        `These graphs need a --height of at least ${(graphs * LEAST_GRAPH_HEIGHT) / SHARE_OF_GRAPHS}.`,
      );
    const below = graphs * this.graphHeight;
    const screen = {
      ...sizeOf(this.scene, { ...flags, height: flags.height && flags.height - below }, side),
      pixelRatio,
    };
    const [width, height] = [screen.width * pixelRatio, (screen.height + below) * pixelRatio];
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
      showsFields: flags.fields,
      flashSteps: 0,
      stepsPerSecond: stepsPerSecond(run.definition),
    };
  }

  /** Runs on to `step`, or to the end if that comes first, and draws. */
  paintAt(step: number): Canvases.SKRSContext2D {
    const { simulation, worksheet, options, graphHeight: height } = this;
    const { screen, theme } = options;
    const canvasContext = this.canvas.getContext('2d');
    const context = canvasContext as unknown as Context;
    while (runOf(simulation).step < step && simulation.step()) worksheet.noteStep();
    // The canvas keeps a list of all that was drawn on it, until it is cleared whole.
    canvasContext.reset();
    this.scene.draw(context, { ...options, overlay: worksheet.overlay(theme) });
    context.scale(screen.pixelRatio, screen.pixelRatio);
    worksheet.graphs.forEach((graph, row) =>
      drawGraph(context, graph, { top: screen.height + row * height, width: screen.width, height }, theme),
    );
    return canvasContext;
  }
}
