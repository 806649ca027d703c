// The value types and attribute bundles that several parts of the user interface share.
import { parseColor, toCss } from '../../../math/color.ts';
import { optional, required, type AttributeShape } from '../declare.ts';
import { matching, number, oneOf, path, text, type ValueType } from '../values.ts';

export const file: ValueType<string> = { ...text, name: 'file name', read: (written) => written.trim() };
export const opacity = number({ minimum: 0, maximum: 1 });

/** Read as `#rrggbb`. */
export const color: ValueType<string> = {
  name: 'colour',
  expected: 'a colour such as "teal", "#008080" or "0 128 128"',
  schema: { type: 'string', pattern: '^#[0-9a-f]{6}$' },
  read(written) {
    const rgb = parseColor(written);
    return rgb ? toCss(rgb) : written;
  },
};

export const SIZE_PATTERN = '^[+-]?(\\d+\\.?\\d*|\\.\\d+)\\s*(px|%)?$';
export const size = matching('pixels or %', 'a size such as "12", "12px" or "50%"', SIZE_PATTERN);

type Optional<Names extends string> = Record<Names, AttributeShape<string, false>>;

/** A colour attribute and its twin that ends in `RGB`. */
export function colorPair<const N extends string>(name: N, doc: string, byDefault?: string): Optional<N | `${N}RGB`> {
  return {
    [name]: optional(color, doc, { default: byDefault }),
    [`${name}RGB`]: optional(color, `Counts as ${name} where that is not written.`),
  } as Optional<N | `${N}RGB`>;
}

function numbered<P extends string, const K extends number>(
  prefix: P,
  indices: K[],
  doc: string,
): Optional<`${P}${K}`> {
  return Object.fromEntries(indices.map((index) => [prefix + index, optional(text, doc)])) as Optional<`${P}${K}`>;
}

/** How one value is turned into another. */
export const MAP = {
  mapType: required(
    oneOf('polynomial', 'caseWise', 'equalityCaseWise', 'enumerationMap'),
    'polynomial gives a0 + a1 x + a2 x² and so on. caseWise gives v0 below the threshold a0, v1 from there up to ' +
      'a1, and so on. equalityCaseWise gives the v whose a equals x. enumerationMap does that for a literal, or ' +
      "goes by the literal's position if there are no a.",
  ),
  ...numbered('a', [0, 1, 2, 3, 4, 5, 6, 7], 'A coefficient, threshold or value to match, as mapType says.'),
  ...numbered('v', [0, 1, 2, 3, 4, 5, 6, 7, 8], 'A result. Where it is missing, the target stays as it is.'),
};

export const PROPERTY_MAP = { property: required(path, 'The property whose value is x.'), ...MAP };
export const LABEL = { label: optional(text, 'The caption, unless a Label has one in the language of the reader.') };
