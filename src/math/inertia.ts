// Moments of inertia of uniform figures about their centres of mass, for a mass of 1.

/** How the mass of a round body is spread, as its moment of inertia in units of m r². */
const ROUND_INERTIA = { disc: 1 / 2, sphere: 2 / 5, hoop: 1 } as const;
export type RoundBody = keyof typeof ROUND_INERTIA;

export function circleInertia(radius: number, body: RoundBody): number {
  return ROUND_INERTIA[body] * radius * radius;
}

export function rectangleInertia(width: number, height: number): number {
  return (width * width + height * height) / 12;
}

/** A rectangle with a half disc on each short side; `width` and `height` include those. */
export function capsuleInertia(width: number, height: number): number {
  const radius = Math.min(width, height) / 2;
  const length = Math.abs(width - height);
  if (radius === 0) return rectangleInertia(length, 0);
  const [middleArea, endsArea] = [2 * radius * length, Math.PI * radius * radius];
  const ends = (radius * radius) / 2 + (length * length) / 4 + (4 * radius * length) / (3 * Math.PI);
  return (middleArea * rectangleInertia(length, 2 * radius) + endsArea * ends) / (middleArea + endsArea);
}
