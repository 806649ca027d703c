// A player in an element: it owns the canvas and the frame loop, and shows the playback through the panels.
import { render } from 'preact';
import type { Model } from '../aor/api/simulation.ts';
import { Camera } from '../view/camera.ts';
import type { Overlay } from '../view/scene.ts';
import { DARK, LIGHT, type Theme } from '../view/theme.ts';
import { Console } from './console/console.ts';
import { evaluateInPage } from './console/evaluate.ts';
import { Downloads } from './downloads.ts';
import { Focus } from './input/focus.ts';
import { bindGestures } from './input/gestures.ts';
import { Hand } from './input/hand.ts';
import { guardSliders } from './input/sliders.ts';
import { Page } from './panels/page.tsx';
import type { Game } from './play/game.ts';
import { gameFor } from './play/index.tsx';
import { Playback } from './playback.ts';
import type { Player } from './player.ts';
import { lengthUnitOf } from './records/quantities.ts';
import type { Session, Setup } from './session.ts';
import { shortcutFor } from './input/shortcuts.ts';
import { writeAddress } from './settings/address.ts';

export interface Surroundings {
  /** Nothing else is on the page, so the keys and the wheel are the player's from the start. */
  readonly isWholePage?: boolean;
  /** Something the user should know before the run. */
  readonly notice?: string;
  /** Told when the seed or a control has changed. */
  readonly onSetup?: (setup: Setup) => void;
}

/** Milliseconds between two renderings of the panels while the run plays. Nobody reads faster. */
const PANEL_INTERVAL = 100;
/** Where that takes long, the interval is this many times as long. */
const PANEL_PATIENCE = 25;

export class MountedPlayer implements Player {
  readonly playback: Playback;
  readonly camera = new Camera();
  readonly hand: Hand;
  readonly downloads: Downloads;
  readonly console: Console;
  readonly focus: Focus;
  readonly canvas: HTMLCanvasElement;
  readonly game: Game | undefined;
  language = navigator.language;
  readonly notice: string | undefined;

  chosenTheme: Theme | null = null;
  private readonly root: HTMLElement;
  private readonly prefersDark = matchMedia('(prefers-color-scheme: dark)');
  private readonly resizes = new ResizeObserver(() => this.draw());
  private readonly lifetime = new AbortController();
  private frameRequest: number | null = null;
  private isStale = false;
  private nextPanelTime = 0;
  /** The setup that `onSetup` knows of, as an address. */
  private told: string;
  private readonly onSetup: Surroundings['onSetup'];

  constructor(model: Model, element: HTMLElement, setup: Setup, surroundings: Surroundings = {}) {
    const { isWholePage = false, notice, onSetup } = surroundings;
    this.playback = new Playback(model, setup, this.language, () => {
      this.game?.play.noteStep();
      this.invalidate();
    });
    this.hand = new Hand(this.playback);
    this.downloads = new Downloads(this.playback);
    this.console = new Console(this.playback, evaluateInPage);
    this.onSetup = onSetup;
    this.told = writeAddress(this.playback.form.setup);
    this.notice = notice;
    this.root = element.appendChild(element.ownerDocument.createElement('div'));
    this.root.className = 'aorsim';
    this.root.tabIndex = -1;
    this.focus = new Focus(this.root, this.lifetime.signal);
    guardSliders(this.root);
    this.canvas = this.createCanvas(isWholePage);
    this.game = gameFor?.(this, { root: this.root, signal: this.lifetime.signal, invalidate: () => this.invalidate() });
    this.game?.play.settle();
    this.root.addEventListener('keydown', (event) => {
      const shortcut = shortcutFor(event, this.focus);
      if (!shortcut) return;
      event.preventDefault();
      if (event.key === ' ') this.focus.takeFrom(event.target as Element);
      this.act(() => shortcut(this));
    });
    this.prefersDark.addEventListener('change', () => this.invalidate(), { signal: this.lifetime.signal });
    this.watchPixelRatio();
    this.renderPanels();
    this.draw();
    this.resizes.observe(this.canvas);
    if (isWholePage) this.root.focus();
  }

  get theme(): Theme {
    return this.chosenTheme ?? (this.prefersDark.matches ? DARK : LIGHT);
  }

  act(change: () => void): void {
    if (this.lifetime.signal.aborted) return;
    const { playback } = this;
    change();
    this.game?.play.settle();
    playback.session?.refit();
    this.draw();
    this.renderPanels();
    this.requestFrame();
  }

  /** Takes over how another player shows its run: the speed, the theme, the camera and the layers. */
  lookLike(other: MountedPlayer): void {
    this.chosenTheme = other.chosenTheme;
    this.playback.speed = other.playback.speed;
    Object.assign(this.camera, other.camera);
    Object.assign(this.playback.instruments.layers, other.playback.instruments.layers);
  }

