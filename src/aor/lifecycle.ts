// The births and deaths of objects, and whom each concerns.
import { behaviourOf } from './agents/behaviour.ts';
import { Mind } from './agents/mind.ts';
import type { TurnOrder } from './agents/turn-order.ts';
import type { Clock } from './common/clock.ts';
import type { Warnings } from './common/warnings.ts';
import type { AorObject, ObjectHost, ObjectType } from './entities/object.ts';
import type { Population, SavedPopulation } from './entities/population.ts';
import type { Settings } from './settings.ts';
import type { Placement, PlacementRules } from './space/placement.ts';
import type { Space } from './space/space.ts';

export interface LifecycleParts {
  readonly clock: Clock;
  readonly warnings: Warnings;
  readonly settings: Settings;
  readonly population: Population;
  readonly space: Space;
  readonly placement: Placement;
  readonly order: TurnOrder;
}

const AS_STATED: PlacementRules = {};

export class Lifecycle {
  private readonly host: ObjectHost;
  private readonly parts: LifecycleParts;
  private readonly deathListeners: ((object: AorObject) => void)[] = [];

  constructor(host: ObjectHost, parts: LifecycleParts) {
    this.host = host;
    this.parts = parts;
  }

  /** A new object with its type's initial values. It exists only once it has been admitted. */
  build(type: ObjectType, id?: number | null): AorObject {
    const object = type.instantiate(this.host, this.parts.population.idFor(id));
    const behaviour = behaviourOf(type);
    if (behaviour !== null) {
      const mind = (object.$mind = new Mind(object, behaviour));
      mind.self = behaviour.buildSubject?.(object) ?? object;
    }
    return object;
  }

  /** False, with a warning, if its id or its cell is taken. */
  admit(object: AorObject, place: number, rules = AS_STATED): boolean {
    const { population, placement, space, clock } = this.parts;
    const body = object.$state;
    const obstacle = population.isTaken(object.$id) ? 'its id is in use' : body && placement.place(body.owner, rules);
    if (obstacle !== null) return this.refuse(object, place, obstacle);
    if (clock.step === 0) this.parts.settings.applyTo(object);
    object.$place = place;
    object.$complete();
    population.add(object);
    if (body !== null) space.noteBirth(body);
    if (object.$mind !== null) this.parts.order.add(object.$mind as Mind);
    return true;
  }

  /** One that is already gone is ignored. */
  destroy(objectOrSubject: AorObject | null): void {
    const object = objectOrSubject?.$object;
    if (!object?.$isAlive) return;
    const { population, space, order } = this.parts;
    population.remove(object);
    if (object.$state !== null) space.noteDeath(object.$state);
    if (object.$mind !== null) order.remove(object.$mind as Mind);
    object.$depart();
    for (let i = 0; i < this.deathListeners.length; i++) this.deathListeners[i](object);
  }

  /** `listener` is told of each object just after it has left. */
  onDestroy(listener: (object: AorObject) => void): void {
    this.deathListeners.push(listener);
  }

  /** The objects of a snapshot, which have their places and ranks. */
  load(saved: SavedPopulation): void {
    this.parts.population.load(saved);
    for (const object of saved.objects) if (object.$mind !== null) this.parts.order.reinstate(object.$mind as Mind);
    this.parts.placement.finish();
  }

  private refuse(object: AorObject, place: number, reason: string): false {
    this.parts.warnings.warn(place, 'not-created', `${object.toString()} is not created, because ${reason}`);
    return false;
  }
}
