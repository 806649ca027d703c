// The flaw at which reading a file ends. After the first, a parser's complaints are guesses.
import type { Problem } from '../../diagnostics/report.ts';

export class XmlError extends Error implements Problem {
  /** In the text of the file. */
  readonly offset: number;
  readonly hint: string | undefined;
  readonly code: string;

  constructor(offset: number, message: string, hint?: string, code = 'xml') {
    super(message);
    this.offset = offset;
    this.hint = hint;
    this.code = code;
  }
}
