// A player in an element: it owns the canvas and the frame loop, and shows the playback through the panels.
import { render } from 'preact';
import type { Model } from '../aor/api.ts';
import { Camera } from '../view/camera.ts';
import { DARK, LIGHT, type Theme } from '../view/theme.ts';
import { bindGestures } from './gestures.ts';
import { Page } from './panels/page.tsx';
import { Playback } from './playback.ts';
import type { Setup } from './session.ts';
import { shortcutFor } from './shortcuts.ts';

export interface Surroundings {
  /** Nothing else is on the page, so the keys and the wheel are the player's from the start. */
  readonly isWholePage?: boolean;
  /** Something the user should know before the run. */
  readonly notice?: string;
}

/** Milliseconds between two renderings of the panels while the run plays. Nobody reads faster. */
const PANEL_INTERVAL = 100;

export class Player {
  readonly playback: Playback;
  readonly camera = new Camera();
  readonly canvas: HTMLCanvasElement;
  readonly language = navigator.language;
  readonly notice: string | undefined;
  /** Null follows the system. */
  chosenTheme: Theme | null = null;
  private readonly root: HTMLElement;
  private readonly prefersDark = matchMedia('(prefers-color-scheme: dark)');
  private readonly resizes = new ResizeObserver(() => this.draw());
  private readonly lifetime = new AbortController();
  private frameRequest: number | null = null;
  private isStale = false;
  private lastPanelTime = -Infinity;

  constructor(model: Model, element: HTMLElement, setup: Setup, { isWholePage = false, notice }: Surroundings = {}) {
    this.playback = new Playback(model, setup, () => this.invalidate());
    this.notice = notice;
    this.root = element.appendChild(element.ownerDocument.createElement('div'));
    this.root.className = 'aorsim';
    this.root.tabIndex = -1;
    this.canvas = this.createCanvas(isWholePage);
    this.root.addEventListener('keydown', (event) => {
      const shortcut = shortcutFor(event);
      if (!shortcut) return;
      event.preventDefault();
      this.act(() => shortcut(this.playback, this.camera));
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

  /** Makes a change, and shows it. */
  act(change: () => void): void {
    if (this.lifetime.signal.aborted) return;
    change();
    this.draw();
    this.renderPanels();
    this.requestFrame();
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
    canvas.setAttribute('role', 'img');
    canvas.setAttribute('aria-label', 'The scene. Arrow keys pan, plus and minus zoom.');
    const ownsWheel = (): boolean => isWholePage || this.root.matches(':focus-within');
    bindGestures(canvas, this.camera, { ownsWheel, onMove: () => this.invalidate() });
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

  private onFrame(now: number): void {
    this.frameRequest = null;
    this.playback.advance(now);
    const { isPlaying } = this.playback;
    if (this.isStale) this.draw();
    if (!isPlaying || now - this.lastPanelTime >= PANEL_INTERVAL) {
      this.lastPanelTime = now;
      this.renderPanels();
    }
    if (isPlaying) this.requestFrame();
  }

  private renderPanels(): void {
    this.root.dataset.theme = this.theme === DARK ? 'dark' : 'light';
    render(<Page player={this} />, this.root);
  }

  private draw(): void {
    const { canvas, camera, theme, language } = this;
    const { session, showsPerception, flashSteps } = this.playback;
    const pixelRatio = devicePixelRatio;
    const [width, height] = [Math.round(canvas.clientWidth * pixelRatio), Math.round(canvas.clientHeight * pixelRatio)];
    const context = canvas.getContext('2d');
    this.isStale = false;
    if (!context || width === 0 || height === 0) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const screen = { width: width / pixelRatio, height: height / pixelRatio, pixelRatio };
    if (session) session.scene.draw(context, { screen, camera, theme, language, showsPerception, flashSteps });
    else context.clearRect(0, 0, width, height);
  }
}
