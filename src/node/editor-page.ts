// The editor as one page that needs no server: its code, the compiler, the runtime and a gallery.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { htmlPage, inlineScript } from '../compiler/page.ts';
import { SERVED_POLICY } from '../compiler/policy.ts';
import type { Exhibit, Listing, PagePart } from '../editor/project.ts';
import { packagePath } from './files.ts';

const built = (name: string): string => readFileSync(packagePath('dist', 'editor', `${name}.js`), 'utf8');
const digest = (...texts: string[]): string => createHash('sha256').update(texts.join()).digest('base64');

/** `extra` is HTML for the end of the body. */
export function editorPage(scenarios: readonly Listing[], extra = ''): string {
  const [compiler, kit] = [built('compiler'), built('kit')];
  const release = digest(compiler, kit);
  const exhibits = scenarios.map((each): Exhibit => ({ ...each, stamp: digest(release, JSON.stringify(each)) }));
  const parts: Record<PagePart, string> = {
    gallery: JSON.stringify(exhibits).replaceAll('<', '\\u003c'),
    compiler,
    kit,
    unpack: readFileSync(packagePath('dist', 'runtime', 'unpack.js'), 'utf8'),
  };
  const body = [
    '<noscript>This editor needs JavaScript.</noscript>',
    ...Object.entries(parts).map(([id, text]) => inlineScript(text, `type="text/plain" id="${id}"`)),
    inlineScript(built('main')) + extra,
  ];
  return htmlPage('aorsim', body.join('\n'), SERVED_POLICY);
}
