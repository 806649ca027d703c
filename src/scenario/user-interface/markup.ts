// Reads a passage of XHTML as a tree of harmless elements. No attribute survives but a link's address and a picture.
import type { Report } from '../../diagnostics/report.ts';
import { childrenOf, type Element } from '../element.ts';
import type { XmlElement } from '../xml/tree.ts';
import type { Markup, Passage } from './presentation-types.ts';

const KEPT = 'p div br hr ul ol li dl dt dd b strong i em u s sub sup code kbd pre blockquote'.split(' ');
const TABLE = ['table', 'caption', 'thead', 'tbody', 'tr', 'th', 'td'];
/** Their content is no text for a reader. */
const ACTIVE = 'script style link iframe object embed applet form input button svg video audio'.split(' ');

function readParts(parent: XmlElement, report: Report): Markup[] {
  return parent.markup.flatMap((part): Markup[] => {
    if (typeof part === 'string') return [parent.name === 'pre' ? part : part.replace(/\s+/g, ' ')];
    const tag = part.name.toLowerCase();
    if (tag === 'img') return [{ image: part.get('src')?.trim() ?? '', alt: part.get('alt') ?? '' }];
    if (ACTIVE.includes(tag)) {
      const hint = 'A passage may hold text, lists, tables, links and pictures.';
      report.warning(part.at, { code: 'not-shown', message: `<${part.name}> is left out of the text`, hint });
      return [];
    }
    const children = readParts(part, report);
    const href = part.get('href')?.trim() ?? '';
    if (tag === 'a' && /^(https?:\/\/|mailto:)/i.test(href)) return [{ tag, href, children }];
    if (/^h[1-6]$/.test(tag)) return [{ tag: 'h3', children }];
    return KEPT.includes(tag) || TABLE.includes(tag) ? [{ tag, children }] : children;
  });
}

export function readPassage(parent: Element | undefined, report: Report): Passage {
  const texts = childrenOf(parent, 'HtmlText');
  return Object.fromEntries(texts.map(({ attributes, xml }) => [attributes['xml:lang'] ?? '', readParts(xml, report)]));
}

export function imagesIn(parent: XmlElement): XmlElement[] {
  const elements = parent.markup.filter((part) => typeof part !== 'string');
  return elements.flatMap((each) => (each.name.toLowerCase() === 'img' ? [each] : imagesIn(each)));
}
