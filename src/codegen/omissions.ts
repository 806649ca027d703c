// What a first scenario often leaves out, and then runs without doing anything.
import type { Position } from '../diagnostics/source.ts';
import { childOf, positionOf, walk, type Element } from '../scenario/element.ts';
import type { XmlElement } from '../scenario/xml/tree.ts';
import type { Holder } from './holder.ts';
import type { Program } from './program.ts';
import { boundsOf } from './properties.ts';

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

/** The type of a table's rows is optional, so any type's property of that name will do. */
export function warnOfUnboundedSliders(program: Program): void {
  const { holders, scenario } = program;
  const userInterface = childOf(scenario.root, 'UserInterface');
  const check = (field: Element<'GlobalVariableUI' | 'PropertyUI'>, name: string, owners: readonly Holder[]): void => {
    const wish = (['widget', 'sliderStepSize'] as const).find((each) => field.attributes[each] !== undefined);
    if (!wish || owners.some((owner) => boundsOf(owner).get(name)?.every(Number.isFinite))) return;
    const message = `${wish} has no effect: a slider needs both bounds of ${name}`;
    program.warn(positionOf(field, wish), 'not-shown', message, `Give ${name} a minValue and a maxValue.`);
  };
  if (!userInterface) return;
  walk(userInterface, (field) => {
    if (field.kind === 'GlobalVariableUI') check(field, field.attributes.variable, [holders.globals]);
    if (field.kind === 'PropertyUI') check(field, field.attributes.property, holders.all);
  });
}
