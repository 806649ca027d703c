// How the space itself looks.
import { each, optional, required, shape } from '../declare.ts';
import { integer, listOf, number, oneOf, reference } from '../values.ts';
import { MAP, PROPERTY_MAP, colorPair, file, size } from './values.ts';

const PIXELS = { unit: 'px' };
const count = integer({ minimum: 1 });
const vector = listOf(number(), { minItems: 1, maxItems: 3 });

const TRACK = {
  mode: optional(oneOf('horizontal', 'vertical', 'circular'), 'The course of the lanes.', { default: 'horizontal' }),
  trackWidth: optional(size, 'The width of a lane; % of the drawing area.', { default: '1px' }),
  ...colorPair('trackColor', 'The colour of a lane.', 'white'),
};
const BACKGROUND = {
  ...colorPair('backgroundColor', 'The colour of the space.', 'black'),
  backgroundImage: optional(file, 'A picture that covers the space.'),
};
const GRID_LINES = {
  ...colorPair('stroke', 'The colour of the lines between cells.', 'white'),
  strokeWidth: optional(size, 'Their width; % of a cell.', { default: '1px' }),
};
const GRID = {
  ...colorPair('fill1', 'The colour of the cells whose x + y is even.', 'backgroundColor'),
  ...colorPair('fill2', 'The colour of the other cells.', 'backgroundColor'),
  ...BACKGROUND,
  ...GRID_LINES,
};
const PLANE = { ...BACKGROUND, ...colorPair('borderColor', 'The colour of the line around the space.', 'white') };
const UP = { upVector: required(vector, 'The direction that is up in the picture.') };
const FACE = optional(file, 'The picture on that side.');

const KINDS_OF_SPACE = {
  OneDimensionalSpaceView2D: shape('The lanes of a one-dimensional space.', { attributes: TRACK }),
  OneDimensionalSpaceView3D: shape('Lanes for a 3D renderer. It is drawn flat if there is no 2D view.', {
    attributes: TRACK,
    children: { Skybox: '?' },
  }),
  TwoDimensionalSpaceView2D: shape('A continuous space, seen from above or from the side.', {
    attributes: PLANE,
    children: { SpaceViewPropertyVisualizationMap: '*', 'OverlayGrid/view': '?' },
  }),
  TwoDimensionalSpaceView3D: shape('A plane for a 3D renderer. It is drawn flat if there is no 2D view.', {
    attributes: PLANE,
    children: { SpaceViewPropertyVisualizationMap: '*', ...each('?', 'Skybox', 'GlobalCamera', 'AgentCamera') },
  }),
  TwoDimensionalGridSpaceView2D: shape('The cells of a grid.', {
    attributes: GRID,
    children: { GridCellPropertyVisualizationMap: '*' },
  }),
  TwoDimensionalGridSpaceView3D: shape('A grid for a 3D renderer. It is drawn flat if there is no 2D view.', {
    attributes: GRID,
    children: { GridCellPropertyVisualizationMap: '*', Skybox: '?' },
  }),
};

export const SPACE_VIEWS = {
  SpaceView: shape('The canvas, and the space on it. A view for another kind of space has no effect.', {
    attributes: {
      ...colorPair('canvasColor', 'The colour around the space.', "the player's own"),
      canvasWidth: optional(count, 'The width that sizes in pixels were chosen for.', PIXELS),
      canvasHeight: optional(count, 'The height that sizes in pixels were chosen for.', PIXELS),
    },
    children: each('?', ...Object.keys(KINDS_OF_SPACE)),
  }),
  ...KINDS_OF_SPACE,
  SpaceViewPropertyVisualizationMap: shape('Makes the background follow a global variable.', {
    attributes: {
      spaceViewProperty: required(oneOf('backgroundColor', 'backgroundImage'), 'What it sets.'),
      globalVariable: required(reference('global variable'), 'The variable whose value is x.'),
      ...MAP,
    },
  }),
  GridCellPropertyVisualizationMap: shape("Makes each cell's look follow one of its properties.", {
    attributes: {
      cellViewProperty: required(oneOf('fill', 'fillR', 'fillG', 'fillB', 'texture'), 'What it sets.'),
      ...PROPERTY_MAP,
    },
  }),
  'OverlayGrid/view': shape('Grid lines over a continuous space.', {
    attributes: {
      numberOfGridCellsX: required(integer({ minimum: 1, maximum: 1000 }), 'The number of columns.'),
      numberOfGridCellsY: required(integer({ minimum: 1, maximum: 1000 }), 'The number of rows.'),
      gridOriginX: optional(number(), 'Its left edge.', { default: '0', ...PIXELS }),
      gridOriginY: optional(number(), 'Its lower edge.', { default: '0', ...PIXELS }),
      gridCellWidth: optional(count, 'The width of a column.', { default: 'an equal share', ...PIXELS }),
      gridCellHeight: optional(count, 'The height of a row.', { default: 'an equal share', ...PIXELS }),
      ...GRID_LINES,
    },
  }),
  Skybox: shape('The pictures around a 3D scene.', {
    attributes: { top: FACE, bottom: FACE, left: FACE, right: FACE, front: FACE, back: FACE },
  }),
  GlobalCamera: shape('A fixed viewpoint in a 3D scene.', {
    attributes: {
      eyePosition: required(vector, 'Where it stands.'),
      lookAt: required(vector, 'The point it faces.'),
      ...UP,
    },
  }),
  AgentCamera: shape('A viewpoint in a 3D scene that travels with an agent.', {
    attributes: {
      agentIdRef: required(integer(), 'The id of the agent.'),
      viewType: required(oneOf('FIRST_PERSON', 'THIRD_PERSON'), 'Through its eyes, or from behind it.'),
      defaultViewVector: required(vector, 'The direction it faces at first.'),
      ...UP,
      cameraOrientationMode: required(oneOf('FIXED', 'BODY_ROTATION', 'MOVING_DIRECTION'), 'What turns it.'),
    },
  }),
};
