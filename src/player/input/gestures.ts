// What mouse and touch do on the scene: select, drag a body, pan and zoom.
import type { Camera } from '../../view/camera.ts';
import type { Hand, Touch } from './hand.ts';

export interface GestureOptions {
  /** Whether a plain wheel zooms. Where it does not, it scrolls the page around the player. */
  readonly ownsWheel: () => boolean;
  readonly hand: Hand;
  readonly onMove: () => void;
  /** The user has chosen what is in the middle of the picture. */
  readonly onPan: () => void;
  /** With the id of the object that was clicked. */
  readonly onClick: (id: number | null) => void;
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
/** Screen pixels. */
const [CLICK_TRAVEL, MOUSE_REACH, FINGER_REACH] = [4, 6, 16];

function gripOf(canvas: HTMLElement, pointers: readonly MouseEvent[]): Grip {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const [first, second = first] = pointers;
  return {
    x: (first.clientX + second.clientX) / 2 - left - width / 2,
    y: (first.clientY + second.clientY) / 2 - top - height / 2,
    spread: Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY),
  };
}

export function touchOf(canvas: HTMLElement, camera: Camera, event: PointerEvent): Touch {
  const grip = gripOf(canvas, [event]);
  const { x, y, pixel } = camera.stageAt(grip.x, grip.y);
  return { x, y, reach: pixel * (event.pointerType === 'touch' ? FINGER_REACH : MOUSE_REACH), time: event.timeStamp };
}

function bindPointers(canvas: HTMLElement, camera: Camera, { hand, onMove, onPan, onClick }: GestureOptions): void {
  const pointers = new Map<number, PointerEvent>();
  /** The press of a single pointer that has not yet moved. */
  let press: PointerEvent | null = null;
  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    press = pointers.size === 1 ? event : null;
    if (press) hand.take(touchOf(canvas, camera, event));
    else hand.release();
  });
  canvas.addEventListener('pointermove', (event) => {
    if (!pointers.has(event.pointerId))
      return void (canvas.style.cursor = hand.cursorAt(touchOf(canvas, camera, event)));
    if (press && gripOf(canvas, [press, event]).spread < CLICK_TRAVEL) return;
    press = null;
    const before = gripOf(canvas, [...pointers.values()]);
    const after = gripOf(canvas, [...pointers.set(event.pointerId, event).values()]);
    if (hand.isHolding) hand.move(touchOf(canvas, camera, event));
    else {
      camera.pan(after.x - before.x, after.y - before.y);
      if (before.spread > 0 && after.spread > 0) camera.zoomBy(after.spread / before.spread, after.x, after.y);
      else onPan();
    }
    onMove();
  });
  for (const ending of ['pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(ending, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      const taken = hand.takenId;
      hand.release(ending === 'pointerup' ? event.timeStamp : undefined);
      // A body that was under the pointer at the press is the one that is meant, however far it has flown since.
      if (press && ending === 'pointerup') onClick(taken ?? hand.objectAt(touchOf(canvas, camera, event))?.$id ?? null);
      press = null;
      onMove();
    });
  }
}

export function bindGestures(canvas: HTMLElement, camera: Camera, options: GestureOptions): void {
  const { ownsWheel, onMove, onPan } = options;
  bindPointers(canvas, camera, options);
  canvas.addEventListener('dblclick', () => {
    camera.showWholeScene();
    onPan();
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
