// The `FOR` declarations of a rule. Each wraps all that follows it, so loops nest with the first outermost.
import { MAX_NESTING } from '../../analysis/nesting.ts';
import { childOf, childrenOf, type Element } from '../../scenario/element.ts';
import { FOR_KINDS } from '../../scenario/language/entity-types.ts';
import { idRange } from '../instances/instances.ts';
import { block, literal, onlyIf, type Lines } from '../lines.ts';
import type { Scope } from '../scope.ts';
import { expressionIn, placed } from '../snippets/index.ts';
import { access, fieldIn, globalField } from '../values/fields.ts';
import type { Value } from '../values/value.ts';
import { objectById, valueFor } from '../values/values.ts';
import { beliefId, beliefOwnerType, beliefTypeName } from './beliefs.ts';
import { collectionNamed } from './collections.ts';
import { assign } from './edits.ts';
import { prefetch } from './prefetch.ts';

type Wrap = (rest: Lines) => Lines;

export class Bindings {
  /** Tests that the data variables with a `refDataType` hold something. */
  readonly nullChecks: string[] = [];
  private readonly scope: Scope;
  /** The snapshots of all loops over types, taken when the rule starts. */
  private readonly snapshots: string[] = [];
  private readonly wraps: Wrap[];
  /** An activity starts and ends once, whatever its variables hold. */
  private readonly isActivity: boolean;

  /** Declares the variables in `scope`. */
  constructor(scope: Scope, rule: Element) {
    this.scope = scope;
    this.isActivity = rule.kind === 'ActivityType';
    const elements = childrenOf(rule, ...FOR_KINDS);
    if (elements.length > MAX_NESTING)
      scope.program.refuse(elements[MAX_NESTING].at, 'limit', `A rule may bind at most ${MAX_NESTING} variables`);
    this.wraps = elements.slice(0, MAX_NESTING).map((element) => this.bind(element));
  }

  around(body: Lines): Lines {
    return [...this.snapshots, ...this.wraps.reduceRight((rest, wrap) => wrap(rest), body)];
  }

  private bind(element: Element<(typeof FOR_KINDS)[number]>): Wrap {
    if (element.kind === 'FOR-ObjectVariable') return this.bindObject(element);
    if (element.kind === 'FOR-DataVariable') return this.bindData(element);
    return element.kind === 'FOR' ? this.bindBelief(element) : this.bindListItem(element);
  }

  private checkLoop({ at }: Element): void {
    const hint = 'Name one object, by objectIdRef or an <ObjectRef>.';
    if (this.isActivity)
      this.scope.program.refuse(at, 'wrong-kind', 'The variable of an activity cannot be a loop', hint);
  }

  private oneObject(element: Element<'FOR-ObjectVariable'>): Value | undefined {
    const { scope } = this;
    const { objectType, objectName } = element.attributes;
    const { at } = element;
    if (objectType === 'Collection' && !scope.program.ownerTypes.object(objectType)) {
      return { code: collectionNamed(scope, element, objectName === undefined ? 'objectIdRef' : 'objectName'), at };
    }
    const named = objectName === undefined ? undefined : { code: `$.population.withName(${literal(objectName)})`, at };
    return (
      objectById(scope, element, 'ObjectIdRef', 'objectIdRef') ?? expressionIn(scope, element, 'ObjectRef') ?? named
    );
  }

