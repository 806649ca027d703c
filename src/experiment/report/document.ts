// What every report has: one page with no script, that needs nothing else.
import type { ModelDefinition } from '../../aor/definition.ts';
import { RELEASE } from '../../diagnostics/release.ts';
import { Markup, markup } from './markup.ts';
import STYLE from './style.css';

export function documentOf({ title, description }: ModelDefinition, header: Markup, body: Markup): string {
  return markup`<!doctype html>
    <html lang="en"><head><meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
    <link rel="icon" href="data:,">
    <title>${title}</title>
    <style>${new Markup(STYLE)}</style></head>
    <body><main><header><h1>${title}</h1>${description !== '' && markup`<p>${description}</p>`}
    ${header}</header>
    ${body}
    <footer class="faint">Made with aorsim ${RELEASE}.</footer></main></body></html>\n`.source;
}
