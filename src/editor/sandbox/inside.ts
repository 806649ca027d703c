// The inside of a sandboxed frame: it does what the editor asks.
import type { Model } from '../../aor/api/simulation.ts';
import { ScenarioError, type Diagnostic } from '../../diagnostics/diagnostic.ts';
import { MountedPlayer } from '../../player/mounted-player.tsx';
import { takeOverFileGestures } from '../files/dropped.ts';
import { pagePart } from '../project.ts';
import { Choices } from './choices.ts';
import type { PictureOptions, Reply, Request } from './messages.ts';

/** Milliseconds after which a picture is given up. */
const PICTURE_PATIENCE = 30_000;

/** Seconds that one step may take. In Firefox the text cannot be edited meanwhile. */
const STEP_PATIENCE = 3;

let player: MountedPlayer | undefined;
let choices: Choices | undefined;

function reply(message: Reply): void {
  parent.postMessage(message, '*');
}

export function show(model: Model): void {
  choices ??= new Choices();
  if (player) choices.takeFrom(player);
  player?.destroy();
  player = undefined;
  model.definition.watchdog?.limitEachStep(STEP_PATIENCE);
  // A drawn seed would shuffle the scene at each keystroke.
  player = new MountedPlayer(model, document.body, { seed: choices.seedFor(model.definition.seed ?? 1) });
  choices.giveTo(player);
}

function diagnosticsOfRun(): Diagnostic[] {
  const { fault, session } = player?.playback ?? {};
  return [...(fault instanceof ScenarioError ? fault.diagnostics : []), ...(session?.simulation.warnings ?? [])];
}

function runScript(text: string): void {
  document.head.appendChild(Object.assign(document.createElement('script'), { text })).remove();
}

/** In a worker, which no scenario can keep from being ended. */
function draw(model: string, options: PictureOptions): void {
  const code = [pagePart('kit'), `\naorsimKit.postPicture(${model}, ${JSON.stringify(options)});`];
  const address = URL.createObjectURL(new Blob(code, { type: 'text/javascript' }));
  const worker = new Worker(address);
  const end = (picture: Blob | null): void => {
    clearTimeout(timer);
    worker.terminate();
    URL.revokeObjectURL(address);
    reply({ kind: 'drawn', picture });
  };
  const timer = setTimeout(() => end(null), PICTURE_PATIENCE);
  worker.onmessage = ({ data }: MessageEvent<Blob | null>) => end(data);
  worker.onerror = () => end(null);
}

export function serveEditor(): void {
  Object.assign(document.body.style, { margin: '0', height: '100vh' });
  addEventListener('message', ({ source, data }: MessageEvent<Request>) => {
    if (source !== parent) return;
    if (data.kind === 'draw') return draw(data.model, data.options);
    if (data.kind === 'show') {
      runScript(`aorsimKit.show(${data.model});`);
      reply({ kind: 'shown' });
    }
    reply({ kind: 'pong', diagnostics: diagnosticsOfRun() });
  });
  takeOverFileGestures(
    (dropped) => reply({ kind: 'drop', dropped }),
    () => reply({ kind: 'save' }),
  );
  reply({ kind: 'ready' });
}