  private bindObject(element: Element<'FOR-ObjectVariable'>): Wrap {
    const { scope } = this;
    const { variable, objectType, order } = element.attributes;
    const one = this.oneObject(element);
    const range = one ? null : idRange(scope, element);
    const { code } = scope.declare(variable, { ownerType: scope.program.ownerTypes.object(objectType) });
    const selection = expressionIn(scope, element, 'SelectionCondition');
    const selected = (rest: Lines): Lines => onlyIf(selection ? placed(scope, selection) : null, rest);
    if (one) {
      // A literal null only declares the variable.
      const presence = one.code === 'null' || this.isActivity ? null : `${code} != null`;
      return (rest) => [assign(scope, `let ${code}`, one), ...onlyIf(presence, selected(rest))];
    }
    this.checkLoop(element);
    if (!element.xml.attributes.has('objectType') && !range) {
      const message = `<${element.xml.name}> needs objectType, or a way to find one object`;
      scope.program.refuse(element.at, 'missing-attribute', message);
    }
    const all = scope.temporary('all');
    if (!range) this.snapshots.push(`const ${all} = $.population.copyOf(${literal(objectType)});`);
    const objects = range
      ? `$.population.inRange(${[...range, ...(objectType ? [literal(objectType)] : [])].join(', ')})`
      : all;
    if (order !== 'random') return (rest) => scope.loopOver(code, objects, selected(rest));
    const [turns, turn] = [scope.temporary('turns'), scope.temporary('turn')];
    const head = `for (let ${turns} = $.random.shuffle(${objects}), ${turn} = 0; ${turn} < ${turns}.length; ${turn}++)`;
    const next = [prefetch(scope.program, objectType, turns, turn), `let ${code} = ${turns}[${turn}];`];
    return (rest) => block(head, [...next, `if (${code}.$isAlive === false) continue;`, ...selected(rest)]);
  }

  private bindData(element: Element<'FOR-DataVariable'>): Wrap {
    const { scope } = this;
    const { variable, dataType, refDataType } = element.attributes;
    const type = refDataType ?? dataType;
    const value = valueFor(scope, element, { name: variable, type: type ?? '' });
    const { code } = scope.declare(variable, { type, ownerType: scope.program.ownerTypes.named(refDataType) });
    if (refDataType !== undefined) this.nullChecks.push(`${code} != null`);
    return (rest) => [assign(scope, `let ${code}`, value), ...rest];
  }

  private listOf(element: Element<'FOR-ListItemVariable'>): string {
    const { scope } = this;
    const { listValuedGlobalVariable, listValuedAgentProperty } = element.attributes;
    const agent = scope.context.agent?.variable;
    const computed = expressionIn(scope, element, 'ListExpr');
    if (computed) return placed(scope, computed);
    if (listValuedGlobalVariable) return access('$.globals', globalField(scope.program, listValuedGlobalVariable));
    const field =
      agent && listValuedAgentProperty ? fieldIn(scope, agent.ownerType, element, 'listValuedAgentProperty') : null;
    if (field === null)
      scope.program.refuse(element.at, 'missing-value', '<FOR-ListItemVariable> does not say which list');
    return agent && field ? access(agent.code, field) : '[]';
  }

  private bindListItem(element: Element<'FOR-ListItemVariable'>): Wrap {
    const { scope } = this;
    const { variable, listItemType: type } = element.attributes;
    const list = this.listOf(element);
    this.checkLoop(element);
    const { code } = scope.declare(variable, { type, ownerType: scope.program.ownerTypes.named(type) });
    return (rest) => [scope.program.mark(element.at), ...block(`for (let ${code} of [...${list}])`, rest)];
  }

  private bindBelief(element: Element<'FOR'>): Wrap {
    const { scope } = this;
    const agent = scope.context.agent?.variable.code;
    const name = element.attributes.beliefEntityVariable;
    if (name === undefined || agent === undefined) {
      const choices = `objectVariable${agent ? ', beliefEntityVariable' : ''} or dataVariable`;
      scope.program.refuse(element.at, 'missing-attribute', `<FOR> needs ${choices}`);
      return (rest) => rest;
    }
    const ownerType = beliefOwnerType(scope, element, 'beliefEntityType');
    const id = beliefId(scope, element);
    const typeName =
      id === undefined || childOf(element, 'BeliefEntityType/code') ? beliefTypeName(scope, element, ownerType) : '';
    const { code } = scope.declare(name, { ownerType });
    const mark = scope.program.mark(element.at);
    if (id === undefined)
      return (rest) => [mark, ...block(`for (let ${code} of ${agent}.getBeliefEntitiesByType(${typeName}))`, rest)];
    return (rest) => [
      `${mark} let ${code} = ${agent}.getBeliefEntityById(${id});`,
      ...onlyIf(`${code} !== null`, rest),
    ];
  }
}
