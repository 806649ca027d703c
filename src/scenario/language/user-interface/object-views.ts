// Which objects get which shapes and text.
import { each, optional, required, shape, type Children } from '../declare.ts';
import { boolean, integer, number, oneOf, path, reference, text } from '../values.ts';
import { FLAT_SHAPES, SOLID_SHAPES } from './shapes.ts';
import { color, size } from './values.ts';

const TYPE = optional(reference('object type'), 'It is for the objects of this type, and of subtypes with no view.');
const ID = optional(integer(), 'It is for the object with this id. A view by id goes before one by type.');
const FIRST_ID = optional(integer(), 'The first of a range of ids that it is for.');
const LAST_ID = optional(integer(), 'The last id of that range.');
const CAPTION = {
  displayID: optional(boolean, 'Writes the id beside the object.', { default: 'false' }),
  displayName: optional(boolean, 'Writes the name beside the object.', { default: 'false' }),
};
const EXTRAS: Children = { DisplayInfo: '?', ...each('*', 'AttachedShape2D', 'AttachedShape3D') };

const TURN = optional(number(), 'A turn about that axis, for a 3D renderer.', { unit: 'degrees' });
const PLACE = {
  x: optional(size, 'From the left of the drawing area.', { default: '0' }),
  y: optional(size, 'From the bottom of the drawing area.', { default: '0' }),
  rotX: TURN,
  rotY: TURN,
};
const ATTACHMENT = {
  offsetX: optional(size, "To the right of the parent's anchor; % of the parent's width.", { default: '0' }),
  offsetY: optional(size, "Above the parent's anchor; % of the parent's height.", { default: '0' }),
  label: optional(text, 'Words under the shape.'),
};

export const SWITCH = { property: required(path, 'The property whose value picks a Case.') };
export const CASE = { value: required(text, 'The value for which it holds.') };

const flat = each('?', ...Object.keys(FLAT_SHAPES));
const solid = each('?', ...Object.keys(SOLID_SHAPES));

export const OBJECT_VIEWS = {
  ObjectView: shape('The look of objects that have no body.', {
    attributes: { objectType: TYPE, objectIdRef: ID, objectStartID: FIRST_ID, objectEndID: LAST_ID, ...CAPTION },
    children: { ...each('?', 'Shape2D', 'Shape2dVisualizationMap', 'Shape3D'), ...EXTRAS },
  }),
  PhysicalObjectView: shape('The look of physical objects and agents.', {
    attributes: {
      physicalObjectType: TYPE,
      physicalObjectIdRef: ID,
      physicalObjectStartID: FIRST_ID,
      physicalObjectEndID: LAST_ID,
      ...CAPTION,
    },
    children: { ...each('?', 'PhysicalShape2D', 'PhysicalShape2dVisualizationMap', 'PhysicalShape3D'), ...EXTRAS },
  }),
  Shape2D: shape('A shape with a place and size of its own.', { attributes: PLACE, children: flat }),
  Shape3D: shape('A solid with a place and size of its own. Its outline is drawn if there is no Shape2D.', {
    attributes: { ...PLACE, z: optional(size, 'Its depth in the scene.'), rotZ: TURN },
    children: solid,
  }),
  PhysicalShape2D: shape('A shape that takes its place, size and turn from the body.', { children: flat }),
  PhysicalShape3D: shape('A solid that follows the body. Its outline is drawn if there is no PhysicalShape2D.', {
    children: solid,
  }),
  AttachedShape2D: shape('A further shape that moves and turns with its parent.', {
    attributes: ATTACHMENT,
    children: { ...each('?', 'Shape2D', 'Shape2dVisualizationMap'), AttachedShape2D: '*' },
  }),
  AttachedShape3D: shape('A further solid that moves and turns with its parent, for a 3D renderer.', {
    attributes: { ...ATTACHMENT, offsetZ: optional(size, "In front of the parent's anchor.", { default: '0' }) },
    children: { ...each('?', 'Shape3D', 'Shape3dVisualizationMap'), AttachedShape3D: '*' },
  }),
  Shape2dVisualizationMap: shape('A Shape2D that depends on a property.', {
    attributes: SWITCH,
    children: { 'Case/shape2D': '+' },
  }),
  Shape3dVisualizationMap: shape('A Shape3D that depends on a property.', {
    attributes: SWITCH,
    children: { 'Case/shape3D': '+' },
  }),
  PhysicalShape2dVisualizationMap: shape('A PhysicalShape2D that depends on a property.', {
    attributes: SWITCH,
    children: { 'Case/physicalShape2D': '+' },
  }),
  'Case/shape2D': shape('The shape for one value.', { attributes: CASE, children: { Shape2D: '1' } }),
  'Case/shape3D': shape('The solid for one value.', { attributes: CASE, children: { Shape3D: '1' } }),
  'Case/physicalShape2D': shape("A body's shape for one value.", {
    attributes: CASE,
    children: { PhysicalShape2D: '1' },
  }),
  DisplayInfo: shape('A line of text beside the object.', {
    attributes: {
      property: optional(path, 'The property whose value starts the line.'),
      content: optional(text, 'The words after it.'),
      positioning: optional(oneOf('Left', 'Center', 'Right', 'Bottom', 'Top'), 'Its side.', { default: 'Top' }),
      stroke: optional(color, 'Its colour.', { default: 'one that stands out' }),
    },
    children: { Content: '*' },
  }),
};
