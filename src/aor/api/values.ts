// The plain values that users of the library give and get. These types are a promise.

export type SettingValue = number | boolean | string;

/** A live object of a simulation. Its properties are plain fields, to read and write. */
export interface LiveObject {
  readonly id: number;
  [property: string]: unknown;
}

export interface ObjectRecord {
  id: number;
  type: string;
  name: string;
  [property: string]: unknown;
}

export interface EventRecord {
  step: number;
  /** In seconds. */
  time: number;
  type: string;
  [property: string]: unknown;
}
