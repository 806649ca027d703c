// The words in which the language is declared. From one declaration come the TypeScript types of checked elements,
// the JSON Schema, the XSD and the reference page.
import type { ValueType } from './values.ts';

export interface AttributeShape<T = unknown, Required extends boolean = boolean> {
  readonly type: ValueType<T>;
  readonly isRequired: Required;
  readonly doc: string;
  /** For the reference page. An attribute that is not written stays absent, and its reader supplies the default. */
  readonly default?: string;
  readonly unit?: string;
}

type Notes = Pick<AttributeShape, 'default' | 'unit'>;

export const OFF: Notes = { default: 'false' };

export function optional<T>(type: ValueType<T>, doc: string, notes: Notes = {}): AttributeShape<T, false> {
  return { type, isRequired: false, doc, ...notes };
}

export function required<T>(type: ValueType<T>, doc: string, notes: Notes = {}): AttributeShape<T, true> {
  return { type, isRequired: true, doc, ...notes };
}

/** How often a child may occur: exactly once, at most once, any number of times, at least once. */
export type Occurs = '1' | '?' | '*' | '+';
export type Attributes = Readonly<Record<string, AttributeShape>>;
/** Keyed by kind. Children may come in any order. */
export type Children = Readonly<Record<string, Occurs>>;

/**
 * One kind of element. A table of shapes is keyed by kind, which is the tag itself or, where one tag has several
 * shapes, the tag and a qualifier: `Parameter/value`.
 */
export interface Shape<A extends Attributes = Attributes> {
  readonly doc: string;
  readonly attributes: A;
  readonly children: Children;
  /** What it holds besides children: program code, plain text, or XHTML that is not checked. */
  readonly content?: 'code' | 'text' | 'markup';
  /** Inside it nothing changes a run, so a mistake is a warning, and the faulty part is left out. */
  readonly isLenient?: boolean;
}

export function shape<A extends Attributes = Record<never, never>>(
  doc: string,
  parts: Partial<Omit<Shape<A>, 'doc'>> = {},
): Shape<A> {
  return { doc, attributes: {} as A, children: {}, ...parts };
}

export function each(occurs: Occurs, ...kinds: string[]): Children {
  return Object.fromEntries(kinds.map((kind) => [kind, occurs]));
}

export function tagOf(kind: string): string {
  return kind.split('/')[0];
}

type ValueOf<S> = S extends AttributeShape<infer T> ? T : never;

/** The attributes of a checked element, each read as its type. */
export type ValuesOf<A> = {
  readonly [K in keyof A as A[K] extends { isRequired: true } ? K : never]: ValueOf<A[K]>;
} & {
  readonly [K in keyof A as A[K] extends { isRequired: true } ? never : K]?: ValueOf<A[K]>;
};
