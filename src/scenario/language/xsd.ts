// The declaration as an XML Schema, from which editors complete elements and attributes. It has no namespace, like
// the scenarios that it is meant for, and is looser than aorsim's own check, which counts children too.
import { XINCLUDE } from '../xml/namespaces.ts';
import { tagOf, type AttributeShape, type Shape } from './declare.ts';

const escape = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const typeName = (kind: string): string => kind.replaceAll('/', '.');
const annotation = (doc: string): string =>
  `<xs:annotation><xs:documentation>${escape(doc)}</xs:documentation></xs:annotation>`;
const indent = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

/** A pattern for `word` in any letter case. */
const anyCase = (word: string): string =>
  word
    .replace(/[\\|.?*+(){}[\]^-]/g, '\\$&')
    .replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);

/** Editors offer the `words`. As in aorsim, any letter case is valid, and so are the `others`. */
function wordsType(words: readonly string[], others: readonly string[] = []): string {
  const token = (facets: string): string =>
    `<xs:simpleType><xs:restriction base="xs:token">${facets}</xs:restriction></xs:simpleType>`;
  const offered = words.map((word) => `<xs:enumeration value="${escape(word)}"/>`).join('');
  const valid = `<xs:pattern value="${escape([...words, ...others].map(anyCase).join('|'))}"/>`;
  return `<xs:union>${token(offered)}${token(valid)}</xs:union>`;
}

function attribute([name, { type, isRequired, doc, unit, default: fallback }]: [string, AttributeShape]): string[] {
  if (name.startsWith('xml:')) return [];
  const words = type.schema.enum as string[] | undefined;
  const about = [doc, unit && `Unit: ${unit}.`, fallback && `Default: ${fallback}.`].filter(Boolean).join(' ');
  const simpleType = words ? `<xs:simpleType>${wordsType(words)}</xs:simpleType>` : '';
  const namedType = type.schema.type === 'boolean' ? 'boolean' : 'xs:string';
  const head = `name="${name}"${words ? '' : ` type="${namedType}"`}${isRequired ? ' use="required"' : ''}`;
  return [`<xs:attribute ${head}>${annotation(about)}${simpleType}</xs:attribute>`];
}

function complexType([kind, { doc, attributes, children, content }]: [string, Shape]): string[] {
  const elements = Object.keys(children).map(
    (child) => `<xs:element name="${tagOf(child)}" type="${typeName(child)}"/>`,
  );
  // An include may stand anywhere. So no type is empty, which would forbid white space.
  const choices =
    content === 'markup'
      ? ['<xs:any processContents="skip"/>']
      : [...elements, `<xs:any namespace="${XINCLUDE}" processContents="skip"/>`];
  return [
    `<xs:complexType name="${typeName(kind)}"${content ? ' mixed="true"' : ''}>`,
    ...indent([
      annotation(doc),
      '<xs:choice minOccurs="0" maxOccurs="unbounded">',
      ...indent(choices),
      '</xs:choice>',
      ...Object.entries(attributes).flatMap(attribute),
      '<xs:anyAttribute namespace="##other" processContents="skip"/>',
    ]),
    '</xs:complexType>',
  ];
}

export function languageXsd(language: Readonly<Record<string, Shape>>, root: string): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<!-- Generated from src/scenario/language by `npm run generate`. -->',
    '<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">',
    ...indent([
      `<xs:element name="${root}" type="${root}"/>`,
      `<xs:simpleType name="boolean">${wordsType(['true', 'false'], ['1', '0'])}</xs:simpleType>`,
      ...Object.entries(language).flatMap(complexType),
    ]),
    '</xs:schema>\n',
  ].join('\n');
}
