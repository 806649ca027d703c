// The declaration as an XML Schema, from which editors complete elements and attributes. It has no namespace, like
// the scenarios that it is meant for, and is looser than aorsim's own check, which counts children too.
import { tagOf, type AttributeShape, type Shape } from './declare.ts';

const escape = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const typeName = (kind: string): string => kind.replaceAll('/', '.');
const annotation = (doc: string): string =>
  `<xs:annotation><xs:documentation>${escape(doc)}</xs:documentation></xs:annotation>`;
const indent = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

function attribute([name, { type, isRequired, doc, unit, default: fallback }]: [string, AttributeShape]): string[] {
  if (name.startsWith('xml:')) return [];
  const words = type.schema.type === 'boolean' ? ['true', 'false'] : (type.schema.enum as string[] | undefined);
  const choices = words?.map((word) => `<xs:enumeration value="${escape(word)}"/>`).join('');
  const about = [doc, unit && `Unit: ${unit}.`, fallback && `Default: ${fallback}.`].filter(Boolean).join(' ');
  const simpleType = choices
    ? `<xs:simpleType><xs:restriction base="xs:token">${choices}</xs:restriction></xs:simpleType>`
    : '';
  const head = `name="${name}"${choices ? '' : ' type="xs:string"'}${isRequired ? ' use="required"' : ''}`;
  return [`<xs:attribute ${head}>${annotation(about)}${simpleType}</xs:attribute>`];
}

function complexType([kind, { doc, attributes, children, content }]: [string, Shape]): string[] {
  const elements = Object.keys(children).map(
    (child) => `<xs:element name="${tagOf(child)}" type="${typeName(child)}"/>`,
  );
  // Elements of another namespace are XInclude's.
  const choices =
    content === 'markup'
      ? ['<xs:any processContents="skip"/>']
      : [...elements, '<xs:any namespace="##other" processContents="skip"/>'];
  const hasChildren = content === 'markup' || elements.length > 0;
  return [
    `<xs:complexType name="${typeName(kind)}"${content ? ' mixed="true"' : ''}>`,
    ...indent([
      annotation(doc),
      ...(hasChildren ? ['<xs:choice minOccurs="0" maxOccurs="unbounded">', ...indent(choices), '</xs:choice>'] : []),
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
    ...indent([`<xs:element name="${root}" type="${root}"/>`, ...Object.entries(language).flatMap(complexType)]),
    '</xs:schema>\n',
  ].join('\n');
}
