// Checks a normalised tree against the language with ajv, and puts what it finds in the author's terms.
import type { ErrorObject, ValidateFunction } from 'ajv';
import { commaHint } from '../diagnostics/commas.ts';
import type { Problem, Report } from '../diagnostics/report.ts';
import type { Position, SourceText } from '../diagnostics/source.ts';
import { nearestName, suggest } from '../diagnostics/suggest.ts';
import { usualWordHint } from '../diagnostics/usual-words.ts';
import type { Element, Kind } from './element.ts';
import { tagOf, type Shape } from './language/declare.ts';
import { LANGUAGE } from './language/index.ts';
import { nameRulesOf, type NameRules } from './language/json-schema.ts';
import type { JsonSchema, ValueType } from './language/values.ts';
import { VALIDATORS } from './validators.generated.js';
import type { XmlElement } from './xml/tree.ts';

const validatorsBySchema = new WeakMap<JsonSchema, ValidateFunction>();

function validatorOf(key: string): ValidateFunction {
  const validate = VALIDATORS.get(key);
  if (!validate) throw new Error(`language/validated-schemas.ts does not list ${key}`);
  return validate;
}

function isValid({ schema }: ValueType, value: unknown): boolean {
  let validate = validatorsBySchema.get(schema);
  if (!validate) validatorsBySchema.set(schema, (validate = validatorOf(JSON.stringify(schema))));
  return validate(value);
}

/** What inherits from this has no inherited names either, and V8 keeps it far smaller than one with no prototype. */
const NOTHING = Object.create(null) as object;

interface Outline {
  readonly rules: NameRules;
  /** By tag. */
  readonly childKinds: ReadonlyMap<string, Kind>;
}

const outlines = new Map<Shape, Outline>();

function outlineOf(shape: Shape): Outline {
  let outline = outlines.get(shape);
  if (outline) return outline;
  const childKinds = new Map((Object.keys(shape.children) as Kind[]).map((kind) => [tagOf(kind), kind]));
  outlines.set(shape, (outline = { rules: nameRulesOf(shape), childKinds }));
  return outline;
}

interface Finding {
  readonly at: Position;
  readonly problem: Problem;
  /** An attribute that cannot be used. */
  readonly attribute?: string;
  /** The element cannot be used at all. */
  readonly isFatal?: boolean;
}

function wrongValue(type: ValueType, attribute: string, written: string): Problem {
  const words = type.words ?? (type.schema.enum as string[] | undefined);
  const isBegun = (word: string): boolean => written.length > 2 && word.toLowerCase().startsWith(written.toLowerCase());
  const nearest = words && (nearestName(written, words) ?? words.find(isBegun));
  const hint = commaHint(written) ?? (nearest && `Did you mean "${nearest}"?`);
  return { code: 'wrong-value', message: `${attribute}="${written}" must be ${type.expected}`, hint };
}

/** For an attribute that takes only a whole number of steps, beside a child that takes any. */
function computedHint({ children }: Shape, attribute: string, written: string): string | undefined {
  const tag = ['Periodicity', 'Delay', 'Duration'].find((each) => each.toLowerCase() === attribute && each in children);
  if (tag === undefined || Number(written) < 0) return undefined;
  return `To compute it, put <${tag} expr="${written}"/> inside. That is rounded to whole steps.`;
}

function attributeFinding(xml: XmlElement, shape: Shape, name: string): Finding {
  const known = Object.keys(shape.attributes);
  if (!xml.attributes.has(name)) {
    const problem = { code: 'missing-attribute', message: `<${xml.name}> needs the attribute ${name}` };
    return { at: xml.at, problem, isFatal: true };
  }
  const at = xml.attributes.get(name)?.at ?? xml.at;
  if (!known.includes(name)) {
    const message = `<${xml.name}> has no attribute ${name}`;
    const slot = `For a declared property, put <Slot property="${name}" value="${xml.get(name)}"/> inside.`;
    const usual = usualWordHint(name, known);
    const hint =
      usual ?? homeHint(name, known) ?? suggest(name, known) ?? ('Slot' in shape.children ? slot : undefined);
    return { at, attribute: name, problem: { code: 'unknown-attribute', message, hint } };
  }
  const { type, isRequired } = shape.attributes[name];
  const written = xml.get(name) ?? '';
  const problem = wrongValue(type, name, written);
  const hint = problem.hint ?? computedHint(shape, name, written);
  return { at, attribute: name, problem: { ...problem, hint }, isFatal: isRequired };
}

function childFindings(xml: XmlElement, shape: Shape, error: ErrorObject, tag: string): Finding[] {
  if (error.keyword === 'required') {
    return [{ at: xml.at, problem: { code: 'missing-element', message: `<${xml.name}> needs a <${tag}>` } }];
  }
  const found = xml.children.filter((child) => child.name === tag);
  if (error.instancePath === '/repeated') {
    const problem = { code: 'repeated-element', message: `<${xml.name}> may have only one <${tag}>` };
    return found.slice(1).map(({ at }) => ({ at, problem }));
  }
  const hint = placeHint(tag) ?? suggest(tag, Object.keys(shape.children).map(tagOf));
  const problem = { code: 'unknown-element', message: `<${tag}> cannot stand in <${xml.name}>`, hint };
  return found.map(({ at }) => ({ at, problem }));
}

