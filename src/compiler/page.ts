// The HTML around a program, and what a page carries besides code.
import type { Place } from '../aor/common/warnings.ts';
import type { GeneratedModule } from '../codegen/generate.ts';
import { literal } from '../codegen/lines.ts';
import { PLAYER_POLICY } from './policy.ts';
import { deflateSync } from 'fflate';

export const NO_SCRIPT = '<noscript>This simulation needs JavaScript.</noscript>';

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function inlineScript(code: string, attributes = ''): string {
  // Either sequence would make the browser end the script in the wrong place.
  return `<script${attributes && ` ${attributes}`}>\n${code.replace(/<(?=!--|\/script)/gi, '\\x3C')}</script>`;
}

export function base64Of(bytes: Uint8Array): string {
  // A call takes only so many arguments. A multiple of three bytes needs no padding.
  const size = 3 * 4096;
  const piece = (_: unknown, index: number): string =>
    btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(index * size, (index + 1) * size)) as string);
  return Array.from({ length: Math.ceil(bytes.length / size) }, piece).join('');
}

/**
 * Runs `code` from a third of its size. `unpacker` is the built player/unpack.ts. The licences at the top of the code stay
 * readable.
 */
export function packedScript(code: string, unpacker: string): string {
  const notices = /^\s*\/\*![^]*?\*\//.exec(code)?.[0] ?? '';
  const packed = base64Of(deflateSync(new TextEncoder().encode(code.slice(notices.length))));
  return `${inlineScript(packed, 'type="text/plain"')}\n${inlineScript(notices + unpacker)}`;
}

/** The statements that give a module's `$definition` its pictures and recordings. */
export function inlineMedia(media: GeneratedModule['media']): string[] {
  const addresses = [...media].map(([name, { type, bytes }]) => [name, `data:${type};base64,${base64Of(bytes)}`]);
  return media.size > 0
    ? [`$definition.userInterface.presentation.media = Object.fromEntries(${literal(addresses)});`]
    : [];
}

/** `policy` is a content security policy. */
export function htmlPage(title: string, body: string, policy = PLAYER_POLICY): string {
  const head = [
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<meta name="color-scheme" content="light dark">',
    '<link rel="icon" href="data:,">',
    `<title>${escapeHtml(title)}</title>`,
  ];
  return `<!doctype html>\n<html lang="en">\n<head>\n${head.join('\n')}\n</head>\n<body>\n${body}\n</body>\n</html>\n`;
}

/** In characters: of one line that a page can quote at a fault, and of all. Rules come before the initial state. */
const [LONGEST_QUOTE, ALL_QUOTES] = [240, 50_000];

export function withQuotes(places: readonly Place[], sources: ReadonlyMap<string, string>): Place[] {
  const lines = new Map([...sources].map(([file, text]) => [file, text.split(/\r\n?|\n/)]));
  let room = ALL_QUOTES;
  return places.map(([file, line, column]) => {
    const unquoted = lines.get(file) ?? [];
    const whole = unquoted[line - 1] ?? '';
    const start = whole.length > LONGEST_QUOTE ? column - 1 : 0;
    const text = whole.slice(start, start + LONGEST_QUOTE).trim();
    unquoted[line - 1] = '';
    return text && (room -= text.length) >= 0 ? [file, line, column, text] : [file, line, column];
  });
}
