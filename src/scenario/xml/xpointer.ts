// The pointers that XInclude requires: a bare id, `element(id)`, `element(/1/2)` and `element(id/2)`.
import { NAME } from './entities.ts';
import type { XmlElement } from './tree.ts';

const POINTER = new RegExp(`^(?:(${NAME})|element\\((?!\\))(${NAME})?((?:/[1-9]\\d*)*)\\))$`);

export interface Pointer {
  readonly id: string | undefined;
  /** The position of each next child, from 1. */
  readonly path: readonly number[];
}

/** Undefined for any other text. */
export function parsePointer(text: string): Pointer | undefined {
  const match = POINTER.exec(text);
  if (!match) return undefined;
  const [, bareId, id, path = ''] = match;
  return { id: bareId || id, path: path.split('/').slice(1).map(Number) };
}

function withId(elements: readonly XmlElement[], id: string): XmlElement | undefined {
  for (const element of elements) {
    if (element.name === 'xi:include') continue;
    const found = element.id === id ? element : withId(element.children, id);
    if (found) return found;
  }
  return undefined;
}

/** An include that is still in place stands for one element, unless it has a fallback: then there is no telling. */
function nth(elements: readonly XmlElement[], position: number): XmlElement | undefined {
  return elements.slice(0, position).some((each) => each.child('xi:fallback')) ? undefined : elements[position - 1];
}

/** In a file whose top is `roots`. Undefined also where the answer depends on includes that are still in place. */
export function pointedAt(roots: readonly XmlElement[], { id, path }: Pointer): XmlElement | undefined {
  const [start, steps] = id === undefined ? [nth(roots, path[0]), path.slice(1)] : [withId(roots, id), path];
  return steps.reduce((element, position) => element && nth(element.children, position), start);
}
