// Reads the view of the space. A 3D view counts where its 2D sibling is missing.
import type { Report } from '../../diagnostics/report.ts';
import { childOf, childrenOf, type Element } from '../element.ts';
import type { GridView, LanesView, OverlayGrid, PlaneView, SpaceView } from './types.ts';
import { readMap, readSize } from './values.ts';

function readLanes({ attributes }: Element<'OneDimensionalSpaceView2D' | 'OneDimensionalSpaceView3D'>): LanesView {
  return {
    mode: attributes.mode ?? 'horizontal',
    trackWidth: readSize(attributes.trackWidth),
    trackColor: attributes.trackColor ?? attributes.trackColorRGB,
  };
}

function readOverlayGrid({ attributes }: Element<'OverlayGrid/view'>): OverlayGrid {
  return {
    columns: attributes.numberOfGridCellsX,
    rows: attributes.numberOfGridCellsY,
    x: attributes.gridOriginX ?? 0,
    y: attributes.gridOriginY ?? 0,
    cellWidth: attributes.gridCellWidth,
    cellHeight: attributes.gridCellHeight,
    stroke: attributes.stroke ?? attributes.strokeRGB,
    strokeWidth: readSize(attributes.strokeWidth),
  };
}

function readPlane(
  view: Element<'TwoDimensionalSpaceView2D' | 'TwoDimensionalSpaceView3D'>,
  report: Report,
): PlaneView {
  const { attributes } = view;
  const overlay = childOf(view, 'OverlayGrid/view');
  return {
    backgroundColor: attributes.backgroundColor ?? attributes.backgroundColorRGB,
    backgroundImage: attributes.backgroundImage,
    borderColor: attributes.borderColor ?? attributes.borderColorRGB,
    overlayGrid: overlay && readOverlayGrid(overlay),
    maps: childrenOf(view, 'SpaceViewPropertyVisualizationMap').map((map) =>
      readMap(map, map.attributes.spaceViewProperty, map.attributes.globalVariable, report),
    ),
  };
}

function readGrid(
  view: Element<'TwoDimensionalGridSpaceView2D' | 'TwoDimensionalGridSpaceView3D'>,
  report: Report,
): GridView {
  const { attributes } = view;
  return {
    backgroundColor: attributes.backgroundColor ?? attributes.backgroundColorRGB,
    backgroundImage: attributes.backgroundImage,
    fill1: attributes.fill1 ?? attributes.fill1RGB,
    fill2: attributes.fill2 ?? attributes.fill2RGB,
    stroke: attributes.stroke ?? attributes.strokeRGB,
    strokeWidth: readSize(attributes.strokeWidth),
    maps: childrenOf(view, 'GridCellPropertyVisualizationMap').map((map) =>
      readMap(map, map.attributes.cellViewProperty, map.attributes.property, report),
    ),
  };
}

export function readSpaceView(view: Element<'SpaceView'> | undefined, report: Report): SpaceView {
  const lanes = childOf(view, 'OneDimensionalSpaceView2D') ?? childOf(view, 'OneDimensionalSpaceView3D');
  const plane = childOf(view, 'TwoDimensionalSpaceView2D') ?? childOf(view, 'TwoDimensionalSpaceView3D');
  const grid = childOf(view, 'TwoDimensionalGridSpaceView2D') ?? childOf(view, 'TwoDimensionalGridSpaceView3D');
  const camera = childOf(plane, 'GlobalCamera')?.attributes;
  return {
    isSeenFromBehind: camera && camera.eyePosition[2] < camera.lookAt[2],
    canvasColor: view?.attributes.canvasColor ?? view?.attributes.canvasColorRGB,
    canvasWidth: view?.attributes.canvasWidth,
    canvasHeight: view?.attributes.canvasHeight,
    lanes: lanes && readLanes(lanes),
    plane: plane && readPlane(plane, report),
    grid: grid && readGrid(grid, report),
  };
}
