// HTML and SVG in which every value is text, unless it is markup made here.
import { escapeHtml } from '../../compiler/page.ts';

export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Part = Markup | string | number | false | undefined | readonly Part[];

function sourceOf(part: Part): string {
  if (part === false || part === undefined) return '';
  if (part instanceof Markup) return part.source;
  // A number in a template is a coordinate or a count.
  if (typeof part === 'number') return String(Math.round(part * 10) / 10);
  if (typeof part === 'string') return escapeHtml(part);
  return part.map(sourceOf).join('');
}

export function markup(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.map((text, index) => text.replace(/\n\s+/g, '\n') + sourceOf(parts[index])).join(''));
}
