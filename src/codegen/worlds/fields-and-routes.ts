// `Field` and `Route`, as the objects that each run has of them, and the modules for fields and walking.
import { suggest } from '../../diagnostics/suggest.ts';
import { MAX_FIELD_CELLS, TOO_MANY_CELLS, cellsAlong } from '../../fields/lattice.ts';
import { COLOR_NAMES, parseColor } from '../../math/color.ts';
import { positionOf, walk, type Element } from '../../scenario/element.ts';
import { WALKING } from '../../scenario/language/worlds.ts';
import { uniquelyNamed } from '../../scenario/types.ts';
import { block, entries, literal, type Lines } from '../lines.ts';
import { hasMotion } from '../mechanics/bodies.ts';
import type { Program } from '../program.ts';
import { Scope } from '../scope.ts';
import { placed } from '../snippets/index.ts';
import { numberIn } from '../values/values.ts';
import { declaredInSpace, demandBodies, demandFloor } from './floor.ts';
import { BY_NAME } from './names.ts';

/** A function that gives a numeric attribute, whose expression sees the parameters. */
function evaluator(program: Program, element: Element, attribute: string, fallback: number, ...names: string[]): Lines {
  const scope = new Scope(program, { at: element.at });
  const parameters = names.map((name) => scope.declare(name, { type: 'Float' }).code);
  const value = numberIn(scope, element, attribute);
  const [head, code] = [`(${parameters.join(', ')}) =>`, value ? placed(scope, value) : String(fallback)];
  return code.includes('$at') ? block(head, scope.body([`return ${code};`])) : [`${head} ${code}`];
}

function checkField(program: Program, element: Element<'Field'>): void {
  const { cellSize = 1, color } = element.attributes;
  const { xMax, yMax = 1 } = program.scenario.space.stated;
  const isKnown = typeof cellSize === 'number' && typeof xMax === 'number' && typeof yMax === 'number';
  if (isKnown && cellsAlong(xMax, cellSize) * cellsAlong(yMax, cellSize) > MAX_FIELD_CELLS)
    program.refuse(positionOf(element, 'cellSize'), 'limit', TOO_MANY_CELLS.message, TOO_MANY_CELLS.hint);
  if (color !== undefined && !parseColor(color))
    program.refuse(positionOf(element, 'color'), 'wrong-value', `${color} is no colour`, suggest(color, COLOR_NAMES));
  demandBodies(program, element, 'blockedBy');
}

function fieldDefinition(program: Program, element: Element<'Field'>): Lines {
  const { name, color, blockedBy, initialValue } = element.attributes;
  checkField(program, element);
  return entries({
    name: literal(name),
    color: color !== undefined && literal(color),
    blockedBy: blockedBy && literal(blockedBy),
    cellSize: evaluator(program, element, 'cellSize', 1),
    initialValue: initialValue !== undefined && evaluator(program, element, 'initialValue', 0, 'x', 'y'),
    diffusion: evaluator(program, element, 'diffusion', 0),
    decay: evaluator(program, element, 'decay', 0),
  });
}

function routeDefinition(program: Program, element: Element<'Route'>): Lines {
  demandBodies(program, element, 'to');
  return entries({ to: literal(element.attributes.to), clearance: evaluator(program, element, 'clearance', 0) });
}

/** Gives each run the objects of one kind, by name. False if there are none. */
function share(program: Program, kind: 'Field' | 'Route'): boolean {
  const elements = uniquelyNamed(declaredInSpace(program, kind), `a ${kind.toLowerCase()}`, program.report);
  const made = elements.flatMap((element) => {
    demandFloor(program, element);
    const Class = program.use(kind, kind === 'Field' ? 'fields' : 'navigation');
    const own = element.kind === 'Field' ? fieldDefinition(program, element) : routeDefinition(program, element);
    const head = `[${literal(element.attributes.name)}]: new ${Class}($,`;
    return block(head, [`place: ${program.place(element.at)},`, ...own], '),');
  });
  if (made.length > 0) program.share(kind === 'Field' ? 'fields' : 'routes', block('', made).join('\n'));
  return made.length > 0;
}

export function fieldsFactory(program: Program): string | undefined {
  if (!share(program, 'Field')) return undefined;
  program.share('heatMaps', `new ${program.use('HeatMaps', 'fields')}(${BY_NAME.Field})`);
  return `($) => new ${program.use('Fields', 'fields')}(${BY_NAME.Field})`;
}

/** The type that walks because of this element, if one does. */
function walkingTypeOf(program: Program, element: Element): string | undefined {
  if (element.kind !== 'PhysicalAgentType' && element.kind !== 'PhysicalAgent' && element.kind !== 'PhysicalAgents')
    return undefined;
  const stated = Object.keys(WALKING).find((name) => name in element.attributes);
  if (stated === undefined) return undefined;
  const { route } = element.attributes;
  const routes = declaredInSpace(program, 'Route').map(({ attributes }) => attributes.name);
  const name = element.kind === 'PhysicalAgentType' ? element.attributes.name : element.attributes.type;
  if (route && !routes.includes(route)) {
    const hint = suggest(route, routes) ?? 'Declare it with <Route> in <SpaceModel>.';
    program.refuse(positionOf(element, 'route'), 'unknown-route', `There is no route ${route}`, hint);
  } else if (!hasMotion(program)) {
    const hint = 'Elsewhere, a rule can turn an agent to the direction of a route, and move it.';
    program.refuse(positionOf(element, stated), 'no-physics', 'Walking needs a plane with physics="true"', hint);
  } else if (routes.length === 0)
    program.warn(positionOf(element, stated), 'no-effect', `${name} stands still, since there is no <Route>`);
  return name;
}

export function walkingFactory(program: Program): string | undefined {
  const routes = share(program, 'Route') ? BY_NAME.Route : '{}';
  const types = new Set<string | undefined>();
  walk(program.scenario.root, (element) => types.add(walkingTypeOf(program, element)));
  types.delete(undefined);
  if (types.size === 0) return undefined;
  return `($) => new ${program.use('Walking', 'navigation')}($, ${routes}, ${literal([...types])})`;
}
