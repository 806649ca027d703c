// A scenario's picture for the gallery, drawn in a worker by the player's own drawing code.
import type { Model } from '../../aor/api/simulation.ts';
import { runOf } from '../../aor/simulation.ts';
import { Camera } from '../../view/camera.ts';
import type { Context } from '../../view/frame.ts';
import { Scene } from '../../view/scene.ts';
import { DARK, LIGHT } from '../../view/theme.ts';
import { presentationOf } from '../../view/user-interface.ts';
import type { Pictures } from '../../view/frame.ts';
import { bytesOf } from '../project.ts';
import type { PictureOptions } from './messages.ts';

const SCREEN = { width: 540, height: 360, pixelRatio: 1.25 };
/** Step 0 is often empty, and the end at rest. */
const SHARE_OF_RUN = 0.45;
/** Milliseconds that the steps may take. */
const STEP_BUDGET = 900;
/** Seconds that one step may take. */
const STEP_PATIENCE = 5;

/** A worker cannot decode SVG, for which a plain colour stands in. */
async function picturesOf({ definition }: Model): Promise<Pictures> {
  const { pictures: names, media = {} } = presentationOf(definition);
  const pictures = new Map<string, ImageBitmap>();
  for (const name of names.filter((each) => Object.hasOwn(media, each))) {
    const bitmap = await createImageBitmap(new Blob([bytesOf(media[name].split(',')[1])])).catch(() => null);
    if (bitmap) pictures.set(name, bitmap);
  }
  return pictures;
}

function paint(model: Model, pictures: Pictures, { isDark, language }: PictureOptions): OffscreenCanvas {
  model.definition.watchdog?.limitEachStep(STEP_PATIENCE);
  const simulation = model.createSimulation({ seed: model.definition.seed ?? 1, onLog: () => {} });
  const run = runOf(simulation);
  const scene = new Scene(run);
  const deadline = performance.now() + STEP_BUDGET;
  while (run.step < run.clock.lastStep * SHARE_OF_RUN && performance.now() < deadline && simulation.step());
  const canvas = new OffscreenCanvas(SCREEN.width * SCREEN.pixelRatio, SCREEN.height * SCREEN.pixelRatio);
  const view = { screen: SCREEN, camera: new Camera(), theme: isDark ? DARK : LIGHT, language, pictures };
  scene.draw(canvas.getContext('2d') as unknown as Context, { ...view, showsPerception: true, flashSteps: 0 });
  return canvas;
}

/** Posts a PNG, or null if the scenario fails. */
export async function postPicture(model: Model, options: PictureOptions): Promise<void> {
  try {
    postMessage(await paint(model, await picturesOf(model), options).convertToBlob());
  } catch {
    postMessage(null);
  }
}
