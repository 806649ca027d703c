// Controls that ask to be sliders, and lack the bounds for it.
import { childOf, positionOf, walk, type Element } from '../scenario/element.ts';
import type { OwnerType } from './types/owner-type.ts';
import type { Program } from './program.ts';
import { boundsOf } from './types/properties.ts';

/** The type of a table's rows is optional, so any type's property of that name will do. */
export function warnOfUnboundedSliders(program: Program): void {
  const { ownerTypes, scenario } = program;
  const userInterface = childOf(scenario.root, 'UserInterface');
  const check = (
    field: Element<'GlobalVariableUI' | 'PropertyUI'>,
    name: string,
    owners: readonly OwnerType[],
  ): void => {
    const wish = (['widget', 'sliderStepSize'] as const).find((each) => field.attributes[each] !== undefined);
    if (!wish || owners.some((owner) => boundsOf(owner).get(name)?.every(Number.isFinite))) return;
    const message = `${wish} has no effect: a slider needs both bounds of ${name}`;
    program.warn(positionOf(field, wish), 'not-shown', message, `Give ${name} a minValue and a maxValue.`);
  };
  if (!userInterface) return;
  walk(userInterface, (field) => {
    if (field.kind === 'GlobalVariableUI') check(field, field.attributes.variable, [ownerTypes.globals]);
    if (field.kind === 'PropertyUI') check(field, field.attributes.property, ownerTypes.all);
  });
}
