// Simulated time as the reader sees it.

const TIME_UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
] as const;

/** In the unit of a step, with the digits that a step can change. Steps of several seconds are read off a clock. */
export function formatTime(step: number, dt: number): string {
  if (dt > 1 && dt < 60) {
    // With a step such as 15/11 s, the product can fall just short of a whole second.
    const time = step * dt * (1 + 2 * Number.EPSILON);
    const [hours, minutes, rest] = [3600, 60, 1].map((length) => Math.floor(time / length));
    return `${hours}:${[minutes, rest].map((part) => String(part % 60).padStart(2, '0')).join(':')} h`;
  }
  const [unit, seconds] = TIME_UNITS.find(([, length]) => dt >= length) ?? ['s', 1];
  const decimals = Number.isInteger(dt / seconds) ? 0 : Math.min(9, Math.max(1, Math.ceil(-Math.log10(dt / seconds))));
  return `${((step * dt) / seconds).toFixed(decimals)} ${unit}`;
}
