// `Learner`: what the outside may set in an agent, and the methods by which it looks at one.
import type { Property } from '../../aor/entities/types.ts';
import { suggest } from '../../diagnostics/suggest.ts';
import { childOf, positionOf, textOf, type Element } from '../../scenario/element.ts';
import type { ObjectType } from '../../scenario/object-types.ts';
import { block, literal, type Lines } from '../lines.ts';
import type { Program } from '../program.ts';
import { methodScope } from '../scope.ts';
import { attributeExpression, placed } from '../snippets/index.ts';
import { propertiesOf } from './properties.ts';

const learnerOf = (type: ObjectType | null): Element<'Learner'> | undefined =>
  type ? (childOf(type.declared.element, 'Learner') ?? learnerOf(type.supertype)) : undefined;

function flawOf({ type, isList, min, max, literals }: Property): string | undefined {
  const isNumber = type === 'Float' || type === 'Integer';
  if (isList || !(isNumber || type === 'Boolean' || literals)) return 'must be a single number, Boolean or enumeration';
  return isNumber && (min === undefined || max === undefined) ? 'needs a minValue and a maxValue' : undefined;
}

function checkAct(program: Program, type: ObjectType, learner: Element<'Learner'>): void {
  const properties = propertiesOf(program, program.ownerTypes.of(type.declared));
  const refuse = (message: string, hint?: string): Lines =>
    program.refuse(positionOf(learner, 'act'), 'wrong-kind', message, hint);
  const { act } = learner.attributes;
  act.forEach((name, index) => {
    const property = properties.find((each) => each.name === name);
    const flaw = property && flawOf(property);
    if (!property) {
      const hint =
        suggest(
          name,
          properties.map((each) => each.name),
        ) ?? 'Declare an <Attribute>, and let a rule obey it.';
      refuse(`A ${type.name} declares no property ${name}`, hint);
    } else if (flaw) refuse(`To be an action, ${name} ${flaw}`);
    else if (act.indexOf(name) < index) refuse(`act names ${name} twice`);
  });
  const kinds = new Set(properties.filter(({ name }) => act.includes(name)).map((each) => each.type === 'Float'));
  if (kinds.size > 1) refuse('act mixes a Float, which is continuous, with a choice', 'Make all of one kind.');
}

/** For the class of a type. */
export function learnerMethods(program: Program, type: ObjectType): Lines {
  const learner = childOf(type.declared.element, 'Learner');
  if (!learner) return [];
  checkAct(program, type, learner);
  return ['observe', 'reward', 'done'].flatMap((attribute) => {
    const scope = methodScope(program, program.ownerTypes.of(type.declared), learner.at);
    const text = textOf(learner, attribute);
    const value = text ? placed(scope, attributeExpression(scope, text)) : 'false';
    return block(`$${attribute}()`, scope.methodBody([`return ${value};`]));
  });
}

/** For the constant that describes a type. */
export function learnerField(program: Program, type: ObjectType): string | undefined {
  const learner = learnerOf(type);
  if (!learner) return undefined;
  const [observe, reward] = ['observe', 'reward'].map((attribute) => program.place(positionOf(learner, attribute)));
  return literal({ act: learner.attributes.act, places: { observe, reward } });
}
