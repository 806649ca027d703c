// Under a debugger, generated code gets a source map, so that breakpoints can be set in snippets and scripts.
import { pathToFileURL } from 'node:url';
import type { Model } from '../aor/api/simulation.ts';
import type { Place } from '../aor/common/warnings.ts';
import { link, type Translation } from '../compiler/compile.ts';
import { withSourceMap } from './source-map.ts';

const isDebugged = (): boolean =>
  process.features.inspector && process.getBuiltinModule('node:inspector').url() !== undefined;

export function linkForNode(translation: Translation): Model {
  if (!isDebugged()) return link(translation);
  const addressOf = (file: string): string => pathToFileURL(file).href;
  const places = translation.places.map(([file, line, column]): Place => [addressOf(file), line, column]);
  const sources = new Map([...translation.sources].map(([file, text]) => [addressOf(file), text]));
  return link(translation, (code) => `${withSourceMap(code, places, sources)}//# sourceURL=${places[0][0]}.js\n`);
}
