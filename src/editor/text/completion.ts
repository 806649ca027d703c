// Completion of elements, attributes and values, and their meaning under the pointer.
import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  type CompletionSource,
  insertCompletionText,
} from '@codemirror/autocomplete';
import { completeFromSchema, type AttrSpec, type ElementSpec } from '@codemirror/lang-xml';
import { syntaxTree } from '@codemirror/language';
import { hoverTooltip } from '@codemirror/view';
import { tagOf } from '../../scenario/language/declare.ts';
import type { Referent, ValueType } from '../../scenario/language/values.ts';
import {
  BUILT_IN_EVENTS,
  BUILT_IN_OBJECT_TYPES,
  EVENT_TYPE_KINDS,
  INTERNAL_EVENT_KINDS,
  OBJECT_TYPE_KINDS,
} from '../../scenario/types.ts';
import { ROOT, describeAttribute, docElement, kindsAround, shapeOf, textOf } from './schema.ts';

const DECLARED_BY: Record<Referent, { tags: readonly string[]; builtIn?: readonly string[] }> = {
  'object type': { tags: OBJECT_TYPE_KINDS, builtIn: BUILT_IN_OBJECT_TYPES },
  'event type': { tags: [...EVENT_TYPE_KINDS, ...INTERNAL_EVENT_KINDS], builtIn: BUILT_IN_EVENTS },
  'message type': { tags: ['MessageType'] },
  'activity type': { tags: ['ActivityType'] },
  'global variable': { tags: ['GlobalVariable'] },
  'statistics variable': { tags: ['Variable'] },
  table: { tags: ['Table'] },
};

/** Read off the text, which seldom compiles while it is being completed. */
function declaredNames(tags: readonly string[], text: string): string[] {
  const declaration = new RegExp(`<(?:${tags.join('|')})\\s(?:[^<>]*?\\s)?name\\s*=\\s*["']([^"'<>]+)`, 'g');
  return [...new Set(Array.from(text.matchAll(declaration), ([, name]) => name))];
}

/** Options that match alike keep the order of their declaration. */
const rank = (index: number): string => String(index).padStart(3, '0');

function valuesOf({ schema, refersTo, words }: ValueType, text: string): AttrSpec['values'] {
  const fixed = schema.type === 'boolean' ? ['true', 'false'] : (words ?? (schema.enum as string[] | undefined));
  if (refersTo === undefined) return fixed?.map((label, index) => ({ label, sortText: rank(index) }));
  const { tags, builtIn = [] } = DECLARED_BY[refersTo];
  return [...declaredNames(tags, text), ...builtIn.map((label) => ({ label, detail: 'built in', boost: -9 }))];
}

/** `text` is given for the element whose attributes are wanted. */
function specOf(kind: string, text?: string): ElementSpec {
  const { doc, attributes, children } = shapeOf(kind);
  const name = tagOf(kind);
  const attributeSpecs = Object.entries(text === undefined ? {} : attributes).map(([attribute, shape], index) => ({
    name: attribute,
    values: attribute === 'superType' ? declaredNames([name], text ?? '') : valuesOf(shape.type, text ?? ''),
    completion: {
      sortText: rank(index),
      info: () => docElement(describeAttribute(shape)),
      ...(shape.isRequired ? { detail: 'required', boost: 9 } : {}),
    },
  }));
  const completion = { info: () => docElement(doc) };
  return {
    name,
    top: kind === ROOT,
    children: Object.keys(children).map(tagOf),
    attributes: attributeSpecs,
    completion,
  };
}

/** CodeMirror counts a closing quote as typed, so that `"m` would match `"M"` whole, and rank it above `"ms"`. */
function upToCursor(result: CompletionResult | null, cursor: number): CompletionResult | null {
  const beyond = (result?.to ?? cursor) - cursor;
  if (!result || beyond === 0) return result;
  const apply: Completion['apply'] = (view, { label }, from, to) =>
    view.dispatch(insertCompletionText(view.state, label, from, to + beyond));
  return { ...result, to: cursor, options: result.options.map((option) => ({ ...option, apply })) };
}

/** Enter accepts an option, so there is none after a whole value or a mere space, and none for an attribute that is there. */
function unobtrusive(result: CompletionResult, { state, pos, explicit }: CompletionContext): CompletionResult | null {
  const typed = state.sliceDoc(result.from, pos);
  if (/^["']/.test(typed)) return /^(["']).*\1$/.test(typed) ? null : { ...result, validFor: /^["'][^"']*$/ };
  const before = state.sliceDoc(Math.max(0, result.from - 2000), result.from);
  if (!/\s$/.test(before)) return result;
  const stated = Array.from(before.slice(before.lastIndexOf('<')).matchAll(/([\w:]+)\s*=\s*["']/g), ([, name]) => name);
  return typed === '' && !explicit
    ? null
    : { ...result, options: result.options.filter(({ label }) => !stated.includes(label)) };
}

/** CodeMirror knows one shape a tag, so it is told only of the elements that matter at the cursor. */
export function completeScenario(allXml: () => string): CompletionSource {
  return (context) => {
    const around = kindsAround(context.state, context.pos).slice(-2);
    const children = around.flatMap((kind) => Object.keys(shapeOf(kind).children));
    const kinds = new Map([ROOT, ...children, ...around].map((kind) => [tagOf(kind), kind]));
    const specs = [...kinds.values()].map((kind) => specOf(kind, kind === around.at(-1) ? allXml() : undefined));
    const result = completeFromSchema(specs, [])(context) as CompletionResult | null;
    return upToCursor(result && unobtrusive(result, context), context.pos);
  };
}

export const meaningUnderPointer = hoverTooltip(({ state }, position, side) => {
  const node = syntaxTree(state).resolveInner(position, side);
  const tag = node.name === 'AttributeName' ? node.parent?.parent?.getChild('TagName') : node;
  const kind = kindsAround(state, position, side).at(-1);
  if (tag?.name !== 'TagName' || kind === undefined || tagOf(kind) !== textOf(state, tag)) return null;
  const { doc, attributes } = shapeOf(kind);
  const name = textOf(state, node);
  if (node !== tag && !Object.hasOwn(attributes, name)) return null;
  const dom = docElement(node === tag ? doc : describeAttribute(attributes[name]));
  return { pos: node.from, end: node.to, above: true, create: () => ({ dom }) };
});
