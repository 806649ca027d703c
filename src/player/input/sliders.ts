// A browser moves a slider as soon as a finger lands on it. Here it waits until the finger shows that it does not scroll.

/** Screen pixels that a finger travels before its direction counts. */
const SLOP = 8;

interface Touch {
  readonly slider: HTMLInputElement;
  readonly x: number;
  readonly y: number;
  readonly before: string;
  /** What the browser has tried to set meanwhile. */
  wanted: string | null;
  isScrolling: boolean;
}

export function guardSliders(root: HTMLElement): void {
  let touch: Touch | null = null;
  const listen = <K extends keyof HTMLElementEventMap>(
    type: K,
    listener: (event: HTMLElementEventMap[K]) => void,
  ): void => root.addEventListener(type, listener, { capture: true, passive: true });
  const allow = ({ slider, wanted }: Touch): void => {
    touch = null;
    if (wanted === null) return;
    slider.value = wanted;
    slider.dispatchEvent(new Event('input', { bubbles: true }));
  };
  listen('pointerdown', ({ target, pointerType, clientX: x, clientY: y }) => {
    const isOnSlider = pointerType !== 'mouse' && target instanceof HTMLInputElement && target.type === 'range';
    touch = isOnSlider ? { slider: target, x, y, before: target.value, wanted: null, isScrolling: false } : null;
  });
  listen('input', (event) => {
    if (event.target !== touch?.slider) return;
    event.stopPropagation();
    [touch.wanted, touch.slider.value] = [touch.slider.value, touch.before];
  });
  listen('pointermove', ({ clientX, clientY }) => {
    if (!touch || touch.isScrolling) return;
    const [across, down] = [Math.abs(clientX - touch.x), Math.abs(clientY - touch.y)];
    if (Math.max(across, down) < SLOP) return;
    if (across > down) allow(touch);
    else touch.isScrolling = true;
  });
  listen('pointercancel', () => touch && (touch.isScrolling = true));
  listen('pointerup', () => touch && !touch.isScrolling && allow(touch));
  for (const type of ['touchend', 'touchcancel', 'keydown'] as const) listen(type, () => (touch = null));
}
