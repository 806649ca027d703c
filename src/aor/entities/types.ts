// What the kernel knows of a declared type. All of it is constant, and shared by every simulation of a model.

export interface Property {
  readonly name: string;
  /** The field that holds it, where a function has taken its name. */
  readonly field?: string;
  /** A primitive datatype such as `Float`, or a declared name. */
  readonly type: string;
  readonly isList?: boolean;
  readonly min?: number;
  readonly max?: number;
  /** An enumeration's literals, in order. */
  readonly literals?: readonly string[];
}

export interface EntityType {
  readonly name: string;
  /** The declared ones, own and inherited. */
  readonly properties: readonly Property[];
}

/** How an agent type perceives. Radius, angle and direction are traits of each agent. */
export interface Senses {
  /** By type index, whether it perceives objects of that type; null for every type. */
  readonly perceives: readonly boolean[] | null;
  readonly occlusion: boolean;
  /** It is solid only to what it perceives. */
  readonly collidesWithPerceived: boolean;
}
