// The statements that change grid cells, in rules and in the initial state.
import { SourceText } from '../../diagnostics/source.ts';
import { childOf, childrenOf, positionOf, type Element } from '../../scenario/element.ts';
import { assign, edit, edits, slots, valueForField } from './edits.ts';
import { access, fieldIn } from '../values/fields.ts';
import type { OwnerType } from '../types/owner-type.ts';
import { block, literal, type Lines } from '../lines.ts';
import type { Scope, Variable } from '../scope.ts';
import { attributeExpression, expressionIn, placed } from '../snippets/index.ts';
import { numberIn, slotValue } from '../values/values.ts';

const BOUNDS = ['startX', 'endX', 'startY', 'endY'];

function cellOwnerType({ program }: Scope, element: Element): OwnerType | null {
  const hint = 'Declare a <TwoDimensionalGrid> in <SpaceModel>.';
  if (!program.ownerTypes.cell) program.refuse(element.at, 'no-grid', `<${element.xml.name}> needs a grid`, hint);
  return program.ownerTypes.cell;
}

function region(scope: Scope, element: Element, attributes = BOUNDS): string {
  const bounds = attributes.map((attribute) => numberIn(scope, element, attribute));
  const operands = bounds.some(Boolean) ? bounds.map((bound) => (bound ? placed(scope, bound) : 'undefined')) : [];
  return `$.space.grid.region(${operands.join(', ')})`;
}

export function updateGridCell(scope: Scope, element: Element<'UpdateGridCell'>): Lines {
  const { program } = scope;
  const ownerType = cellOwnerType(scope, element);
  const [x, y] = [expressionIn(scope, element, 'XCoordinate'), expressionIn(scope, element, 'YCoordinate')];
  if (!ownerType) return [];
  if (!x || (!y && program.scenario.space.element?.kind !== 'OneDimensionalGrid')) {
    return program.refuse(element.at, 'missing-element', '<UpdateGridCell> needs <XCoordinate> and <YCoordinate>');
  }
  const coordinates = [placed(scope, x), y ? placed(scope, y) : program.scenario.space.model.origin];
  const inner = scope.inner();
  const cell = inner.declare(element.attributes.gridCellVariable, { ownerType }, 'cell');
  const missed = program.warningAt(element.at, 'no-cell', '"This cell lies outside the grid, so nothing is updated"');
  return [
    `let ${cell.code} = $.space.grid.cell(${coordinates.join(', ')});`,
    `if (${cell.code} === null) ${missed};`,
    ...block('else', edits(inner, element, cell)),
  ];
}

/** A list that an attribute names: a variable, or `Global.name`. */
function listIn(scope: Scope, element: Element, attribute: string): string {
  const name = element.xml.get(attribute)?.trim() ?? '';
  const global = scope.lookUp(name) ? undefined : scope.program.ownerTypes.globals.ownField(name);
  if (global) return access('$.globals', global);
  if (/^\w+$/.test(name) && attribute === 'copyToList') return scope.hoist(name, { type: 'List<GridCell>' }).code;
  if (/^\w+(\.\w+)*$/.test(name))
    return attributeExpression(scope, SourceText.at(name, positionOf(element, attribute))).code;
  scope.program.refuse(
    positionOf(element, attribute),
    'wrong-value',
    `${attribute} must be a variable, or Global.name`,
  );
  return 'null';
}

/** A slot's value is held directly. Whatever else may write cells runs, and is then taken back. */
function heldEdits(scope: Scope, loop: Element, cell: Variable, held: string): Lines {
  return loop.children.flatMap((child) => {
    const field = child.kind === 'Slot' ? fieldIn(scope, cell.ownerType, child, 'property') : undefined;
    if (field) {
      const value = valueForField(scope, cell, field, slotValue(scope, child, field));
      return [`${scope.program.mark(value.at)} ${held}.hold(${cell.code}, ${literal(field.field)}, ${value.code});`];
    }
    const code = edit(scope, child, cell);
    return code.length === 0 ? [] : [`${held}.watch();`, ...code, `${held}.retract();`];
  });
}

export function forEachGridCell(scope: Scope, element: Element<'ForEachGridCell'>): Lines {
  const { program } = scope;
  const { gridCellVariable, selectionList, synchronous } = element.attributes;
  const ownerType = cellOwnerType(scope, element);
  if (!ownerType) return [];
  const candidates = selectionList
    ? `${program.use('listOf')}(${listIn(scope, element, 'selectionList')})`
    : region(scope, element);
  const [inner, cells] = [scope.inner(), scope.temporary('cells')];
  const cell = inner.declare(gridCellVariable, { ownerType }, 'cell');
  const selection = childOf(element, 'Selection');
  const condition = expressionIn(inner, selection, 'Condition');
  const filter = condition ? `.filter((${cell.code}) => ${placed(inner, condition)})` : '';
  const held = synchronous ? scope.temporary('held') : null;

  return [
    `${program.mark(element.at)} const ${cells} = ${candidates}${filter};`,
    ...(held ? [`const ${held} = new ${program.use('HeldWrites')}($.space.grid);`] : []),
    ...scope.loopOver(cell.code, cells, held ? heldEdits(inner, element, cell, held) : edits(inner, element, cell)),
    ...(held ? [`${held}.commit();`] : []),
    ...(selection?.attributes.copyToList
      ? [
          assign(scope, listIn(scope, selection, 'copyToList'), {
            code: `${program.use('listOf')}(${cells})`,
            at: selection.at,
          }),
        ]
      : []),
  ];
}

function warnIfOutside({ program }: Scope, element: Element): void {
  const { stated, model } = program.scenario.space;
  const isOutside = ([attribute, value]: [string, unknown]): boolean => {
    const size = /x/i.test(attribute) ? stated.xMax : (stated.yMax ?? 1);
    return (
      typeof value === 'number' && (value < model.origin || (typeof size === 'number' && value >= model.origin + size))
    );
  };
  if (Object.entries(element.attributes).some(isOutside))
    program.warn(element.at, 'no-cell', 'Cells outside the grid are left out');
}

export function initialCells(scope: Scope, element: Element<'GridCells'>): Lines {
  const ownerType = cellOwnerType(scope, element);
  if (!ownerType) return [];
  const loop = (parent: Element, cells: string, name?: string): Lines => {
    const inner = scope.inner();
    const cell = inner.declare(name, { ownerType }, 'cell');
    const body = slots(inner, parent, cell, 'warning');
    warnIfOutside(scope, parent);
    return body.length === 0 ? [] : scope.loopOver(cell.code, cells, body);
  };
  return [
    ...loop(element, '$.space.grid.region()'),
    ...childrenOf(element, 'GridCell', 'GridCellSet').flatMap((part) =>
      part.kind === 'GridCell'
        ? loop(part, region(scope, part, ['x', 'x', 'y', 'y']))
        : loop(part, region(scope, part), part.attributes.creationLoopVar),
    ),
  ];
}
