// What a first scenario often leaves out, and then runs without doing anything.
import type { Position } from '../diagnostics/source.ts';
import type { XmlElement } from '../scenario/xml/tree.ts';
import type { Program } from './program.ts';

/** A call or an assignment that moves a body, or the name of a coordinate as an attribute's whole value. */
const MOVING = /\b(moveTo|forward|set[XY])\(|\.[xy]\s*([+-]?=[^=]|\+\+|--)|^[xy]$/;

/** In the name or the value of any attribute, or in any text. */
function mentions(xml: XmlElement, names: RegExp | null, texts: RegExp): boolean {
  return (
    texts.test(xml.text.value) ||
    [...xml.attributes].some(([name, { text }]) => names?.test(name) || texts.test(text.value)) ||
    xml.children.some((child) => mentions(child, names, texts))
  );
}

function firstVelocity(xml: XmlElement): Position | undefined {
  let at = (xml.attributes.get('vx') ?? xml.attributes.get('vy'))?.at;
  for (const child of xml.children) at ??= firstVelocity(child);
  return at;
}

/** No type, instance or code gives any agent on the plane a radius, so that each keeps the default of 0. */
export function lacksRadius({ scenario }: Program): boolean {
  const word = /perceptionRadius/i;
  return scenario.space.model.kind === 'plane' && !mentions(scenario.root.xml, word, word);
}

export function warnIfUnmoved(program: Program): void {
  const { space, root } = program.scenario;
  if (space.model.kind !== 'plane' || (space.stated.physics ?? space.stated.autoKinematics) !== undefined) return;
  const at = firstVelocity(root.xml);
  if (!at || mentions(root.xml, null, MOVING)) return;
  const hint = 'Give the space physics="true", or physics="false" if rules move the bodies.';
  program.warn(at, 'no-effect', 'This velocity moves nothing, since the space has no physics', hint);
}
