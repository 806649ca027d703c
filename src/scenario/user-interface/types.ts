// What `UserInterface` says, as plain data that survives JSON. Colours are `#rrggbb`; what is not stated is absent.
import type { Point } from '../../math/points.ts';

/** By language tag; the empty tag holds text that names no language. */
export type Texts = Readonly<Record<string, string>>;

/** Pixels, or a share of something that depends on where the size stands. */
export type Size = number | { readonly percent: number };

export type MapResult = Size | string | boolean | readonly Point[];

/** Sets `target` from the value of `property`. */
export interface PropertyMap {
  readonly target: string;
  readonly property: string;
  readonly mapType: 'polynomial' | 'caseWise' | 'equalityCaseWise' | 'enumerationMap';
  /** `a0` onward as written, up to the last one that is. */
  readonly a: readonly (string | null)[];
  /** `v0` onward, read as what the target takes. */
  readonly v: readonly (MapResult | null)[];
}

export type ShapeKind =
  'Square' | 'Rectangle' | 'Triangle' | 'Circle' | 'Ellipse' | 'Arc' | 'RegularPolygon' | 'Polygon' | 'Polyline';

/** Attributes and map targets under their AORSL names. Angles are degrees. */
export interface ShapeProperties {
  x?: Size;
  y?: Size;
  width?: Size;
  height?: Size;
  r?: Size;
  rx?: Size;
  ry?: Size;
  diameter?: Size;
  sideLength?: Size;
  numberOfPoints?: number;
  points?: readonly Point[];
  angle?: number;
  startAngle?: number;
  endAngle?: number;
  positioning?: string;
  rot?: number;
  horizontalFlip?: boolean;
  fill?: string;
  fillOpacity?: number;
  stroke?: string;
  strokeWidth?: number;
  strokeOpacity?: number;
  opacity?: number;
  texture?: string;
}

export interface ShapeView {
  readonly kind: ShapeKind;
  readonly properties: Readonly<ShapeProperties>;
  readonly maps: readonly PropertyMap[];
}

/** A place for one shape, and what is attached to it. */
export interface Figure {
  /** The property that picks among `cases`. Without one, the only case always holds. */
  readonly property?: string;
  readonly cases: readonly { readonly value: string; readonly shape: ShapeView }[];
  readonly attached: readonly Attachment[];
}

export interface Attachment extends Figure {
  readonly offsetX: Size;
  readonly offsetY: Size;
  readonly label?: string;
}

export type Side = 'Left' | 'Center' | 'Right' | 'Bottom' | 'Top';

export interface DisplayInfo {
  readonly property?: string;
  readonly content: Texts;
  readonly positioning?: Side;
  readonly stroke?: string;
}

export interface ObjectView extends Figure {
  /** Whether it was written as a `PhysicalObjectView`. */
  readonly isPhysical: boolean;
  readonly type?: string;
  /** Both ends included. */
  readonly ids?: readonly [first: number, last: number];
  readonly displayID: boolean;
  readonly displayName: boolean;
  readonly displayInfo?: DisplayInfo;
}

export interface LanesView {
  readonly mode: 'horizontal' | 'vertical' | 'circular';
  readonly trackWidth?: Size;
  readonly trackColor?: string;
}

export interface GridLines {
  readonly stroke?: string;
  readonly strokeWidth?: Size;
}

interface Background {
  readonly backgroundColor?: string;
  readonly backgroundImage?: string;
  /** For a plane they read global variables, for a grid the properties of each cell. */
  readonly maps: readonly PropertyMap[];
}

/** In pixels from the bottom left of the drawing area. */
export interface OverlayGrid extends GridLines {
  readonly columns: number;
  readonly rows: number;
  readonly x: number;
  readonly y: number;
  readonly cellWidth?: number;
  readonly cellHeight?: number;
}

export interface PlaneView extends Background {
  readonly borderColor?: string;
  readonly overlayGrid?: OverlayGrid;
}

export interface GridView extends Background, GridLines {
  readonly fill1?: string;
  readonly fill2?: string;
}

export interface SpaceView {
  readonly canvasColor?: string;
  readonly canvasWidth?: number;
  readonly canvasHeight?: number;
  /** A 3D camera looks along +z, so that what has the lower `z` is in front. */
  readonly isSeenFromBehind?: boolean;
  readonly lanes?: LanesView;
  readonly plane?: PlaneView;
  readonly grid?: GridView;
}

/** How a variable is captioned and written. */
export interface VariableUI {
  readonly variable: string;
  readonly label: Texts;
  readonly hint: Texts;
  readonly decimalPlaces?: number;
  readonly unit?: string;
}

export interface StatisticsVariableUI extends VariableUI {
  readonly comparisonGroup?: string;
  readonly showChart?: boolean;
}

/** A field of `InitialStateUI`, for a variable or a property of that name. */
export interface FieldUI extends Omit<VariableUI, 'variable'> {
  readonly name: string;
  readonly isReadOnly?: boolean;
  readonly sliderStepSize?: number;
}

/** The fields for each initial instance of a type. */
export interface TableUI {
  readonly type: string;
  /** The fewest rows that the user may leave, and the most. */
  readonly least?: number;
  readonly most?: number;
  readonly fields: readonly FieldUI[];
}

export interface Form {
  readonly globals: readonly FieldUI[];
  /** The name of a self-belief's field begins with `self.`. */
  readonly objects: readonly (TableUI & { readonly beliefs: readonly TableUI[] })[];
  readonly events: readonly TableUI[];
}

export interface DistributionChart {
  readonly variable: string;
  readonly objectType: string;
  readonly objectId?: number;
  readonly property: string;
  readonly minValue?: number;
  readonly maxValue?: number;
  readonly intervalSize?: number;
}

/** The `label` and `unit` of a declaration. */
export interface Declared {
  readonly name: string;
  readonly label?: string;
  readonly unit?: string;
}

/** When a variable has its effect: while the initial state is built, in the steps, or both. */
export type Timing = 'start' | 'steps' | 'both';

/** What the model itself tells of its variables and statistics. */
export interface Declarations {
  /** The globals and the parameters. */
  readonly variables: readonly (Declared & { readonly timing: Timing })[];
  readonly statistics: readonly (Declared & { readonly readsMotion: boolean })[];
}

export interface UserInterface {
  readonly declared: Declarations;
  readonly spaceView: SpaceView;
  /** In document order. */
  readonly objectViews: readonly ObjectView[];
  readonly statistics: readonly StatisticsVariableUI[];
  readonly distributions: readonly DistributionChart[];
  readonly form: Form;
}
