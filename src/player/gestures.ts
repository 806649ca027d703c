// Pan and zoom by mouse and touch.
import type { Camera } from '../view/camera.ts';

export interface GestureOptions {
  /** Whether a plain wheel zooms. Where it does not, it scrolls the page around the player. */
  readonly ownsWheel: () => boolean;
  readonly onMove: () => void;
}

interface Grip {
  /** From the middle of the canvas. */
  readonly x: number;
  readonly y: number;
  /** Between the first two fingers; 0 for one. */
  readonly spread: number;
}

/** The zoom that one pixel of wheel travel gives, as a logarithm. A pinch on a touchpad comes in smaller steps. */
const [WHEEL_ZOOM, PINCH_ZOOM] = [0.0018, 0.01];
const PIXELS_TO_A_LINE = 32;

function gripOf(canvas: HTMLElement, pointers: readonly MouseEvent[]): Grip {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const [first, second = first] = pointers;
  return {
    x: (first.clientX + second.clientX) / 2 - left - width / 2,
    y: (first.clientY + second.clientY) / 2 - top - height / 2,
    spread: Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY),
  };
}

export function bindGestures(canvas: HTMLElement, camera: Camera, { ownsWheel, onMove }: GestureOptions): void {
  const pointers = new Map<number, PointerEvent>();
  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  canvas.addEventListener('pointermove', (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = gripOf(canvas, [...pointers.values()]);
    const after = gripOf(canvas, [...pointers.set(event.pointerId, event).values()]);
    camera.pan(after.x - before.x, after.y - before.y);
    if (before.spread > 0 && after.spread > 0) camera.zoomBy(after.spread / before.spread, after.x, after.y);
    onMove();
  });
  for (const ending of ['pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(ending, (event) => pointers.delete(event.pointerId));
  }
  canvas.addEventListener('dblclick', () => {
    camera.showWholeScene();
    onMove();
  });
  const onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !ownsWheel()) return;
    event.preventDefault();
    const travel = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_TO_A_LINE);
    const { x, y } = gripOf(canvas, [event]);
    camera.zoomBy(Math.exp(-travel * (event.ctrlKey && Math.abs(travel) < 50 ? PINCH_ZOOM : WHEEL_ZOOM)), x, y);
    onMove();
  };
  canvas.addEventListener('wheel', onWheel, { passive: false });
}
