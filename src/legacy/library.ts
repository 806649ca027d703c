// The helper classes that old code names, in Java or in JavaScript. Each export here is such a name.
import { addAccessors } from '../aor/entities/entity.ts';
import { List, listOf } from '../aor/entities/list.ts';

export { ASTAR } from './astar.ts';

/** `new js.util.ArrayList(a, b)` is a list of its arguments. */
export function ArrayList(...items: unknown[]): List {
  return listOf(items);
}
ArrayList.prototype = List.prototype;

export const PhysicsHelper = {
  degToRad: (degrees: number): number => (degrees * Math.PI) / 180,
  radToDeg: (radians: number): number => (radians * 180) / Math.PI,
};

export class Position {
  x: number;
  y: number;
  z: number;

  constructor(x = 0, y = 0, z = 0) {
    this.x = x;
    this.y = y;
    this.z = z;
  }
}
addAccessors(Position.prototype, ['x', 'y', 'z']);

export class ContinuousQuantityType {
  name: string;
  unit: string;

  constructor(name: string, unit = '') {
    this.name = name;
    this.unit = unit;
  }
}
addAccessors(ContinuousQuantityType.prototype, ['name', 'unit']);

class Quantity {
  quantity: number;
  type: string;

  constructor(quantity: number, type: string) {
    this.quantity = quantity;
    this.type = type;
  }

  isDiscrete(): boolean {
    return this instanceof DiscreteQuantity;
  }

  deposit(amount: number): void {
    if (amount < 0) throw new RangeError('A deposit cannot be negative');
    this.quantity += amount;
  }

  /** Takes at most what is there, and returns what it took. */
  withdraw(amount: number): number {
    if (amount < 0) throw new RangeError('A withdrawal cannot be negative');
    const taken = Math.min(amount, this.quantity);
    this.quantity -= taken;
    return taken;
  }
}
addAccessors(Quantity.prototype, ['quantity', 'type']);

export class ContinuousQuantity extends Quantity {
  continuousQuantityType: ContinuousQuantityType;
  unit: string;

  constructor(quantity: number, type: ContinuousQuantityType, unit = type.unit) {
    super(quantity, type.name);
    this.continuousQuantityType = type;
    this.unit = unit;
  }
}
addAccessors(ContinuousQuantity.prototype, ['continuousQuantityType', 'unit']);

export class DiscreteQuantity extends Quantity {
  objects: unknown[];

  constructor(typeName: string, quantity = 1, objects: unknown[] = new List()) {
    super(Math.trunc(quantity), typeName);
    this.objects = objects;
  }
}
addAccessors(DiscreteQuantity.prototype, ['objects']);
