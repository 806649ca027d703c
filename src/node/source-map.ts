// A source map from generated code back to the XML, read off the marks that trace faults.
import { GenMapping, addMapping, setSourceContent, toEncodedMap } from '@jridgewell/gen-mapping';
import type { Place } from '../aor/common/warnings.ts';

/** `code` with its map in a comment. `sources` holds the text of each file that `places` names. */
export function withSourceMap(code: string, places: readonly Place[], sources: ReadonlyMap<string, string>): string {
  const map = new GenMapping();
  for (const [name, text] of sources) setSourceContent(map, name, text);
  let place: Place | undefined = places[0];
  code.split('\n').forEach((text, index) => {
    const marks = [...text.matchAll(/\$at = (\d+)/g)];
    const add = (column: number): void => {
      const generated = { line: index + 1, column };
      if (!place) return addMapping(map, { generated });
      const [source, line, sourceColumn] = place;
      addMapping(map, { generated, source, original: { line, column: sourceColumn - 1 } });
    };
    marks.forEach((mark, order) => {
      place = places[Number(mark[1])] ?? place;
      add(order === 0 ? 0 : mark.index);
    });
    // What follows the end of a function is no part of its last statement, and must not get that one's breakpoint.
    if (marks.length === 0 && text.includes('} catch ($error)')) place = undefined;
    if (marks.length === 0) add(0);
  });
  const encoded = Buffer.from(JSON.stringify(toEncodedMap(map))).toString('base64');
  return `${code}\n//# sourceMappingURL=data:application/json;base64,${encoded}\n`;
}
