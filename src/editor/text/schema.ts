// What the language's declaration says about a place in the text.
import { syntaxTree } from '@codemirror/language';
import type { EditorState } from '@codemirror/state';
import type { SyntaxNode } from '@lezer/common';
import { tagOf, type AttributeShape, type Shape } from '../../scenario/language/declare.ts';
import { LANGUAGE } from '../../scenario/language/index.ts';

export const ROOT = 'SimulationScenario';

export function shapeOf(kind: string): Shape {
  return (LANGUAGE as Record<string, Shape>)[kind];
}

export function textOf(state: EditorState, node: SyntaxNode | null | undefined): string {
  return node ? state.sliceDoc(node.from, node.to) : '';
}

/**
 * The kinds of the elements around a position, from the root inwards, as far as they are known. One tag may have
 * several shapes, and its parent decides which.
 */
export function kindsAround(state: EditorState, position: number, side: -1 | 1 = -1): string[] {
  const tags: string[] = [];
  for (let node: SyntaxNode | null = syntaxTree(state).resolveInner(position, side); node; node = node.parent) {
    if (node.name === 'Element') tags.unshift(textOf(state, node.firstChild?.getChild('TagName')));
  }
  const kinds: string[] = [];
  for (const tag of tags) {
    // An included file may begin with any element.
    const candidates =
      kinds.length === 0 ? Object.keys(LANGUAGE) : Object.keys(shapeOf(kinds[kinds.length - 1]).children);
    const kind = candidates.find((each) => tagOf(each) === tag);
    if (kind !== undefined) kinds.push(kind);
  }
  return kinds;
}

export function describeAttribute({ doc, type, unit, default: fallback }: AttributeShape): string {
  const isObvious = type.name === 'name' || type.name === 'text';
  const facts = [!isObvious && `Takes: ${type.name}.`, unit && `Unit: ${unit}.`, fallback && `Default: ${fallback}.`];
  return [doc, ...facts].filter(Boolean).join(' ');
}

/** The declaration marks code with backticks. */
export function docElement(doc: string): HTMLElement {
  const element = Object.assign(document.createElement('div'), { className: 'doc' });
  const code = (textContent: string): HTMLElement => Object.assign(document.createElement('code'), { textContent });
  element.append(...doc.split('`').map((part, index) => (index % 2 === 0 ? part : code(part))));
  return element;
}
