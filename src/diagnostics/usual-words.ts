// The words that textbooks and other simulators have for our names.

/** Our names, then the words for them in lower case. */
const USUAL_WORDS: readonly (readonly [ours: string, theirs: string])[] = [
  ['m', 'mass weight'],
  ['rotZ', 'angle rotation heading orientation direction theta'],
  ['vx vy', 'velocity vel speed'],
  ['vx', 'velocityx velx speedx xvelocity'],
  ['vy', 'velocityy vely speedy yvelocity'],
  ['ax ay', 'acceleration accel'],
  ['omegaZ', 'angularvelocity angularspeed spin'],
  ['x y', 'position location'],
  ['restitution', 'elasticity bounciness bounce'],
  ['friction', 'mu roughness'],
  ['radius', 'r'],
  ['width', 'diameter'],
  ['radius width height', 'size'],
  ['shape2D', 'shape'],
  ['physicsType', 'static isstatic fixed immovable'],
  ['hasRandomPosition', 'random randomposition'],
  ['perceptionRadius', 'sight vision viewdistance'],
  ['perceptionAngle', 'fov fieldofview viewangle'],
  ['count', 'number amount quantity'],
  ['periodicity', 'period interval every'],
  ['Pivot Rod Slider Weld', 'joint constraint link'],
  ['Slider', 'prismaticjoint prismatic piston'],
  ['Weld', 'weldjoint fixedjoint lock'],
  ['RangeSensor', 'lidar sonar rangefinder'],
  ['Pivot', 'hinge pin axle revolutejoint'],
  ['Rod', 'bar stick distancejoint'],
  ['Rope', 'string cable cord'],
  ['pick', 'choice choose sample oneof'],
  ['uniformInt', 'randint int integer'],
  ['normal', 'gauss gaussian'],
];

/** A hint that names those of `candidates` for which `word` is a usual one. */
export function usualWordHint(word: string, candidates: readonly string[]): string | undefined {
  const plain = word.toLowerCase().replace(/[_-]/g, '');
  const [ours] = USUAL_WORDS.find(([, theirs]) => theirs.split(' ').includes(plain)) ?? [];
  const names = ours?.split(' ').filter((name) => candidates.includes(name)) ?? [];
  return names.length > 0 ? `Did you mean ${names.map((name) => `"${name}"`).join(' or ')}?` : undefined;
}
