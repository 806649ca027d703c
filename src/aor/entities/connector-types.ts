// The built-in types of connectors: the settings that each has, and what may be written to them.
import type { Point } from '../../math/points.ts';
import { Connector, Pulley, Rod, Rope, Spring, type ConnectorSettings } from './connectors.ts';
import { addAccessors, declareType } from './entity.ts';
import { Gear, Pivot, Slider, Weld } from './joints.ts';
import type { ObjectType } from './object.ts';
import { DEFAULT_TRAITS } from './physical-state.ts';
import { finite, notNegative, numbers, orNull, truth, type Check } from './traits.ts';

type Setting = Exclude<keyof ConnectorSettings, 'line'>;

const point = (value: unknown, name: string): Point => numbers(value, name, 2) as Point;
const CHECKS: Readonly<Record<Setting, Check>> = {
  ...{ anchorA: point, anchorB: point, wheelA: point, wheelB: point, color: (value: unknown) => String(value) },
  ...{ stiffness: notNegative, restLength: notNegative, damping: notNegative, length: notNegative },
  ...{ minAngle: orNull(finite), maxAngle: orNull(finite), motorSpeed: orNull(finite) },
  ...{ breakForce: orNull(notNegative), maxMotorTorque: orNull(notNegative), maxMotorForce: orNull(notNegative) },
  ...{ axis: point, min: orNull(finite), max: orNull(finite), turns: truth, ratio: finite },
};

type Kind = readonly [Class: typeof Connector, settings: Setting[], others: string[]];

const KINDS: Readonly<Record<string, Kind>> = {
  Connector: [Connector, ['anchorA', 'anchorB', 'breakForce', 'color'], ['a', 'b', 'force']],
  Spring: [Spring, ['stiffness', 'restLength', 'damping'], []],
  Rod: [Rod, ['length'], []],
  Rope: [Rope, ['length'], []],
  Pulley: [Pulley, ['wheelA', 'wheelB', 'length'], []],
  Pivot: [Pivot, ['minAngle', 'maxAngle', 'motorSpeed', 'maxMotorTorque'], ['at', 'angle', 'torque']],
  Slider: [
    Slider,
    ['axis', 'min', 'max', 'stiffness', 'damping', 'turns', 'motorSpeed', 'maxMotorForce', 'maxMotorTorque'],
    ['position', 'torque'],
  ],
  Weld: [Weld, [], []],
  Gear: [Gear, ['ratio'], []],
};

function write(connector: Connector, name: Setting, given: unknown): void {
  const value = CHECKS[name](given, name);
  if (name === 'axis' || name === 'turns') connector.$demandUnborn(name);
  if (name === 'ratio') (connector as Gear).$changeRatio(value as number);
  connector.$settings[name] = value as never;
  connector.$noteChange();
}

for (const [Class, settings, others] of Object.values(KINDS)) {
  for (const name of settings) {
    Object.defineProperty(Class.prototype, name, {
      get(this: Connector): unknown {
        // The physics would not learn of a write into a point, so that is an error.
        return Object.freeze(this.$settings[name]);
      },
      set(this: Connector, value: unknown): void {
        write(this, name, value);
      },
    });
  }
  addAccessors(Class.prototype, [...others, ...settings]);
}

/** By name, the class of each. */
export const CONNECTOR_CLASSES = { Connector, Spring, Rod, Rope, Pulley, Pivot, Slider, Weld, Gear };

const DATATYPES: Readonly<Record<string, string>> = {
  ...{ a: 'Physical', b: 'Physical', color: 'String', turns: 'Boolean', axis: 'Point' },
  ...{ anchorA: 'Point', anchorB: 'Point', wheelA: 'Point', wheelB: 'Point', at: 'Point' },
};

/** The built-in type that is first in `lineage`, for one model. */
export function connectorType(lineage: readonly string[], index: number): ObjectType {
  const [name] = lineage;
  const Class = class extends KINDS[name][0] {};
  const names = [KINDS.Connector, KINDS[name]].flatMap(([, settings, others]) => [...others, ...settings]);
  return declareType<ObjectType>(Class, {
    ...{ name, index, lineage, place: 0, isPhysical: false, traits: DEFAULT_TRAITS },
    ...{ hasBounds: false, senses: null, behaviour: null },
    properties: names.map((each) => ({ name: each, type: DATATYPES[each] ?? 'Float' })),
    instantiate: (run, id) => new Class(run, id),
  });
}
