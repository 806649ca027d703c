// Hands the pointer to code that reads it, and clicks to the played agent's listeners.
import type { ClickTrigger } from '../../scenario/user-interface/presentation-types.ts';
import { isHit, slotValue } from './arguments.ts';
import type { Host } from './host.ts';
import { fitsModifiers } from './keys.ts';
import type { Seat } from './seat.ts';

/** Screen pixels. A press that moves farther is a drag, and no click. */
const SLOP = 6;

/** The first finger or the main button is then the scenario's. With Shift it pans, drags and selects as ever. */
export function feedPointer(host: Host): void {
  const { root, canvas, signal } = host;
  let isDown = false;
  const tell = (event: PointerEvent): void => {
    if (event.target !== canvas || !event.isPrimary) return;
    const isPress = event.type === 'pointerdown' && event.button === 0 && !event.shiftKey;
    const wasDown = isDown;
    if (isPress) canvas.setPointerCapture(event.pointerId);
    isDown = isPress || (isDown && event.type === 'pointermove');
    if (isDown || wasDown) event.stopPropagation();
    // Merely passing over the picture must not discard the steps that lie ahead.
    if (host.run?.clock.isOver !== false || (host.isInPast && !isDown && !wasDown)) return;
    const target = host.targetAt(event, false);
    if (target) host.act({ kind: 'pointer', x: target.x, y: target.y, isDown });
  };
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const)
    root.addEventListener(type, tell, { capture: true, signal });
}

export function feedClicks(host: Host, seat: Seat): void {
  const { root, canvas, signal } = host;
  let pressedAt = [0, 0];
  const fire = (event: MouseEvent, type: ClickTrigger['mouseEventType']): void => {
    const { run } = host;
    if (event.target !== canvas || event.button !== 0 || !run) return;
    if (type === 'mousedown') pressedAt = [event.clientX, event.clientY];
    if (type === 'click' && Math.hypot(event.clientX - pressedAt[0], event.clientY - pressedAt[1]) > SLOP) return;
    for (const { rule, clicks, slots } of seat.role?.listeners ?? []) {
      const fitting = clicks.filter((click) => click.mouseEventType === type && fitsModifiers(click, event));
      const target = fitting.length > 0 ? host.targetAt(event, true) : null;
      const trigger = target && fitting.find((click) => isHit(run, click, target));
      if (trigger)
        seat.command(rule, new Map(slots.map((slot) => [slot.parameter, slotValue(run, slot, trigger, target)])));
    }
  };
  const TYPES = { pointerdown: 'mousedown', pointerup: 'mouseup', click: 'click', dblclick: 'dblclick' } as const;
  for (const [name, type] of Object.entries(TYPES))
    root.addEventListener(name, (event) => fire(event as MouseEvent, type), { capture: true, signal });
}
