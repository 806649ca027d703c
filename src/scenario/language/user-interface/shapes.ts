// The shapes that views are made of. On a body, a size counts only if the body has none of its own.
import { each, optional, required, shape, type Attributes, type Shape } from '../declare.ts';
import { integer, number, oneOf, points } from '../values.ts';
import { PROPERTY_MAP, colorPair, file, opacity, size } from './values.ts';

const DEGREES = { unit: 'degrees' };
const FILL = {
  ...colorPair('fill', 'The colour inside.', 'black'),
  fillOpacity: optional(opacity, 'From 0, unseen, to 1, solid.', { default: '1' }),
  texture: optional(file, 'A picture in place of the colours.'),
};
const STROKE = {
  ...colorPair('stroke', 'The colour of the outline.', 'white'),
  strokeWidth: optional(number({ minimum: 0 }), 'The width of the outline, inward.', { default: '0', unit: 'px' }),
  strokeOpacity: optional(opacity, 'The opacity of the outline.', { default: '1' }),
};
const PAINT = { ...FILL, ...STROKE };

const width = optional(size, 'Its width; % of the drawing area, or of the shape it is attached to.');
const height = optional(size, 'Its height; % of the drawing area, or of the shape it is attached to.');
const r = optional(size, 'Its radius; % is of a width.');
const corners = optional(points, 'Its corners around the anchor.', { unit: 'px' });
const length = number({ exclusiveMinimum: 0 });
const positioning = optional(
  oneOf(
    'LeftBottom',
    'LeftCenter',
    'LeftTop',
    'CenterBottom',
    'CenterCenter',
    'CenterTop',
    'RightBottom',
    'RightCenter',
    'RightTop',
  ),
  'Which of its points is the anchor.',
  { default: 'CenterCenter' },
);
const BOX = { width, height, depth: optional(size, 'Its depth.') };

function figure<A extends Attributes>(doc: string, attributes: A): Shape<A> {
  return shape(doc, { attributes, children: each('*', 'ShapePropertyVisualizationMap') });
}

export const FLAT_SHAPES = {
  Square: figure('A square.', { width, positioning, ...PAINT }),
  Rectangle: figure('A rectangle.', { width, height, positioning, ...PAINT }),
  Triangle: figure('A triangle with two equal sides that points up.', { width, height, ...PAINT }),
  Circle: figure('A disc.', { r, ...PAINT }),
  Ellipse: figure('An ellipse.', {
    rx: optional(size, 'Half its width.'),
    ry: optional(size, 'Half its height.'),
    ...PAINT,
  }),
  Arc: figure('A slice of a disc.', {
    r,
    startAngle: optional(number(), 'Where it begins, counter-clockwise from +x.', { default: '0', ...DEGREES }),
    angle: optional(number(), 'How far it reaches from there.', { default: '360', ...DEGREES }),
    endAngle: optional(number(), 'Where it ends, in place of angle.', DEGREES),
    ...PAINT,
  }),
  RegularPolygon: figure('A polygon with equal sides and a corner toward +x.', {
    numberOfPoints: required(integer({ minimum: 3 }), 'The number of corners.'),
    diameter: optional(length, 'That of the circle through the corners.', { unit: 'px' }),
    sideLength: optional(length, 'The length of a side, in place of diameter.', { unit: 'px' }),
    ...PAINT,
  }),
  Polygon: figure('Any closed outline.', { points: corners, ...PAINT }),
  Polyline: figure('An open line.', { points: corners, ...STROKE }),
};

export const SOLID_SHAPES = {
  Cube: figure('A cube, drawn as a square.', { width, ...FILL }),
  Cuboid: figure('A box, drawn as a rectangle.', { ...BOX, ...FILL }),
  Pyramid: figure('A pyramid, drawn as a rectangle.', { ...BOX, ...FILL }),
  RegularTriangularPrism: figure('A prism, drawn as a rectangle.', { ...BOX, ...FILL }),
  Tetrahedra: figure('A tetrahedron, drawn as a rectangle.', { ...BOX, ...FILL }),
  Mesh: figure('A 3D model, drawn as a rectangle.', { file: required(file, 'The model.'), ...BOX }),
  Sphere: figure('A ball, drawn as a disc.', { r, ...FILL }),
  Cylinder: figure('A cylinder, drawn as a disc.', { r, height, ...FILL }),
  Cone: figure('A cone, drawn as a disc.', { r, height, ...FILL }),
};

const TARGETS = [
  'x y width height r rx ry diameter sideLength numberOfPoints points angle startAngle endAngle rot horizontalFlip',
  'fill fillR fillG fillB fillOpacity stroke strokeR strokeG strokeB strokeWidth opacity texture',
  'z depth rotX rotY rotZ url surface-color text',
].flatMap((words) => words.split(' '));

export const SHAPES = {
  ...FLAT_SHAPES,
  ...SOLID_SHAPES,
  ShapePropertyVisualizationMap: shape('Makes something about a shape follow a property of its object.', {
    attributes: { shapeProperty: required(oneOf(...TARGETS), 'What it sets.'), ...PROPERTY_MAP },
  }),
};
