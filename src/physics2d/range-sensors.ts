// The module that reads all range sensors after the physics. Noise is drawn only then, so looking at one changes nothing.
import { clamp } from '../aor/entities/entity.ts';
import type { PhysicalObject } from '../aor/entities/physical-object.ts';
import type { PhysicalState } from '../aor/entities/physical-state.ts';
import type { RangeSensing, Ray } from '../aor/entities/range-sensing.ts';
import type { ModuleHost, ScenarioModule } from '../aor/modules.ts';
import type { ColliderIndex } from './collider-index.ts';
import { Fan, type SensorSettings } from './fan.ts';

export interface SensorDefinition {
  readonly name: string;
  /** The type that declares it. */
  readonly typeName: string;
  readonly rays: number;
  /** Null for every body, and the borders. */
  readonly sees: readonly string[] | null;
  readonly settings: () => SensorSettings;
}

/** `shown` is what code gets of several rays, once it has asked. */
interface Reading {
  readonly distances: number[];
  shown: readonly number[] | null;
}

type SavedSensors = { readings: { object: PhysicalObject; sensor: string; distances: number[] }[] };

export class RangeSensors implements ScenarioModule, RangeSensing {
  private readonly host: ModuleHost;
  private readonly index: ColliderIndex;
  private readonly sensors: readonly SensorDefinition[];
  /** By sensor. */
  private readonly fans: Fan[] = [];
  private readonly readings: WeakMap<PhysicalObject, Reading>[];

  constructor(host: ModuleHost, index: ColliderIndex, sensors: readonly SensorDefinition[]) {
    this.host = host;
    this.index = index;
    this.sensors = sensors;
    this.readings = sensors.map(() => new WeakMap());
  }

  notifySimStepStart(): void {
    this.sensors.forEach((_, sensor) => this.readAll(sensor));
  }

  /** Until the physics has first run for a body, that is what it would read now, without noise. */
  valueFor(object: PhysicalObject, sensor: number): number | readonly number[] {
    const reading = this.readings[sensor].get(object) ?? this.glance(object, sensor);
    return this.sensors[sensor].rays === 1
      ? reading.distances[0]
      : (reading.shown ??= Object.freeze([...reading.distances]));
  }

  raysOf(body: PhysicalState): Ray[] {
    return this.sensors.flatMap(({ typeName }, sensor) => {
      if (!body.type.lineage.includes(typeName)) return [];
      const { distances } = this.readings[sensor].get(body.owner) ?? this.glance(body.owner, sensor);
      return (this.fans[sensor] ?? this.fanAsItIs(sensor)).raysOf(body, distances);
    });
  }

  save(): SavedSensors {
    const readings = this.sensors.flatMap(({ name, typeName }, sensor) =>
      (this.host.population.ofType(typeName) as PhysicalObject[]).flatMap((object) => {
        const reading = this.readings[sensor].get(object);
        return reading ? { object, sensor: name, distances: [...reading.distances] } : [];
      }),
    );
    return { readings };
  }

  load({ readings }: SavedSensors): void {
    for (const { object, sensor, distances } of readings) {
      const fits = ({ name, typeName, rays }: SensorDefinition): boolean =>
        name === sensor && rays === distances.length && object.$type.lineage.includes(typeName);
      this.readings[this.sensors.findIndex(fits)]?.set(object, { distances, shown: null });
    }
  }

  private readAll(sensor: number): void {
    const { population, random } = this.host;
    const settings = this.sensors[sensor].settings();
    const { range, noise } = settings;
    const fan = this.fanWith(sensor, settings);
    for (const object of population.ofType(this.sensors[sensor].typeName) as PhysicalObject[]) {
      let reading = this.readings[sensor].get(object);
      if (!reading)
        this.readings[sensor].set(object, (reading = { distances: Array.from(fan.distances), shown: null }));
      fan.cast(object.$state);
      reading.shown = null;
      for (let ray = 0; ray < fan.distances.length; ray++) {
        const distance = fan.distances[ray];
        reading.distances[ray] =
          noise > 0 && distance < range ? clamp(random.normal(distance, noise), 0, range) : distance;
      }
    }
  }

  private glance(object: PhysicalObject, sensor: number): Reading {
    const fan = this.fanAsItIs(sensor);
    fan.cast(object.$state);
    return { distances: Array.from(fan.distances), shown: null };
  }

  /** Its settings may draw random numbers, which must not count. */
  private fanAsItIs(sensor: number): Fan {
    const { random } = this.host;
    const { generator } = random;
    random.generator = generator.clone();
    try {
      return this.fanWith(sensor, this.sensors[sensor].settings());
    } finally {
      random.generator = generator;
    }
  }

  private fanWith(sensor: number, settings: SensorSettings): Fan {
    const { rays, sees } = this.sensors[sensor];
    const masks = sees?.map((typeName) => this.host.population.maskOf(typeName));
    const mask = masks?.reduce((one, other) => one.map((flag, key) => flag | other[key])) ?? null;
    const fan = (this.fans[sensor] ??= new Fan(this.host, this.index, rays, mask));
    fan.configure(settings);
    this.index.catchUp();
    return fan;
  }
}
