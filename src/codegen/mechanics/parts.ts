// The parts of compound bodies.
import { SHAPE_TRAITS } from '../../aor/entities/traits.ts';
import { extentOfParts, laminaOfFigure, type Part } from '../../math/figures.ts';
import { crossesItself, parsePoints } from '../../math/points.ts';
import { childrenOf, positionOf, type Element } from '../../scenario/element.ts';
import type { ObjectType } from '../../scenario/object-types.ts';
import type { Program } from '../program.ts';

const SIZES = {
  rectangle: ['width', 'height'],
  capsule: ['width', 'height'],
  circle: ['radius', 'width'],
  polygon: ['points'],
};

/** Its own, or else those of its nearest supertype that has any. */
export function partElementsOf(type: ObjectType | null): Element<'Part'>[] {
  const own = childrenOf(type?.declared.element, 'Part');
  return own.length > 0 || !type ? own : partElementsOf(type.supertype);
}

function partOf({ attributes }: Element<'Part'>): Part & { readonly shape2D: keyof typeof SIZES } {
  const { x = 0, y = 0, rotZ = 0, radius, width = 2 * (radius ?? 0), height = 0 } = attributes;
  const points = attributes.points?.join(' ') ?? '';
  const { shape2D = points ? 'polygon' : radius === undefined ? 'rectangle' : 'circle' } = attributes;
  return { shape2D, x, y, rotZ, width, height, points };
}

function checkPart(program: Program, element: Element<'Part'>): void {
  const part = partOf(element);
  const { shape2D } = part;
  const stated = ['radius', 'width', 'height', 'points'].filter((name) => element.xml.attributes.has(name));
  // A value that was refused has its message.
  if (!stated.every((name) => name in element.attributes)) return;
  const [, second] = shape2D === 'circle' ? stated : [];
  const idle = stated.find((name) => !SIZES[shape2D].includes(name)) ?? second;
  const hint = `A ${shape2D} takes ${SIZES[shape2D].join(shape2D === 'circle' ? ' or ' : ' and ')}.`;
  if (idle) program.refuse(positionOf(element, idle), 'wrong-value', `This part has no use for ${idle}`, hint);
  else if (crossesItself(parsePoints(part.points) ?? []))
    program.refuse(
      positionOf(element, 'points'),
      'wrong-value',
      'This polygon crosses itself',
      'List the corners in order around it.',
    );
  else if (!(laminaOfFigure(part).area > 0)) program.refuse(element.at, 'wrong-value', 'This part has no size', hint);
}

/** For the element of a physical type, or of its instances. */
export function checkCompound(program: Program, element: Element, type: ObjectType): void {
  const own = childrenOf(element, 'Part');
  for (const part of own) checkPart(program, part);
  if (own.length > 0 && program.scenario.space.model.kind !== 'plane')
    program.refuse(own[0].at, 'unsupported', 'Only a body on a two-dimensional plane can have parts');
  const isBuiltIn = (name: string): boolean =>
    program.ownerTypes.of(type.declared).ownField(name)?.valueType !== undefined;
  const stated = own.length > 0 ? type.stated : element.attributes;
  const shape = partElementsOf(type).length > 0 && SHAPE_TRAITS.find((name) => name in stated && isBuiltIn(name));
  if (shape)
    program.refuse(
      positionOf(element, shape),
      'said-twice',
      `A ${type.name} has the shape of its parts, so it takes no ${shape}`,
      'Make that shape a <Part> too.',
    );
}

/** What its parts give a type. */
export function traitsOfParts(type: ObjectType): Record<string, unknown> {
  const parts = partElementsOf(type).map(partOf);
  const [width, height] = extentOfParts(parts);
  return parts.length > 0 ? { parts, width, height, shapeIsStated: true } : {};
}
