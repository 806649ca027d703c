// Diagnostics for people: each with its place, the lines around it, and its hint.
import { codeFrameColumns } from '@babel/code-frame';
import { headline, type Diagnostic } from '../diagnostics/diagnostic.ts';
import { EncodingError, decode } from '../scenario/xml/decode.ts';
import { LOCAL_FILES } from './files.ts';

const CONTEXT_LINES = 1;
/** A longer line is cut around the place. */
const MAX_COLUMNS = 160;

function linesOf(file: string): string[] {
  try {
    return decode(LOCAL_FILES.read(file)).split('\n');
  } catch (error) {
    return error instanceof EncodingError ? error.text.split('\n') : [];
  }
}

function frame(lines: readonly string[], { line, column }: Diagnostic): string[] {
  if (line > lines.length) return [];
  const skipped = column > MAX_COLUMNS - 40 ? column - MAX_COLUMNS / 2 : 0;
  const first = Math.max(0, line - 1 - CONTEXT_LINES);
  const near = lines.slice(first, line + CONTEXT_LINES).map((text) => text.slice(skipped, skipped + MAX_COLUMNS));
  // A file must not be able to steer the terminal that shows it.
  const text = '\n'.repeat(first) + near.join('\n').replace(/[^\P{Cc}\t\n]/gu, '?');
  return [
    codeFrameColumns(
      text,
      { start: { line, column: column - skipped } },
      { linesAbove: CONTEXT_LINES, linesBelow: CONTEXT_LINES },
    ),
  ];
}

export function formatDiagnostics(diagnostics: readonly Diagnostic[]): string {
  const files = new Map([...new Set(diagnostics.map(({ file }) => file))].map((file) => [file, linesOf(file)]));
  const format = (diagnostic: Diagnostic): string[] => [
    headline(diagnostic),
    ...frame(files.get(diagnostic.file) ?? [], diagnostic),
    ...(diagnostic.hint ? [`  ${diagnostic.hint}`] : []),
  ];
  return diagnostics.map((diagnostic) => `${format(diagnostic).join('\n')}\n`).join('\n');
}
