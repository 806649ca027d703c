// Reads the views of objects. Where there is only a solid, its outline stands in for the flat shape.
import type { Report } from '../../diagnostics/report.ts';
import { childOf, childrenOf, type Element } from '../element.ts';
import type { Attachment, Figure, ObjectView, ShapeKind, ShapeView } from './types.ts';
import { readMap, readSize, readTexts } from './values.ts';

const OUTLINES: Partial<Record<string, ShapeKind>> = {
  Cube: 'Square',
  Sphere: 'Circle',
  Cylinder: 'Circle',
  Cone: 'Circle',
};
const SIZES = ['x', 'y', 'width', 'height', 'r', 'rx', 'ry'];

/** `holder` is a `Shape2D` or one of its kin, which has the shape as its child. */
function readShape(holder: Element | undefined, report: Report): ShapeView | undefined {
  const shape = holder?.children[0];
  if (!holder || !shape) return undefined;
  const written: Record<string, unknown> = { ...holder.attributes, ...shape.attributes };
  const { fillRGB, strokeRGB, ...properties } = written;
  properties.fill ??= fillRGB;
  properties.stroke ??= strokeRGB;
  for (const name of SIZES) properties[name] = readSize(properties[name] as string | undefined);
  return {
    kind: holder.kind.endsWith('3D') ? (OUTLINES[shape.kind] ?? 'Rectangle') : (shape.kind as ShapeKind),
    properties,
    maps: childrenOf(shape, 'ShapePropertyVisualizationMap').map((map) =>
      readMap(map, map.attributes.shapeProperty, map.attributes.property, report),
    ),
  };
}

function readFigure(parent: Element, report: Report): Figure {
  const caseOf = (value: string, element: Element): Figure['cases'] => {
    const holder = childOf(element, 'Shape2D', 'PhysicalShape2D') ?? childOf(element, 'Shape3D', 'PhysicalShape3D');
    const shape = readShape(holder, report);
    return shape ? [{ value, shape }] : [];
  };
  const choice = childOf(parent, 'Shape2dVisualizationMap', 'PhysicalShape2dVisualizationMap');
  const cases = childrenOf(choice, 'Case/shape2D', 'Case/physicalShape2D');
  return {
    property: choice?.attributes.property,
    cases: choice ? cases.flatMap((each) => caseOf(each.attributes.value, each)) : caseOf('', parent),
    attached: childrenOf(parent, 'AttachedShape2D').map((attached) => readAttachment(attached, report)),
  };
}

function readAttachment(element: Element<'AttachedShape2D'>, report: Report): Attachment {
  const { offsetX, offsetY, label } = element.attributes;
  return { ...readFigure(element, report), offsetX: readSize(offsetX) ?? 0, offsetY: readSize(offsetY) ?? 0, label };
}

function subjectsOf(view: Element<'ObjectView' | 'PhysicalObjectView'>): Pick<ObjectView, 'type' | 'ids'> {
  const subjects = (type?: string, id?: number, first = id, last = id): Pick<ObjectView, 'type' | 'ids'> => ({
    type,
    ids: first === undefined || last === undefined ? undefined : [first, last],
  });
  if (view.kind === 'ObjectView') {
    const { objectType, objectIdRef, objectStartID, objectEndID } = view.attributes;
    return subjects(objectType, objectIdRef, objectStartID, objectEndID);
  }
  const { physicalObjectType, physicalObjectIdRef, physicalObjectStartID, physicalObjectEndID } = view.attributes;
  return subjects(physicalObjectType, physicalObjectIdRef, physicalObjectStartID, physicalObjectEndID);
}

export function readObjectView(view: Element<'ObjectView' | 'PhysicalObjectView'>, report: Report): ObjectView {
  const subjects = subjectsOf(view);
  if (subjects.type === undefined && subjects.ids === undefined) {
    const message = `<${view.kind}> is for no object`;
    report.warning(view.at, { code: 'missing-attribute', message, hint: 'Give it a type, an id or a range of ids.' });
  }
  const info = childOf(view, 'DisplayInfo');
  return {
    isPhysical: view.kind === 'PhysicalObjectView',
    ...subjects,
    ...readFigure(view, report),
    displayID: view.attributes.displayID ?? false,
    displayName: view.attributes.displayName ?? false,
    displayInfo: info && { ...info.attributes, content: readTexts(info, info.attributes.content) },
  };
}
