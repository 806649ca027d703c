// The space of a scenario, with its defaults filled in.
import type { Report } from '../diagnostics/report.ts';
import type { SpaceSettings } from '../math/space-settings.ts';
import { childOf, childrenOf, positionOf, type Element } from './element.ts';
import { SPACE_KINDS } from './language/model.ts';
import { DeclaredType, checkMembers } from './types.ts';

export type SpaceElement = Element<(typeof SPACE_KINDS)[number]>;
type Stated = Partial<
  Element<'TwoDimensional'>['attributes'] &
    Element<'OneDimensional'>['attributes'] &
    Element<'ThreeDimensionalGrid'>['attributes']
>;

const METRES = { mm: 0.001, cm: 0.01, m: 1, km: 1000 };
const MAX_CELLS = 25_000_000;
const SWITCHES = ['autoKinematics', 'autoCollisionDetection', 'autoCollisionHandling'] as const;
const KINDS = {
  OneDimensional: 'lanes',
  OneDimensionalGrid: 'grid',
  TwoDimensional: 'plane',
  TwoDimensional_LateralView: 'plane',
  TwoDimensionalGrid: 'grid',
  ThreeDimensional: 'volume',
  ThreeDimensionalGrid: 'volume',
} as const;

export interface Space {
  readonly element: SpaceElement | undefined;
  readonly stated: Stated;
  /** The type of the cells, on a grid. */
  readonly cell: DeclaredType | null;
  readonly model: SpaceSettings;
}

function checkSpace(element: SpaceElement, stated: Stated, { model }: Space, report: Report): void {
  const noEffect = (attribute: keyof Stated, reason: string): void => {
    if (stated[attribute] === undefined) return;
    report.warning(positionOf(element, attribute), {
      code: 'no-effect',
      message: `${attribute} has no effect ${reason}`,
    });
  };
  if (model.geometry === 'Toroidal') noEffect('border', 'on a torus');
  if (element.kind === 'OneDimensionalGrid' && (stated.autoKinematics ?? stated.physics)) {
    noEffect(stated.autoKinematics ? 'autoKinematics' : 'physics', 'on a grid of one dimension');
  }
  for (const name of ['borderRestitution', 'borderFriction'] as const) {
    if (model.geometry === 'Toroidal') noEffect(name, 'on a torus');
    else if (model.border !== 'bounce') noEffect(name, 'without border="bounce"');
  }
  if (!model.autoKinematics) noEffect('integrator', 'without autoKinematics');
  const { xMax, yMax = 1 } = stated;
  if (model.kind === 'grid' && typeof xMax === 'number' && typeof yMax === 'number' && xMax * yMax > MAX_CELLS) {
    report.error(element.at, { code: 'limit', message: `A grid may have at most ${MAX_CELLS} cells` });
  }
  if (model.kind !== 'volume') return;
  const switchedOn = SWITCHES.find((name) => model[name]);
  const hint = 'A three-dimensional space runs only if its rules compute the motion.';
  if (switchedOn) {
    report.error(positionOf(element, switchedOn), { code: 'unsupported', message: 'There is no 3D physics', hint });
  }
  for (const member of childrenOf(element, 'GridCellProperty', 'GridCellFunction')) {
    report.error(member.at, {
      code: 'unsupported',
      message: 'The cells of a 3D grid cannot have properties or functions',
    });
  }
}

export function resolveSpace(root: Element<'SimulationScenario'>, report: Report): Space {
  const spaceModel = childOf(childOf(root, 'SimulationModel'), 'SpaceModel');
  const [element, ...others] = childrenOf(spaceModel, ...SPACE_KINDS) as [SpaceElement | undefined, ...SpaceElement[]];
  for (const { at } of others) report.error(at, { code: 'repeated-element', message: 'There may be only one space' });
  const stated = (element?.attributes ?? {}) as Stated;
  const kind = element ? KINDS[element.kind] : 'none';
  const isOn = (name: (typeof SWITCHES)[number]): boolean => stated[name] ?? stated.physics ?? false;
  const hasAorslDefaults = root.attributes.version !== undefined;
  const space: Space = {
    element,
    stated,
    cell: element && kind === 'grid' ? new DeclaredType('GridCell', element) : null,
    model: {
      kind,
      geometry: spaceModel?.attributes.geometry ?? 'Euclidean',
      metresPerUnit: METRES[spaceModel?.attributes.spatialDistanceUnit ?? 'm'],
      origin: stated.startCountingWithZero ? 0 : 1,
      autoKinematics: element?.kind !== 'OneDimensionalGrid' && isOn('autoKinematics'),
      autoCollisionDetection: kind !== 'grid' && isOn('autoCollisionDetection'),
      autoCollisionHandling: kind !== 'grid' && isOn('autoCollisionHandling'),
      border: stated.border ?? (hasAorslDefaults ? 'halt' : 'bounce'),
      borderRestitution: stated.borderRestitution ?? (hasAorslDefaults ? 1 : null),
      borderFriction: stated.borderFriction ?? (hasAorslDefaults ? 0 : null),
      hasAorslDefaults,
      substeps: stated.substeps ?? 1,
      // AORSL's own simulator moves bodies by Euler's method, and so does p2.
      integrator: stated.integrator ?? (hasAorslDefaults || stated.engine === 'p2' ? 'euler' : 'verlet'),
      engine: stated.engine ?? 'aorsim',
    },
  };
  if (element) checkSpace(element, stated, space, report);
  if (space.cell) checkMembers(space.cell, report);
  return space;
}