  showWholeScene(): void {
    this.playback.instruments.follows = false;
    this.camera.showWholeScene();
  }

  destroy(): void {
    this.playback.pause();
    this.lifetime.abort();
    this.resizes.disconnect();
    if (this.frameRequest !== null) cancelAnimationFrame(this.frameRequest);
    render(null, this.root);
    this.root.remove();
  }

  private createCanvas(isWholePage: boolean): HTMLCanvasElement {
    const canvas = this.root.ownerDocument.createElement('canvas');
    canvas.tabIndex = 0;
    canvas.className = 'aorsim-scene';
    canvas.setAttribute('role', 'img');
    canvas.setAttribute(
      'aria-label',
      'The scene. Arrow keys pan, plus and minus zoom, Shift and an arrow move the selected body.',
    );
    const ownsWheel = (): boolean => isWholePage || this.root.matches(':focus-within');
    const { instruments } = this.playback;
    bindGestures(canvas, this.camera, {
      ownsWheel,
      hand: this.hand,
      onMove: () => this.invalidate(),
      onPan: () => (instruments.follows = false),
      onClick: (id) => this.act(() => instruments.select(id)),
    });
    return canvas;
  }

  /** It changes, with no change of size, when the window moves to another screen. */
  private watchPixelRatio(): void {
    const onChange = (): void => {
      this.invalidate();
      this.watchPixelRatio();
    };
    const options = { once: true, signal: this.lifetime.signal };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', onChange, options);
  }

  private invalidate(): void {
    this.isStale = true;
    this.requestFrame();
  }

  private requestFrame(): void {
    if (!this.lifetime.signal.aborted) this.frameRequest ??= requestAnimationFrame((now) => this.onFrame(now));
  }

  /** With nothing to draw, waiting for the screen would be time lost. */
  private goOnUnseen(): void {
    if (this.frameRequest !== null) cancelAnimationFrame(this.frameRequest);
    // No frame has this number, and while it stands none is requested.
    this.frameRequest = 0;
    setTimeout(() => this.lifetime.signal.aborted || this.onFrame(performance.now()));
  }

  private onFrame(now: number): void {
    this.frameRequest = null;
    this.playback.advance(now);
    this.game?.play.settle();
    this.downloads.advance();
    const isBusy = this.playback.isBusy || this.downloads.pending !== null;
    if (isBusy && !this.playback.budget.allowsPicture) return this.goOnUnseen();
    if (this.isStale) this.draw();
    const start = performance.now();
    if (!isBusy || start >= this.nextPanelTime) {
      this.renderPanels();
      this.nextPanelTime = start + Math.max(PANEL_INTERVAL, PANEL_PATIENCE * (performance.now() - start));
    }
    if (isBusy) this.requestFrame();
  }

  private renderPanels(): void {
    this.root.dataset.theme = this.theme === DARK ? 'dark' : 'light';
    render(<Page player={this} />, this.root);
    // Going through time changes the controls too, so the address follows whatever they show.
    const { setup } = this.playback.form;
    if (writeAddress(setup) !== this.told) this.onSetup?.(setup);
    this.told = writeAddress(setup);
  }

  private draw(): void {
    const { canvas, camera, theme, language } = this;
    const { session, instruments, flashSteps } = this.playback;
    // The last picture stays until the way back has been gone.
    if (session?.isReplaying) return void (this.isStale = true);
    const pixelRatio = devicePixelRatio;
    const [width, height] = [Math.round(canvas.clientWidth * pixelRatio), Math.round(canvas.clientHeight * pixelRatio)];
    const context = canvas.getContext('2d');
    this.isStale = false;
    if (!context || width === 0 || height === 0) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const screen = { width: width / pixelRatio, height: height / pixelRatio, pixelRatio };
    if (!session) return context.clearRect(0, 0, width, height);
    const followed = instruments.follows && !this.hand.isHolding ? session.selected?.$state : null;
    const pose = followed && session.scene.layout.poseOf(followed);
    if (pose) camera.centreOn(pose.x, pose.y);
    const { perception: showsPerception, fields: showsFields } = instruments.layers;
    const shown = { showsPerception, showsFields, flashSteps, overlay: this.overlayOn(session) };
    const media = { pictures: this.game?.play.pictures, stepsPerSecond: this.playback.rate };
    session.scene.draw(context, { screen, camera, theme, language, ...shown, ...media });
  }

  private overlayOn({ run, scene, motion, marks, selected }: Session): Overlay {
    return marks.overlay({
      run,
      motion,
      layers: this.playback.instruments.layers,
      selected: selected?.$state ?? null,
      lengthUnit: lengthUnitOf(run),
      colorOf: (object) => scene.colorOf(object, this.theme),
    });
  }
}