/** The elements whose shape passes the test, unless they are too many to help. */
function fewTags(test: (shape: Shape) => boolean): string | undefined {
  const passing = Object.entries<Shape>(LANGUAGE).filter(([, shape]) => test(shape));
  const tags = [...new Set(passing.map(([kind]) => `<${tagOf(kind)}>`))];
  return tags.length > 0 && tags.length <= 6 ? tags.join(', ') : undefined;
}

/** For a real element in the wrong place. */
function placeHint(tag: string): string | undefined {
  const parents = fewTags(({ children }) => Object.keys(children).some((kind) => tagOf(kind) === tag));
  return parents && `It belongs in ${parents}.`;
}

/** For a real attribute on the wrong element, unless it is more likely a misspelling of one of that element's own. */
function homeHint(name: string, known: string[]): string | undefined {
  if (nearestName(name, known) !== undefined) return undefined;
  const homes = fewTags(({ attributes }) => Object.hasOwn(attributes, name));
  return homes && `It belongs on ${homes}.`;
}

function nameFindings(xml: XmlElement, shape: Shape, attributes: Record<string, unknown>): Finding[] {
  const children = Object.create(NOTHING) as Record<string, true>;
  const repeated = Object.create(NOTHING) as Record<string, true>;
  for (const { name } of shape.content === 'markup' ? [] : xml.children)
    (name in children ? repeated : children)[name] = true;
  const validate = validatorOf('names');
  if (validate({ attributes, children, repeated, rules: outlineOf(shape).rules })) return [];
  return (validate.errors ?? []).flatMap((error) => {
    const params = error.params as { propertyName?: string; missingProperty?: string };
    const name = params.propertyName ?? params.missingProperty;
    // A wrong name has a second error, which only says why.
    if (name === undefined) return [];
    return error.instancePath === '/attributes'
      ? [attributeFinding(xml, shape, name)]
      : childFindings(xml, shape, error, name);
  });
}

function findingsOf(xml: XmlElement, shape: Shape, attributes: Record<string, unknown>): Finding[] {
  const findings = nameFindings(xml, shape, attributes);
  for (const name of Object.keys(attributes)) {
    const isWrong = Object.hasOwn(shape.attributes, name) && !isValid(shape.attributes[name].type, attributes[name]);
    if (isWrong) findings.push(attributeFinding(xml, shape, name));
  }
  if (shape.content === undefined && !xml.text.isBlank) {
    const hint = 'Code' in shape.children ? 'Put code between <Code> and </Code>.' : undefined;
    const problem = { code: 'stray-text', message: `<${xml.name}> cannot hold text`, hint };
    findings.push({ at: xml.text.start, problem });
  }
  if (xml.foreignNamespace !== undefined) {
    const message = `This <${xml.name}> is of the namespace ${xml.foreignNamespace}, and not AORSL's`;
    findings.push({ at: xml.at, problem: { code: 'unknown-element', message }, isFatal: true });
  }
  return findings;
}

/** The checked element without its faulty parts, or null if what it lacks makes it unusable. */
export function check(xml: XmlElement, kind: Kind, report: Report, isLenient = false): Element | null {
  const shape: Shape = LANGUAGE[kind];
  const lenient = isLenient || shape.isLenient === true;
  const attributes = Object.create(NOTHING) as Record<string, unknown>;
  for (const [name, { text }] of xml.attributes) {
    attributes[name] = Object.hasOwn(shape.attributes, name)
      ? shape.attributes[name].type.read(text.value)
      : text.value;
  }
  if (xml.language !== undefined && 'xml:lang' in shape.attributes) attributes['xml:lang'] = xml.language;
  const findings = findingsOf(xml, shape, attributes);
  for (const { at, problem, attribute } of findings) {
    report.add(lenient ? 'warning' : 'error', at, problem);
    if (attribute !== undefined) delete attributes[attribute];
  }
  const { childKinds } = outlineOf(shape);
  const checked = xml.children.map((child) => {
    const childKind = childKinds.get(child.name);
    return childKind ? check(child, childKind, report, lenient) : null;
  });
  const children = checked.includes(null) ? checked.filter((child) => child !== null) : checked;
  return findings.some(({ isFatal }) => isFatal) ? null : ({ kind, at: xml.at, attributes, children, xml } as Element);
}

/** Reads a literal whose type only its use decides, such as a slot's. Undefined after reporting that it is wrong. */
export function checkValue(type: ValueType, name: string, text: SourceText, report: Report): unknown {
  const value = type.read(text.value);
  if (isValid(type, value)) return value;
  report.error(text.start, wrongValue(type, name, text.value));
  return undefined;
}
