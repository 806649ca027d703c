// An XML document as elements that know where they were written. Normalising rewrites it in place.
import { SourceText, type Position } from '../../diagnostics/source.ts';

export interface XmlAttribute {
  /** Where its name stands. */
  readonly at: Position;
  readonly text: SourceText;
}

export class XmlElement {
  /** Without a namespace prefix, except for Dublin Core (`dc:`) and XInclude (`xi:`). */
  name: string;
  readonly at: Position;
  readonly attributes = new Map<string, XmlAttribute>();
  children: XmlElement[] = [];
  /** Its own text, without that of its children. */
  text: SourceText;
  /** Text and child elements in the order written, for documentation. Normalising leaves this alone. */
  markup: (XmlElement | string)[] = [];
  /** Its namespace, unless that is AORSL's. */
  foreignNamespace: string | undefined;
  /** Its `xml:id`. */
  id: string | undefined;
  /** The `xml:lang` of itself or its nearest ancestor in its file. */
  language: string | undefined;
  /** What `xml:base` makes of the name of its file, as a reference from that file. */
  base = '';

  constructor(name: string, at: Position) {
    this.name = name;
    this.at = at;
    this.text = SourceText.at('', at);
  }

  get(attribute: string): string | undefined {
    return this.attributes.get(attribute)?.text.value;
  }

  set(attribute: string, value: string): this {
    this.attributes.set(attribute, { at: this.at, text: SourceText.at(value, this.at) });
    return this;
  }

  /** Moves an attribute, if it is there and `target` does not state `newName` already. */
  move(attribute: string, newName: string, target: XmlElement = this): this {
    const found = this.attributes.get(attribute);
    if (!found) return this;
    this.attributes.delete(attribute);
    if (!target.attributes.has(newName)) target.attributes.set(newName, found);
    return this;
  }

  child(name: string): XmlElement | undefined {
    return this.children.find((child) => child.name === name);
  }

  /** Appends a new element, which counts as written where this one is. */
  append(name: string): XmlElement {
    const child = new XmlElement(name, this.at);
    this.children.push(child);
    return child;
  }

  /** The first child of that name, appended if there is none. */
  ensure(name: string): XmlElement {
    return this.child(name) ?? this.append(name);
  }

  /** Removes the children with these names, and returns them. */
  take(...names: string[]): XmlElement[] {
    const taken = this.children.filter((child) => names.includes(child.name));
    if (taken.length > 0) this.children = this.children.filter((child) => !names.includes(child.name));
    return taken;
  }

  /** Puts in the place of each child, in `markup` too, what `replace` gives for it. Not for use after normalising. */
  replaceChildren(replace: (child: XmlElement) => XmlElement[]): void {
    this.markup = this.markup.flatMap<XmlElement | string>((part) => (typeof part === 'string' ? part : replace(part)));
    this.children = this.markup.filter((part) => typeof part !== 'string');
  }

  /** Visits this element, then its descendants as they are once their parent has been visited. */
  walk(visit: (element: XmlElement, parent: XmlElement | null) => void, parent: XmlElement | null = null): void {
    visit(this, parent);
    for (const child of this.children) child.walk(visit, this);
  }

  /** All the text inside it, with white space collapsed. */
  plainText(): string {
    const parts = this.markup.map((part) => (typeof part === 'string' ? part : ` ${part.plainText()} `));
    return parts
      .join('')
      .replace(/\s+/g, ' ')
      .replace(/ (?=[.,;:)](\s|$))/g, '')
      .trim();
  }
}
