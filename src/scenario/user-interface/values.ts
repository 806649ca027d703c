// Reads the sizes, texts and maps that views are made of.
import type { Report } from '../../diagnostics/report.ts';
import { parsePoints } from '../../math/points.ts';
import { childrenOf, positionOf, type Element, type Kind } from '../element.ts';
import { SIZE_PATTERN, color, size } from '../language/user-interface/values.ts';
import { readBoolean, readNumber } from '../language/values.ts';
import type { MapResult, PropertyMap, Size, Texts } from './types.ts';

type MapElement = Element<Extract<Kind, `${string}PropertyVisualizationMap` | `${string}SonificationMap`>>;

/** `text` matches `SIZE_PATTERN`. */
export function readSize(text: string | undefined): Size | undefined {
  if (text === undefined) return undefined;
  return text.endsWith('%') ? { percent: parseFloat(text) } : parseFloat(text);
}

/** The `Text` or `Content` children by language, and `attribute` for a reader of none of them. */
export function readTexts(parent: Element | undefined, attribute?: string): Texts {
  const texts = childrenOf(parent, 'Text', 'Content').map(({ attributes, xml }): [string, string] => [
    attributes['xml:lang'] ?? '',
    xml.text.value.replace(/\s+/g, ' ').trim(),
  ]);
  return Object.fromEntries([...texts, ['', attribute?.trim() ?? '']].filter(([, text]) => text !== '')) as Texts;
}

interface ResultType {
  readonly expected: string;
  readonly read: (text: string) => MapResult | null;
}

const RESULT_TYPES: readonly (readonly [targets: RegExp, type: ResultType])[] = [
  [
    /^(fill|stroke|backgroundColor)$/,
    { expected: color.expected, read: (text) => /^#[0-9a-f]{6}$/.exec(color.read(text))?.[0] ?? null },
  ],
  [/^(texture|backgroundImage|soundFile|url|text|surface-color)$/, { expected: 'text', read: (text) => text }],
  [/^points$/, { expected: 'pairs of numbers', read: parsePoints }],
  [/^horizontalFlip$/, { expected: 'true or false', read: (text) => only('boolean', readBoolean(text)) }],
  [
    /^(x|y|z|width|height|depth|r|rx|ry|diameter|sideLength)$/,
    { expected: size.expected, read: (text) => (RegExp(SIZE_PATTERN).test(text) ? (readSize(text) ?? null) : null) },
  ],
];
const NUMBER: ResultType = { expected: 'a number', read: (text) => only('number', readNumber(text)) };

function only(type: 'number' | 'boolean', value: MapResult): MapResult | null {
  return typeof value === type ? value : null;
}

/** `a0`, `a1`... or `v0`, `v1`..., up to the last one that is written. */
function series(map: MapElement, prefix: 'a' | 'v'): (string | null)[] {
  const all = Array.from({ length: 9 }, (_, index) => map.xml.get(prefix + index)?.trim() ?? null);
  return all.slice(0, all.findLastIndex((text) => text !== null) + 1);
}

export function readMap(map: MapElement, target: string, property: string, report: Report): PropertyMap {
  const read = (attribute: string, text: string | null, type: ResultType): MapResult | null => {
    const result = text === null ? null : type.read(text);
    if (text !== null && result === null) {
      const message = `${attribute}="${text}" must be ${type.expected}`;
      report.warning(positionOf(map, attribute), { code: 'wrong-value', message });
    }
    return result;
  };
  const { mapType } = map.attributes;
  const isNumeric = mapType === 'polynomial' || mapType === 'caseWise';
  const resultType = RESULT_TYPES.find(([targets]) => targets.test(target))?.[1] ?? NUMBER;
  const a = series(map, 'a').map((text, index) =>
    isNumeric && read(`a${index}`, text, NUMBER) === null ? null : text,
  );
  const v = series(map, 'v').map((text, index) => read(`v${index}`, text, resultType));
  return { target, property, mapType, a, v };
}
